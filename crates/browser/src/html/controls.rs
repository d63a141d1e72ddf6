//! What form controls share, and the simpler ones: button, fieldset, label, output, progress and meter.

use boa_engine::{Context, JsData, JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_dom::text::JsText;
use vuelet_dom::{Dom, NodeId, Tag, Validity, parse_float};
use vuelet_engine::js;

use super::event;
use super::reflect::{finite, set_attr};
use crate::bindings::{Interface, Members};
use crate::{Node, lists};

#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct ValidityState(Node);

pub(super) static VALIDITY_STATE: Interface = Interface::new("ValidityState", None, |builder| {
    let members = builder.of::<JsObject<ValidityState>>();
    let validity = |state: &JsObject<ValidityState>| {
        let control = state.borrow().data().0.clone();
        control.dom().validity(control.id())
    };
    for (name, flag) in [
        ("valueMissing", Validity::VALUE_MISSING),
        ("typeMismatch", Validity::TYPE_MISMATCH),
        ("patternMismatch", Validity::PATTERN_MISMATCH),
        ("tooLong", Validity::empty()),
        ("tooShort", Validity::empty()),
        ("rangeUnderflow", Validity::RANGE_UNDERFLOW),
        ("rangeOverflow", Validity::RANGE_OVERFLOW),
        ("stepMismatch", Validity::STEP_MISMATCH),
        ("badInput", Validity::empty()),
        ("customError", Validity::CUSTOM_ERROR),
    ] {
        members.getter(name, move |state, _| Ok(validity(state).intersects(flag)));
    }
    members.getter("valid", move |state, _| Ok(validity(state).is_empty()));
});

impl Members<'_, Node> {
    /// The members of an element that a form lists: its name, its form and its validation.
    pub(super) fn listed(&self) -> &Self {
        self.strings("name").read("form", Dom::form_owner);
        self.read("willValidate", Dom::will_validate);
        self.read("validationMessage", Dom::validation_message);
        self.getter("validity", |node, cx| {
            node.cached("validity", || Ok(VALIDITY_STATE.instance(ValidityState(node.clone()), cx)))
        });
        for name in ["checkValidity", "reportValidity"] {
            self.method(name, 0, |node, _, cx| Ok(check_validity(node, cx)?));
        }
        self.method("setCustomValidity", 1, |node, args, cx| {
            let message = args.string(0, cx)?;
            node.dom_mut().set_custom_validity(node.id(), message);
            Ok(())
        });
        self
    }

    pub(super) fn labels(&self) -> &Self {
        self.getter("labels", |node, cx| {
            let labels = |dom: &Dom, control| {
                let is_label = |&id: &NodeId| dom.tag(id) == Tag::Label && dom.labeled_control(id) == Some(control);
                dom.subtree(dom.root(control)).filter(is_label).collect()
            };
            let is_labelable = node.dom().is_labelable(node.id());
            Ok(is_labelable
                .then(|| node.cached("labels", || lists::live(&lists::NODE_LIST, node, labels, cx)))
                .transpose()?)
        });
        self
    }

    /// `value`, with the conversion of what is assigned.
    pub(super) fn value(&self, convert: fn(&JsValue, &mut Context) -> JsResult<JsString>) -> &Self {
        self.accessor(
            "value",
            |node, _| Ok(node.dom().value(node.id())),
            move |node, value, cx| {
                let value = convert(value, cx)?;
                Ok(node.dom_mut().set_value(node.id(), value)?)
            },
        );
        self
    }

    /// A boolean that is part of the element's state, and no attribute.
    pub(super) fn state(
        &self,
        name: &'static str,
        get: fn(&Dom, NodeId) -> bool,
        set: fn(&mut Dom, NodeId, bool),
    ) -> &Self {
        self.accessor(
            name,
            move |node, _| Ok(get(&node.dom(), node.id())),
            move |node, value, _| {
                set(&mut node.dom_mut(), node.id(), value.to_boolean());
                Ok(())
            },
        );
        self
    }

    /// A finite number that is written to its attribute, and read with `get`.
    fn gauge(&self, interface: &'static str, name: &'static str, get: impl Fn(&Dom, NodeId) -> f64 + Copy + 'static) {
        self.accessor(
            name,
            move |node, _| Ok(get(&node.dom(), node.id())),
            move |node, value, cx| set_attr(node, name, &finite(value, interface, name, cx)?.into(), cx),
        );
    }
}

