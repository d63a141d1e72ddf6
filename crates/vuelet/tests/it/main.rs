//! Every test that needs Boa, in one binary because each takes long to link.

mod boa_faults;
mod browser;
mod cases;
mod runner;
