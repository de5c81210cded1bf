//! All optimal mazes of a garden, after a proof.

use nowruz::count::{self, Mazes};
use nowruz::{Budget, Run, judge};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::garden::{self, Garden};
use crate::solver::MEMORY;

#[wasm_bindgen]
pub struct Optima(Mazes);

#[wasm_bindgen]
impl Optima {
    /// `bushes` are those of an optimal maze. There is no result if the count is out of reach.
    pub fn of(garden: Ts<Garden>, bushes: &[u8]) -> Result<Option<Optima>, JsError> {
        let garden = garden::read(garden)?;
        let mut run = Run::with_start(&garden, Some(&judge(&garden, garden::plan(&garden, bushes))?), 0)?;
        run.set_memory(MEMORY);
        Ok(run.count(None, &Budget::of(count::TIME), &mut ()).ok().map(Self))
    }

    /// In decimal digits.
    pub fn count(&self) -> String {
        self.0.count().to_string()
    }

    /// The bushes of one at random, among those that differ from these.
    pub fn other_than(&self, bushes: &[u8], seed: u32) -> Option<Vec<u8>> {
        let mut sample = self.0.sample(seed.into()).map(|maze| garden::bushes(maze.plan()));
        self.0.iter().nth(1).and_then(|_| sample.find(|other| other != bushes))
    }
}
