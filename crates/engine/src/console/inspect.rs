//! Node's `util.inspect`.

use boa_engine::builtins::error::Error;
use boa_engine::builtins::promise::PromiseState;
use boa_engine::builtins::regexp::RegExp;
use boa_engine::object::builtins::{JsArrayBuffer, JsPromise, JsTypedArray};
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue};

use super::layout::{MAX_UNGROUPED, columns, quote};
use crate::js;

/// Even with no limit on depth, objects this far down are not opened.
const MAX_DEPTH: usize = 1000;
/// Nor are more than this many. Objects that refer to each other are shown once for each path to them.
const MAX_OPENED: usize = 100_000;

/// The options of `util.inspect`.
#[derive(Debug, Clone)]
pub struct InspectOptions {
    /// How many levels below the value are opened; `usize::MAX` for all.
    pub depth: usize,
    /// Whether properties that are not enumerable are shown.
    pub show_hidden: bool,
    /// The width that entries must fit in to share a line.
    pub break_length: usize,
    /// How many inner levels may share a line; 0 puts each entry on its own.
    pub compact: usize,
    /// How many elements of a list are shown.
    pub max_array_length: usize,
    /// How many characters of a string are shown.
    pub max_string_length: usize,
    /// Whether keys are sorted.
    pub sorted: bool,
}

impl Default for InspectOptions {
    fn default() -> Self {
        let (max_array_length, max_string_length) = (100, 10_000);
        Self {
            depth: 2,
            show_hidden: false,
            break_length: 80,
            compact: 3,
            max_array_length,
            max_string_length,
            sorted: false,
        }
    }
}

/// `value` as Node shows it. Getters are not run.
pub fn inspect(value: &JsValue, options: &InspectOptions, cx: &mut Context) -> JsResult<String> {
    Inspector { options, cx, open: Vec::new(), circular: Vec::new(), last_opened: 0, opened: 0 }.value(value)
}

struct Inspector<'a> {
    options: &'a InspectOptions,
    cx: &'a mut Context,
    /// The objects that are being shown, outermost first.
    open: Vec<JsObject>,
    /// How many have been.
    opened: usize,
    /// The objects that turned up inside themselves.
    circular: Vec<JsObject>,
    /// The level of the object that was opened last.
    last_opened: usize,
}

/// What an object holds besides its properties.
enum Contents {
    None,
    Elements(usize),
    Items(Vec<JsValue>),
    Entries(Vec<(JsValue, JsValue)>),
    Promise(PromiseState),
    Fixed(Vec<String>),
}

/// How an object is shown.
struct Outline {
    /// What comes before the braces; if `stands_alone`, empty braces are left out.
    head: String,
    stands_alone: bool,
    contents: Contents,
}

fn more(count: usize, what: &str) -> String {
    format!("... {count} more {what}{}", if count == 1 { "" } else { "s" })
}

