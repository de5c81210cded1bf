//! `nowruz import`

use itertools::Itertools;

use crate::support::{Desk, GARDEN, Printed};

const IMPORTED: &str = "2 3 9\n.#.\n..#\n";
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.T.\n..@\n";

pub(crate) fn import(file: impl Into<Vec<u8>>, flags: &str) -> assert_cmd::assert::Assert {
    Desk::with(&[]).feed(&format!("import - --k 9 {flags}"), file)
}

/// The garden without its header.
#[track_caller]
pub(crate) fn rows_of(file: impl Into<Vec<u8>>, flags: &str) -> String {
    import(file, flags).success().out().split_once('\n').unwrap().1.trim_end().into()
}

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
        "\u{feff}sep=;\r\n0;1;0;;\r\n0;0;1;;\r\n;;;;\r\n",
        "\t0\t1\t0\n\t0\t0\t1",
        "# saved by NumPy\n0.0e+00 1.0e+00 -0.0e+00\n0.0e+00  0.0e+00 1.0e+00",
        "\"0,00\";\"1,00\";\"0\"\n0;0;1",
        "A,B,C\nFALSE,TRUE,FALSE\nFalse, False, True",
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
        "2 3\n0 1 0\n0 0 1",
        "id,a,b,c\n0,0,1,0\n1,0,0,1",
        "Ground floor,,,,\n,,,,\n,,0,1,2\n,0,0,1,0\n,1,0,0,1",
        "Ground floor\n\n010\n001",
        "0,0 1,0 0,0\n0,0 0,0 1,0",
        "```\n0,1,0\n0,0,1\n```\n",
        "[[0, 1, 0],\n [0, 0, 1]]",
    ] {
        assert_eq!(import(table, "").success().out(), IMPORTED, "{table}");
    }
    assert_eq!(import("1 0 1\n1 1 0", "--invert").success().out(), IMPORTED);
    import("a,b,c\n0,1,0", "").success().says("skipped line 1: a,b,c");
    assert_eq!(import(",0,1\n0,0,1\n1,1,1", "").success().out(), "2 2 9\n.#\n##\n");
    assert_eq!(import("0,1\n1,1", "").success().out(), "2 2 9\n.#\n##\n");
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
        ("0,1,0\n0,01,1", "line 2, column 3: expected 0 or 1"),
        ("0,1,0\n0,,1", "line 2, column 3: this cell is empty"),
        ("0,1,0\n0,1,", "line 2, column 5: this cell is empty"),
        (",1,0\n0,1,", "line 1, column 1: this cell is empty"),
        ("1,,\n,1,\n,,1", "line 1, column 3: this cell is empty"),
        ("1\t\t\n\t1\t\n\t\t1", "line 1, column 3: this cell is empty"),
        ("0,1,0\n,,\n0,0,1", "line 2, column 1: this cell is empty"),
        ("0,1,0\n\n0,0,1", "line 2, column 1: a second grid"),
        ("0,1,3\n0,1,0", "line 1, column 5: expected 0 or 1"),
        ("x,x,x\n0,1,0", "line 1, column 1: expected 0 or 1"),
        ("0,1,0\n1,0,0\n0 0 1", "line 3, column 6: this row is 1 wide, and others are 3"),
        ("0,1,0\n1,0,0\nDrawn in May", "line 3, column 13: this row is 1 wide"),
        ("WWW\n010", "line 1, column 1: expected 0 or 1"),
        ("O,l,0\n0,1,0", "line 1, column 1: expected 0 or 1"),
        ("0100\n00O0", "line 2, column 3: expected 0 or 1"),
        ("0,1\nnext\n0,1", "line 2, column 5: this row is 1 wide"),
        ("\"1,0\",0\n0,1,0", "line 1, column 8: this row is 2 wide"),
        ("JA;NEIN\r\nNEIN;NEIN", "found \"JA\"; its symbols are \"JA\", \"NEIN\";"),
        ("x,y\n0,1\n1,0", "line 1, column 1: the first row and the first column could be labels"),
        ("<?xml version=\"1.0\"?>\n<map>\n1,0,\n0,1\n</map>", "in Tiled, File > Export As"),
        ("{\n \"data\":[1, 0, 0, 1],\n \"width\":2\n}", "in Tiled, File > Export As"),
        // The reader of gardens would take these for 2 x 2 and 4 x 2.
        ("#  #\n#  #", "it could be a drawing of 2 x 4: name its symbols, or add the header `2 2`"),
        (".#\n..\n\n#.\n..", "line 3, column 1: a second grid"),
        (&long, "line 4097, column 1: a table may have at most 4096"),
        ("", "found no rows"),
    ] {
        import(file, "").code(2).says(error);
    }
    import(MAP, "--cell 2").code(2).says("only for a PNG");
}

