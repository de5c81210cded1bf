//! A certificate can be asked for at any point of a run, and verifies to the bound that comes with it.
#![cfg(feature = "certificate")]

use std::io::Cursor;
use std::time::Duration;

use nowruz::{Budget, ExactOptions, Run, Size, SolveOptions, certificate, generate};

fn certified(run: &mut Run, budget: &Budget) -> u32 {
    let mut file = Vec::new();
    let bound = run.write_certificate(budget, &mut file).unwrap();
    assert_eq!(certificate::verify(run.garden(), Cursor::new(file)).unwrap().bound, bound);
    bound
}

#[test]
fn at_any_point_with_any_budget_and_memory() {
    let gardens = [(1, 1, 0.0), (14, 14, 0.1), (40, 40, 0.45), (150, 30, 0.15)];
    for ((rows, cols, rocks), memory) in
        gardens.into_iter().flat_map(|it| [(it, usize::MAX), (it, 600 << 10)])
    {
        let mut run = Run::new(&generate(Size::new(rows, cols).unwrap(), rocks, 1), 0);
        run.set_memory(memory);
        for step in 0..9 {
            let budget = Budget::of(Duration::from_millis([0, 1, 20][step / 3]));
            certified(&mut run, &budget);
            let report = match step % 3 {
                0 => run.solve(&SolveOptions::default(), &Budget::of(Duration::from_millis(5)), &mut ()),
                1 => run.exact(&ExactOptions::default(), &Budget::of(Duration::from_millis(30)), &mut ()),
                _ => run.bound(&Budget::of(Duration::from_millis(5)), &mut ()),
            };
            assert!(certified(&mut run, &Budget::of(Duration::ZERO)) >= report.leaves.unwrap());
        }
    }
}

#[test]
fn after_a_proof_the_prices_catch_up_as_far_as_they_can() {
    let mut run = Run::new(&generate(Size::new(10, 10).unwrap(), 0.15, 1), 0);
    let optimum = run.exact(&ExactOptions::default(), &Budget::unlimited(), &mut ()).bound;
    let [hurried, patient] =
        [Budget::of(Duration::ZERO), Budget::unlimited()].map(|it| certified(&mut run, &it));
    assert!(
        hurried > optimum + 2 && (optimum..=optimum + 1).contains(&patient),
        "{hurried} {patient} {optimum}"
    );
}
