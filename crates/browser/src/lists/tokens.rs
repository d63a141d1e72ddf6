//! `DOMTokenList`: the words of an attribute, as a set.

use boa_engine::{Context, JsData, JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use rustc_hash::FxHashSet;
use vuelet_engine::js;

use crate::Node;
use crate::bindings::exotic::{self, Exotic};
use crate::bindings::{Args, Builder, Error, Fallible, Interface};

pub(super) static DOM_TOKEN_LIST: Interface = Interface::new("DOMTokenList", None, members);

#[derive(Clone, Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct TokenList {
    element: Node,
    attribute: &'static str,
}

/// The element's one token list for `attribute`.
pub(crate) fn tokens(element: &Node, attribute: &'static str, cx: &mut Context) -> JsResult<JsObject> {
    element
        .cached(attribute, || exotic::instance(&DOM_TOKEN_LIST, TokenList { element: element.clone(), attribute }, cx))
}

impl TokenList {
    fn value(&self) -> Option<JsString> {
        self.element.dom().attr(self.element.id(), self.attribute).cloned()
    }

    fn set_value(&self, value: JsString) {
        self.element.dom_mut().set_attr(self.element.id(), self.attribute, Some(value));
    }

    fn read(&self) -> Vec<String> {
        let value = js::text(&self.value().unwrap_or_default());
        distinct(value.split_ascii_whitespace()).into_iter().map(str::to_owned).collect()
    }

    fn write(&self, tokens: &[String]) {
        if !tokens.is_empty() || self.value().is_some() {
            self.set_value(distinct(tokens.iter().map(String::as_str)).join(" ").into());
        }
    }
}

fn distinct<'a>(tokens: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = FxHashSet::default();
    tokens.filter(|&token| seen.insert(token)).collect()
}

impl Exotic for TokenList {
    fn length(&self) -> Option<usize> {
        Some(self.read().len())
    }

    fn item(&self, index: usize, _: &mut Context) -> Option<JsValue> {
        self.read().get(index).map(|token| js::string(token))
    }
}

/// The first `count` arguments, each of which must be one word.
fn checked(args: Args<'_>, count: usize, cx: &mut Context) -> Fallible<Vec<String>> {
    let tokens = (0..count).map(|index| args.text(index, cx)).collect::<JsResult<Vec<_>>>()?;
    if tokens.iter().any(String::is_empty) {
        return Err(Error::dom("SyntaxError", "The token provided must not be empty."));
    }
    if tokens.iter().any(|token| token.bytes().any(|byte| byte.is_ascii_whitespace())) {
        let message = "The token provided contains HTML space characters, which are not valid in tokens.";
        return Err(Error::dom("InvalidCharacterError", message));
    }
    Ok(tokens)
}

fn members(builder: &Builder<'_>) {
    let m = builder.of::<TokenList>();
    m.method("item", 1, |list, args, cx| Ok(list.item(args.index(0, cx)?, cx)));
    m.method("contains", 1, |list, args, cx| {
        let token = args.text(0, cx)?;
        Ok(list
            .element
            .dom()
            .attr(list.element.id(), list.attribute)
            .is_some_and(|value| js::text(value).split_ascii_whitespace().any(|other| other == token)))
    });
    m.method("add", 0, |list, args, cx| {
        let added = checked(args, args.len(), cx)?;
        list.write(&[list.read(), added].concat());
        Ok(())
    });
    m.method("remove", 0, |list, args, cx| {
        let (removed, mut tokens) = (checked(args, args.len(), cx)?, list.read());
        tokens.retain(|token| !removed.contains(token));
        list.write(&tokens);
        Ok(())
    });
    m.method("toggle", 1, |list, args, cx| {
        let (token, mut tokens) = (checked(args, 1, cx)?.remove(0), list.read());
        let is_there = tokens.contains(&token);
        let is_wanted = args.given(1).map_or(!is_there, JsValue::to_boolean);
        if is_wanted != is_there {
            tokens.retain(|other| *other != token);
            tokens.extend(is_wanted.then_some(token));
            list.write(&tokens);
        }
        Ok(is_wanted)
    });
    m.method("replace", 2, |list, args, cx| {
        let (given, mut tokens) = (checked(args, 2, cx)?, list.read());
        let Some(old) = tokens.iter_mut().find(|token| **token == given[0]) else { return Ok(false) };
        old.clone_from(&given[1]);
        list.write(&tokens);
        Ok(true)
    });
    m.method("supports", 1, |list, args, cx| match list.attribute {
        "rel" => Ok(args.text(0, cx)?.eq_ignore_ascii_case("stylesheet")),
        name => Err(js::type_error(format!("{name} attribute has no supported tokens")).into()),
    });
    m.getter("length", |list, _| Ok(list.read().len()));
    m.accessor(
        "value",
        |list, _| Ok(list.value().unwrap_or_default()),
        |list, value, cx| Ok(value.to_string(cx).map(|value| list.set_value(value))?),
    );
    m.method("toString", 0, |list, _, _| Ok(list.value().unwrap_or_default()));
    builder.iterable(&["keys", "values", "entries", "forEach"]);
}
