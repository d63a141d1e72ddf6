//! The printer behind snapshots and failure messages: the output of `pretty-format` 29.

mod dom;
mod plugins;
mod serializers;

use boa_engine::object::builtins::JsDate;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsValue};

pub(crate) use plugins::Plugin;

use crate::value::{Inspect, array, check_depth};

/// `pretty-format`'s options.
#[derive(Clone)]
pub(crate) struct Options {
    pub call_to_json: bool,
    /// `undefined` sorts keys, `null` keeps their order, and a function compares them.
    pub compare_keys: JsValue,
    pub escape_regex: bool,
    pub escape_string: bool,
    pub indent: String,
    pub max_depth: usize,
    pub max_width: usize,
    pub min: bool,
    pub plugins: Vec<Plugin>,
    pub print_basic_prototype: bool,
    pub print_function_name: bool,
    pub spacing_inner: String,
    pub spacing_outer: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            call_to_json: true,
            compare_keys: JsValue::undefined(),
            escape_regex: false,
            escape_string: true,
            indent: "  ".to_owned(),
            max_depth: usize::MAX,
            max_width: usize::MAX,
            min: false,
            plugins: Vec::new(),
            print_basic_prototype: true,
            print_function_name: true,
            spacing_inner: "\n".to_owned(),
            spacing_outer: "\n".to_owned(),
        }
    }
}

impl Options {
    /// With the plugins that failure messages use.
    pub(crate) fn for_messages() -> Self {
        Self {
            plugins: vec![Plugin::Node, Plugin::Collection, Plugin::Immutable, Plugin::Asymmetric],
            ..Self::default()
        }
    }

    /// All on one line.
    pub(crate) fn minified(self) -> Self {
        Self { min: true, indent: String::new(), spacing_inner: " ".to_owned(), spacing_outer: String::new(), ..self }
    }

    pub(crate) fn with_depth(self, max_depth: usize) -> Self {
        Self { max_depth, ..self }
    }
}

pub(crate) fn format(value: &JsValue, options: &Options, cx: &mut Context) -> JsResult<String> {
    let mut printer = Printer::new(options, cx);
    printer.value(value)?;
    Ok(printer.out)
}

/// Puts a backslash before each double quote and backslash.
pub(crate) fn escape_string(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}

pub(crate) fn is_dom_node(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Plugin::Node.test(value, cx)
}

const LIST_TAGS: [&str; 12] = [
    "Array",
    "ArrayBuffer",
    "DataView",
    "Float32Array",
    "Float64Array",
    "Int8Array",
    "Int16Array",
    "Int32Array",
    "Uint8Array",
    "Uint8ClampedArray",
    "Uint16Array",
    "Uint32Array",
];

struct Printer<'a> {
    options: &'a Options,
    cx: &'a mut Context,
    out: String,
    indentation: String,
    depth: usize,
    /// The objects that enclose the current one.
    refs: Vec<JsObject>,
    /// The options as users' serializers see them, once one has asked.
    config: Option<JsValue>,
}

impl<'a> Printer<'a> {
    fn new(options: &'a Options, cx: &'a mut Context) -> Self {
        Self { options, cx, out: String::new(), indentation: String::new(), depth: 0, refs: Vec::new(), config: None }
    }

