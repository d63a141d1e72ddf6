//! What a caller can choose about a compilation.

use std::collections::HashMap;

/// How to compile. The default is that of vue-template-compiler's `compile`.
#[derive(Debug, Clone)]
pub struct Options {
    /// Which of Vue's two compilers to agree with.
    pub build: Build,
    /// What becomes of white space; when set, it overrides `preserve_whitespace`.
    pub whitespace: Option<Whitespace>,
    /// Whether white space between tags is kept, as one space.
    pub preserve_whitespace: bool,
    /// Whether comments are rendered.
    pub comments: bool,
    /// What opens and closes an interpolation, in place of `{{` and `}}`.
    pub delimiters: Option<(String, String)>,
    /// Whether `&#10;` and `&#9;` are decoded in attribute values.
    pub should_decode_newlines: bool,
    /// The same, for the `href` of an `<a>`.
    pub should_decode_newlines_for_href: bool,
    /// Whether static trees are hoisted.
    pub optimize: bool,
    /// The names that `<script setup>` binds. A component tag that spells one compiles to that variable.
    pub bindings: HashMap<String, BindingType>,
    /// Whether to fill [`Compiled::marks`](crate::Compiled::marks).
    pub marks: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            build: Build::Node,
            whitespace: None,
            preserve_whitespace: true,
            comments: false,
            delimiters: None,
            should_decode_newlines: false,
            should_decode_newlines_for_href: false,
            optimize: true,
            bindings: HashMap::new(),
            marks: false,
        }
    }
}

/// Vue ships its compiler twice, and the two differ in small ways.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Build {
    /// vue-template-compiler. Text has its entities decoded, and `v-model` on a `<div>` binds it as a component.
    Node,
    /// The full build of `vue`. Text goes through `innerHTML`, which also turns CRLF into LF and drops markup, and
    /// `v-model` on a `<div>` is an error.
    Browser,
}

/// Vue's `whitespace` option.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Whitespace {
    /// White space between tags becomes one space; text is left alone.
    Preserve,
    /// White space between tags goes if it holds a line break; runs of it in text become one space.
    Condense,
}

/// How `<script setup>` declares a name. Where a tag could spell several names, the earlier type wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BindingType {
    /// A constant that is never a ref.
    SetupConst,
    /// A constant made by `reactive`.
    SetupReactiveConst,
    /// A `let`.
    SetupLet,
    /// A constant that is a ref.
    SetupRef,
    /// A constant that may be a ref.
    SetupMaybeRef,
}

impl BindingType {
    /// The type that Vue calls `name`, such as `setup-const`. Other bindings, like `props`, never name a component.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "setup-const" => Self::SetupConst,
            "setup-reactive-const" => Self::SetupReactiveConst,
            "setup-let" => Self::SetupLet,
            "setup-ref" => Self::SetupRef,
            "setup-maybe-ref" => Self::SetupMaybeRef,
            _ => return None,
        })
    }
}
