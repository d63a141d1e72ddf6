//! Every test that needs Boa, in one binary because each takes long to link.

mod api;
mod boa_faults;
mod browser;
mod cases;
mod cli;
mod command;
mod errors;
mod examples;
mod jest;
mod runner;
