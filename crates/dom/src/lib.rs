//! The in-memory DOM tree of vuelet.

pub mod pretty;
