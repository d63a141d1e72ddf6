//! `Element`.

use boa_engine::{Context, JsString, JsValue};
use vuelet_dom::{Dom, Element, NodeId, QualifiedName};
use vuelet_engine::js;

use super::{NODE, attr, markup, mixins, shadow};
use crate::bindings::{Args, Builder, Fallible, Interface, Members, nullable_string};
use crate::{Browser, Node, lists};

pub(crate) static ELEMENT: Interface = Interface::new("Element", Some(&NODE), members);

#[rustfmt::skip]
const ARIA: &[&str] = &[
    "role", "ariaAtomic", "ariaAutoComplete", "ariaBusy", "ariaChecked", "ariaColCount", "ariaColIndex",
    "ariaColIndexText", "ariaColSpan", "ariaCurrent", "ariaDescription", "ariaDisabled", "ariaExpanded", "ariaHasPopup",
    "ariaHidden", "ariaInvalid", "ariaKeyShortcuts", "ariaLabel", "ariaLevel", "ariaLive", "ariaModal", "ariaMultiLine",
    "ariaMultiSelectable", "ariaOrientation", "ariaPlaceholder", "ariaPosInSet", "ariaPressed", "ariaReadOnly",
    "ariaRequired", "ariaRoleDescription", "ariaRowCount", "ariaRowIndex", "ariaRowIndexText", "ariaRowSpan",
    "ariaSelected", "ariaSetSize", "ariaSort", "ariaValueMax", "ariaValueMin", "ariaValueNow", "ariaValueText",
    "ariaRelevant",
];

fn members(builder: &Builder<'_>) {
    let m = builder.of::<Node>();
    attribute_members(&m);
    attr::element_members(&m);
    shadow::element_members(&m);
    markup::element_members(&m);
    geometry_members(&m);
    mixins::element_searches(&m);
    mixins::child_node(&m);
    mixins::parent_node(&m);
    mixins::element_siblings(&m);
    m.method("closest", 1, |element, args, cx| {
        let selector = args.string(0, cx)?;
        Ok(element.dom().closest(element.id(), &selector)?)
    });
    for name in ["matches", "webkitMatchesSelector"] {
        m.method(name, 1, |element, args, cx| {
            let selector = args.string(0, cx)?;
            Ok(element.dom().matches(element.id(), &selector)?)
        });
    }
    m.read("namespaceURI", |dom, id| dom.element(id)?.namespace().uri());
    m.read("prefix", |dom, id| dom.element(id)?.prefix().cloned());
    m.read("localName", |dom, id| dom.element(id).map(Element::local_name).cloned());
    m.read("tagName", Dom::node_name);
    for (name, attribute) in [("id", "id"), ("className", "class"), ("slot", "slot")] {
        m.accessor(
            name,
            move |element, _| Ok(element.dom().attr(element.id(), attribute).cloned().unwrap_or_default()),
            move |element, value, cx| set_attr(element, attribute, Some(value.to_string(cx)?)),
        );
    }
    m.accessor(
        "classList",
        |element, cx| Ok(lists::tokens(element, "class", cx)?),
        |element, value, cx| set_attr(element, "class", Some(value.to_string(cx)?)),
    );
    for &name in ARIA.iter().filter(|_| !Browser::of(builder.cx).options().legacy_jsdom) {
        let attribute = move || name.replacen("aria", "aria-", 1).to_ascii_lowercase();
        m.accessor(
            name,
            move |element, _| Ok(element.dom().attr(element.id(), &attribute()).cloned()),
            move |element, value, cx| set_attr(element, &attribute(), nullable_string(value, cx)?),
        );
    }
}

fn set_attr(element: &Node, name: &str, value: Option<JsString>) -> Fallible<()> {
    element.dom_mut().set_attr(element.id(), name, value);
    Ok(())
}

fn attribute_members(m: &Members<'_, Node>) {
    m.method("hasAttributes", 0, |element, _, _| Ok(!element.dom().attributes(element.id()).is_empty()));
    m.method("getAttributeNames", 0, |element, _, _| Ok(attribute_names(&element.dom(), element.id())));
    m.method("getAttribute", 1, get_attribute);
    m.method("getAttributeNS", 2, get_attribute_ns);
    m.method("hasAttribute", 1, |element, args, cx| Ok(get_attribute(element, args, cx)?.is_some()));
    m.method("hasAttributeNS", 2, |element, args, cx| Ok(get_attribute_ns(element, args, cx)?.is_some()));
    m.method("setAttribute", 2, |element, args, cx| {
        let (name, value) = (args.string(0, cx)?, args.string(1, cx)?);
        Ok(element.dom_mut().set_attribute(element.id(), name, value)?)
    });
    m.method("setAttributeNS", 3, |element, args, cx| {
        let (namespace, name, value) = (args.namespace(0, cx)?, args.string(1, cx)?, args.string(2, cx)?);
        element.dom_mut().set_attribute_ns(element.id(), QualifiedName::parse(namespace, &name)?, value);
        Ok(())
    });
    m.method("removeAttribute", 1, |element, args, cx| {
        let name = args.string(0, cx)?;
        element.dom_mut().remove_attribute(element.id(), &name);
        Ok(())
    });
    m.method("removeAttributeNS", 2, |element, args, cx| {
        let (namespace, name) = (args.namespace(0, cx)?, args.string(1, cx)?);
        element.dom_mut().remove_attribute_ns(element.id(), &namespace, &name);
        Ok(())
    });
    m.method("toggleAttribute", 1, |element, args, cx| {
        let name = args.string(0, cx)?;
        vuelet_dom::validate_name(&name)?;
        let mut dom = element.dom_mut();
        let is_there = dom.get_attribute(element.id(), &name).is_some();
        let is_wanted = args.given(1).map_or(!is_there, JsValue::to_boolean);
        if !is_wanted {
            dom.remove_attribute(element.id(), &name);
        } else if !is_there {
            dom.set_attribute(element.id(), name, JsString::default())?;
        }
        Ok(is_wanted)
    });
}

pub(super) fn attribute_names(dom: &Dom, id: NodeId) -> Vec<JsString> {
    dom.attributes(id).iter().map(|attribute| attribute.name.clone()).collect()
}

fn get_attribute(element: &Node, args: Args<'_>, cx: &mut Context) -> Fallible<Option<JsString>> {
    let name = args.string(0, cx)?;
    Ok(element.dom().get_attribute(element.id(), &name).cloned())
}

fn get_attribute_ns(element: &Node, args: Args<'_>, cx: &mut Context) -> Fallible<Option<JsString>> {
    Ok(attr::find_ns(element, args, cx)?.map(|attribute| attribute.value))
}

/// Nothing is laid out, so every size is zero.
fn geometry_members(m: &Members<'_, Node>) {
    m.method("getClientRects", 0, |_, _, _| Ok(Vec::<JsValue>::new()));
    m.method("getBoundingClientRect", 0, |_, _, cx| {
        let sides = ["x", "y", "bottom", "height", "left", "right", "top", "width"];
        Ok(js::object_from(sides.map(|side| (side, 0.into())), cx))
    });
    for name in ["scrollTop", "scrollLeft"] {
        m.accessor(
            name,
            move |element, _| Ok(element.slot(name).unwrap_or(0.into())),
            move |element, value, cx| Ok(value.to_number(cx).map(|offset| element.set_slot(name, offset.into()))?),
        );
    }
    m.fixed(&["scrollWidth", "scrollHeight", "clientTop", "clientLeft", "clientWidth", "clientHeight"], 0);
}
