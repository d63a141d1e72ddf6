//! `<form>`.

use boa_engine::{Context, JsResult, JsString};
use vuelet_dom::{Dom, InputType, NodeId, Tag};
use vuelet_engine::js;

use super::controls::check_validity;
use super::{HTML_ELEMENT, event};
use crate::bindings::{Error, Interface, IntoJs, Members};
use crate::events::{Event, SUBMIT_EVENT};
use crate::lists::{self, LiveList};
use crate::{Node, window};

pub(crate) static CONTROLS_COLLECTION: Interface =
    Interface::new("HTMLFormControlsCollection", Some(&lists::HTML_COLLECTION), |builder| {
        builder
            .of::<LiveList>()
            .method("namedItem", 1, |list, args, cx| Ok(named_controls(list.owner(), args.string(0, cx)?, cx)?));
    });

pub(super) static RADIO_NODE_LIST: Interface = Interface::new("RadioNodeList", Some(&lists::NODE_LIST), |builder| {
    let find = |list: &LiveList, wanted: &dyn Fn(&Dom, NodeId) -> bool| {
        let (ids, dom) = (list.ids(), list.owner().dom());
        ids.iter()
            .copied()
            .find(|&id| dom.tag(id) == Tag::Input && dom.input_type(id) == InputType::Radio && wanted(&dom, id))
    };
    builder.of::<LiveList>().accessor(
        "value",
        move |list, _| Ok(find(list, &Dom::is_checked).map(|id| list.owner().dom().value(id)).unwrap_or_default()),
        move |list, value, cx| {
            let value = value.to_string(cx)?;
            if let Some(id) = find(list, &|dom, id| dom.value(id) == value) {
                list.owner().dom_mut().set_checked(id, true);
            }
            Ok(())
        },
    );
});

pub(super) fn members(members: &Members<'_, Node>) {
    members.strings("acceptCharset=accept-charset name target").flags("noValidate").page_urls("action");
    members.keywords("method", &["get", "post", "dialog"]);
    members.keywords("enctype", &["application/x-www-form-urlencoded", "multipart/form-data", "text/plain"]);
    members.getter("elements", |form, cx| {
        Ok(form.cached("elements", || lists::live(&CONTROLS_COLLECTION, form, elements, cx))?)
    });
    members.read("length", |dom, id| elements(dom, id).len());
    for name in ["checkValidity", "reportValidity"] {
        members.method(name, 0, |form, _, cx| Ok(validate(form, cx)?));
    }
    members.method("reset", 0, |form, _, cx| Ok(reset(form, cx)?));
    members.method("submit", 0, |form, _, cx| {
        if !form.browser().options().legacy_jsdom || event("submit", cx).bubbles().cancelable().dispatch(form, cx)? {
            window::not_implemented("HTMLFormElement.prototype.submit", cx)?;
        }
        Ok(())
    });
    members.method("requestSubmit", 0, |form, args, cx| {
        let submitter: Option<Node> =
            (!args.at(0).is_null_or_undefined()).then(|| args.instance(0, &HTML_ELEMENT, cx)).transpose()?;
        match submitter.as_ref().map(Node::id) {
            Some(id) if !form.dom().is_submit_button(id) => {
                Err(js::type_error("The specified element is not a submit button").into())
            }
            Some(id) if form.dom().form_owner(id) != Some(form.id()) => {
                Err(Error::dom("NotFoundError", "The specified element is not owned by this form element"))
            }
            _ => Ok(request_submit(form, submitter.as_ref(), cx)?),
        }
    });
}

fn elements(dom: &Dom, form: NodeId) -> Vec<NodeId> {
    let mut controls = dom.form_controls(form);
    controls.retain(|&id| dom.tag(id) != Tag::Input || dom.input_type(id) != InputType::Image);
    controls
}

/// `form.elements[name]`: one control, a `RadioNodeList` of several, or `null`.
pub(crate) fn named_controls(form: &Node, name: JsString, cx: &mut Context) -> JsResult<boa_engine::JsValue> {
    let query = move |dom: &Dom, form| {
        let mut controls = elements(dom, form);
        controls.retain(|&id| !name.is_empty() && ["id", "name"].iter().any(|key| dom.attr(id, key) == Some(&name)));
        controls
    };
    let found = query(&form.dom(), form.id());
    Ok(if found.len() > 1 {
        lists::live(&RADIO_NODE_LIST, form, query, cx)?.into()
    } else {
        found.first().copied().into_js(cx)
    })
}

fn validate(form: &Node, cx: &mut Context) -> JsResult<bool> {
    let controls: Vec<Node> = elements(&form.dom(), form.id()).into_iter().map(|id| form.browser().node(id)).collect();
    controls.iter().try_fold(true, |valid, control| Ok(check_validity(control, cx)? && valid))
}

/// Validates the form and fires `submit`. There is no navigation, so a submission that nobody cancels is reported.
pub(super) fn request_submit(form: &Node, submitter: Option<&Node>, cx: &mut Context) -> JsResult<()> {
    let validates = !form.dom().has_attr(form.id(), "novalidate");
    if validates && !validate(form, cx)? {
        return Ok(());
    }
    let submit = if form.browser().options().legacy_jsdom {
        event("submit", cx)
    } else {
        Event::new(&SUBMIT_EVENT, "submit", cx).with("submitter", submitter.cloned().into_js(cx))
    };
    if submit.bubbles().cancelable().dispatch(form, cx)? {
        window::not_implemented("HTMLFormElement.prototype.requestSubmit", cx)?;
    }
    Ok(())
}

pub(super) fn reset(form: &Node, cx: &mut Context) -> JsResult<()> {
    if event("reset", cx).bubbles().cancelable().dispatch(form, cx)? {
        let mut dom = form.dom_mut();
        elements(&dom, form.id()).into_iter().for_each(|id| dom.reset_control(id));
    }
    form.browser().after_change(cx);
    Ok(())
}
