//! Walled gardens, which must be the same in every release.

use nowruz_common::{Garden, Pitch, Regions, Size, Walls, generate_walled};

fn walled(rows: usize, cols: usize, walls: Walls, pitch: usize, seed: u64) -> Garden {
    generate_walled(Size::new(rows, cols).unwrap(), walls, Pitch::new(pitch).unwrap(), seed)
}

#[test]
fn each_kind_is_as_its_picture_shows() {
    for (walls, rows) in [
        (Walls::Rooms, "......../..#..#../.##.##.#/.....#../..#....."),
        (Walls::Lanes, "......../......../######../......../........"),
        (Walls::Diagonals, "..#..#../.#.....#/...#..#./..#...../.#......"),
    ] {
        assert_eq!(walled(5, 8, walls, 3, 0), rows.replace('/', "\n").parse().unwrap(), "{walls:?}");
    }
}

#[test]
fn rooms_and_lanes_are_one_region_at_any_size_and_pitch() {
    for seed in 0..400 {
        let (rows, cols, pitch) = (2 + seed % 23, 3 + seed % 19, 2 + seed % 7);
        for walls in [Walls::Rooms, Walls::Lanes] {
            let regions = Regions::of(&walled(rows, cols, walls, pitch, seed as u64));
            assert_eq!(regions.by_rank().len(), 1, "{walls:?}, {rows} x {cols}, pitch {pitch}");
        }
    }
}
