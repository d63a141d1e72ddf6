//! `<select>` and `<option>`.

use boa_engine::{Context, JsResult, JsString, JsValue};
use vuelet_dom::{Dom, NodeId, Tag};
use vuelet_engine::js;

use super::reflect::{UNSIGNED, attr, set_attr};
use super::{HTML_ELEMENT, construct, create};
use crate::Node;
use crate::bindings::{Args, Error, Fallible, Interface, Members, This};
use crate::lists::{self, LiveList};

/// Setting `length` higher is ignored, as the standard says.
const MAX_LENGTH: usize = 100_000;

pub(super) static OPTIONS_COLLECTION: Interface =
    Interface::new("HTMLOptionsCollection", Some(&lists::HTML_COLLECTION), |builder| {
        let members = builder.of::<LiveList>();
        define_options(&members, LiveList::owner);
        members.method("remove", 1, |list, args, cx| remove(list.owner(), args, cx));
    });

pub(super) fn members(members: &Members<'_, Node>) {
    members.listed().labels().value(JsValue::to_string);
    members.flags("autofocus disabled multiple required").integers("size", 0, UNSIGNED);
    members.read("type", |dom, id| if dom.has_attr(id, "multiple") { "select-multiple" } else { "select-one" });
    members.getter("options", |select, cx| {
        Ok(select
            .cached("options", || lists::live(&OPTIONS_COLLECTION, select, |dom, id| dom.options(id).collect(), cx))?)
    });
    members.collection("selectedOptions", |dom, id| dom.options(id).filter(|&id| dom.is_checked(id)).collect());
    members.method("item", 1, |select, args, cx| Ok(nth(select, args.index(0, cx)?)));
    members.method("namedItem", 1, |select, args, cx| {
        let (name, dom) = (args.string(0, cx)?, select.dom());
        Ok(dom.options(select.id()).find(|&id| ["id", "name"].iter().any(|key| dom.attr(id, key) == Some(&name))))
    });
    members.method("remove", 0, |select, args, cx| {
        if !args.is_empty() {
            return remove(select, args, cx);
        }
        select.dom_mut().remove(select.id());
        Ok(())
    });
    define_options(members, |select| select);
}

/// The members that a select and its `options` share.
fn define_options<T: This>(members: &Members<'_, T>, select: fn(&T) -> &Node) {
    members.accessor(
        "selectedIndex",
        move |this, _| Ok(select(this).dom().selected_index(select(this).id()).map_or(-1, |index| index as i32)),
        move |this, value, cx| {
            let index = usize::try_from(value.to_i32(cx)?).ok();
            select(this).dom_mut().set_selected_index(select(this).id(), index);
            Ok(())
        },
    );
    members.accessor(
        "length",
        move |this, _| Ok(select(this).dom().options(select(this).id()).count()),
        move |this, value, cx| {
            let length = value.to_u32(cx)? as usize;
            set_length(&mut select(this).dom_mut(), select(this).id(), length);
            Ok(())
        },
    );
    members.method("add", 1, move |this, args, cx| add(select(this), args, cx));
}

fn nth(select: &Node, index: usize) -> Option<NodeId> {
    select.dom().options(select.id()).nth(index)
}

fn set_length(dom: &mut Dom, select: NodeId, length: usize) {
    let options: Vec<NodeId> = dom.options(select).collect();
    options.iter().skip(length).rev().for_each(|&option| dom.remove(option));
    for _ in (options.len()..length).take_while(|_| length <= MAX_LENGTH) {
        let option = create(dom, select, "option");
        dom.insert(select, option, None);
    }
}

fn add(select: &Node, args: Args<'_>, cx: &mut Context) -> Fallible<()> {
    let element: Node = args.instance(0, &HTML_ELEMENT, cx)?;
    let before = match Node::from_value(args.at(1)).map(|node| node.id()) {
        Some(id) if !select.dom().contains(select.id(), id) => {
            return Err(Error::dom("NotFoundError", "The object can not be found here."));
        }
        None if !args.at(1).is_null_or_undefined() => nth(select, args.index(1, cx)?),
        before => before,
    };
    let mut dom = select.dom_mut();
    let parent = before.and_then(|id| dom.parent(id)).unwrap_or(select.id());
    Ok(dom.insert_before(parent, element.id(), before)?)
}

fn remove(select: &Node, args: Args<'_>, cx: &mut Context) -> Fallible<()> {
    if let Some(option) = nth(select, args.index(0, cx)?) {
        select.dom_mut().remove(option);
    }
    Ok(())
}

pub(super) fn option(members: &Members<'_, Node>) {
    members.flags("disabled defaultSelected=selected").state("selected", Dom::is_checked, Dom::set_selected);
    members.value(JsValue::to_string).text("text", Dom::option_text);
    members.accessor(
        "label",
        |option, _| Ok(attr(option, "label").unwrap_or_else(|| option.dom().option_text(option.id()))),
        |option, value, cx| set_attr(option, "label", value, cx),
    );
    members.read("form", |dom, id| dom.form_owner(dom.ancestor_with_tag(id, Tag::Select).unwrap_or(id)));
    members.read("index", |dom, id| {
        dom.option_select(id).and_then(|select| dom.options(select).position(|it| it == id)).unwrap_or(0)
    });
}

/// `new Option(text, value, defaultSelected, selected)`.
pub(super) fn construct_option(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let text = args.first().filter(|text| !text.is_undefined()).map(|text| text.to_string(cx)).transpose()?;
    let option = construct("option", &["value"], js::rest(args, 1), cx)?;
    let (mut dom, id) = (option.dom_mut(), option.id());
    dom.set_text_content(id, text.unwrap_or_default());
    dom.set_attr(id, "selected", js::arg(args, 2).to_boolean().then(JsString::default));
    dom.set_selectedness(id, js::arg(args, 3).to_boolean());
    drop(dom);
    Ok(option.wrapper(cx).into())
}
