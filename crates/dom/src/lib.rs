//! The in-memory DOM tree of vuelet.
//!
//! One [`Dom`] is an arena that holds every node of a page, in any number of documents. It holds no JavaScript
//! values and runs no script, so a borrow of it never has to outlive a call.

mod attributes;
mod copy;
mod error;
mod focus;
mod forms;
mod ids;
mod mutator;
mod names;
mod node;
mod observers;
mod parse;
pub mod pretty;
mod profile;
mod ranges;
mod selectors;
mod serialize;
mod style;
mod tag;
pub mod text;
mod traversal;
mod tree;
mod validation;
mod xml;

pub use error::{DomError, DomResult};
pub use forms::{InputType, SelectionDirection, TextSelection, Validity, parse_float, parse_integer};
pub use names::{Namespace, QualifiedName, validate_name, validate_qualified_name};
pub use node::{Attribute, Doctype, Document, Element, NodeData, ShadowMode};
pub use observers::{Mutation, MutationRecord, ObserveOptions, ObserverId};
pub use parse::MAX_PARSE_DEPTH;
pub use profile::Profile;
pub use ranges::{Boundary, IteratorPlace, Span};
pub use style::{Declaration, Property, Rule, RuleBody, RuleList, Style, StyleValue};
pub use tag::Tag;
pub use tree::{Census, Dom, NodeId, NodeMap};
