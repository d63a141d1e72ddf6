//! `CSSStyleDeclaration`.
//!
//! CSS properties are computed members of each object: as accessors, they would be 3,000 functions to build per page.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::{Context, JsData, JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_dom::text::JsText;
use vuelet_dom::{Profile, Property, Rule, Style, StyleValue};
use vuelet_engine::js;

use crate::bindings::exotic::{self, Exotic};
use crate::bindings::{Builder, Fallible, Interface, string_or_empty};
use crate::{Browser, Node};

pub(super) static CSS_STYLE_DECLARATION: Interface =
    Interface::new("CSSStyleDeclaration", None, members).constructor(0, |_, _, cx| {
        let style = Style::new(Browser::of(cx).dom().profile());
        Ok(Declarations::detached(style).into_object(cx)?.into())
    });

/// Where a block of declarations is kept.
#[derive(Clone, Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
pub(super) enum Declarations {
    Inline(Node),
    Detached(#[unsafe_ignore_trace] Rc<RefCell<Style>>),
    Rule(#[unsafe_ignore_trace] Rc<Rule>, #[unsafe_ignore_trace] Profile),
}

impl Declarations {
    pub(super) fn detached(style: Style) -> Self {
        Self::Detached(Rc::new(RefCell::new(style)))
    }

    pub(super) fn into_object(self, cx: &mut Context) -> JsResult<JsObject> {
        exotic::instance(&CSS_STYLE_DECLARATION, self, cx)
    }

    fn read<T>(&self, read: impl FnOnce(&Style) -> T) -> T {
        match self {
            Self::Inline(element) => read(element.dom_mut().style(element.id())),
            Self::Detached(style) => read(&style.borrow()),
            Self::Rule(rule, profile) => read(&rule.style(*profile)),
        }
    }

    fn update<T>(&self, change: impl FnOnce(&mut Style) -> T) -> T {
        match self {
            Self::Inline(element) => element.dom_mut().update_style(element.id(), change),
            Self::Detached(style) => change(&mut style.borrow_mut()),
            Self::Rule(rule, profile) => rule.update_style(*profile, change),
        }
    }

    fn property(&self, member: &JsString) -> Option<Property> {
        Property::from_member(self.read(Style::profile), &member.utf8())
    }

    /// `style[member]`, if that is a CSS property.
    pub(super) fn get(&self, member: &JsString) -> Option<JsValue> {
        self.property(member).map(|property| self.read(|style| js::string(&style.get(property))))
    }

    /// `style[member] = value`; says whether that is a CSS property.
    pub(super) fn set(&self, member: &JsString, value: &JsValue, cx: &mut Context) -> JsResult<bool> {
        let Some(property) = self.property(member) else { return Ok(false) };
        with_value(value, cx, |value| self.update(|style| style.set(property, value))).map(|()| true)
    }

    pub(super) fn set_property(
        &self,
        name: &JsString,
        value: &JsValue,
        important: bool,
        cx: &mut Context,
    ) -> JsResult<()> {
        with_value(value, cx, |value| self.update(|style| style.set_property(&name.utf8(), value, important)))
    }

    /// jsdom 20 shows its store as `_values`, which is what makes Jest's equality compare more than names.
    fn shows_values(&self) -> bool {
        self.read(Style::profile) != Profile::Jsdom24
    }
}

fn with_value(value: &JsValue, cx: &mut Context, apply: impl FnOnce(StyleValue)) -> JsResult<()> {
    let string = value.to_string(cx)?;
    let text = string.utf8();
    apply(match value {
        _ if value.is_null() => StyleValue::Null,
        _ if value.is_undefined() => StyleValue::Undefined,
        _ if value.is_string() || value.to_boolean() => StyleValue::Text(&text),
        _ => StyleValue::Falsy(&text),
    });
    Ok(())
}

impl Exotic for Declarations {
    fn length(&self) -> Option<usize> {
        Some(self.read(|style| style.names().len()))
    }

    fn item(&self, index: usize, _: &mut Context) -> Option<JsValue> {
        self.read(|style| style.names().nth(index).map(js::string))
    }

    fn names(&self, _: &mut Context) -> Vec<JsString> {
        self.shows_values().then(|| "_values".into()).into_iter().collect()
    }

    fn named(&self, name: &JsString, cx: &mut Context) -> Option<JsValue> {
        if name.is("_values") && self.shows_values() {
            let values: Vec<(JsString, JsValue)> =
                self.read(|style| style.names().map(|name| (name.into(), js::string(style.value(name)))).collect());
            return Some(js::object_from(values, cx).into());
        }
        self.get(name)
    }

    fn is_data(&self, name: &JsString) -> bool {
        self.property(name).is_some() || name.is("_values")
    }

    fn set_named(&self, name: JsString, value: &JsValue, cx: &mut Context) -> Fallible<()> {
        self.set(&name, value, cx)?;
        Ok(())
    }
}

fn members(builder: &Builder<'_>) {
    let members = builder.of::<Declarations>();
    members.accessor(
        "cssText",
        |this, _| Ok(this.read(Style::css_text)),
        |this, text, cx| {
            let text = string_or_empty(text, cx)?;
            this.update(|style| style.set_css_text(&text.utf8()));
            Ok(())
        },
    );
    members.getter("length", |this, _| Ok(this.length()));
    members.fixed(&["parentRule"], None::<bool>);
    members.method("item", 1, |this, args, cx| Ok(this.item(args.index(0, cx)?, cx).unwrap_or_else(|| js::string(""))));
    members.method("getPropertyValue", 0, |this, args, cx| {
        let name = args.text(0, cx)?;
        Ok(this.read(|style| js::string(style.value(&name))))
    });
    members.method("getPropertyPriority", 0, |this, args, cx| {
        let name = args.text(0, cx)?;
        Ok(if this.read(|style| style.is_important(&name)) { "important" } else { "" })
    });
    members.method("setProperty", 0, |this, args, cx| {
        let important = args.at(2).as_string().is_some_and(|priority| priority.is_ignore_case("important"));
        Ok(this.set_property(&args.string(0, cx)?, args.at(1), important, cx)?)
    });
    members.method("removeProperty", 0, |this, args, cx| {
        let name = args.text(0, cx)?;
        Ok(this.update(|style| style.remove(&name)))
    });
}
