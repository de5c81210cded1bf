//! `nowruz render`

use std::io::Cursor;

use itertools::Itertools;
use nowruz::{Cell, Garden, Plan};

use crate::support::{Desk, GARDEN, MAZE, Printed, random_garden};

/// A PNG's width, and its pixels.
fn pixels(desk: &Desk, name: &str) -> (usize, Vec<[u8; 3]>) {
    let mut decoder = png::Decoder::new(Cursor::new(std::fs::read(desk.path(name)).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut samples).unwrap().width as usize;
    (width, samples.as_chunks().0.into())
}

#[test]
fn without_a_terminal_the_picture_is_plain_text() {
    let desk = Desk::with(&[("g", GARDEN), ("m", &MAZE.to_lowercase())]);
    assert_eq!(desk.run("render g m").success().out(), "oXoX#\n.#.o#\n...#X\nXX.o#\n");
    assert_eq!(desk.run("render g").success().out(), GARDEN[6..]);
    assert_eq!(desk.run("render g m --crop 2,3,2,99").success().out(), ".o#\n.#X\n");
    desk.run("render g m --crop 5,1,1,1").code(2).says("outside the garden");
}

#[test]
fn colour_can_be_forced_and_no_color_overrules_that() {
    let desk = Desk::with(&[("g", GARDEN)]);
    let is_coloured = |no_color: &str| {
        let output = desk.process("render g").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert!(is_coloured("") && !is_coloured("1"));
}

#[test]
fn only_a_terminal_that_says_so_gets_24_bit_colour() {
    let desk = Desk::with(&[("g", GARDEN), ("m", MAZE)]);
    let backgrounds = |colorterm: &str| {
        let output = desk
            .process("render g m")
            .env("CLICOLOR_FORCE", "1")
            .env_remove("NO_COLOR")
            .env("COLORTERM", colorterm)
            .output();
        let text = String::from_utf8(output.unwrap().stdout).unwrap();
        text.split("\x1b[")
            .filter_map(|code| Some(code.split_once("m ")?.0.to_owned()))
            .sorted()
            .dedup()
            .collect_vec()
    };
    assert_eq!(backgrounds(""), ["107", "40", "42", "43"]);
    assert_eq!(backgrounds("truecolor").iter().filter(|code| code.starts_with("48;2;")).count(), 4);
}

#[test]
fn cycles_strays_and_changed_rocks_are_marked_and_nothing_else() {
    let desk = Desk::with(&[("g", "......#\n.......\n.......\n.......")]);
    let run = desk.feed("render g -", "......X\n..XX..X\nX.XXXXX\nXXX..XX").code(1);
    assert_eq!(run.out(), "!!..!!!\n!!XX!!X\nXoXXXXX\nXXX!!XX\n");
}

#[test]
fn a_png_has_four_colours_of_clearly_different_lightness() {
    let desk = Desk::with(&[("g", GARDEN), ("m", MAZE)]);
    desk.run("render g m -o p.PNG").success();
    let (width, pixels) = pixels(&desk, "p.PNG");
    assert_eq!(width * 4, pixels.len() / width * 5);
    let lightness = |rgb: &[u8; 3]| {
        rgb.iter().zip([3, 6, 1]).map(|(&part, weight)| u32::from(part) * weight).sum::<u32>() / 10
    };
    let steps = pixels
        .iter()
        .map(lightness)
        .sorted()
        .dedup()
        .tuple_windows()
        .map(|(dark, light)| light - dark)
        .collect_vec();
    assert!(steps.len() == 3 && steps.iter().all(|&step| step > 60), "{steps:?}");
    desk.run("render g m -o p.gif").code(2).says(".png, .svg or .csv");
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text_in_an_svg() {
    let desk = Desk::with(&[("<b>&\x01", GARDEN)]);
    desk.run("render <b>&\x01 -o p.svg").success();
    assert!(desk.read("p.svg").contains("<title>&lt;b&gt;&amp;\\u{1}</title>"));
}

#[test]
fn the_shades_are_darkest_where_a_maze_was_cut_back() {
    let desk = Desk::with(&[("g", &random_garden(30, 30, 0.1))]);
    let garden: Garden = desk.read("g").parse().unwrap();
    let mut plan = Plan::read(desk.run("solve g --passes 4").success().out().as_bytes()).unwrap();
    let is_in_patch = |row: usize, col: usize| (4..12).contains(&row) && (18..26).contains(&col);
    while let Some(at) = garden.size().positions().find(|&at| is_in_patch(at.row, at.col) && plan.is_leaf(at))
    {
        plan[at] = Cell::Bush;
    }
    let run = desk.feed("render g - --loss --threads 1", plan.to_string()).success();
    let picture = run.says("lost against a better maze").says("leaves lost in 100 cells").out();
    let mut dark = picture.lines().enumerate().flat_map(|(row, line)| {
        line.match_indices(['7', '8', '9']).map(move |(col, _)| is_in_patch(row, col))
    });
    assert_eq!(dark.all_equal_value(), Ok(true), "{picture}");
}

#[test]
fn an_optimal_maze_has_no_loss_and_ends_the_search_for_one() {
    let desk = Desk::with(&[("g", &random_garden(14, 14, 0.1))]);
    desk.run("exact g -o m").success();
    let shaded = desk.run("render g m --loss --time 1e6").success();
    assert_eq!(shaded.says("no maze there has more").out(), desk.run("render g m").out());
}

#[test]
fn a_plain_picture_has_one_colour_for_open_cells_and_one_for_shut_ones() {
    let desk = Desk::with(&[("g", "2 3\no..\n#.."), ("m", "...\n#.X")]);
    assert_eq!(desk.run("render g m --plain").success().out(), "...\n#.#\n");
    desk.run("render g m --plain -o m.csv").success();
    assert_eq!(desk.read("m.csv"), "0,0,0\n1,0,1\n");
    desk.run("render g m --plain -o m.png").success();
    assert_eq!(pixels(&desk, "m.png").1.iter().unique().count(), 2);
    assert_eq!(desk.run("import m.png --cell 18 --k 1").success().out(), "2 3 1\n...\n#.#\n");
}

#[test]
fn an_invalid_maze_and_one_without_leaves_are_drawn_without_losses() {
    let desk = Desk::with(&[("g", GARDEN), ("open", &GARDEN[6..]), ("shut", &MAZE.replace('.', "X"))]);
    for (maze, code) in [("open", 1), ("shut", 0)] {
        let draw = |flags| desk.run(&format!("render g {maze} {flags}")).code(code).out();
        assert_eq!(draw("--loss"), draw(""));
    }
}

#[test]
fn the_losses_say_whether_the_maze_is_the_best_of_its_region_and_of_the_garden() {
    let desk = Desk::with(&[("g", "..#...\n###...\n###..."), ("m", "..#XXX\n###XXX\n###XXX")]);
    desk.run("render g m --loss").success().says("no maze there has more").says("another region");
}

#[test]
fn a_tree_has_ink_from_middle_to_middle_at_the_scale_that_is_asked() {
    let desk = Desk::with(&[("g", "..\n.."), ("m", "..\nX.")]);
    desk.run("render g m -o p.png --tree --scale 3").success();
    let (width, pixels) = pixels(&desk, "p.png");
    let ink = pixels[width + 1];
    let rows =
        pixels.chunks(width).map(|row| row.iter().map(|&it| if it == ink { '+' } else { '.' }).join(""));
    assert_eq!(rows.collect_vec(), ["......", ".++++.", "....+.", "....+.", "....+.", "......"]);
    desk.run("render g m -o p.svg --tree --scale 50").success();
    assert!(
        desk.read("p.svg").contains(r#"d="M0.5 0.5h1M1.5 0.5v1""#)
            && desk.read("p.svg").contains(r#"width="100""#)
    );
    desk.run("render g m -o p.svg --tree --crop 1,2,1,1").success();
    assert!(desk.read("p.svg").contains(r#"d="M-0.5 0.5h1M0.5 0.5v1""#));
    desk.run("render g m -o p.png --tree --scale 2").code(2).says("scale of 3");
}

#[test]
fn a_legend_has_the_leaves_and_the_scale_of_the_losses() {
    let desk = Desk::with(&[("g", GARDEN), ("m", MAZE), ("big", &random_garden(20, 20, 0.1))]);
    desk.run("render g m -o p.svg --legend --loss --time 0").success();
    for text in [">4 leaves (8.00 points at k = 5)<", ">bush<", "leaves lost in 100 cells<"] {
        assert!(desk.read("p.svg").contains(text), "{text}");
    }
    desk.run("render g m -o p.png --legend").code(2).says("needs an SVG");
    desk.run("render big -o p.png --scale 1000").code(2).says("the limit is 16384");
}

#[test]
fn a_grid_numbers_the_rows_and_columns_as_in_the_garden() {
    let desk = Desk::with(&[("g", &"..........#.\n".repeat(10))]);
    assert_eq!(
        desk.run("render g --grid --crop 9,9,2,4").success().out(),
        "    111\n   9012\n 9 ..#.\n10 ..#.\n"
    );
    for _ in 0..2 {
        assert_eq!(desk.run("render g --grid -o g.svg --crop 9,9,2,4").success().err(), "");
        assert_eq!(desk.run("render g --grid -o g.png --scale 3").success().err(), "");
    }
    assert_eq!(desk.read("g.svg").matches("</text>").count(), 2 + 4);
    assert!(desk.read("g.svg").contains(">12</text>"));
    desk.run("render g --grid -o g.png --scale 2").code(2).says("need a scale of 3");
}
