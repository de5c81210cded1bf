//! The model as a file for other solvers, in CPLEX's LP format or in free MPS.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

use good_lp::{Constraint, IntoAffineExpression, Variable, VariableDefinition};
use itertools::Itertools;
use nowruz_common::Garden;

use super::program::Program;

/// Some readers cut an LP file's lines at 255 characters, and a term has under 40.
const TERMS_IN_A_LINE: usize = 5;

/// A file format for integer programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelFormat {
    /// CPLEX's LP format. It maximises the leaves.
    Lp,
    /// Free MPS. It minimises minus the leaves, since solvers disagree on the `OBJSENSE` that would let it maximise.
    Mps,
}

/// A garden with this many free cells is too big for a [`Model`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the garden has {0} free cells, and the limit for a model is {limit}", limit = Model::MAX_CELLS)]
pub struct TooManyCells(pub usize);

/// The integer program of a whole garden, for other solvers. Its optimum is the garden's, if that is over 2.
///
/// The cell in row 2 and column 3, counted from 1, is open if `inner_r2c3` or any `leaf_r2c3_*` is 1.
pub struct Model {
    columns: Vec<VariableDefinition>,
    rows: Vec<Row>,
    objective: usize,
}

/// The sum of the terms is at most the limit, or equal to it.
struct Row {
    name: String,
    /// Columns with their factors, in order.
    terms: Vec<(usize, f64)>,
    is_equality: bool,
    limit: f64,
}

impl Model {
    /// The most free cells. The flow's capacities grow with them, and would outrun any solver's tolerances.
    pub const MAX_CELLS: usize = 1 << 16;

    /// The model that [`Method::Ilp`](crate::Method::Ilp) solves, with no maze in hand.
    ///
    /// # Errors
    /// If the garden has more than [`Self::MAX_CELLS`] free cells.
    pub fn of(garden: &Garden) -> Result<Self, TooManyCells> {
        if garden.free_cells() > Self::MAX_CELLS {
            return Err(TooManyCells(garden.free_cells()));
        }
        let Program { variables, constraints, leaves, .. } = Program::build(garden, 0);
        let (order, columns): (Vec<_>, _) =
            variables.iter_variables_with_def().map(|(variable, column)| (variable, column.clone())).unzip();
        let numbers: HashMap<Variable, usize> = order.into_iter().zip(0..).collect();
        let objective = numbers[&leaves];
        let row = |constraint: Constraint| {
            let terms = constraint.expression().linear_coefficients().filter(|&(_, factor)| factor != 0.0);
            let mut terms = terms.map(|(variable, factor)| (numbers[&variable], factor)).collect_vec();
            terms.sort_unstable_by_key(|&(column, _)| column);
            // The LP format has no way to write an empty sum.
            if terms.is_empty() {
                terms.push((objective, 0.0));
            }
            let name = constraint.name().expect("the model names its rows").into();
            let limit = 0.0 - constraint.expression().constant();
            Row { name, terms, is_equality: constraint.is_equality(), limit }
        };
        Ok(Self { columns, rows: constraints.into_iter().map(row).collect(), objective })
    }

    /// Whether these are the first bytes of a model that this or an earlier release wrote.
    pub fn is_ours(start: &[u8]) -> bool {
        start.starts_with(b"Maximize\n objective: leaves\nSubject To\n")
            || start.starts_with(b"NAME nowruz\n")
    }

    /// The numbers of variables and of constraints.
    pub fn size(&self) -> (usize, usize) {
        (self.columns.len(), self.rows.len())
    }

    /// Writes the model's file.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, format: ModelFormat, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        match format {
            ModelFormat::Lp => self.write_lp(&mut out)?,
            ModelFormat::Mps => self.write_mps(&mut out)?,
        }
        out.flush()
    }

    fn write_lp(&self, out: &mut impl Write) -> io::Result<()> {
        let name = |column: usize| self.columns[column].get_name();
        writeln!(out, "Maximize\n objective: {}\nSubject To", name(self.objective))?;
        for row in &self.rows {
            write!(out, " {}:", row.name)?;
            for (number, &(column, factor)) in row.terms.iter().enumerate() {
                let wrap = if number > 0 && number % TERMS_IN_A_LINE == 0 { "\n  " } else { "" };
                let sign = if factor < 0.0 { '-' } else { '+' };
                match factor.abs() {
                    1.0 => write!(out, "{wrap} {sign} {}", name(column))?,
                    factor => write!(out, "{wrap} {sign} {factor} {}", name(column))?,
                }
            }
            writeln!(out, " {} {}", if row.is_equality { "=" } else { "<=" }, row.limit)?;
        }
        writeln!(out, "Bounds")?;
        for column in &self.columns {
            writeln!(out, " {} <= {} <= {}", column.get_min(), column.get_name(), column.get_max())?;
        }
        writeln!(out, "General")?;
        for column in self.columns.iter().filter(|column| column.is_integer()) {
            writeln!(out, " {}", column.get_name())?;
        }
        writeln!(out, "End")
    }

    /// Every variable's lower bound is 0, as the format assumes.
    fn write_mps(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "NAME nowruz\nROWS\n N objective")?;
        let mut entries = vec![Vec::new(); self.columns.len()];
        entries[self.objective].push(("objective", -1.0));
        for row in &self.rows {
            writeln!(out, " {} {}", if row.is_equality { 'E' } else { 'L' }, row.name)?;
            row.terms.iter().for_each(|&(column, factor)| entries[column].push((&row.name, factor)));
        }
        writeln!(out, "COLUMNS")?;
        for (is_integer, columns) in
            &self.columns.iter().zip(entries).chunk_by(|(column, _)| column.is_integer())
        {
            let marker =
                |mark| if is_integer { format!(" MARKER 'MARKER' '{mark}'\n") } else { String::new() };
            write!(out, "{}", marker("INTORG"))?;
            for (column, entries) in columns {
                entries
                    .iter()
                    .try_for_each(|(row, factor)| writeln!(out, " {} {row} {factor}", column.get_name()))?;
            }
            write!(out, "{}", marker("INTEND"))?;
        }
        writeln!(out, "RHS")?;
        for row in self.rows.iter().filter(|row| row.limit != 0.0) {
            writeln!(out, " limits {} {}", row.name, row.limit)?;
        }
        writeln!(out, "BOUNDS")?;
        for column in &self.columns {
            writeln!(out, " UP bounds {} {}", column.get_name(), column.get_max())?;
        }
        writeln!(out, "ENDATA")
    }
}
