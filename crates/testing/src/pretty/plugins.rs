//! Values with a printed form of their own: asymmetric matchers, mock functions and Immutable.js collections.

use boa_engine::{Context, JsData, JsResult, JsValue, js_string};
use boa_gc::{Finalize, Trace};

use super::{Printer, dom};
use crate::expect::asymmetric;
use crate::value::{Inspect, error};

/// A test for a kind of value, and a way to print it.
#[derive(Clone, Trace, Finalize, JsData)]
pub(crate) enum Plugin {
    Node,
    Collection,
    Immutable,
    Mock,
    Asymmetric,
    /// A user's serializer.
    Serializer(JsValue),
}

impl Plugin {
    pub(super) fn test(&self, value: &JsValue, cx: &mut Context) -> JsResult<bool> {
        match self {
            Self::Serializer(serializer) => {
                Ok(serializer.invoke("test", std::slice::from_ref(value), cx)?.to_boolean())
            }
            _ if !value.is_object() => Ok(false),
            Self::Node => dom::is_node(value, cx),
            Self::Collection => dom::is_collection(value, cx),
            Self::Immutable => Ok(value.prop(js_string!("@@__IMMUTABLE_ITERABLE__@@"), cx)?.is_true()
                || value.prop(js_string!("@@__IMMUTABLE_RECORD__@@"), cx)?.is_true()),
            Self::Mock => Ok(value.prop(js_string!("_isMockFunction"), cx)?.to_boolean()),
            Self::Asymmetric => asymmetric::is_branded(value, cx),
        }
    }
}

impl Printer<'_> {
    pub(super) fn with_plugin(&mut self, plugin: &Plugin, value: &JsValue) -> JsResult<()> {
        match plugin {
            Plugin::Node => self.node(value),
            Plugin::Collection => self.collection(value),
            Plugin::Immutable => self.immutable(value),
            Plugin::Mock => self.mock(value),
            Plugin::Asymmetric => self.asymmetric(value),
            Plugin::Serializer(serializer) => self.serializer(serializer, value),
        }
    }

    fn asymmetric(&mut self, matcher: &JsValue) -> JsResult<()> {
        let name = matcher.invoke("toString", &[], self.cx)?.text(self.cx)?;
        let sample = matcher.prop("sample", self.cx)?;
        match name.replacen("Not", "", 1).as_str() {
            kind @ ("ArrayContaining" | "ObjectContaining") => self.deeper(&name, |printer| {
                printer.push(&format!("{name} "));
                if kind == "ArrayContaining" { printer.list(&sample) } else { printer.properties(&sample) }
            }),
            "StringMatching" | "StringContaining" => {
                self.push(&format!("{name} "));
                self.value(&sample)
            }
            _ if matcher.prop("toAsymmetricMatcher", self.cx)?.is_callable() => {
                let text = matcher.invoke("toAsymmetricMatcher", &[], self.cx)?.text(self.cx)?;
                self.push(&text);
                Ok(())
            }
            _ => {
                let class = matcher.class_name(self.cx)?.unwrap_or_default();
                Err(error(format!("Asymmetric matcher {class} does not implement toAsymmetricMatcher()")))
            }
        }
    }

    fn mock(&mut self, mock: &JsValue) -> JsResult<()> {
        let name = mock.invoke("getMockName", &[], self.cx)?.text(self.cx)?;
        self.push(&if name == "jest.fn()" { "[MockFunction]".to_owned() } else { format!("[MockFunction {name}]") });
        let record = mock.prop("mock", self.cx)?;
        if record.prop("calls", self.cx)?.length(self.cx)? == 0 {
            return Ok(());
        }
        self.push(" ");
        self.block(["{", "}"], 2, usize::MAX, |printer, index| {
            let key = ["calls", "results"][index];
            printer.push(&format!("\"{key}\": "));
            let list = record.prop(key, printer.cx)?;
            printer.value(&list)
        })
    }

    fn immutable(&mut self, value: &JsValue) -> JsResult<()> {
        let mut kind = None;
        for candidate in ["Map", "List", "Set", "Stack", "Seq"] {
            if kind.is_none() && value.is_immutable(&candidate.to_uppercase(), self.cx)? {
                kind = Some(candidate);
            }
        }
        let name = match kind {
            Some(kind @ ("Map" | "Set")) if value.is_immutable("ORDERED", self.cx)? => format!("Ordered{kind}"),
            Some(kind) => kind.to_owned(),
            None => value.prop("_name", self.cx)?.as_text().unwrap_or_else(|| "Record".to_owned()),
        };
        let name = format!("Immutable.{name}");
        self.deeper(&name, |printer| {
            printer.push(&format!("{name} "));
            printer.immutable_content(value, kind)
        })
    }

    fn immutable_content(&mut self, value: &JsValue, kind: Option<&str>) -> JsResult<()> {
        let cx = &mut *self.cx;
        if kind.is_none() {
            let keys = value.prop("_keys", cx)?.items(cx)?.into_iter();
            let entries = keys.map(|key| Ok((key.clone(), value.invoke("get", &[key], cx)?)));
            let entries: Vec<(JsValue, JsValue)> = entries.collect::<JsResult<_>>()?;
            return self.entries(&entries, ": ");
        }
        let keyed = value.is_immutable("KEYED", cx)?;
        let sources: &[&str] =
            if keyed { &["_iter", "_object"] } else { &["_iter", "_array", "_collection", "_iterable"] };
        // A sequence without a source is lazy, and may be endless.
        let mut lazy = kind == Some("Seq");
        for &source in sources {
            lazy &= !value.prop(source, cx)?.to_boolean();
        }
        if lazy {
            self.push(if keyed { "{…}" } else { "[…]" });
            Ok(())
        } else if keyed {
            let entries = value.invoke("entries", &[], cx)?.pairs(cx)?;
            self.entries(&entries, ": ")
        } else {
            let values = value.invoke("values", &[], cx)?.iterate(cx)?;
            self.values(["[", "]"], &values)
        }
    }
}
