//! Jest's API and Vue Test Utils, in Rust.