impl Inspector<'_> {
    fn indent(&self) -> usize {
        2 * self.open.len()
    }

    fn text_of(&mut self, object: &JsObject, key: impl js::Key) -> JsResult<String> {
        Ok(js::get(object, key, self.cx)?.as_string().map(|text| js::text(&text)).unwrap_or_default())
    }

    fn value(&mut self, value: &JsValue) -> JsResult<String> {
        if let Some(object) = value.as_object() {
            return self.custom(&object)?.map_or_else(|| self.object(&object), Ok);
        }
        Ok(if let Some(string) = value.as_string() {
            self.string(&string)
        } else if let Some(symbol) = value.as_symbol() {
            js::text(&symbol.descriptive_string())
        } else if value.as_number().is_some_and(|number| number == 0.0 && number.is_sign_negative()) {
            "-0".to_owned()
        } else {
            js::to_text(value, self.cx)? + if value.is_bigint() { "n" } else { "" }
        })
    }

    fn string(&self, string: &JsString) -> String {
        let shown = string.slice(0, self.options.max_string_length);
        let rest =
            if shown.len() < string.len() { more(string.len() - shown.len(), "character") } else { String::new() };
        if shown.len() <= 16 || shown.len() + self.indent() + 4 <= self.options.break_length {
            return quote(&shown) + &rest;
        }
        let units = shown.to_vec();
        let lines: Vec<String> = units.split_inclusive(|&unit| unit == 10).map(|line| quote(&line.into())).collect();
        lines.join(&format!(" +\n{}", " ".repeat(self.indent() + 2))) + &rest
    }

    /// What the object's `util.inspect.custom` method makes of it.
    fn custom(&mut self, object: &JsObject) -> JsResult<Option<String>> {
        let symbol = self.cx.intrinsics().constructors().symbol().constructor().into();
        let key = js::call_method(&symbol, "for", &[js::string("nodejs.util.inspect.custom")], self.cx)?;
        let Some(method) = js::get(object, key.to_property_key(self.cx)?, self.cx)?.as_callable() else {
            return Ok(None);
        };
        let depth = JsValue::from(self.options.depth as f64 - self.open.len() as f64);
        let stylize = js::function("stylize", 2, |_, args, _| Ok(js::arg(args, 0).clone()), self.cx);
        let options = js::object_from([("depth", depth.clone()), ("stylize", stylize.into())], self.cx);
        let nested: js::Native = |_, args, cx| Ok(js::string(&inspect(js::arg(args, 0), &Default::default(), cx)?));
        let nested = js::function("inspect", 2, nested, self.cx);
        let shown = method.call(&object.clone().into(), &[depth, options.into(), nested.into()], self.cx)?;
        match shown.as_object() {
            Some(same) if same == *object => Ok(None),
            Some(other) => self.object(&other).map(Some),
            None => Ok(Some(js::to_text(&shown, self.cx)?.replace('\n', &format!("\n{}", " ".repeat(self.indent()))))),
        }
    }

    fn object(&mut self, object: &JsObject) -> JsResult<String> {
        if self.open.contains(object) {
            if !self.circular.contains(object) {
                self.circular.push(object.clone());
            }
            return Ok(format!("[Circular *{}]", self.reference(object).unwrap_or_default()));
        }
        let class = js::constructor_name(object, self.cx);
        let Outline { mut head, stands_alone, contents } = self.outline(object, class.as_deref())?;
        let is_list = matches!(contents, Contents::Elements(_));
        let properties = self.properties(object, &head, is_list)?;
        let (open, close) = if is_list { ('[', ']') } else { ('{', '}') };
        let is_empty = match &contents {
            Contents::None | Contents::Elements(0) => true,
            Contents::Items(items) => items.is_empty(),
            Contents::Entries(entries) => entries.is_empty(),
            _ => false,
        };
        if is_empty && properties.is_empty() {
            return Ok(if stands_alone { head } else { format!("{head} {open}{close}").trim_start().to_owned() });
        }
        let level = self.open.len();
        if level > self.options.depth.min(MAX_DEPTH) || self.opened == MAX_OPENED {
            return Ok(match class {
                _ if object.is::<RegExp>() => head,
                Some(class) => format!("[{}]", self.label(object, Some(&class), "Object", "")?),
                None => self.label(object, None, "Object", "")?,
            });
        }

        self.open.push(object.clone());
        self.opened += 1;
        self.last_opened = level;
        let mut entries = self.contents(object, &contents)?;
        let listed = entries.len();
        for (key, property) in &properties {
            entries.push(format!("{}: {}", key_label(key, property), self.property(property)?));
        }
        self.open.pop();
        if self.options.sorted {
            entries[if is_list { listed } else { 0 }..].sort();
        }
        if let Some(number) = self.reference(object) {
            head = format!("<ref *{number}> {head}").trim_end().to_owned();
        }
        let start = format!("{head} {open}").trim_start().to_owned();
        let grouped = is_list && self.group(object, &mut entries)?;
        let length = entries.iter().map(|entry| entry.chars().count() + 2).sum::<usize>() + start.chars().count();
        let fits = length + self.indent() + 10 - usize::from(stands_alone) <= self.options.break_length
            && !start.contains('\n')
            && !entries.iter().any(|entry| entry.contains('\n'));
        if fits && !grouped && self.last_opened - level < self.options.compact {
            return Ok(format!("{start} {} {close}", entries.join(", ")));
        }
        let line = format!("\n{}", " ".repeat(self.indent()));
        Ok(format!("{start}{line}  {}{line}{close}", entries.join(&format!(",{line}  "))))
    }

    fn reference(&self, object: &JsObject) -> Option<usize> {
        self.circular.iter().position(|it| it == object).map(|at| at + 1)
    }

    /// Sets a long list in columns, and tells whether it did.
    fn group(&mut self, list: &JsObject, entries: &mut Vec<String>) -> JsResult<bool> {
        if entries.len() <= MAX_UNGROUPED {
            return Ok(false);
        }
        let count = entries.len() - usize::from(entries.len() > self.options.max_array_length);
        let is_number = |index: usize| {
            let item = list.borrow().properties().get(&index.into()).and_then(|it| it.value().cloned());
            item.is_some_and(|item| item.is_number() || item.is_bigint())
        };
        let numeric = !list.is_array() || (0..entries.len()).all(is_number);
        let InspectOptions { break_length, compact, .. } = *self.options;
        let rows = columns(&entries[..count], numeric, self.indent(), break_length, compact);
        Ok(rows.map(|rows| drop(entries.splice(..count, rows))).is_some())
    }

    /// The class, as in `Map(2)`, `Foo [Bar]` or `[Object: null prototype]`.
    fn label(&mut self, object: &JsObject, class: Option<&str>, fallback: &str, size: &str) -> JsResult<String> {
        let tag = self.text_of(object, JsSymbol::to_string_tag())?;
        let name = match class {
            Some(class) => format!("{class}{size}"),
            None => format!("[{fallback}{size}: null prototype]"),
        };
        Ok(if tag.is_empty() || tag == class.unwrap_or(fallback) { name } else { format!("{name} [{tag}]") })
    }

    fn outline(&mut self, object: &JsObject, class: Option<&str>) -> JsResult<Outline> {
        let value = JsValue::from(object.clone());
        if let Some(head) = self.summary(object, class)? {
            return Ok(Outline { head, stands_alone: true, contents: Contents::None });
        }
        let kind = js::type_tag(&object.clone().into(), self.cx)?;
        let is_list = js::is_array(&value, self.cx) || JsTypedArray::from_object(object.clone()).is_ok();
        let (size, contents) = if is_list {
            let length = js::length(object, self.cx)?;
            (Some(length), Contents::Elements(length))
        } else if let Some(items) = js::set_items(object) {
            (Some(items.len()), Contents::Items(items))
        } else if let Some(entries) = js::map_entries(object) {
            (Some(entries.len()), Contents::Entries(entries))
        } else if let Ok(promise) = JsPromise::from_object(object.clone()) {
            (None, Contents::Promise(promise.state()))
        } else if let Ok(buffer) = JsArrayBuffer::from_object(object.clone()) {
            (None, Contents::Fixed(self.bytes(&buffer.to_vec().unwrap_or_default())))
        } else if matches!(kind.as_str(), "WeakMap" | "WeakSet") {
            (None, Contents::Fixed(vec!["<items unknown>".to_owned()]))
        } else {
            (None, Contents::None)
        };
        let head = match self.label(object, class, &kind, &size.map(|size| format!("({size})")).unwrap_or_default())? {
            _ if kind == "Arguments" => "[Arguments]".to_owned(),
            plain if plain == "Object" || (class == Some("Array") && plain.ends_with(')')) => String::new(),
            label => label,
        };
        Ok(Outline { head, stands_alone: false, contents })
    }

    fn bytes(&self, bytes: &[u8]) -> Vec<String> {
        let mut shown: Vec<String> =
            bytes.iter().take(self.options.max_array_length).map(|it| format!("{it:02x}")).collect();
        if bytes.len() > shown.len() {
            shown.push(more(bytes.len() - shown.len(), "byte"));
        }
        vec![format!("[Uint8Contents]: <{}>", shown.join(" ")), format!("byteLength: {}", bytes.len())]
    }

    /// The short form of a function, error, date, regular expression or boxed primitive.
    fn summary(&mut self, object: &JsObject, class: Option<&str>) -> JsResult<Option<String>> {
        let value = JsValue::from(object.clone());
        let error_class = self.cx.intrinsics().constructors().error().constructor().into();
        Ok(Some(if object.is_callable() {
            self.function(object, class)?
        } else if object.is::<Error>() || value.instance_of(&error_class, self.cx)? {
            self.error(object, class)?
        } else if object.is::<RegExp>() {
            js::to_text(&value, self.cx)?
        } else if let Some(time) = js::date_time(object, self.cx) {
            let date = crate::mends::date::date_at(time, self.cx)?.into();
            js::to_text(
                &js::call_method(&date, if time.is_nan() { "toString" } else { "toISOString" }, &[], self.cx)?,
                self.cx,
            )?
        } else if let Some(primitive) = js::unboxed(object) {
            format!("[{}: {}]", js::type_tag(&object.clone().into(), self.cx)?, self.value(&primitive)?)
        } else {
            return Ok(None);
        }))
    }

    fn function(&mut self, function: &JsObject, class: Option<&str>) -> JsResult<String> {
        let name = self.text_of(function, "name")?;
        let is_class = function.is::<boa_engine::builtins::function::OrdinaryFunction>()
            && js::own_property(function, "prototype", self.cx)?.is_some_and(|it| it.writable() == Some(false))
            && js::to_text(&function.clone().into(), self.cx)?.starts_with("class");
        if is_class {
            let parent = function.prototype().map(|parent| self.text_of(&parent, "name")).transpose()?;
            let parent = parent.filter(|it| !it.is_empty()).map(|it| format!(" extends {it}")).unwrap_or_default();
            return Ok(format!("[class {}{parent}]", if name.is_empty() { "(anonymous)" } else { &name }));
        }
        let kind = class.filter(|class| class.ends_with("Function")).unwrap_or("Function");
        Ok(if name.is_empty() { format!("[{kind} (anonymous)]") } else { format!("[{kind}: {name}]") })
    }

    fn error(&mut self, error: &JsObject, class: Option<&str>) -> JsResult<String> {
        let mut stack = self.text_of(error, "stack")?;
        if stack.is_empty() {
            stack = js::to_text(&error.clone().into(), self.cx)?;
        }
        // A subclass that sets no name shows as its parent.
        let name = stack[..stack.find([':', '\n']).unwrap_or(stack.len())].to_owned();
        if let Some(class) =
            class.filter(|class| class.ends_with("Error") && name.ends_with("Error") && !name.contains(class))
        {
            let better = if class.contains(&name) { class.to_owned() } else { format!("{class} [{name}]") };
            stack.replace_range(..name.len(), &better);
        }
        if !stack.contains("\n    at ") {
            stack = format!("[{stack}]");
        }
        Ok(stack.replace('\n', &format!("\n{}", " ".repeat(self.indent()))))
    }

    fn properties(
        &mut self,
        object: &JsObject,
        head: &str,
        is_list: bool,
    ) -> JsResult<Vec<(PropertyKey, PropertyDescriptor)>> {
        let mut properties = Vec::new();
        for key in object.own_property_keys(self.cx)? {
            if matches!(key, PropertyKey::Index(_)) && (is_list || object.is::<JsString>()) {
                continue;
            }
            let Some(property) = js::own_property(object, &key, self.cx)? else { continue };
            let of_error = |names: &[&str]| object.is::<Error>() && names.contains(&key.to_string().as_str());
            let in_head =
                || property.value().and_then(JsValue::as_string).is_some_and(|it| head.contains(&js::text(&it)));
            let shown = match property.enumerable() {
                _ if self.options.show_hidden => true,
                Some(true) => !(of_error(&["name", "message", "stack"]) && in_head()),
                _ => of_error(&["cause", "errors"]),
            };
            if shown {
                properties.push((key, property));
            }
        }
        Ok(properties)
    }

    fn property(&mut self, property: &PropertyDescriptor) -> JsResult<String> {
        let has = |part: Option<&JsValue>| part.is_some_and(JsValue::is_callable);
        Ok(match (has(property.get()), has(property.set())) {
            (true, true) => "[Getter/Setter]".to_owned(),
            (true, false) => "[Getter]".to_owned(),
            (false, true) => "[Setter]".to_owned(),
            (false, false) => self.value(&property.value().cloned().unwrap_or_default())?,
        })
    }

    fn contents(&mut self, object: &JsObject, contents: &Contents) -> JsResult<Vec<String>> {
        let limit = self.options.max_array_length;
        let (entries, total): (JsResult<Vec<String>>, usize) = match contents {
            Contents::None => return Ok(Vec::new()),
            Contents::Fixed(entries) => return Ok(entries.clone()),
            Contents::Elements(length) => return self.elements(object, *length),
            Contents::Promise(PromiseState::Pending) => return Ok(vec!["<pending>".to_owned()]),
            Contents::Promise(PromiseState::Fulfilled(value)) => return Ok(vec![self.value(value)?]),
            Contents::Promise(PromiseState::Rejected(value)) => {
                return Ok(vec![format!("<rejected> {}", self.value(value)?)]);
            }
            Contents::Items(items) => (items.iter().take(limit).map(|item| self.value(item)).collect(), items.len()),
            Contents::Entries(entries) => {
                let show =
                    |(key, value): &(JsValue, JsValue)| Ok(format!("{} => {}", self.value(key)?, self.value(value)?));
                (entries.iter().take(limit).map(show).collect(), entries.len())
            }
        };
        Ok(entries?.into_iter().chain((total > limit).then(|| more(total - limit, "item"))).collect())
    }

    fn elements(&mut self, list: &JsObject, length: usize) -> JsResult<Vec<String>> {
        let mut present = list.own_property_keys(self.cx)?.into_iter().filter_map(|key| match key {
            PropertyKey::Index(index) => Some(index.get() as usize),
            _ => None,
        });
        let (mut entries, mut at, mut next) = (Vec::new(), 0, present.next());
        while at < length && entries.len() < self.options.max_array_length {
            let holes = next.unwrap_or(length).saturating_sub(at);
            if holes > 0 {
                entries.push(format!("<{holes} empty item{}>", if holes == 1 { "" } else { "s" }));
                at += holes;
            } else {
                let property = js::own_property(list, at, self.cx)?.unwrap_or_default();
                entries.push(self.property(&property)?);
                (at, next) = (at + 1, present.next());
            }
        }
        entries.extend((at < length).then(|| more(length - at, "item")));
        Ok(entries)
    }
}

fn key_label(key: &PropertyKey, property: &PropertyDescriptor) -> String {
    let name = js::key_string(key);
    let text = js::text(&name);
    let is_word = text.starts_with(|it: char| !it.is_ascii_digit())
        && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    match key {
        PropertyKey::Symbol(_) => format!("[{text}]"),
        _ if text == "__proto__" => "['__proto__']".to_owned(),
        _ if property.enumerable() == Some(false) => format!("[{text}]"),
        _ if is_word => text,
        _ => quote(&name),
    }
}
