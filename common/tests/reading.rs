//! Files as people save them read as the clean file does, and ambiguous ones name their place.

use nowruz_common::{Garden, Plan, Size, check, generate};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const GARDEN: &str = "4 5 5\n....#\n.#..#\n...#.\n....#\n";
const MAZE: &str = ".X.X#\n.#..#\n...#X\nXX..#\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn spaced(text: &str) -> String {
    text.chars().flat_map(|character| [character, ' ']).collect()
}

/// One test for each form, on a garden and on a maze.
macro_rules! forms {
    ($($name:ident: $form:expr,)*) => {$(
        #[test]
        fn $name() {
            let form: fn(&str) -> Vec<u8> = $form;
            assert_eq!(Garden::read(&form(GARDEN)).unwrap().to_string(), GARDEN);
            assert_eq!(Plan::read(&form(MAZE)).unwrap().to_string(), MAZE);
        }
    )*};
}

forms! {
    a_byte_order_mark_is_dropped: |text| format!("\u{feff}{text}").into(),
    utf16_from_powershell_is_read: |text| utf16(&format!("\u{feff}{text}").replace('\n', "\r\n"), u16::to_le_bytes),
    big_endian_utf16_is_read: |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    crlf_ends_a_line: |text| text.replace('\n', "\r\n").into(),
    cr_ends_a_line: |text| text.replace('\n', "\r").into(),
    tabs_and_spaces_part_the_header: |text| text.replace(' ', " \t ").into(),
    the_header_may_take_three_lines: |text| text.replace(' ', "\n").into(),
    spaces_around_rows_are_dropped: |text| text.replace('\n', "  \n\t").into(),
    spaces_between_cells_are_dropped: |text| spaced(text).into(),
    blank_lines_are_dropped: |text| format!("\n{}", text.replace('\n', "\n \n")).into(),
    the_last_newline_may_be_missing: |text| text.trim_end().into(),
    a_final_ctrl_z_is_dropped: |text| format!("{text}\x1a").into(),
    a_title_is_skipped: |text| format!("Sample input 1\n{text}").into(),
    a_markdown_heading_is_skipped: |text| format!("### 1\n## Garden\n{text}").into(),
    comments_are_skipped: |text| format!("# from the statement\n{}", text.replace('\n', " // note\n# next\n")).into(),
    a_code_fence_is_skipped: |text| format!("```text\n{text}```\nGood luck!\n").into(),
    no_break_spaces_are_spaces: |text| text.replace(' ', "\u{a0}").replace('\n', "\u{a0}\u{200b}\n").into(),
    a_title_in_windows_1252_is_skipped: |text| [b"Jard\xedn\xa0one\n", text.as_bytes()].concat(),
}

#[test]
fn the_rows_are_found_between_a_preamble_and_a_trailer() {
    let garden: Garden = "Sample input 1\n3 5 4\n....#\n.#..#\n...#.\nGood luck!\n".parse().unwrap();
    assert_eq!(garden.to_string(), "3 5 4\n....#\n.#..#\n...#.\n");
}

#[test]
fn k_or_the_whole_header_may_be_missing() {
    for text in [GARDEN.replace("4 5 5", "4 5"), GARDEN.replace("4 5 5\n", "")] {
        let garden: Garden = text.parse().unwrap();
        assert_eq!(garden.to_string(), GARDEN.replace("4 5 5", "4 5"));
        assert_eq!(garden.score(3), None);
    }
}

#[test]
fn a_banner_before_the_header_is_not_the_garden() {
    for banner in ["#\n# comment\n", "########\n# IOI 2017 garden 3\n########\n", "#####\nExample\n"] {
        assert_eq!(format!("{banner}{GARDEN}").parse::<Garden>().unwrap().to_string(), GARDEN);
    }
}

#[test]
fn a_maze_may_have_a_header_and_lowercase_bushes() {
    let text = format!("4 5 5\n{}", MAZE.to_lowercase());
    assert_eq!(Plan::read(text.as_bytes()).unwrap().to_string(), MAZE);
}

