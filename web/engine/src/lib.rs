//! The library, as the page's workers call it. Values cross as plain objects, whose TypeScript types are made from these.

mod advice;
mod certificate;
mod files;
mod garden;
mod inspection;
mod optima;
mod play;
mod solver;
