//! The names that rewritten code uses. The engine declares them in the global scope, not on the global object.
//!
//! Each starts with `_`, which the proxy around a render function lets through.

/// `(value)`: a negative integer as a float, and anything else as it is.
pub const FLOAT: &str = "__vuelet_float";
/// `(first, ...)`: its first argument.
pub const FIRST: &str = "__vuelet_first";
/// `(value, hint)`: `value` as a primitive, even while it is being converted to one.
pub const PRIMITIVE: &str = "__vuelet_primitive";
/// `(source, flags)`: a new regular expression, compiled only once.
pub const REGEXP: &str = "__vuelet_regexp";
/// `(direct)`: puts Boa's own `eval` in place, which a direct call needs, or takes it away again.
pub const EVAL: &str = "__vuelet_eval";
/// `(_, source)`: the source of a direct `eval`, mended.
pub const MEND: &str = "__vuelet_mend";
/// `(file, specifier)`: what `import(specifier)` gives in that file.
pub const IMPORT: &str = "__vuelet_import";
/// `(file, specifier)`: what `require(specifier)` gives in that file. Render code uses it.
pub const REQUIRE_FROM: &str = "__vuelet_require";
/// `(file, counter)` steps a coverage counter. `(file, counter, listener)` gives a listener that steps it.
pub const COUNT: &str = "__vuelet_count";
/// `(error)`: gives a caught error of Boa's the wording of V8's.
pub const CAUGHT: &str = "__vuelet_caught";
/// `(value, text)`: the value, or an error that names it by `text` if it cannot be iterated.
pub const ITERABLE: &str = "__vuelet_iterable";
/// `(value, text)`: the value, or an error that says with `text` what could not be destructured.
pub const PRESENT: &str = "__vuelet_present";
/// `(function)`: a promise's executor that leaves Boa's stack clean if it throws.
pub const EXECUTOR: &str = "__vuelet_executor";
/// `(number, list)`: the stand-in for a [deferred function](crate::Deferred). `list()` gives its captures.
pub const DEFER: &str = "__vuelet_defer";
/// `(length)`: an array of that many `undefined`s, which stands for variables.
pub const SLOTS: &str = "__vuelet_slots";
/// A variable for a value that is dropped, or read back at once.
pub const SINK: &str = "__vuelet_sink";
/// A variable for the value of a pattern's entry, on the way to its target.
pub const ENTRY: &str = "__vuelet_entry";
/// The module wrapper's parameter that holds the functions for imports, exports, JSX and components.
pub const MODULE: &str = "__vuelet";
/// The module wrapper's own copy of `exports`, which the user's names cannot hide.
pub(crate) const EXPORTS: &str = "__exports";
/// The module wrapper's own copy of `require`.
pub(crate) const REQUIRE: &str = "__require";
/// The module wrapper's own copy of `module`.
pub(crate) const THIS_MODULE: &str = "__module";
