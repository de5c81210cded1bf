//! Free regions.

use nowruz_common::{Garden, Plan, Regions};

#[test]
fn regions_come_by_falling_ceiling_and_single_cells_are_left_out() {
    let garden: Garden = ".......\n#######\n.##.###\n##...##\n###.###".parse().unwrap();
    let regions = Regions::of(&garden);
    let found: Vec<_> =
        regions.iter().map(|region| (region.ceiling(), region.garden().to_string())).collect();
    assert_eq!(found, [(4, "3 3\n#.#\n...\n#.#\n".into()), (2, "1 7\n.......\n".into())]);
}

#[test]
fn a_maze_moves_between_a_region_and_its_garden() {
    let garden: Garden = "..##.\n###..\n####.".parse().unwrap();
    let regions = Regions::of(&garden);
    let [fork, _] = regions.iter().collect::<Vec<_>>()[..] else { panic!("there are two regions") };
    let plan = Plan::planted(&fork.garden(), |_| true);
    let maze = fork.embed(&plan).unwrap();
    assert_eq!(maze.to_string(), "XX##.\n###..\n####.\n");
    let (home, cropped) = regions.home_of(&maze).unwrap();
    assert_eq!((home.size(), cropped), (fork.size(), plan));
}
