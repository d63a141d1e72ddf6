//! Every test that needs Boa, in one binary because each takes long to link.

mod api;
mod boa_faults;
mod browser;
mod cases;
mod changes;
mod cli;
mod command;
mod confinement;
mod coverage;
mod docs;
mod durability;
mod errors;
mod examples;
mod jest;
mod leaks;
mod limits;
mod natives;
mod older_suites;
mod ordinary_files;
mod reporters;
mod runner;
