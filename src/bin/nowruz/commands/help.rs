//! The list of subcommands in `--help`, in groups.

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Mazes", &["solve", "check", "hint", "render"]),
    ("Folders and zips", &["score", "compare", "pack"]),
    ("Bounds and proofs", &["bound", "verify", "exact", "count", "export", "cross-check"]),
    ("Gardens", &["generate", "import"]),
    ("The shell", &["completions"]),
    ("Companion problems", &["lakes", "tape", "stones", "meet"]),
];

/// Clap has one heading for all subcommands, so each group is laid out as the help of a command of its own.
pub(super) fn grouped(program: Command) -> Command {
    let width = program.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or_default();
    let list = |(heading, names): (&'static str, &[&str])| {
        let entry = |command: &Command| {
            Command::new(format!("{:width$}", command.get_name()))
                .about(command.get_about().cloned().unwrap_or_default())
        };
        let entries = names.iter().filter_map(|name| program.find_subcommand(name)).map(entry);
        let group = Command::new("").subcommands(entries).subcommand_help_heading(heading);
        let help = group
            .disable_help_flag(true)
            .disable_help_subcommand(true)
            .help_template("{all-args}")
            .render_help();
        format!("{}\n", help.ansi())
    };
    let (lists, header) = (GROUPS.map(list).concat(), program.get_styles().get_header());
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{lists}{header}Options:{header:#}\n{{options}}{{after-help}}"
    );
    program.help_template(template)
}
