//! Explains updates: which data changed, which components rendered again, and what that did to the DOM.

use std::cell::{Cell, RefCell};
use std::fmt;

use boa_engine::{Context, JsResult, JsValue};
use vuelet_browser::Browser;
use vuelet_engine::console::{InspectOptions, inspect};
use vuelet_engine::js;
use vuelet_runtime::Report;

/// How many keys of an object, and characters of a string, are shown.
const MAX_KEYS: usize = 5;
const MAX_CHARACTERS: usize = 60;

/// One flush of Vue's queue, with the changes that led to it. It prints as `vuelet render --trace` shows it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Update(pub Vec<UpdateStep>);

/// A part of an [`Update`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum UpdateStep {
    /// Data that something depends on changed, as in `count: 0 → 1`.
    Changed(String),
    /// A component, such as `<TodoItem>`, rendered again.
    Rendered(String),
    /// An operation on the DOM, such as `appendChild ul#1 li#2`. Nodes are numbered in order of first mention.
    Operation(String),
}

impl fmt::Display for Update {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| match step {
            UpdateStep::Changed(change) => writeln!(f, "  changed  {change}"),
            UpdateStep::Rendered(component) => writeln!(f, "  rendered {component}"),
            UpdateStep::Operation(operation) => writeln!(f, "    {operation}"),
        })
    }
}

#[derive(Default)]
pub(crate) struct Trace {
    pub(crate) updates: RefCell<Vec<Update>>,
    current: RefCell<Update>,
    /// What patch does at other times is a first mount, and no part of an update.
    is_rendering: Cell<bool>,
}

impl Trace {
    pub(crate) fn note(&self, report: &Report, cx: &mut Context) {
        let operations = Browser::of(cx).take_operations();
        let shown = operations.iter().filter(|_| self.is_rendering.get());
        self.current.borrow_mut().0.extend(shown.map(|it| UpdateStep::Operation(it.to_string())));
        let step = match report {
            Report::Changed { kind, key, target, values } => {
                let mut brief = |value| brief(value, cx).unwrap_or_default();
                UpdateStep::Changed(match (*kind, values) {
                    ("array mutation", _) => format!("{key}() gave {}", brief(target)),
                    ("delete", _) => format!("{key}: deleted"),
                    ("add", Some((new, _))) => format!("{key}: added as {}", brief(new)),
                    (_, Some((new, old))) => format!("{key}: {} → {}", brief(old), brief(new)),
                    (_, None) => key.clone(),
                })
            }
            Report::Rendering { component } => {
                self.is_rendering.set(true);
                UpdateStep::Rendered(component.clone())
            }
            _ => {
                self.is_rendering.set(false);
                return self.updates.borrow_mut().extend(Some(self.current.take()).filter(|it| !it.0.is_empty()));
            }
        };
        self.current.borrow_mut().0.push(step);
    }
}

/// A value in a few words. Reading its properties would make the running render depend on them.
fn brief(value: &JsValue, cx: &mut Context) -> JsResult<String> {
    match value.as_object().filter(|object| !object.is_callable() && js::date_time(object, cx).is_none()) {
        Some(array) if array.is_array() => Ok(format!("Array({})", js::length(&array, cx)?)),
        Some(object) => {
            let keys = js::keys(&object, cx)?;
            let names = keys.iter().take(MAX_KEYS).map(|key| js::text(&js::key_string(key)));
            let names: Vec<String> = names.chain((keys.len() > MAX_KEYS).then(|| "…".to_owned())).collect();
            Ok(format!("{{{}}}", names.join(", ")))
        }
        None => {
            let options = InspectOptions {
                max_string_length: MAX_CHARACTERS,
                break_length: usize::MAX,
                depth: 0,
                ..Default::default()
            };
            inspect(value, &options, cx)
        }
    }
}
