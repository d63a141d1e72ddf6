//! Vue 2.7's template compiler and single-file component parser.