#[test]
fn an_ambiguous_garden_is_refused_with_its_place_and_cause() {
    let cases = [
        ("2 3 1\n...\n..\n", "line 3, column 3: this row is 2 wide"),
        ("2 3 1\n....\n...\n", "line 2, column 4: this row is 4 wide"),
        ("3 2 1\n...\n...\n", "line 2, column 1: the header says 3 x 2, but the grid is 2 x 3: its rows and"),
        ("3 3 1\n...\n...\n", "line 3, column 4: the grid ends after 2"),
        ("1 3 1\n...\n...\n", "line 3, column 1: one row too many"),
        (MAZE, "line 1, column 2: expected `.` or `#`, found 'X': that is a bush"),
        ("2 3 1\n...\n.0.\n", "line 3, column 2: expected `.` or `#`, found '0'"),
        ("oo.\n...\n", "line 1, column 1: a garden with kept cells"),
        ("...\n.oo\n", "line 2, column 2: a garden with kept"),
        ("2 2\n01\n00\n", "line 3, column 1: one number too many"),
        ("...\nand then\n...\n", "line 2, column 1: rows follow this text"),
        ("1 2 1\n..\n1 2 1\n..\n", "line 3, column 1: rows follow this text"),
        ("...\n1 2 1\n..\n", "line 2, column 1: rows follow this text"),
        ("#\n// my maze\nnotes\n..\n", "line 3, column 1: rows follow this text"),
        ("....\n.... <- last\n", "line 2, column 6: expected"),
        ("Input: 3 3 4\n...\n...\n", "line 1, column 1: this looks like the header"),
        ("1 2 0\n..\n", "line 1, column 5: k must be from 1"),
        ("1 2 1.5\n..\n", "line 1, column 5: \"1.5\" is not a whole number"),
        ("1 2 99999999999999999999\n..\n", "line 1, column 5: this number is too large"),
        ("4097 1 1\n.\n", "line 1, column 1: the header gives 4097 rows, but there may be 1 to 4096"),
        ("1 -1 1\n.\n", "line 1, column 3: the header gives -1 columns"),
        ("7\n.\n", "line 1, column 1: the header has one number"),
        ("3 3 5\n#…\n...\n...\n", "line 2, column 2: expected `.` or `#`, found '…': an editor"),
        ("3 3 5\nWWW\n...\n...\n", "line 2, column 1: expected `.` or `#`, found 'W'"),
        ("3 3 5\n...\nWWW\n...\n", "line 3, column 1: expected `.` or `#`, found 'W'"),
        ("3 3 5\n...\n...\nWWW\n", "line 4, column 1: expected `.` or `#`, found 'W'"),
        ("3 3 5\n...\n...\nGood luck!\n", "line 3, column 4: the grid ends after 2"),
        ("", "line 1, column 1: found no rows"),
        ("PK\x03\x04\0\0a", "line 1, column 1: this is not a text file"),
    ];
    for (text, message) in cases {
        let error = text.parse::<Garden>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn a_library_user_gets_the_skipped_lines_where_no_header_confirms_the_rows() {
    let skipped = |text: &str| {
        let (_, skipped) = Garden::read_noting(text.as_bytes()).unwrap();
        skipped.lines().map(|(number, text)| format!("{number} {text}")).collect::<Vec<_>>()
    };
    assert_eq!(skipped("Map\r\n```\n...\n// gate\n\n... // end\n```\nBye"), ["1 Map", "4 // gate", "8 Bye"]);
    assert!(skipped("WWW\n1 3\n...\nBye").is_empty());
}

#[test]
fn without_a_header_a_line_that_could_be_data_is_an_error_and_other_titles_are_not() {
    let rows = "......\n..#...\n";
    for line in ["WWWEWW", "wwwwww", "# hall . . # #", "+-  -+", "W W W E W W", "I2 6 5"] {
        for (text, number) in [(format!("{line}\n{rows}"), 1), (format!("{rows}{line}\n// the end"), 3)] {
            let error = text.parse::<Garden>().unwrap_err().to_string();
            let advice = "add the header `2 6` above the rows, or remove the line";
            assert!(error.starts_with(&format!("line {number}, column 1: `{line}`")), "{error}");
            assert!(error.ends_with(advice) && format!("{line}\n2 6\n{rows}").parse::<Garden>().is_ok());
        }
    }
    for title in ["Garden", "Zoo", "foo", "my maze", "Test 12", "# hall", "Created on 2017-07-30"] {
        assert_eq!(format!("{title}\n{rows}{title}").parse::<Garden>().unwrap().ground().to_string(), rows);
    }
}

#[test]
fn an_encoding_that_is_not_read_gets_the_advice_to_save_as_utf8() {
    let windows_1252 = |text: &str| text.chars().map(|character| character as u8).collect::<Vec<_>>();
    for bytes in [
        utf16(GARDEN, u16::to_le_bytes),
        utf16(GARDEN, u16::to_be_bytes),
        windows_1252(&GARDEN.replace(' ', "\u{a0}")),
        windows_1252(&format!("\u{a0}{GARDEN}")),
        windows_1252(&GARDEN.replace("#\n", "#\u{a0}\n")),
        windows_1252(&spaced(&GARDEN[6..]).replace(' ', "\u{a0}")),
    ] {
        let error = Garden::read(&bytes).unwrap_err().to_string();
        assert!(error.contains("save ") && error.ends_with("as UTF-8"), "{error}");
    }
}

#[test]
fn a_long_list_of_numbers_is_refused_at_its_start() {
    let text = "1\n".repeat(10_000) + "99999999999999999999\n..";
    assert!(
        text.parse::<Garden>().unwrap_err().to_string().starts_with("line 4, column 1: one number too many")
    );
}

#[test]
fn a_grid_past_the_limit_is_refused_without_a_header_too() {
    for text in [".".repeat(4097), ".\n".repeat(4097)] {
        assert!(text.parse::<Garden>().unwrap_err().to_string().contains("at most 4096"));
    }
    assert_eq!(".\n".repeat(4096).parse::<Garden>().unwrap().size().rows(), 4096);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

    #[test]
    fn any_bytes_give_a_garden_or_a_place_in_the_file(
        bytes in prop_oneof![any::<Vec<u8>>(), "[-0-3.#Xx/a \n\r\u{a0}\u{1a}]{0,30}".prop_map(String::into_bytes)]
    ) {
        match Garden::read(&bytes) {
            Ok(garden) => prop_assert!(garden.size().area() <= bytes.len()),
            Err(error) => prop_assert!(error.place().line <= bytes.len() + 1),
        }
        if let Ok(maze) = check(&"..".parse().unwrap(), &bytes) {
            prop_assert!(bytes.starts_with(maze.to_string().trim_end().as_bytes()));
        }
    }

    #[test]
    fn a_written_garden_reads_back(rows in 1..9usize, cols in 1..9usize, rocks in 0.0..1.0, seed: u64) {
        let garden = generate(Size::new(rows, cols).unwrap(), rocks, seed);
        prop_assert_eq!(&garden.to_string().parse::<Garden>().unwrap(), &garden);
        let bare = spaced(&garden.ground().to_string());
        prop_assert_eq!(bare.parse::<Garden>().unwrap(), garden);
    }
}

#[test]
fn kept_cells_need_the_header_and_titles_with_that_letter_stay_titles() {
    for rows in ["ooo\n.#o\n", "...\n.#.\n"] {
        let text = format!("2 3 4\n{rows}");
        for (above, below) in [("", ""), ("Zoo\n", "foo"), ("### too\n", "# go on\n")] {
            assert_eq!(format!("{above}{text}{below}").parse::<Garden>().unwrap().to_string(), text);
        }
    }
    assert_eq!("Zoo\n....\n.#..\nfoo".parse::<Garden>().unwrap().to_string(), "2 4\n....\n.#..\n");
    assert_eq!("2 3\n...\n.#.\nooo".parse::<Garden>().unwrap().kept_cells(), 0);
    for (text, error) in [
        ("o..\n.#.", "line 1, column 1: a garden with kept cells (`o`) needs its header: add `2 3`"),
        ("2 3\no..\n.O.", "line 3, column 2: expected `.`, `#` or `o`, found 'O'"),
        ("2 3\no..\noOo", "line 3, column 2: expected `.`, `#` or `o`, found 'O'"),
    ] {
        let found = text.parse::<Garden>().unwrap_err().to_string();
        assert!(found.starts_with(error), "{found}");
    }
}
