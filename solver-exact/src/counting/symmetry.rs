//! The turns and reflections that map a garden onto itself.

use itertools::iproduct;
use nowruz_common::{Garden, Plan, Position, Size};

/// Each of the square's eight is a choice of these, made in this order.
#[derive(Clone, Copy)]
struct Symmetry {
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

/// Those of one garden, with its rocks and its kept cells.
pub(super) struct Symmetries(Vec<Symmetry>);

impl Symmetry {
    fn image(self, Position { row, col }: Position, size: Size) -> Position {
        let row = if self.flips_rows { size.rows() - 1 - row } else { row };
        let col = if self.flips_cols { size.cols() - 1 - col } else { col };
        if self.transposes { Position { row: col, col: row } } else { Position { row, col } }
    }
}

impl Symmetries {
    pub(super) fn of(garden: &Garden) -> Self {
        let (ground, size, both) = (garden.ground(), garden.size(), [false, true]);
        let all = iproduct!(both, both, both).map(|(flips_rows, flips_cols, transposes)| Symmetry {
            flips_rows,
            flips_cols,
            transposes,
        });
        let fitting = all.filter(|symmetry| !symmetry.transposes || size == size.transposed());
        Self(
            fitting
                .filter(|it| size.positions().all(|at| ground[at] == ground[it.image(at, size)]))
                .collect(),
        )
    }

    /// What each makes of a plan.
    pub(super) fn images(&self, plan: &Plan) -> impl Iterator<Item = Plan> {
        self.0.iter().map(|symmetry| Plan::from_fn(plan.size(), |at| plan[symmetry.image(at, plan.size())]))
    }
}
