//! Vue 2.7's runtime, in Rust.
