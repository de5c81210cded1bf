//! Lines that may be damaged data are never skipped in silence.

use crate::support::{Desk, GARDEN, Printed};

#[test]
fn without_a_header_each_skipped_line_is_named_beside_the_size_that_was_read() {
    let cases = [
        ("solve -", "# doorway\n# . . . #\n# . . . #\n", "line 1: # doorway\n", "read 2 x 5"),
        ("bound -", "Garden\n......\n..#...\n", "line 1: Garden", "read 2 x 6"),
        (
            "render -",
            "...\n# gate\n...\n\nBye\n",
            "line 2: # gate\nwarning: standard input: skipped line 5: Bye",
            "read 2 x 3",
        ),
        ("tape", "Board\n**\n", "line 1: Board", "read 1 x 2"),
        ("meet", "Sample 1\n1\n4\n", "line 1: Sample 1", "read 2 positions"),
        ("meet", "```\n1\n```\n\x1bend\n", "line 4: \\u{1b}end", "read 1 position"),
    ];
    for (command, input, line, size) in cases {
        Desk::with(&[]).feed(command, input).success().says(line).says(size);
    }
    Desk::with(&[("in/1.in", cases[1].1)])
        .run("solve in -o out")
        .success()
        .says("1.in: skipped line 1: Garden");
}

#[test]
fn a_line_that_could_be_data_stops_the_run() {
    Desk::with(&[]).feed("solve -", "WWWEWW\n......\n..#...\n").code(2).says("line 1").says("add the header");
    Desk::with(&[]).feed("meet", "I2\n5\n9\n").code(2).says("line 1").says("remove the line");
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
