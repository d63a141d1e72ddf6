//! `expect.any()` and the other values that decide for themselves what they equal.

use std::cell::RefCell;
use std::collections::HashMap;

use boa_engine::{Context, JsData, JsObject, JsResult, JsString, JsValue, js_string};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js::{self, ClassBuilder, arg};

use super::equality::{Rules, differs_inside, equals};
use super::matchers::{contents, values};
use super::utils;
use crate::value::{Inspect, array, error, regexp, string};

#[derive(Clone, Trace, Finalize, JsData)]
enum Kind {
    Any,
    Anything,
    ArrayContaining,
    ObjectContaining,
    StringContaining,
    StringMatching,
    CloseTo,
    /// One of `expect.extend`'s matchers, and its name.
    Custom(JsValue, JsString),
}

impl Kind {
    fn class(&self) -> &'static str {
        match self {
            Self::Any => "Any",
            Self::Anything => "Anything",
            Self::ArrayContaining => "ArrayContaining",
            Self::ObjectContaining => "ObjectContaining",
            Self::StringContaining => "StringContaining",
            Self::StringMatching => "StringMatching",
            Self::CloseTo => "CloseTo",
            Self::Custom(..) => "CustomMatcher",
        }
    }
}

#[derive(Default)]
struct Shared {
    brand: RefCell<JsValue>,
    prototypes: RefCell<HashMap<&'static str, JsObject>>,
}

/// The `$$typeof` that marks a matcher for the printer.
fn brand(cx: &mut Context) -> JsResult<JsValue> {
    let shared = js::state::<Shared>(cx);
    if shared.brand.borrow().is_undefined() {
        let symbol = JsValue::from(cx.intrinsics().constructors().symbol().constructor());
        shared.brand.replace(symbol.invoke("for", &[string("jest.asymmetricMatcher")], cx)?);
    }
    Ok(shared.brand.borrow().clone())
}

pub(crate) fn is_branded(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    let mark = value.prop(js_string!("$$typeof"), cx)?;
    Ok(mark.is_symbol() && mark == brand(cx)?)
}

/// Whether this is `expect.any()` or `expect.anything()`.
pub(crate) fn is_any(value: &JsValue) -> bool {
    value
        .as_object()
        .is_some_and(|object| matches!(object.downcast_ref::<Kind>().as_deref(), Some(Kind::Any | Kind::Anything)))
}

pub(super) fn install(expect: &JsObject, cx: &Context) {
    let not = js::object(cx);
    add(expect, "any", Kind::Any, false, cx);
    add(expect, "anything", Kind::Anything, false, cx);
    for (name, kind) in [
        ("arrayContaining", Kind::ArrayContaining),
        ("closeTo", Kind::CloseTo),
        ("objectContaining", Kind::ObjectContaining),
        ("stringContaining", Kind::StringContaining),
        ("stringMatching", Kind::StringMatching),
    ] {
        add(expect, name, kind.clone(), false, cx);
        add(&not, name, kind, true, cx);
    }
    js::put(expect, "not", not);
}

pub(super) fn add_custom(expect: &JsObject, name: &JsString, matcher: &JsValue, cx: &mut Context) -> JsResult<()> {
    let (kind, name) = (Kind::Custom(matcher.clone(), name.clone()), js::text(name));
    add(expect, &name, kind.clone(), false, cx);
    add(&js::get(expect, "not", cx)?.to_object(cx)?, &name, kind, true, cx);
    Ok(())
}

fn add(holder: &JsObject, name: &str, kind: Kind, inverse: bool, cx: &Context) {
    js::put(holder, name, js::closure(name, 1, kind, move |_, args, kind, cx| create(kind, inverse, args, cx), cx));
}

