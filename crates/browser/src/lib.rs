//! window, document, nodes and events as JavaScript objects.
