//! HiGHS reads the exported files itself, and so shares no code with their writer.
#![cfg(feature = "highs")]

use std::ffi::CString;
use std::fs::File;
use std::path::Path;

use highs::{HighsModelStatus, Model, RowProblem};
use nowruz_common::{Budget, Garden, Ledger, Size, generate};
use nowruz_exact::{Means, Method, Model as Exported, ModelFormat, Prover};

fn optimum_in(file: &Path) -> Option<i32> {
    let (mut model, file) = (Model::new(RowProblem::new()), CString::new(file.to_str().unwrap()).unwrap());
    #[allow(unsafe_code)]
    // SAFETY: the model and the name outlive the call.
    let status = unsafe { highs_sys::Highs_readModel(model.as_mut_ptr(), file.as_ptr()) };
    assert_ne!(status, highs_sys::STATUS_ERROR);
    let solved = model.solve();
    (solved.status() == HighsModelStatus::Optimal).then(|| solved.objective_value().round() as i32)
}

fn assert_optimum(garden: &Garden, expected: Option<u32>) {
    let (model, folder) = (Exported::of(garden).unwrap(), tempfile::tempdir().unwrap());
    let files = ["model.lp", "model.mps"].map(|name| folder.path().join(name));
    model.write(ModelFormat::Lp, File::create(&files[0]).unwrap()).unwrap();
    model.write(ModelFormat::Mps, File::create(&files[1]).unwrap()).unwrap();
    let signed = [1, -1].map(|sign| expected.map(|leaves| sign * leaves as i32));
    assert_eq!(files.map(|file| optimum_in(&file)), signed, "\n{garden}");
}

#[test]
fn both_formats_have_the_optimum_of_the_best_region() {
    for (garden, optimum) in [
        // The statement's example.
        ("....#\n.#..#\n...#.\n....#", Some(5)),
        // A ring with eight leaves and a separate fork have the cells and edges of a tree, and would make 11.
        ("#.#.###...\n.....###.#\n#.#.######\n.....#####\n#.#.######", Some(8)),
        // A cross inside a ring.
        (".......\n.#####.\n.##.##.\n.#...#.\n.##.##.\n.#####.\n.......", Some(4)),
        ("#", None),
    ] {
        assert_optimum(&garden.parse().unwrap(), optimum);
    }
    for seed in 0..30 {
        let garden = generate(Size::new(5, 7).unwrap(), 0.3, seed);
        let (mut ledger, means) = (Ledger::new(&garden), Means { method: Method::Frontier, memory: 1 << 30 });
        Prover::default().prove(means, &mut ledger, &Budget::unlimited(), &mut ());
        let optimum = ledger.bound();
        if optimum > 2 {
            assert_optimum(&garden, Some(optimum));
        }
    }
}
