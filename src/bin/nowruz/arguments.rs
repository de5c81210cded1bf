//! Arguments that several subcommands share.

use std::time::Duration;

use clap::ValueEnum;
use nowruz::{Position, Size, Walls};

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum RockKind {
    /// Single rocks, as in the contest
    Scattered,
    /// Square rooms, with a door in each wall
    Rooms,
    /// Corridors that fork and never meet again
    Lanes,
    /// Walls that slant, with gaps at random
    Diagonals,
}

impl RockKind {
    pub(crate) fn walls(self) -> Option<Walls> {
        match self {
            Self::Scattered => None,
            Self::Rooms => Some(Walls::Rooms),
            Self::Lanes => Some(Walls::Lanes),
            Self::Diagonals => Some(Walls::Diagonals),
        }
    }
}

/// Parses a time in seconds, which may be a fraction.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "expected a number of seconds, such as 10 or 0.5".into())
}

pub(crate) fn share(text: &str) -> Result<f64, String> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| "expected a share from 0 to 1, such as 0.15 for 15%".into())
}

/// Parses mebibytes, and gives bytes.
pub(crate) fn mebibytes(text: &str) -> Result<usize, String> {
    let mebibytes =
        text.parse::<std::num::NonZeroUsize>().map_err(|_| "expected a number of MiB, such as 500")?;
    Ok(mebibytes.get().saturating_mul(1 << 20))
}

/// `ROW,COL`, counted from 1.
pub(crate) fn place(text: &str) -> Result<Position, &'static str> {
    let index = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    let place =
        text.split_once(',').and_then(|(row, col)| Some(Position { row: index(row)?, col: index(col)? }));
    place.ok_or("expected a row and a column from 1 up, such as 1,12")
}

/// `ROWS,COLS`, `ROWSxCOLS`, or the side of a square.
pub(crate) fn size(text: &str) -> Result<Size, String> {
    let (rows, cols) = text.split_once([',', 'x']).unwrap_or((text, text));
    let size =
        rows.trim().parse().ok().zip(cols.trim().parse().ok()).and_then(|(rows, cols)| Size::new(rows, cols));
    size.ok_or_else(|| format!("expected one side or two from 1 to {}, such as 24 or 20,30", Size::MAX_SIDE))
}
