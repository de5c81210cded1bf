//! The `nowruz` program, run as a user runs it.

mod bound;
mod check;
mod committed;
mod companions;
mod cross_check;
mod exact;
mod folders;
mod help;
mod reference;
mod render;
mod safety;
mod solve;
mod support;
