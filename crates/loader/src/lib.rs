//! Module resolution and source transforms for vuelet.