    fn push(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn value(&mut self, value: &JsValue) -> JsResult<()> {
        self.any(value, self.options.call_to_json)
    }

    fn any(&mut self, value: &JsValue, call_to_json: bool) -> JsResult<()> {
        for plugin in &self.options.plugins {
            if plugin.test(value, self.cx)? {
                return self.with_plugin(plugin, value);
            }
        }
        let Some(object) = value.as_plain_object() else { return self.primitive(value) };
        let tag = value.tag(self.cx)?;
        if let Some(text) = self.atom(value, &object, &tag)? {
            self.push(&text);
        } else if self.refs.contains(&object) {
            self.push("[Circular]");
        } else {
            self.refs.push(object);
            self.container(value, &tag, call_to_json)?;
            self.refs.pop();
        }
        Ok(())
    }

    fn primitive(&mut self, value: &JsValue) -> JsResult<()> {
        let text = match value.type_of() {
            "function" if self.options.print_function_name => {
                format!("[Function {}]", value.name(self.cx)?.as_deref().unwrap_or("anonymous"))
            }
            "function" => "[Function]".to_owned(),
            "string" if self.options.escape_string => format!("\"{}\"", escape_string(&value.text(self.cx)?)),
            "string" => format!("\"{}\"", value.text(self.cx)?),
            "bigint" => format!("{}n", value.text(self.cx)?),
            _ if JsValue::same_value(value, &JsValue::rational(-0.0)) => "-0".to_owned(),
            _ => value.text(self.cx)?,
        };
        self.push(&text);
        Ok(())
    }

    /// The text of an object whose properties are not shown.
    fn atom(&mut self, value: &JsValue, object: &JsObject, tag: &str) -> JsResult<Option<String>> {
        let cx = &mut *self.cx;
        Ok(Some(match tag {
            "WeakMap" | "WeakSet" => format!("{tag} {{}}"),
            "Symbol" => value.text(cx)?,
            "Date" if value.to_number(cx)?.is_nan() => "Date { NaN }".to_owned(),
            "Date" => JsDate::from_object(object.clone())?.to_iso_string(cx)?.text(cx)?,
            "RegExp" => {
                let text = format!("/{}/{}", value.prop("source", cx)?.text(cx)?, value.prop("flags", cx)?.text(cx)?);
                let escaped = |c: char| self.options.escape_regex && r"\^$*+?.()|[]{}".contains(c);
                text.chars().flat_map(|c| escaped(c).then_some('\\').into_iter().chain([c])).collect()
            }
            _ if tag == "Error" || value.inherits_from_error(cx) => format!("[{}]", value.error_text(cx)?),
            _ => return Ok(None),
        }))
    }

    fn container(&mut self, value: &JsValue, tag: &str, call_to_json: bool) -> JsResult<()> {
        if call_to_json && self.depth < self.options.max_depth && value.prop("toJSON", self.cx)?.is_callable() {
            let json = value.invoke("toJSON", &[], self.cx)?;
            return self.deeper("", |printer| printer.any(&json, false));
        }
        match tag {
            "Map" => self.deeper(tag, |printer| {
                let entries = value.invoke("entries", &[], printer.cx)?.pairs(printer.cx)?;
                printer.push("Map ");
                printer.entries(&entries, " => ")
            }),
            "Set" => self.deeper(tag, |printer| {
                let members = value.invoke("values", &[], printer.cx)?.iterate(printer.cx)?;
                printer.push("Set ");
                printer.values(["{", "}"], &members)
            }),
            "Arguments" => self.deeper(tag, |printer| {
                printer.class_name(tag, "");
                printer.list(value)
            }),
            _ if LIST_TAGS.contains(&tag) => {
                let name = value.class_name(self.cx)?.unwrap_or_default();
                self.deeper(&name, |printer| {
                    printer.class_name(&name, "Array");
                    printer.list(value)
                })
            }
            _ => {
                let name = value.class_name(self.cx)?.unwrap_or_else(|| "Object".to_owned());
                if value.as_object() == Some(self.cx.global_object()) {
                    self.push(&format!("[{name}]"));
                    return Ok(());
                }
                self.deeper(&name, |printer| {
                    printer.class_name(&name, "Object");
                    printer.properties(value)
                })
            }
        }
    }

    /// Prints one level further down, or just `[name]` past the depth limit.
    fn deeper(&mut self, name: &str, print: impl FnOnce(&mut Self) -> JsResult<()>) -> JsResult<()> {
        if self.depth >= self.options.max_depth {
            self.push(&format!("[{name}]"));
            return Ok(());
        }
        self.depth += 1;
        check_depth(self.depth)?;
        print(self)?;
        self.depth -= 1;
        Ok(())
    }

    fn indented(&mut self, print: impl FnOnce(&mut Self) -> JsResult<()>) -> JsResult<()> {
        let outer = self.indentation.len();
        self.indentation.push_str(&self.options.indent);
        print(self)?;
        self.indentation.truncate(outer);
        Ok(())
    }

    fn new_line(&mut self, spacing: &str) {
        self.out.push_str(spacing);
        self.out.push_str(&self.indentation);
    }

    fn class_name(&mut self, name: &str, basic: &str) {
        if !self.options.min && (self.options.print_basic_prototype || name != basic) {
            self.push(name);
            self.push(" ");
        }
    }

    /// Prints `count` items between brackets, with `…` for those past `limit`.
    fn block(
        &mut self,
        [open, close]: [&str; 2],
        count: usize,
        limit: usize,
        mut item: impl FnMut(&mut Self, usize) -> JsResult<()>,
    ) -> JsResult<()> {
        let options = self.options;
        self.push(open);
        self.indented(|printer| {
            for index in 0..count {
                printer.new_line(if index == 0 { &options.spacing_outer } else { &options.spacing_inner });
                if index == limit {
                    printer.push("…");
                    break;
                }
                item(printer, index)?;
                if index + 1 < count || !options.min {
                    printer.push(",");
                }
            }
            Ok(())
        })?;
        if count > 0 {
            self.new_line(&options.spacing_outer);
        }
        self.push(close);
        Ok(())
    }

    fn list(&mut self, list: &JsValue) -> JsResult<()> {
        let (length, object) = (list.length(self.cx)?, list.to_object(self.cx)?);
        self.block(["[", "]"], length, self.options.max_width, |printer, index| {
            if object.has_property(index, printer.cx)? {
                let item = object.get(index, printer.cx)?;
                printer.value(&item)?;
            }
            Ok(())
        })
    }

    fn values(&mut self, brackets: [&str; 2], values: &[JsValue]) -> JsResult<()> {
        self.block(brackets, values.len(), self.options.max_width, |printer, index| printer.value(&values[index]))
    }

    fn entries(&mut self, entries: &[(JsValue, JsValue)], separator: &str) -> JsResult<()> {
        self.block(["{", "}"], entries.len(), self.options.max_width, |printer, index| {
            printer.value(&entries[index].0)?;
            printer.push(separator);
            printer.value(&entries[index].1)
        })
    }

    fn properties(&mut self, object: &JsValue) -> JsResult<()> {
        let keys = self.ordered_keys(object)?;
        self.block(["{", "}"], keys.len(), usize::MAX, |printer, index| {
            printer.value(&keys[index])?;
            printer.push(": ");
            let key = keys[index].to_property_key(printer.cx)?;
            let value = object.prop(key, printer.cx)?;
            printer.value(&value)
        })
    }

    fn ordered_keys(&mut self, object: &JsValue) -> JsResult<Vec<JsValue>> {
        let keys = object.keys_and_symbols(self.cx)?.into_iter().map(|key| match key {
            PropertyKey::Index(index) => crate::value::string(&index.get().to_string()),
            key => key.into(),
        });
        let (mut names, symbols): (Vec<JsValue>, Vec<JsValue>) = keys.partition(JsValue::is_string);
        let compare = &self.options.compare_keys;
        if compare.is_callable() {
            names = array(names, self.cx).invoke("sort", std::slice::from_ref(compare), self.cx)?.items(self.cx)?;
        } else if !compare.is_null() {
            names.sort_by_cached_key(|name| name.as_string().map(|name| name.to_vec()));
        }
        names.extend(symbols);
        Ok(names)
    }
}
