//! `<input>` and `<textarea>`.

use boa_engine::object::builtins::JsDate;
use boa_engine::{Context, JsData, JsObject, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_dom::text::JsText;
use vuelet_dom::{Dom, InputType, Tag};
use vuelet_engine::js;

use super::reflect::set_attr;
use super::selection;
use crate::bindings::{Error, Fallible, Interface, Members, string_or_empty};
use crate::{Browser, Node};

/// Always empty, since no user picks a file and scripts cannot fill one: tests define `files` on the input instead.
#[derive(Trace, Finalize, JsData)]
struct FileList;

pub(super) static FILE_LIST: Interface = Interface::new("FileList", None, |builder| {
    let members = builder.of::<JsObject<FileList>>();
    members.fixed(&["length"], 0);
    members.method("item", 1, |_, _, _| Ok(JsValue::null()));
    builder.iterable(&[]);
});

pub(super) fn members(members: &Members<'_, Node>) {
    define_field(members);
    members.strings("accept alt formTarget max min pattern step defaultValue=value align useMap").urls("src");
    members.flags("defaultChecked=checked formNoValidate multiple").limited_integers("size", 20, 1);
    members.state("checked", Dom::is_checked, Dom::set_checked);
    members.state("indeterminate", Dom::is_indeterminate, Dom::set_indeterminate);
    members.accessor("type", |node, _| Ok(kind(node).name()), |node, value, cx| set_attr(node, "type", value, cx));
    members.read("list", |dom, id| {
        let kind = dom.input_type(id);
        let applies = kind.is_text() && kind != InputType::Password || kind.is_numeric() || kind == InputType::Color;
        dom.first_with_id(id, dom.attr(id, "list")?).filter(|&list| applies && dom.tag(list) == Tag::Datalist)
    });
    members.accessor("files", files, set_files);
    define_numeric(members);
}

pub(super) fn textarea(members: &Members<'_, Node>) {
    define_field(members);
    if Browser::of(members.cx).options().legacy_jsdom {
        members.limited_integers("cols", 20, 1).limited_integers("rows", 2, 1);
    } else {
        members.integers("cols", 20, 1..=i32::MAX).integers("rows", 2, 1..=i32::MAX);
    }
    members.strings("wrap");
    members.text("defaultValue", Dom::child_text).fixed(&["type"], "textarea");
    members.read("textLength", |dom, id| dom.value(id).len());
}

fn define_field(members: &Members<'_, Node>) {
    members.listed().labels().value(string_or_empty);
    members.strings("autocomplete dirName inputMode placeholder").flags("autofocus disabled readOnly required");
    let (max, min) = if Browser::of(members.cx).options().legacy_jsdom { (524_288, 0) } else { (-1, -1) };
    members.limited_integers("maxLength", max, 0).limited_integers("minLength", min, 0);
    selection::define(members);
}

fn kind(input: &Node) -> InputType {
    input.dom().input_type(input.id())
}

fn files(input: &Node, cx: &mut Context) -> Fallible<Option<JsObject>> {
    (kind(input) == InputType::File).then(|| input.cached("files", || Ok(FILE_LIST.instance(FileList, cx)))).transpose()
}

fn set_files(input: &Node, list: &JsValue, _: &mut Context) -> Fallible<()> {
    if list.as_object().is_some_and(|list| list.is::<FileList>()) {
        input.set_slot("files", list.clone());
    } else if !list.is_null_or_undefined() {
        let problem = "The provided value is not of type 'FileList'.";
        return Err(
            js::type_error(format!("Failed to set the 'files' property on 'HTMLInputElement': {problem}")).into()
        );
    }
    Ok(())
}

fn define_numeric(members: &Members<'_, Node>) {
    let refuse = |member: &str, values: &str| {
        let problem = format!("This input element does not support {values} values.");
        Error::dom(
            "InvalidStateError",
            format!("Failed to set the '{member}' property on 'HTMLInputElement': {problem}"),
        )
    };
    members.accessor(
        "valueAsNumber",
        |node, _| Ok(node.dom().value_as_number(node.id()).unwrap_or(f64::NAN)),
        move |node, value, cx| match value.to_number(cx)? {
            number if number.is_infinite() => Err(js::type_error("Failed to set infinite value as Number").into()),
            _ if !kind(node).is_numeric() => Err(refuse("valueAsNumber", "Number")),
            number => {
                node.dom_mut().set_value_as_number(node.id(), number);
                Ok(())
            }
        },
    );
    members.accessor(
        "valueAsDate",
        |node, cx| {
            let moment = kind(node).parse_moment(&node.dom().value(node.id()).utf8()).filter(|_| kind(node).has_date());
            let date = cx.intrinsics().constructors().date().constructor();
            Ok(moment.map(|moment| date.construct(&[moment.into()], None, cx)).transpose()?)
        },
        move |node, value, cx| {
            if !kind(node).has_date() {
                return Err(refuse("valueAsDate", "Date"));
            }
            let message =
                "Failed to set the 'valueAsDate' property on 'HTMLInputElement': The provided value is not a Date.";
            let moment = match value.as_object().map(JsDate::from_object) {
                Some(Ok(date)) => date.get_time(cx)?.to_number(cx)?,
                _ if value.is_null_or_undefined() => f64::NAN,
                _ => return Err(js::type_error(message).into()),
            };
            node.dom_mut().set_value_as_date(node.id(), moment);
            Ok(())
        },
    );
    for (name, up) in [("stepUp", true), ("stepDown", false)] {
        members.method(name, 0, move |node, args, cx| {
            let count = args.given(0).map_or(Ok(1), |count| count.to_i32(cx))?;
            Ok(node.dom_mut().step_value(node.id(), count, up)?)
        });
    }
}
