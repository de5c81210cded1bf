//! The gardens and mazes in this repository.

use std::fs;

use nowruz::{Garden, certificate, check};

use crate::support::checkout;

#[test]
fn every_maze_in_outputs_is_valid_and_earns_full_marks() {
    let mut count = 0;
    for entry in fs::read_dir(checkout().join("inputs")).unwrap() {
        let path = entry.unwrap().path();
        let garden = Garden::read(&fs::read(&path).unwrap()).unwrap();
        let answer = checkout().join("outputs").join(path.file_name().unwrap()).with_extension("out");
        let maze = check(&garden, &fs::read(answer).unwrap()).unwrap();
        assert!(maze.leaves() >= garden.k().unwrap().get(), "{}", path.display());
        count += 1;
    }
    assert_eq!(count, 12);
}

#[test]
fn each_certificate_in_outputs_proves_its_maze_optimal() {
    let files = fs::read_dir(checkout().join("outputs")).unwrap().map(|entry| entry.unwrap().path());
    let proofs = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|it| it == "zip")));
    assert!(proofs.len() >= 3);
    for path in proofs {
        let input = checkout().join("inputs").join(path.file_name().unwrap()).with_extension("in");
        let garden = Garden::read(&fs::read(input).unwrap()).unwrap();
        let maze = check(&garden, &fs::read(path.with_extension("out")).unwrap()).unwrap();
        let verified = certificate::verify(&garden, fs::File::open(&path).unwrap()).unwrap();
        assert_eq!(verified.bound, maze.leaves(), "{}", path.display());
    }
}
