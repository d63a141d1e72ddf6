//! The test runner of vuelet: configuration, workers and reporters.
