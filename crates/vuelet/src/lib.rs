//! Vue 2.7, headless, in one Rust binary.