#[test]
fn named_symbols_read_a_table_a_text_maze_and_a_map() {
    let (tiles, drawn) = ("-1,-1,8\n31,-1,-1\n", "####\nS  #\n##E#\n");
    let warehouse = MAP.replacen("map\n.", "map\nE", 1);
    for (file, flags, rows) in [
        (tiles, "--free=-1", "..#\n#.."),
        (tiles, "--free -1 --keep 31", "..#\no.."),
        ("0,1,2,\n1,2,3,\n2,3,0", "--rock 2,3 --labels none", "..#\n.##\n##."),
        (",0,1,2\n0,5,1,5\n1,5.0,5,1\n", "--free 5", ".#.\n..#"),
        (
            "A;B;C\nfloor;floor;floor\ngrass;sand;floor\nwall;door;wall",
            "--rock wall --keep door",
            "...\n...\n#o#",
        ),
        ("1 0 2\n0 0 1", "--keep 2", "#.o\n..#"),
        ("# . #\n# S .", "--rock # --keep S", "#.#\n#o."),
        (drawn, "--rock # --keep S,E", "####\no..#\n##o#"),
        ("\r\n####\r\n S  \r\n# E#\r\n", "--rock # --keep S,E", "####\n.o..\n#.o#"),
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
        assert_eq!(rows_of(file, flags), rows, "{file}");
    }
    for (file, symbols) in [
        (tiles, r#""-1", "8", "31""#),
        (drawn, r##""#", "S", " ", "E""##),
        (&warehouse, r#""E", "T", ".", "@""#),
    ] {
        import(file, "").code(2).says(symbols).says("--free LIST, --rock LIST");
    }
    import(tiles, "--free=-1 --rock 8").code(2).says("line 2, column 1: \"31\" is named neither");
    import(warehouse.clone() + "EEE", "--rock @").code(2).says("one row too many");
    import(tiles, "--free 8 --rock 8.0").code(2).says("named both");
    import(tiles, "--free 9").success().says("no cell has the symbol \"9\"");
    import("####\n#.#\n####", "--rock #").code(2).says("line 2, column 4: this row is 3 wide");
    import(MAP, "--keep-at 3,1").code(2).says("no cell to keep at row 3, column 1");
}

#[test]
fn each_convention_reads_with_named_symbols() {
    for (file, flags, rows) in [
        ("row,n,e,s\n0,1,1,0\n1,0,0,0\n2,1,0,1", "--free 0", "##.\n...\n#.#"),
        (",0,1\n7,5,1\n8,5,5", "--free 5", ".#\n.."),
        ("\"V1\",\"V2\"\n4,0\n0,0", "--rock 4", "#.\n.."),
        ("\"V1\" \"V2\"\n\"1\" 4 0\n\"2\" 0 0", "--rock 4", "#.\n.."),
        ("V1 V2\n1 4 0\n2 0 0", "--rock 4", "#.\n.."),
        ("   0  1\n0  #  .\n1  .  .", "--rock #", "#.\n.."),
        ("⬛\u{fe0f}⬜\u{fe0f}\n⬜⬜", "--rock ⬛\u{fe0f}", "#.\n.."),
        ("Cellar\nwall,floor\nwall,wall", "--rock wall", "#.\n##"),
        ("tl,t,tr\nl,0,r\nbl,b,br", "--free 0", "###\n#.#\n###"),
        (". . .\n# . .\n# # .", "--free .", "...\n#..\n##."),
        ("wall  floor\nfloor floor", "--rock wall", "#.\n.."),
        ("# # #\n     \n# # #", "--rock #", "#.#.#\n.....\n#.#.#"),
        ("# # \n # #", "--rock #", "#.#.\n.#.#"),
        ("# #\n// \n   \n", "--rock #", "#.#\n...\n..."),
        ("# ##\n#  #\n  \n", "--rock #", "#.##\n#..#"),
        ("3,3,3\n3,0,3\n3,0,3\n3,3,3", "--rock 3", "###\n#.#\n#.#\n###"),
        ("2,2,\n2,1", "--rock 2", "##\n#."),
        ("3,-1073741821,-1\n536870915,2147483651,4", "--rock 3", "##.\n##."),
        ("3,2147483651", "--rock 3 --keep 2147483651", "#o"),
    ] {
        assert_eq!(rows_of(file, flags), rows, "{file}");
    }
}

#[test]
fn labels_in_doubt_are_refused_until_the_flag_settles_them() {
    for (file, margin, labels, rows) in [
        ("0,1,0\n1,0,0\n2,0,1", "the first column", "left", "#.\n..\n.#"),
        ("0,1,2\n0,1,0", "the first row", "top", ".#."),
        ("2 3 4\n0 1 0\n0 0 1", "the first row", "top", ".#.\n..#"),
        ("east,west\n1,0\n1,1", "the first row", "top", "#.\n##"),
        ("Hall\n0110", "the first row", "top", ".##."),
    ] {
        import(file, "--rock 1").code(2).says(&format!("{margin} could be labels or cells")).says("--labels");
        assert_eq!([rows_of(file, ""), rows_of(file, &format!("--rock 1 --labels {labels}"))], [rows; 2]);
        assert_eq!(rows_of(file, "--rock 1 --labels none").lines().count(), file.lines().count());
    }
    import("S,0,1\n0,1,0\n1,0,0", "--keep S").code(2).says("could be labels");
    import("0,1", "--labels top").code(2).says("only labels");
    import(MAP, "--labels top").code(2).says("only for a table");
}

#[test]
fn no_cell_is_dropped_joined_or_padded() {
    for (file, flags, error) in [
        ("###\n#S#\n\n###\n#E#", "--rock #", "line 3, column 1: a second grid"),
        ("####\n S\n# E#", "--rock #", "line 2, column 3: this row is 2 wide, and others are 4"),
        ("Level one\n####\n#  #", "--rock #", "line 1, column 5: this row is 9 wide"),
        (",W,\n,W,", "--rock W", "line 1, column 1: this cell is empty"),
        (",,\n1,1,1", "--rock 1", "line 1, column 1: this cell is empty"),
        ("wall\nwall,floor\nwall,wall", "--rock wall", "line 1, column 5: this row is 1 wide"),
        ("#.# \n#.. ", "--rock #", "spaces stand only around the rows"),
        ("#  # \n## # ", "--rock #", "every row starts or ends with a space"),
        (",door,\n1,0,1\n1,1,1", "--rock 1 --keep door", "line 1, column 1: this line could be a title"),
        ("V1,V2\n0,1\nV1,V2\n1,0", "--rock 1", "line 3, column 1: a second grid"),
        ("id,0,1\n0,0,1\n5,0,0", "--rock 1", "--labels"),
        ("x,1,2\nA,0,1\nB,0,0", "", "--labels"),
        (",a,b\n9,0,1\n8,0,0", "", "--labels"),
        ("Level 10\n########\n#......#", "--rock #", "--labels"),
        ("1,#REF!\n0,1", "--rock 1", "line 1, column 3: \"#REF!\" marks a missing value"),
        ("1,0\n0,NaN", "--rock 1", "line 2, column 3: \"NaN\" marks a missing value"),
        ("#,.#\n#.,#", "--rock #", "line 1, column 3: \".#\" may be several cells"),
        ("1;0\n0;1", "--rock ;", "';' parts the cells here"),
        ("-1\n-1", "--free=-1", "each character is a cell here"),
        ("[[1,0],[0,1]]", "--rock 1", "several rows"),
    ] {
        import(file, flags).code(2).says(error);
    }
}

#[test]
fn naming_symbols_never_changes_the_size() {
    use nowruz::import::{Options, read};
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    let alphabets: [&[&str]; 4] =
        [&["0", "1"], &["0", "1", "0", "1", "2", "id", ""], &["#", ".", " "], &["#", "wall", "A", "B", "-1"]];
    let mut read_twice = 0;
    for _ in 0..4000 {
        let (alphabet, separator) =
            (alphabets.choose(&mut rng).unwrap(), ["", " ", ",", "\t"].choose(&mut rng).unwrap());
        let (rows, cols) = (rng.random_range(1..5), rng.random_range(1..5));
        let file = (0..rows)
            .map(|_| (0..cols).map(|_| alphabet.choose(&mut rng).unwrap()).join(separator))
            .join("\n");
        let sizes = [None].into_iter().chain(alphabet.iter().map(Some)).filter_map(|rock| {
            let mut options = Options::default();
            options.rock.extend(rock.map(|it| it.to_string()));
            Some(read(file.as_bytes(), &options).ok()?.garden.size())
        });
        let sizes = sizes.collect_vec();
        assert!(sizes.iter().all_equal(), "{file:?}: {sizes:?}");
        read_twice += usize::from(sizes.len() > 1);
    }
    assert!(read_twice > 2000, "{read_twice}");
}

#[test]
fn solve_points_to_import() {
    let walled = "type octile\nheight 3\nwidth 2\nmap\n@@\n..\n@@\n";
    let desk = Desk::with(&[("in/1.in", GARDEN), ("in/table", "0,1\n0,0")]);
    for file in [MAP.into(), walled.into(), "0 1 0\n0 0 1".into(), crate::import_png::greys(&[[0]])] {
        desk.feed("solve -", file).code(2).says("`nowruz import`");
    }
    desk.run("solve in -o out").success().says("skipped table: not a garden, but `nowruz import`");
    desk.feed("solve -", MAP.replace(['T', '@'], ".")).success();
}