/// Fires `invalid` at a control that fails, and says whether it passed.
pub(super) fn check_validity(control: &Node, cx: &mut Context) -> JsResult<bool> {
    let is_invalid = control.dom().is_invalid(control.id());
    if is_invalid {
        event("invalid", cx).cancelable().dispatch(control, cx)?;
    }
    Ok(!is_invalid)
}

pub(super) fn button(members: &Members<'_, Node>) {
    members.listed().labels().flags("autofocus disabled formNoValidate").strings("formTarget value");
    members.accessor(
        "type",
        |node, _| Ok(node.dom().button_type(node.id())),
        |node, value, cx| {
            set_attr(node, "type", value, cx)?;
            let kind = node.dom().button_type(node.id());
            set_attr(node, "type", &js::string(kind), cx)
        },
    );
}

pub(super) fn fieldset(members: &Members<'_, Node>) {
    members.listed().flags("disabled").fixed(&["type"], "fieldset");
    members.collection("elements", |dom, id| dom.descendants(id).filter(|&id| dom.is_listed(id)).collect());
}

pub(super) fn legend(members: &Members<'_, Node>) {
    members
        .strings("align")
        .read("form", |dom, id| dom.form_owner(dom.parent(id).filter(|&id| dom.tag(id) == Tag::Fieldset)?));
}

pub(super) fn label(members: &Members<'_, Node>) {
    members.strings("htmlFor=for").read("control", Dom::labeled_control);
    members.read("form", |dom, id| dom.form_owner(dom.labeled_control(id)?));
}

pub(super) fn output(members: &Members<'_, Node>) {
    members.listed().labels().value(JsValue::to_string).tokens("htmlFor", "for").fixed(&["type"], "output");
    members.accessor(
        "defaultValue",
        |node, _| Ok(node.dom().output_default_value(node.id())),
        |node, value, cx| {
            let value = value.to_string(cx)?;
            node.dom_mut().set_output_default_value(node.id(), value);
            Ok(())
        },
    );
}

fn number(dom: &Dom, id: NodeId, name: &str) -> Option<f64> {
    parse_float(&dom.attr(id, name)?.utf8())
}

pub(super) fn progress(members: &Members<'_, Node>) {
    fn max(dom: &Dom, id: NodeId) -> f64 {
        number(dom, id, "max").filter(|max| *max > 0.0).unwrap_or(1.0)
    }
    fn value(dom: &Dom, id: NodeId) -> f64 {
        number(dom, id, "value").unwrap_or(0.0).clamp(0.0, max(dom, id))
    }
    members.labels().gauge("HTMLProgressElement", "value", value);
    members.gauge("HTMLProgressElement", "max", max);
    members.read("position", |dom, id| if dom.has_attr(id, "value") { value(dom, id) / max(dom, id) } else { -1.0 });
}

pub(super) fn meter(members: &Members<'_, Node>) {
    members.labels();
    for (index, name) in ["min", "max", "value", "low", "high", "optimum"].into_iter().enumerate() {
        members.gauge("HTMLMeterElement", name, move |dom, id| {
            let get = |name, default| number(dom, id, name).unwrap_or(default);
            let min = get("min", 0.0);
            let max = get("max", 1.0).max(min);
            let low = get("low", min).clamp(min, max);
            let (value, optimum) =
                (get("value", 0.0).clamp(min, max), get("optimum", min.midpoint(max)).clamp(min, max));
            [min, max, value, low, get("high", max).clamp(low, max), optimum][index]
        });
    }
}
