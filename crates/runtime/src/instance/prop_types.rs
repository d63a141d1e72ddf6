//! Checks a prop against its `type`, `required` and `validator`.

use std::borrow::Cow;
use std::rc::Rc;

use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

use super::Vm;
use crate::cx::Cx;
use crate::util::{Js, Name, for_in, is_object, is_plain_object, k, text_of, undefined, warn};

/// A type's name, which Vue reads from its source: a `class` has none.
fn name_of(kind: &JsValue, cx: &mut Cx) -> JsResult<Cow<'static, str>> {
    if let Some(kind) = kind.as_object() {
        let all = cx.intrinsics().constructors();
        let known = [
            (all.string(), "String"),
            (all.boolean(), "Boolean"),
            (all.number(), "Number"),
            (all.object(), "Object"),
            (all.array(), "Array"),
            (all.function(), "Function"),
        ];
        if let Some((_, name)) = known.iter().find(|(standard, _)| standard.constructor() == kind) {
            return Ok(Cow::Borrowed(name));
        }
        // An array prints as its elements.
        if kind.is_array() {
            return name_of(&kind.at(0, cx)?, cx);
        }
    }
    if !kind.to_boolean() {
        return Ok("".into());
    }
    let source = js::to_text(&kind.invoke(k!("toString"), &[], cx)?, cx)?;
    let rest = source.trim_start().strip_prefix("function ").unwrap_or_default();
    Ok(rest.chars().take_while(|c| c.is_ascii_alphanumeric() || *c == '_').collect())
}

/// A prop's definition, as read once for all the instances of a flush.
pub(crate) struct Prop {
    pub(crate) name: Rc<Name>,
    pub(super) default: Option<JsValue>,
    /// Each with its name; none if any value will do.
    types: Vec<(JsValue, Cow<'static, str>)>,
    is_required: bool,
    validator: JsValue,
}

impl Prop {
    /// The props of the normalized option `props`.
    pub(crate) fn all(definitions: &JsValue, cx: &mut Cx) -> JsResult<Rc<[Self]>> {
        cx.rt.memo.props.about(definitions, (), cx, |cx| {
            let keys = for_in(definitions, cx)?;
            keys.names(cx).iter().map(|name| Self::new(name, &definitions.at(&name.key, cx)?, cx)).collect()
        })
    }

    fn new(name: &Rc<Name>, definition: &JsValue, cx: &mut Cx) -> JsResult<Self> {
        let types = match definition.at(k!("type"), cx)? {
            types if !types.to_boolean() || types.is_boolean() => Vec::new(),
            types if let Some(types) = types.as_object().filter(JsObject::is_array) => js::elements(&types, cx)?,
            only => vec![only],
        };
        Ok(Self {
            name: name.clone(),
            default: definition.owns(k!("default"), cx)?.then(|| definition.at(k!("default"), cx)).transpose()?,
            types: types
                .into_iter()
                .map(|kind| name_of(&kind, cx).map(|name| (kind, name)))
                .collect::<JsResult<_>>()?,
            is_required: definition.flag(k!("required"), cx)?,
            validator: definition.at(k!("validator"), cx)?,
        })
    }

    /// Where the type called `name` stands among its types.
    #[inline]
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.types.iter().position(|(_, other)| other == name)
    }

    /// Warns if `value` will not do.
    pub(super) fn assert(&self, value: &JsValue, absent: bool, vm: Option<&Vm>, cx: &mut Cx) -> JsResult<()> {
        let name = &self.name.text;
        if self.is_required && absent {
            return warn(&format!("Missing required prop: \"{name}\""), vm, cx);
        }
        if !self.is_required && value.is_null_or_undefined() {
            return Ok(());
        }
        let mut is_valid = false;
        for (kind, kind_name) in &self.types {
            is_valid = is_valid || has_type(value, kind, kind_name, vm, cx)?;
        }
        if !is_valid && self.types.iter().any(|(_, name)| !name.is_empty()) {
            let expected: Vec<&str> = self.types.iter().map(|(_, name)| &**name).collect();
            return warn(&mismatch(name, value, &expected, cx)?, vm, cx);
        }
        if self.validator.to_boolean()
            && !js::call(&self.validator, &undefined(), std::slice::from_ref(value), cx)?.to_boolean()
        {
            return warn(&format!("Invalid prop: custom validator check failed for prop \"{name}\"."), vm, cx);
        }
        Ok(())
    }
}

fn has_type(value: &JsValue, kind: &JsValue, name: &str, vm: Option<&Vm>, cx: &mut Cx) -> JsResult<bool> {
    let mut simple = |is_of_type| Ok(is_of_type || (is_object(value) && value.instance_of(kind, cx)?));
    match name {
        "String" => simple(value.is_string()),
        "Number" => simple(value.is_number()),
        "Boolean" => simple(value.is_boolean()),
        "Function" => simple(value.is_callable()),
        "Symbol" => simple(value.is_symbol()),
        "BigInt" => simple(value.is_bigint()),
        "Object" => is_plain_object(value, cx),
        "Array" => Ok(js::is_array(value, cx)),
        _ => value.instance_of(kind, cx).or_else(|_| {
            warn(&format!("Invalid prop type: \"{}\" is not a constructor", text_of(kind, cx)?), vm, cx).map(|()| false)
        }),
    }
}

fn mismatch(name: &str, value: &JsValue, expected: &[&str], cx: &mut Cx) -> JsResult<String> {
    let is = |kind: &str, names: &[&str]| names.iter().any(|name| kind.eq_ignore_ascii_case(name));
    let shown = |kind: &str, cx: &mut Cx| -> JsResult<String> {
        Ok(match kind {
            "String" => format!("\"{}\"", text_of(value, cx)?),
            "Number" => text_of(&value.to_number(cx)?.into(), cx)?,
            _ => text_of(value, cx)?,
        })
    };
    let names: Vec<_> = expected.iter().map(|name| vuelet_compiler::capitalize(name)).collect();
    let mut message = format!("Invalid prop: type check failed for prop \"{name}\". Expected {}", names.join(", "));
    if let [only] = expected
        && [*only, value.type_of()].iter().all(|kind| is(kind, &["string", "number"]))
    {
        message += &format!(" with value {}", shown(only, cx)?);
    }
    let received = js::type_tag(value, cx)?;
    message += &format!(", got {received} ");
    if is(&received, &["string", "number", "boolean"]) {
        message += &format!("with value {}.", shown(&received, cx)?);
    }
    Ok(message)
}
