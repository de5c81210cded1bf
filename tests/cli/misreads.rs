//! Lines that may be damaged data are never skipped in silence.

use crate::support::{Desk, GARDEN, Printed};

#[test]
fn without_a_header_each_skipped_line_is_named_beside_the_size_that_was_read() {
    let cases = [
        ("solve -", "# door . . #\n# . . . #\n# . . . #\n", "line 1: # door . . #", "read 2 x 5"),
        ("solve -", "WWWEWW\n......\n..#...\n", "line 1: WWWEWW", "read 2 x 6"),
        ("bound -", "+--  --+\n........\n...#....\n", "line 1: +--  --+", "read 2 x 8"),
        (
            "render -",
            "...\n# gate\n...\n\nWEW\n",
            "line 2: # gate\nwarning: standard input: skipped line 5: WEW",
            "read 2 x 3",
        ),
        ("tape", "oo\n**\n", "line 1: oo", "read 1 x 2"),
        ("meet", "l0\n1\n4\n", "line 1: l0", "read 2 positions"),
        ("meet", "```\n1\n```\n\x1b4\n", "line 4: \\u{1b}4", "read 1 position"),
    ];
    for (command, input, line, size) in cases {
        Desk::with(&[]).feed(command, input).success().says(line).says(size);
    }
    Desk::with(&[("in/1.in", cases[1].1)])
        .run("solve in -o out")
        .success()
        .says("1.in: skipped line 1: WWWEWW");
}

#[test]
fn a_header_a_blank_line_or_a_code_fence_needs_no_warning() {
    for input in [&format!("Garden\n{GARDEN}// the end\n"), "\n```text\n...\n \n... // last\n```\n"] {
        assert!(!Desk::with(&[]).feed("solve -", input).success().err().contains("warning"), "{input}");
    }
}

#[test]
fn a_flood_of_skipped_lines_is_cut_short() {
    let run = Desk::with(&[]).feed("solve -", format!("{}...", "note\n".repeat(5000))).success();
    assert!(run.says("skipped 4900 more lines").err().lines().count() < 110);
}
