//! Virtual nodes and Vue 2's patch algorithm.
