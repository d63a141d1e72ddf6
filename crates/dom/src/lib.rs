//! The in-memory DOM tree of vuelet.
