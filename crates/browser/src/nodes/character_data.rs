//! The nodes without children: text, comments, processing instructions and doctypes.

use std::iter::successors;

use boa_engine::{Context, JsResult, JsString, JsValue};
use vuelet_dom::text::TextBuilder;
use vuelet_dom::{Doctype, Dom, NodeData, NodeId};
use vuelet_engine::js;

use super::{NODE, mixins, shadow};
use crate::bindings::{Builder, Fallible, Interface, string_or_empty};
use crate::{Browser, Node};

pub(super) static CHARACTER_DATA: Interface = Interface::new("CharacterData", Some(&NODE), members);

pub(crate) static TEXT: Interface = Interface::new("Text", Some(&CHARACTER_DATA), |builder| {
    let m = builder.of::<Node>();
    m.method("splitText", 1, |text, args, cx| {
        let offset = args.index(0, cx)?;
        Ok(text.dom_mut().split_text(text.id(), offset)?)
    });
    m.read("wholeText", whole_text);
    m.read("assignedSlot", shadow::open_assigned_slot);
})
.constructor(0, |new_target, args, cx| construct(new_target, args, Dom::create_text, cx));

pub(crate) static COMMENT: Interface = Interface::new("Comment", Some(&CHARACTER_DATA), |_| {})
    .constructor(0, |new_target, args, cx| construct(new_target, args, Dom::create_comment, cx));

pub(crate) static CDATA_SECTION: Interface = Interface::new("CDATASection", Some(&TEXT), |_| {});

pub(crate) static PROCESSING_INSTRUCTION: Interface =
    Interface::new("ProcessingInstruction", Some(&CHARACTER_DATA), |it| it.of::<Node>().read("target", Dom::node_name));

pub(crate) static DOCUMENT_TYPE: Interface = Interface::new("DocumentType", Some(&NODE), |builder| {
    let m = builder.of::<Node>();
    mixins::child_node(&m);
    m.read("name", Dom::node_name);
    m.read("publicId", |dom, id| Some(doctype(dom, id)?.public_id.clone()));
    m.read("systemId", |dom, id| Some(doctype(dom, id)?.system_id.clone()));
});

pub(super) fn doctype(dom: &Dom, id: NodeId) -> Option<&Doctype> {
    if let NodeData::Doctype(doctype) = dom.data(id) { Some(doctype) } else { None }
}

fn construct(
    new_target: &JsValue,
    args: &[JsValue],
    create: fn(&mut Dom, NodeId, JsString) -> NodeId,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let given = js::arg(args, 0);
    let text = if given.is_undefined() { JsString::default() } else { given.to_string(cx)? };
    let browser = Browser::of(cx);
    browser.create(|dom| create(dom, browser.0.document, text)).constructed_by(new_target, cx)
}

fn members(builder: &Builder<'_>) {
    let m = builder.of::<Node>();
    m.method("substringData", 2, |node, args, cx| {
        let (offset, count) = (args.index(0, cx)?, args.index(1, cx)?);
        Ok(node.dom().substring_data(node.id(), offset, count)?)
    });
    m.method("appendData", 1, |node, args, cx| {
        let text = args.string(0, cx)?;
        let end = node.dom().node_length(node.id());
        replace(node, end, 0, &text)
    });
    m.method("insertData", 2, |node, args, cx| replace(node, args.index(0, cx)?, 0, &args.string(1, cx)?));
    m.method("deleteData", 2, |node, args, cx| {
        replace(node, args.index(0, cx)?, args.index(1, cx)?, &JsString::default())
    });
    m.method("replaceData", 3, |node, args, cx| {
        replace(node, args.index(0, cx)?, args.index(1, cx)?, &args.string(2, cx)?)
    });
    mixins::child_node(&m);
    m.accessor(
        "data",
        |node, _| Ok(node.dom().text_content(node.id())),
        |node, value, cx| Ok(string_or_empty(value, cx).map(|text| node.dom_mut().set_character_data(node.id(), text))?),
    );
    m.read("length", Dom::node_length);
    mixins::element_siblings(&m);
}

fn replace(node: &Node, offset: usize, count: usize, text: &JsString) -> Fallible<()> {
    Ok(node.dom_mut().replace_data(node.id(), offset, count, text)?)
}

fn whole_text(dom: &Dom, id: NodeId) -> JsString {
    let run = |from, step: fn(&Dom, NodeId) -> Option<NodeId>| {
        successors(Some(from), move |&id| step(dom, id).filter(|&id| dom.is_text(id)))
    };
    let mut text = TextBuilder::default();
    let first = run(id, Dom::previous_sibling).last().unwrap_or(id);
    run(first, Dom::next_sibling).for_each(|id| text.push(&dom.text_content(id)));
    text.finish()
}
