//! `nowruz import` of pictures.

use itertools::{Itertools, iproduct};
use png::{BitDepth, ColorType};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::import::{import, rows_of};
use crate::support::{Desk, GARDEN, Printed};

const GREY: (ColorType, BitDepth) = (ColorType::Grayscale, BitDepth::Eight);
const RGBA: (ColorType, BitDepth) = (ColorType::Rgba, BitDepth::Eight);

fn png(width: usize, height: usize, (colour, depth): (ColorType, BitDepth), samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header().unwrap();
    if !samples.is_empty() {
        writer.write_image_data(samples).unwrap();
    }
    drop(writer);
    file
}

pub(crate) fn greys<const WIDTH: usize>(lines: &[[u8; WIDTH]]) -> Vec<u8> {
    png(WIDTH, lines.len(), GREY, lines.as_flattened())
}

/// A pixel for each character.
fn painted(rows: &str) -> Vec<u8> {
    let pixel = |symbol| match symbol {
        '#' => [0, 0, 0, 255],
        'r' => [255, 0, 0, 255],
        'y' => [255, 255, 0, 255],
        'b' => [0, 0, 128, 255],
        '?' => [205, 205, 205, 255],
        '_' => [9, 9, 9, 0],
        _ => [255; 4],
    };
    let samples = rows.lines().flat_map(str::chars).flat_map(pixel).collect_vec();
    png(rows.find('\n').unwrap(), rows.lines().count(), RGBA, &samples)
}

#[test]
fn of_two_colours_the_dark_one_is_a_rock_in_each_kind_of_png() {
    for file in [
        greys(&[[128, 127, 128], [128, 128, 127]]),
        png(3, 2, (ColorType::Grayscale, BitDepth::One), &[0b1010_0000, 0b1100_0000]),
        png(3, 2, (ColorType::Grayscale, BitDepth::Sixteen), &[255, 0, 0, 255, 250, 0, 250, 0, 250, 0, 9, 9]),
        painted("yby\nyyb"),
        painted("_r_\n__r"),
    ] {
        assert_eq!(rows_of(file, ""), ".#.\n..#");
    }
    import(greys(&[[0, 1]]), "").success().says("all is dark");
}

#[test]
fn a_third_colour_is_refused_with_its_place_however_small_it_is() {
    let room = |mark: &str| painted(&format!("########\n#..{mark}..#\n{}########", "#......#\n".repeat(5)));
    for (mark, named) in [
        ("r.", "#ff0000 at row 2, column 4"),
        (".y", "#ffff00 at row 2, column 5"),
        ("b.", "#000080 at row 2, column 4"),
        ("?.", "#cdcdcd at row 2, column 4"),
        ("_.", "transparent at row 2, column 4"),
        ("ry", "#ff0000 at row 2, column 4; #ffff00 at row 2, column 5"),
    ] {
        import(room(mark), "").code(2).says(named).says("#000000 at row 1, column 1").says("--keep LIST");
        import(room(mark), "--threshold 128").success();
    }
}

#[test]
fn colours_are_named_as_symbols_are() {
    let picture = || painted("#r#\n._?");
    for (flags, rows) in [
        ("--free #ffffff --keep #FF0000", "#o#\n.##"),
        ("--rock #000000,transparent", "#.#\n.#."),
        ("--keep #ff0000,#cdcdcd,transparent", "#o#\n.oo"),
        ("--keep #ff0000 --threshold 206", "#o#\n..#"),
    ] {
        assert_eq!(rows_of(picture(), flags), rows, "{flags}");
    }
    import(picture(), "--keep #ff0000").code(2).says("#cdcdcd at row 2, column 3");
    import(picture(), "--rock #000000 --free #ffffff,transparent,#ff0000").code(2).says("has #cdcdcd at");
    import(picture(), "--rock #0000ff").success().says("no cell has the symbol \"#0000ff\"");
    import(picture(), "--rock red").code(2).says("such as #ff0000");
    let doors = || painted("rr..r.\nr.....");
    assert_eq!(rows_of(doors(), "--keep #ff0000 --cell 2"), "o..");
    import(doors(), "--keep #ff0000 --cell 6").success().says("no cell is kept");
}

#[test]
fn a_threshold_settles_a_third_grey_and_smoothed_edges_need_none() {
    let robots = || greys(&[[205, 205, 205, 0, 254, 254]; 4]);
    import(robots(), "").code(2).says("#cdcdcd").says("--threshold 206");
    import(robots(), "--threshold 206").success().prints("\n####..\n");
    import(robots(), "--threshold 205").success().prints("\n...#..\n");
    import(greys(&[[0, 0, 100, 255, 255, 200, 0]; 4]), "").success().prints("\n###...#\n");
    import(greys(&[[0, 255, 255, 190, 60, 190, 255]; 4]), "").success().prints("\n#...#..\n");
}

#[test]
fn a_smooth_disc_and_a_noisy_scan_of_it_read_alike_and_a_patch_in_either_is_refused() {
    let places = || iproduct!(0..60, 0..60).map(|(y, x)| (f64::from(y), f64::from(x)));
    let light = |(y, x): (f64, f64)| ((y - 30.0).hypot(x - 30.0) - 19.7).clamp(0.0, 1.0);
    let mut smooth = places().map(|at| (255.0 * light(at)) as u8).collect_vec();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let scan =
        places().map(|at| (30.0 + 190.0 * light(at) + rng.random_range(-15.0..15.0)) as u8).collect_vec();
    let ink = smooth.iter().flat_map(|grey| [0, 0, 90, 255 - grey]).collect_vec();
    for file in [png(60, 60, GREY, &smooth), png(60, 60, GREY, &scan), png(60, 60, RGBA, &ink)] {
        assert_eq!(rows_of(file, "--cell 20"), "...\n.#.\n...");
    }
    iproduct!(2..6, 2..6).for_each(|(y, x)| smooth[60 * y + x] = 205);
    import(png(60, 60, GREY, &smooth), "").code(2).says("#cdcdcd at row 3, column 3");
    let mut marked = scan.iter().map(|&grey| [grey, grey, grey, 255]).collect_vec();
    iproduct!(2..6, 2..6).for_each(|(y, x)| marked[60 * y + x][1..3].fill(20));
    import(png(60, 60, RGBA, marked.as_flattened()), "").code(2).says("at row 4, column 4");
}

#[test]
fn a_gardens_own_picture_comes_back_as_the_garden() {
    let desk = Desk::with(&[("g", GARDEN)]);
    desk.run("render g -o g.png").success();
    assert_eq!(desk.run("import g.png --cell 18").success().out(), GARDEN);
}

#[test]
fn a_tie_is_a_rock_and_a_cut_cell_goes_by_its_own_pixels() {
    let picture = greys(&[[0, 255, 255, 255, 0], [255, 0, 0, 255, 0], [255, 255, 0, 0, 255]]);
    import(picture.clone(), "--cell 2 --invert").success().prints("\n##.\n");
    let run = import(picture, "--cell 2").success();
    assert_eq!(run.says("became rock: 1;").says("that they have: 4").out(), "2 3 9\n#.#\n.#.\n");
}

#[test]
fn a_damaged_or_huge_picture_is_an_error() {
    import(&greys(&[[0, 0, 0, 255], [0, 255, 255, 0]])[..50], "").code(2).says("damaged");
    import(png(100_000, 100_000, GREY, &[]), "--cell 100").code(2).says("the limit is");
    import(png(5000, 1, GREY, &[]), "").code(2).says("see --cell");
}
