//! Takes functions out of finished code, so that Boa compiles each when it is first called. Most of a library never is.
//!
//! ```js
//! var a = 1, n = 0; n++; var f = function (x) { return a + n + x }
//! var a = 1, n = 0; n++; var f = __vuelet_defer(7, () => [a, () => n])
//! ```
//!
//! Boa cannot compile code into a scope that exists already. So the function becomes a script of its own, and is handed
//! the variables that it reads from outside: the value of one that is final, and a reader for any other.
//!
//! ```js
//! (function (a, n) { return { "f": function (x) { return a + n() + x } } })
//! ```

mod slots;
mod survey;
mod uses;

use oxc::{
    allocator::Allocator,
    span::{SourceType, Span},
};

use crate::{
    Code, helper, script, syntax,
    text::{Edits, Writer, quote},
};

/// How a deferred function gets a variable from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    /// The list has its value, which is final.
    Settled,
    /// The list has a reader. It is assigned once, so any value but `undefined` is final.
    Pending,
    /// The list has a reader.
    Changing,
    /// It is the name of the function expression, and not in the list.
    Itself,
}

/// What scripts can tell apart about a function without calling it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    /// Its `length`.
    pub length: usize,
    /// Whether it was written with `function`.
    pub is_constructor: bool,
}

/// A place where a deferred function names an outer variable.
#[derive(Debug)]
struct Read {
    span: Span,
    /// Its index in [`Deferred::captures`].
    capture: usize,
    place: Place,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    Shorthand,
    /// Right after `new`, which would take the reader's parentheses for its own.
    Constructor,
    Other,
}

/// A function that was taken out.
#[derive(Debug)]
pub struct Deferred {
    /// Its `name`.
    pub name: String,
    /// Its kind and length.
    pub signature: Signature,
    /// The outer variables that it reads.
    pub captures: Vec<(String, Capture)>,
    /// For a method, the whole property.
    span: Span,
    /// The name after `function`, which would hide the variable that holds the stand-in.
    id: Option<Span>,
    is_method: bool,
    is_strict: bool,
    reads: Vec<Read>,
}

/// A smaller file of a package is mostly code that runs.
const MIN_PACKAGE_BYTES: usize = 8 << 10;
/// So is the users' own, unless it is a bundle.
const MIN_OWN_BYTES: usize = 96 << 10;

impl Code {
    /// Whether [`Self::defer`] is likely to save more than it costs.
    pub fn is_worth_deferring(&self) -> bool {
        self.text().len() >= if script::is_users(self.file()) { MIN_OWN_BYTES } else { MIN_PACKAGE_BYTES }
    }

    /// This code with stand-ins, numbered from `first`, for the functions that are given beside it.
    /// `None` if it has scopes that only running it can tell.
    pub fn defer(&self, first: usize) -> Option<(Self, Vec<Deferred>)> {
        let allocator = Allocator::default();
        let program = syntax::parse_again(&allocator, self.text(), SourceType::script()).ok()?.program;
        let scoping = syntax::scopes(&program).ok()?;
        let found = survey::survey(&program, &scoping)?;
        let mut edits = Edits::default();
        for (index, (function, hoisted_to)) in found.iter().enumerate() {
            let call = function.stand_in(first + index);
            match hoisted_to {
                Some(offset) => {
                    edits.open(*offset, format!("var {}={call};", function.name));
                    edits.replace(function.span, ";");
                }
                None if function.is_method => edits.replace(function.span, format!("{}:{call}", quote(&function.name))),
                None => edits.replace(function.span, call),
            }
        }
        let mut rest = self.derive(edits.apply(self.text()));
        if slots::has_crowded_scope(&scoping) {
            let program = syntax::parse_again(&allocator, rest.text(), SourceType::script()).ok()?.program;
            let edits = slots::move_variables(&program, &syntax::scopes(&program).ok()?);
            rest = rest.derive(edits.apply(rest.text()));
        }
        Some((rest, found.into_iter().map(|(function, _)| function).collect()))
    }
}

impl Deferred {
    fn stand_in(&self, number: usize) -> String {
        let item = |(name, capture): &(String, Capture)| match capture {
            Capture::Settled => Some(name.clone()),
            Capture::Pending | Capture::Changing => Some(format!("()=>{name}")),
            Capture::Itself => None,
        };
        let list: Vec<String> = self.captures.iter().filter_map(item).collect();
        let list = if list.is_empty() { String::new() } else { format!(",()=>[{}]", list.join(",")) };
        format!("{}({number}{list})", helper::DEFER)
    }

    /// A script for a function of the captures, which returns an object with this function under its name.
    /// `whole` is the code that it was taken from, and `has_reader` tells which captures are given as readers.
    pub fn script(&self, whole: &Code, has_reader: &[bool]) -> Code {
        let (source, start) = (whole.text(), self.span.start);
        let names: Vec<&str> = self.captures.iter().map(|(name, _)| name.as_str()).collect();
        let mode = if self.is_strict { "\"use strict\";" } else { "" };
        let key = if self.is_method { String::new() } else { quote(&self.name) + ":" };
        let mut writer = Writer::with_capacity(source, self.span.size() as usize + 64);
        writer.write(start, &format!("(function({}){{{mode}return{{{key}", names.join(",")));
        writer.cursor = start;
        self.id.inspect(|id| writer.replace(*id, ""));
        for read in self.reads.iter().filter(|read| has_reader[read.capture]) {
            let name = names[read.capture];
            let call = match read.place {
                Place::Shorthand => format!("{name}:{name}()"),
                Place::Constructor => format!("({name}())"),
                Place::Other => format!("{name}()"),
            };
            writer.replace(read.span, &call);
        }
        writer.copy_to(self.span.end);
        writer.write(self.span.end, "}})");
        whole.derive(writer.finish())
    }
}
