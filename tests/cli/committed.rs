//! The gardens and mazes in this repository.

use std::fs;

use nowruz::{Garden, check};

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
