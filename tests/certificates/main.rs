//! Certificates in the library: those that runs write, and those that nobody would.
#![cfg(feature = "certificate")]

mod crafted;
mod file;
mod runs;
