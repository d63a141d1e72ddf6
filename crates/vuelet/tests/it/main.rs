//! Every test that needs Boa, in one binary because each takes long to link.

mod api;
mod boa_faults;
mod browser;
mod cases;
mod changes;
mod cli;
mod command;
mod coverage;
mod errors;
mod examples;
mod jest;
mod leaks;
mod reporters;
mod runner;