fn create(kind: &Kind, inverse: bool, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let first = arg(args, 0);
    let precision = if arg(args, 1).is_undefined() { 2.into() } else { arg(args, 1).clone() };
    let sample = match kind {
        Kind::Any if first.is_undefined() => {
            let advice = "Please pass one or use anything() to match any object.";
            return Err(js::type_error(format!("any() expects to be passed a constructor function. {advice}")));
        }
        Kind::Anything => JsValue::undefined(),
        Kind::StringContaining if first.tag(cx)? != "String" => return Err(error("Expected is not a string")),
        Kind::StringMatching => match first.tag(cx)?.as_str() {
            "String" | "RegExp" => regexp(std::slice::from_ref(first), cx)?,
            _ => return Err(error("Expected is not a String or a RegExp")),
        },
        Kind::CloseTo if first.tag(cx)? != "Number" => return Err(error("Expected is not a Number")),
        Kind::CloseTo if precision.tag(cx)? != "Number" => return Err(error("Precision is not a Number")),
        Kind::Custom(..) => array(args.to_vec(), cx),
        _ => first.clone(),
    };
    let matcher = js::object_with(prototype(kind, cx), kind.clone(), cx);
    js::put(&matcher, js_string!("$$typeof"), brand(cx)?);
    js::put(&matcher, js_string!("sample"), sample);
    js::put(&matcher, js_string!("inverse"), inverse);
    if matches!(kind, Kind::CloseTo) {
        js::put(&matcher, "precision", precision);
    }
    Ok(matcher.into())
}

fn prototype(kind: &Kind, cx: &mut Context) -> JsObject {
    let shared = js::state::<Shared>(cx);
    let build = || {
        let mut class = ClassBuilder::illegal(kind.class(), cx)
            .hide_members()
            .value(boa_engine::JsSymbol::to_string_tag(), JsValue::undefined())
            .method("asymmetricMatch", 1, |this, args, cx| Ok(Matcher::of(this, cx)?.matches(arg(args, 0), cx)?.into()))
            .method("toString", 0, |this, _, cx| Ok(string(&Matcher::of(this, cx)?.name())))
            .method("toAsymmetricMatcher", 0, |this, _, cx| Ok(string(&Matcher::of(this, cx)?.describe(cx)?)));
        if !matches!(kind, Kind::Anything) {
            class = class
                .method("getExpectedType", 0, |this, _, cx| Ok(string(&Matcher::of(this, cx)?.expected_type(cx)?)));
        }
        class.build().prototype
    };
    shared.prototypes.borrow_mut().entry(kind.class()).or_insert_with(build).clone()
}

struct Matcher {
    kind: Kind,
    sample: JsValue,
    inverse: bool,
    precision: f64,
}

impl Matcher {
    fn of(this: &JsValue, cx: &mut Context) -> JsResult<Self> {
        let kind = js::this_data::<Kind>(this)?.borrow().data().clone();
        let precision = if matches!(kind, Kind::CloseTo) { this.prop("precision", cx)?.to_number(cx)? } else { 0.0 };
        let (sample, inverse) =
            (this.prop(js_string!("sample"), cx)?, this.prop(js_string!("inverse"), cx)?.to_boolean());
        Ok(Self { kind, sample, inverse, precision })
    }

    fn matches(&self, other: &JsValue, cx: &mut Context) -> JsResult<bool> {
        let sample = &self.sample;
        let matches = match &self.kind {
            Kind::Any => match self.primitive_type(cx) {
                Some("object") => other.type_of() == "object",
                primitive => primitive == Some(other.type_of()) || other.instance_of(sample, cx)?,
            },
            Kind::Anything => !other.is_null_or_undefined(),
            Kind::ArrayContaining => self.has_items(other, cx)?,
            Kind::ObjectContaining => self.has_properties(other, cx)?,
            Kind::StringContaining => {
                other.tag(cx)? == "String"
                    && contents::includes(&other.to_string(cx)?.into(), &sample.to_string(cx)?.into())
            }
            Kind::StringMatching => {
                other.tag(cx)? == "String" && sample.invoke("test", std::slice::from_ref(other), cx)?.to_boolean()
            }
            Kind::CloseTo if other.tag(cx)? != "Number" => return Ok(false),
            Kind::CloseTo => values::is_close(sample.to_number(cx)?, other.to_number(cx)?, self.precision),
            Kind::Custom(matcher, _) => {
                let args = [vec![other.clone()], sample.items(cx)?].concat();
                let context = utils::matcher_context(self.inverse, cx)?.into();
                js::get_value(&matcher.apply(&context, &args, cx)?, "pass", cx)?.to_boolean()
            }
        };
        Ok(matches != self.inverse)
    }

    fn wrong_sample(&self, wanted: &str) -> JsResult<bool> {
        Err(error(format!("You must provide an {wanted} to {}, not '{}'.", self.name(), self.sample.type_of())))
    }

