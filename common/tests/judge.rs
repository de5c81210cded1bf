//! The judge and the official checker's verdicts, tested mostly with wrong answers.

use nowruz_common::{Fault, Garden, Position, Rejection, check};

const GARDEN: &str = "4 5 5\n....#\n.#..#\n...#.\n....#\n";
const MAZE: &str = ".X.X#\n.#..#\n...#X\nXX..#\n";

fn verdict(garden: &str, maze: impl AsRef<[u8]>) -> Result<u32, Rejection> {
    check(&garden.parse().unwrap(), maze.as_ref()).map(|maze| maze.leaves())
}

fn at(row: usize, col: usize) -> Position {
    Position { row, col }
}

#[test]
fn the_statements_example_has_four_leaves_and_scores_eight() {
    assert_eq!(verdict(GARDEN, MAZE), Ok(4));
    assert_eq!(GARDEN.parse::<Garden>().unwrap().score(4).unwrap().to_string(), "8.00");
}

#[test]
fn a_score_is_rounded_down_and_capped_at_ten() {
    let garden: Garden = "1 1 3\n.".parse().unwrap();
    let scores = [0, 2, 3, u32::MAX].map(|leaves| garden.score(leaves).unwrap().to_string());
    assert_eq!(scores, ["0.00", "6.66", "10.00", "10.00"]);
}

#[test]
fn line_ends_and_final_blank_lines_are_forgiven() {
    for file in [MAZE.replace('\n', "\r\n"), MAZE.trim_end().into(), format!("{MAZE}\n\r\n\n")] {
        assert_eq!(verdict(GARDEN, &file), Ok(4), "{file:?}");
    }
}

#[test]
fn after_the_last_row_only_the_checkers_own_blanks_may_follow() {
    let with_end = |end: &str| verdict(GARDEN, format!("{}{end}", MAZE.trim_end())).is_ok();
    assert_eq!(["\r\r\n", "\r \n", "\r", "\r\t\r", "\n \t\r\n"].map(with_end), [true; 5]);
    assert_eq!(["\n\x0c", "\n\x0b", "\r\x0c\n", " \n", " \r\n", "\n\x1a"].map(with_end), [false; 6]);
    assert!(verdict(GARDEN, MAZE.replacen('\n', "\r\r\n", 1)).is_err());
}

#[test]
fn no_open_cell_or_one_is_a_maze_without_leaves() {
    assert_eq!(verdict("..", "XX"), Ok(0));
    assert_eq!(verdict("..", ".X"), Ok(0));
    assert_eq!(verdict("..", ".."), Ok(2));
}

#[test]
fn a_misspelt_maze_is_rejected_with_its_line_and_flaw() {
    let utf16: Vec<u8> = format!("\u{feff}{MAZE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(Vec<u8>, &str); 10] = [
        (MAZE.replace("XX", "Xx").into(), "line 4 has a lowercase x"),
        (format!(" {MAZE}").into(), "line 1 has spaces"),
        (MAZE.replace("#X\n", "#X \n").into(), "line 3 has spaces"),
        (format!("\n{MAZE}").into(), "line 1 is blank"),
        (format!("4 5 5\n{MAZE}").into(), "line 1 is a header"),
        (format!("{MAZE}\nthanks").into(), "line 6 comes after the last row"),
        (format!("My maze\n{MAZE}").into(), "line 1 has text"),
        (format!("\u{feff}{MAZE}").into(), "line 1 starts with a byte order mark"),
        (MAZE.replace('\n', "\r").into(), "line 1 ends with a bare carriage return"),
        (utf16, "line 1 is UTF-16"),
    ];
    for (file, flaw) in cases {
        let reason = verdict(GARDEN, file).unwrap_err().to_string();
        assert!(reason.contains(flaw), "{reason}");
    }
}

#[test]
fn utf16_is_named_in_either_byte_order() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        for (start, cause) in [("\u{feff}", "line 1 is UTF-16"), ("", "save it as UTF-8")] {
            let file: Vec<u8> = format!("{start}{MAZE}").encode_utf16().flat_map(bytes).collect();
            let reason = verdict(GARDEN, file).unwrap_err().to_string();
            assert!(reason.contains(cause), "{reason}");
        }
    }
}

#[test]
fn a_byte_order_mark_is_named_on_a_later_line_too() {
    let reason = verdict(GARDEN, MAZE.replace("XX", "\u{feff}XX")).unwrap_err().to_string();
    assert!(reason.contains("line 4 starts with a byte order mark"), "{reason}");
}

#[test]
fn a_changed_rock_is_named() {
    assert_eq!(verdict(".#.", "..."), Err(Fault::RockRemoved(at(0, 1)).into()));
    assert_eq!(verdict(".#.", ".XX"), Err(Fault::RockRemoved(at(0, 1)).into()));
    assert_eq!(verdict(".#.", ".##"), Err(Fault::RockAdded(at(0, 2)).into()));
}

#[test]
fn a_cycle_is_named_by_a_cell_on_it() {
    let Err(Rejection::Invalid(Fault::Cycle(cell))) = verdict(".....\n...#.\n.....", ".....\nXX.#.\nXX...")
    else {
        panic!("the ring went unnoticed");
    };
    assert!(cell.col >= 2 && cell != at(1, 3), "{cell}");
    assert!(matches!(verdict("..\n..", "..\n.."), Err(Rejection::Invalid(Fault::Cycle(_)))));
}

#[test]
fn two_components_are_named_by_a_cell_in_each() {
    assert_eq!(verdict("..\n..", ".X\nX."), Err(Fault::Disconnected(at(0, 0), at(1, 1)).into()));
}

#[test]
fn a_maze_of_another_size_or_with_a_strange_character_is_rejected() {
    assert!(matches!(verdict(GARDEN, &MAZE[6..]), Err(Rejection::Invalid(Fault::WrongSize { .. }))));
    assert!(matches!(verdict(GARDEN, MAZE.replace("XX", "XO")), Err(Rejection::Unreadable(_))));
    assert!(matches!(verdict(GARDEN, ""), Err(Rejection::Unreadable(_))));
}

#[test]
fn every_flaw_is_listed_once() {
    use nowruz_common::{Fault, Garden, Plan, Position, flaws};
    let at = |row, col| Position { row, col };
    let garden: Garden = ".....\n.....\n#...#".parse().unwrap();
    let listed = |text: &str| flaws(&garden, &Plan::read(text.as_bytes()).unwrap());
    let expected = [
        Fault::RockRemoved(at(2, 0)),
        Fault::RockAdded(at(2, 1)),
        Fault::Cycle(at(1, 1)),
        Fault::Cycle(at(1, 2)),
        Fault::Disconnected(at(0, 0), at(0, 4)),
        Fault::Disconnected(at(0, 0), at(2, 3)),
    ];
    assert_eq!(listed("...X.\n...X.\nX#X.#"), expected);
    assert_eq!((listed(".....\nX.X.X\n#XX.#"), listed("..").len()), (vec![], 1));
}
