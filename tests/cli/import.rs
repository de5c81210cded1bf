//! `nowruz import`

use png::{BitDepth, ColorType};

use crate::support::{Desk, GARDEN, Printed};

const IMPORTED: &str = "2 3 9\n.#.\n..#\n";
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.T.\n..@\n";

fn import(file: impl Into<Vec<u8>>, flags: &str) -> assert_cmd::assert::Assert {
    Desk::with(&[]).feed(&format!("import - --k 9 {flags}"), file)
}

fn png(width: u32, height: u32, (colour, depth): (ColorType, BitDepth), samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header().unwrap();
    if !samples.is_empty() {
        writer.write_image_data(samples).unwrap();
    }
    drop(writer);
    file
}

const GREY: (ColorType, BitDepth) = (ColorType::Grayscale, BitDepth::Eight);

#[test]
fn each_terrain_of_a_map_is_free_or_a_rock() {
    let all = "type octile\nheight 1\nwidth 7\nmap\n.GS@OTW";
    assert_eq!(import(all, "").success().out(), "1 7 9\n...####\n");
    let swapped = MAP.replace("height 2\nwidth 3", "width 3\nheight 2");
    for map in [MAP.into(), swapped, format!("\u{feff}My map\n{}The end", MAP.replace('\n', " \r\n"))] {
        assert_eq!(import(map, "").success().out(), IMPORTED);
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for table in [
        "0,1,0\n0,0,1\n",
        "\u{feff}sep=;\r\n0;1;0;;\r\n;;;;\r\n0;0;1;;\r\n",
        "\t0\t1\t0\n\t0\t0\t1",
        "# saved by NumPy\n0.0e+00 1.0e+00 -0.0e+00\n0.0e+00  0.0e+00 1.0e+00",
        "\"0,00\";\"1,00\";\"0\"\n0;0;1",
        "A,B,C\nFALSE,TRUE,FALSE\nFalse, False, True\nDrawn on 3 May",
        "010\n001",
        "\"0,0\",\"1,0\",\"0,0\"\n\"0,0\",\"0,0\",\"1,0\"\n",
        "Plan; floor \"2\n0,1,0\n0,0,1",
        // pandas, with and without its index, its header and its names; R; a spreadsheet.
        ",0,1,2\n0,0,1,0\n1,0,0,1\n",
        "\t0\t1\t2\n0\t0\t1\t0\n1\t0\t0\t1\n",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n",
        "0,1,2\n0,1,0\n0,0,1\n",
        "y,0,1,2\n0,0,1,0\n1,0,0,1\n",
        ",a,b,c\n0,0,1,0\n1,0,0,1\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 0 0 1\n",
        ";1;2;3\n1;0;1;0\n2;0;0;1\n",
        "# 2 3\n0 1 0\n0 0 1",
    ] {
        assert_eq!(import(table, "").success().out(), IMPORTED, "{table}");
    }
    assert_eq!(import("1 0 1\n1 1 0", "--invert").success().out(), IMPORTED);
    import("a,b,c\n0,1,0", "").success().says("skipped line 1: a,b,c");
    assert_eq!(import(",0,1\n0,0,1\n1,1,1", "").success().out(), "2 2 9\n.#\n##\n");
    import("0,1\n1,1", "").success().prints("2 2 9").says("line 1 was read as cells");
    import("0,1,0\n,,\n0,0,1", "").success().says("line 2 has no cells");
}

#[test]
fn whatever_is_ambiguous_is_an_error_with_its_place() {
    let long = "0\n".repeat(5000);
    for (file, error) in [
        (&*MAP.replace('T', "?"), "line 5, column 2: expected one of"),
        (&MAP.replace("height 2", "height 1"), "line 6, column 1: one row too many"),
        (&MAP.replace("height 2", "height 3"), "line 6, column 4: the grid ends after 2"),
        (&MAP.replace("width 3", "width 5000"), "line 3, column 7: the width is 5000"),
        (&MAP.replace("width 3\n", ""), "line 3, column 1: the header needs one line `width N`"),
        ("0,1,0\n0,2,1", "line 2, column 3: expected 0 or 1, found \"2\""),
        ("0,1,0\n0,0.5,1", "line 2, column 3: expected 0 or 1"),
        ("0,1,0\n0,01", "line 2, column 3: expected 0 or 1"),
        ("0,1,0\n0,,1", "line 2, column 4: the cell before this is empty"),
        ("0,1,0\n0,1,", "line 2, column 5: this row is 2 wide"),
        (",1,0\n0,1,", "line 2, column 1: this row starts further left"),
        ("1,,\n,1,\n,,1", "line 2, column 2: the cell before this is empty"),
        ("1\t\t\n\t1\t\n\t\t1", "line 2, column 2: the cell before this is empty"),
        ("0,1,3\n0,1,0", "line 1, column 5: expected 0 or 1"),
        ("x,x,x\n0,1,0", "line 1, column 1: expected 0 or 1"),
        ("0,1,0\n1,0,0\n0 0 1", "line 3, column 1: expected 0 or 1"),
        ("WWW\n010", "line 1, column 1: expected 0 or 1"),
        ("O,l,0\n0,1,0", "line 1, column 1: expected 0 or 1"),
        ("0100\n00O0", "line 2, column 1: expected 0 or 1"),
        ("0,1\nnext\n0,1", "line 2, column 1: expected 0 or 1"),
        ("\"1,0\",0\n0,1,0", "line 2, column 5: this row is 3 wide"),
        (&long, "line 4097, column 1: a table may have at most 4096"),
        ("", "found no Moving AI map"),
    ] {
        import(file, "").code(2).says(error);
    }
    import(MAP, "--cell 2").code(2).says("only for a PNG");
}

#[test]
fn a_dark_pixel_is_a_rock_in_each_kind_of_png_and_a_clear_one_is_free() {
    let (clear, navy, yellow) = ([0, 0, 0, 0], [0, 0, 128, 255], [255, 255, 0, 255]);
    for file in [
        png(3, 2, GREY, &[255, 127, 128, 200, 255, 0]),
        png(3, 2, (ColorType::Grayscale, BitDepth::One), &[0b1010_0000, 0b1100_0000]),
        png(3, 2, (ColorType::Grayscale, BitDepth::Sixteen), &[255, 0, 0, 255, 200, 0, 200, 0, 200, 0, 9, 9]),
        png(3, 2, (ColorType::Rgba, BitDepth::Eight), &[clear, navy, yellow, yellow, clear, navy].concat()),
    ] {
        assert_eq!(import(file, "").success().out(), IMPORTED);
    }
    import(png(2, 1, GREY, &[0, 1]), "").success().says("all is dark");
}

#[test]
fn a_third_flat_grey_needs_a_threshold_and_smoothed_edges_do_not() {
    let picture = |line: &[u8]| png(line.len() as u32, 4, GREY, &line.repeat(4));
    let robots = picture(&[205, 205, 205, 0, 254, 254]);
    import(robots.clone(), "").code(2).says("50% of the picture is the grey 205").says("--threshold 206");
    import(robots.clone(), "--threshold 206").success().prints("\n####..\n");
    import(robots, "--threshold 205").success().prints("\n...#..\n");
    import(picture(&[0, 0, 100, 255, 255, 200, 0]), "").success().prints("\n###...#\n");
    import(picture(&[0, 255, 255, 190, 60, 190, 255]), "").success().prints("\n#...#..\n");
}

#[test]
fn a_gardens_own_picture_comes_back_as_the_garden() {
    let desk = Desk::with(&[("g", GARDEN)]);
    desk.run("render g -o g.png").success();
    assert_eq!(desk.run("import g.png --cell 18").success().out(), GARDEN);
}

#[test]
fn a_tie_is_a_rock_and_a_cut_cell_goes_by_its_own_pixels() {
    let picture =
        png(5, 3, GREY, &[[0, 255, 255, 255, 0], [255, 0, 0, 255, 0], [255, 255, 0, 0, 255]].concat());
    import(picture.clone(), "--cell 2 --invert").success().prints("\n##.\n");
    let run = import(picture, "--cell 2").success();
    assert_eq!(run.says("became rock: 1;").says("that they have: 4").out(), "2 3 9\n#.#\n.#.\n");
}

#[test]
fn named_symbols_read_a_table_a_text_maze_and_a_map() {
    let (tiles, drawn) = ("-1,-1,8\n31,-1,-1\n", "####\nS  #\n##E#\n");
    let warehouse = MAP.replacen("map\n.", "map\nE", 1);
    for (file, flags, rows) in [
        (tiles, "--free=-1", "..#\n#.."),
        (tiles, "--free -1 --keep 31", "..#\no.."),
        ("0,1,2,\n1,2,3,\n2,3,0", "--rock 2,3", "..#\n.##\n##."),
        (",0,1,2\n0,5,1,5\n1,5.0,5,1\n", "--free 5", ".#.\n..#"),
        (
            "A;B;C\nfloor;floor;floor\ngrass;sand;floor\nwall;door;wall",
            "--rock wall --keep door",
            "...\n...\n#o#",
        ),
        ("0 1 2\n0 0 1", "--keep 2", ".#o\n..#"),
        ("# . #\n# S .", "--rock # --keep S", "#.#\n#o."),
        (drawn, "--rock # --keep S,E", "####\no..#\n##o#"),
        ("Level one\r\n\r\n####\r\n S\r\n# E#  \r\n", "--rock # --keep S,E", "####\n.o..\n#.o#"),
        ("# go\n#  #", "--rock #", "#...\n#..#"),
        ("[\n [1,1,1],\n [1,0,2]\n]", "--rock 1", "###\n#.."),
        ("[[ 1 10]\n [10  1]]", "--rock 1", "#.\n.#"),
        ("\u{2212}1,4", "--free=-1", ".#"),
        ("# # #\nS . #", "--keep S", "###\no.#"),
        ("3 4\n####\nS..#\n##E#", "--rock # --keep S,E,START", "####\no..#\n##o#"),
        ("0120\n0010", "--rock 1", ".#..\n..#."),
        (&warehouse, "--rock @,T", ".#.\n..#"),
        (MAP, "--keep-at 1,1 --keep-at 2,3", "o#.\n..o"),
        ("2 2 7\n.#\no.", "--keep-at 1,1", "o#\no."),
    ] {
        let garden = import(file, flags).success().out();
        assert_eq!(garden.split_once('\n').unwrap().1.trim_end(), rows, "{file}");
    }
    for (file, symbols) in [
        (tiles, r#""-1", "8", "31""#),
        (drawn, r##""#", "S", " ", "E""##),
        (&warehouse, r#""E", "T", ".", "@""#),
    ] {
        import(file, "").code(2).says(symbols).says("--free LIST, --rock LIST");
    }
    import(tiles, "--free=-1 --rock 8").code(2).says("line 2, column 1: \"31\" is named neither");
    import("[[1,0],[0,1]]", "--rock 1").code(2).says("several rows");
    import("1,#REF!\n0,1", "--rock 1").success().says("line 1 has \"#REF!\", which is no number");
    import(warehouse.clone() + "EEE", "--rock @").code(2).says("one row too many");
    import(tiles, "--free 8 --rock 8.0").code(2).says("named both");
    import(tiles, "--free 9").success().says("no cell has the symbol \"9\"");
    import("####\n#.#\n####", "--rock #").code(2).says("line 2, column 4: this row is 3 wide");
    import(MAP, "--keep-at 3,1").code(2).says("no cell to keep at row 3, column 1");
    import(png(1, 1, GREY, &[0]), "--rock 0").code(2).says("no symbols");
}

#[test]
fn a_damaged_or_huge_picture_is_an_error() {
    let picture = png(4, 2, GREY, &[0, 0, 0, 255, 0, 255, 255, 0]);
    import(&picture[..50], "").code(2).says("damaged");
    import(png(100_000, 100_000, GREY, &[]), "--cell 100").code(2).says("the limit is");
    import(png(5000, 1, GREY, &[]), "").code(2).says("see --cell");
}

#[test]
fn solve_points_to_import() {
    let walled = "type octile\nheight 3\nwidth 2\nmap\n@@\n..\n@@\n";
    let desk = Desk::with(&[("in/1.in", GARDEN), ("in/table", "0,1\n0,0")]);
    for file in [MAP.into(), walled.into(), "0 1 0\n0 0 1".into(), png(1, 1, GREY, &[0])] {
        desk.feed("solve -", file).code(2).says("`nowruz import`");
    }
    desk.run("solve in -o out").success().says("skipped table: not a garden, but `nowruz import`");
    desk.feed("solve -", MAP.replace(['T', '@'], ".")).success();
}
