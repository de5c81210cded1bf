//! `nowruz render`

use std::io::Cursor;

use itertools::Itertools;

use crate::support::{Desk, GARDEN, MAZE, Printed};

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
    let mut decoder = png::Decoder::new(Cursor::new(std::fs::read(desk.path("p.PNG")).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!(frame.width * 4, frame.height * 5);
    let lightness = |rgb: &[u8]| {
        rgb.iter().zip([3, 6, 1]).map(|(&part, weight)| u32::from(part) * weight).sum::<u32>() / 10
    };
    let steps = pixels
        .chunks(3)
        .map(lightness)
        .sorted()
        .dedup()
        .tuple_windows()
        .map(|(dark, light)| light - dark)
        .collect_vec();
    assert!(steps.len() == 3 && steps.iter().all(|&step| step > 60), "{steps:?}");
    desk.run("render g m -o p.gif").code(2).says(".png or .svg");
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text_in_an_svg() {
    let desk = Desk::with(&[("<b>&\x01", GARDEN)]);
    desk.run("render <b>&\x01 -o p.svg").success();
    assert!(desk.read("p.svg").contains("<title>&lt;b&gt;&amp;\\u{1}</title>"));
}