    fn has_items(&self, other: &JsValue, cx: &mut Context) -> JsResult<bool> {
        if !self.sample.is_array(cx) {
            return self.wrong_sample("array");
        }
        let others = if other.is_array(cx) { present_items(other, cx)? } else { Vec::new() };
        'wanted: for wanted in present_items(&self.sample, cx)? {
            for other in &others {
                if equals(&wanted, other, Rules::PLAIN, cx)? {
                    continue 'wanted;
                }
            }
            return Ok(false);
        }
        Ok(other.is_array(cx) || self.sample.length(cx)? == 0)
    }

    fn has_properties(&self, other: &JsValue, cx: &mut Context) -> JsResult<bool> {
        if self.sample.type_of() != "object" {
            return self.wrong_sample("object");
        }
        for key in self.sample.keys_and_all_symbols(cx)? {
            let present = other.to_boolean() && other.to_object(cx)?.has_property(key.clone(), cx)?;
            if !present || !equals(&self.sample.prop(&key, cx)?, &other.prop(key, cx)?, Rules::PLAIN, cx)? {
                return Ok(false);
            }
        }
        Ok(!differs_inside(other, &self.sample, cx)?)
    }

    /// The `typeof` that `expect.any`'s class stands for, if it stands for one.
    fn primitive_type(&self, cx: &mut Context) -> Option<&'static str> {
        let prototype = self.sample.prop("prototype", cx).ok()?.as_object()?;
        let classes = cx.intrinsics().constructors();
        let types = [
            (classes.string(), "string"),
            (classes.number(), "number"),
            (classes.function(), "function"),
            (classes.boolean(), "boolean"),
            (classes.bigint(), "bigint"),
            (classes.symbol(), "symbol"),
            (classes.object(), "object"),
        ];
        types.into_iter().find(|(class, _)| class.prototype() == prototype).map(|(_, name)| name)
    }

    fn name(&self) -> String {
        let (not, class) = (if self.inverse { "Not" } else { "" }, self.kind.class());
        match &self.kind {
            Kind::Any | Kind::Anything => class.to_owned(),
            Kind::CloseTo => format!("Number{not}CloseTo"),
            Kind::Custom(_, name) => format!("{}{}", if self.inverse { "not." } else { "" }, js::text(name)),
            Kind::StringMatching => format!("String{not}Matching"),
            _ => class.replace("Containing", &format!("{not}Containing")),
        }
    }

    fn sample_name(&self, cx: &mut Context) -> JsResult<String> {
        Ok(self.sample.name(cx)?.unwrap_or_else(|| "<anonymous>".to_owned()))
    }

    fn describe(&self, cx: &mut Context) -> JsResult<String> {
        let (name, digits) = (self.name(), self.precision);
        Ok(match self.kind {
            Kind::Any => format!("Any<{}>", self.sample_name(cx)?),
            Kind::CloseTo => {
                format!("{name} {} ({digits} digit{})", self.sample.text(cx)?, if digits == 1.0 { "" } else { "s" })
            }
            Kind::Custom(..) => {
                let args: Vec<String> =
                    self.sample.items(cx)?.iter().map(|arg| arg.text(cx)).collect::<JsResult<_>>()?;
                format!("{name}<{}>", args.join(", "))
            }
            _ => name,
        })
    }

    fn expected_type(&self, cx: &mut Context) -> JsResult<String> {
        let name = match self.kind {
            Kind::Any => match self.primitive_type(cx) {
                None | Some("bigint" | "symbol") => return self.sample_name(cx),
                Some(name) => name,
            },
            Kind::ArrayContaining => "array",
            Kind::ObjectContaining => "object",
            Kind::StringContaining | Kind::StringMatching => "string",
            Kind::CloseTo => "number",
            Kind::Anything | Kind::Custom(..) => "any",
        };
        Ok(name.to_owned())
    }
}

/// An array's elements, without its holes.
fn present_items(list: &JsValue, cx: &mut Context) -> JsResult<Vec<JsValue>> {
    let mut present = Vec::new();
    for (index, item) in list.items(cx)?.into_iter().enumerate() {
        if !item.is_undefined() || list.has_own(index, cx)? {
            present.push(item);
        }
    }
    Ok(present)
}
