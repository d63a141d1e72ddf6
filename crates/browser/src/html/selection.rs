//! The selected range of a text field.

use boa_engine::{Context, JsString, JsValue};
use vuelet_dom::{InputType, SelectionDirection, Tag, TextSelection};
use vuelet_engine::{event_loop, js};

use super::event;
use super::reflect::index_size_error;
use crate::Node;
use crate::bindings::{Args, Error, Fallible, Members};

const DIRECTIONS: [(&str, SelectionDirection); 3] = [
    ("none", SelectionDirection::None),
    ("forward", SelectionDirection::Forward),
    ("backward", SelectionDirection::Backward),
];

pub(super) fn define(members: &Members<'_, Node>) {
    members.accessor(
        "selectionStart",
        |field, _| Ok(current(field).ok().map(|selection| selection.start)),
        |field, value, cx| {
            let (start, selection) = (value.to_u32(cx)? as usize, current(field)?);
            select(field, TextSelection { start, end: selection.end.max(start), ..selection }, cx)
        },
    );
    members.accessor(
        "selectionEnd",
        |field, _| Ok(current(field).ok().map(|selection| selection.end)),
        |field, value, cx| select(field, TextSelection { end: value.to_u32(cx)? as usize, ..current(field)? }, cx),
    );
    members.accessor(
        "selectionDirection",
        |field, _| Ok(current(field).ok().map(|selection| DIRECTIONS[selection.direction as usize].0)),
        |field, value, cx| select(field, TextSelection { direction: direction(value, cx)?, ..current(field)? }, cx),
    );
    members.method("setSelectionRange", 2, |field, args, cx| {
        current(field)?;
        let selection =
            TextSelection { start: args.index(0, cx)?, end: args.index(1, cx)?, direction: direction(args.at(2), cx)? };
        select(field, selection, cx)
    });
    members.method("select", 0, |field, _, cx| {
        let kind = field.dom().input_type(field.id());
        let applies = kind.is_editable() || matches!(kind, InputType::Color | InputType::File);
        if applies { select(field, TextSelection { end: usize::MAX, ..TextSelection::default() }, cx) } else { Ok(()) }
    });
    members.method("setRangeText", 1, set_range_text);
}

/// Fails for the types of input whose selection scripts cannot see.
fn current(field: &Node) -> Fallible<TextSelection> {
    let (dom, id) = (field.dom(), field.id());
    if dom.tag(id) == Tag::Input && !dom.input_type(id).has_selection() {
        return Err(Error::dom("InvalidStateError", "The object is in an invalid state."));
    }
    Ok(dom.text_selection(id))
}

fn direction(value: &JsValue, cx: &mut Context) -> Fallible<SelectionDirection> {
    let name = js::to_text(value, cx)?;
    Ok(DIRECTIONS.into_iter().find(|(other, _)| *other == name).unwrap_or_default().1)
}

fn select(field: &Node, selection: TextSelection, cx: &mut Context) -> Fallible<()> {
    field.dom_mut().set_text_selection(field.id(), selection);
    if field.browser().options().legacy_jsdom {
        event("select", cx).bubbles().cancelable().dispatch(field, cx)?;
    } else {
        let field = field.clone();
        event_loop::set_timeout(cx, 1.0, move |cx| event("select", cx).bubbles().dispatch(&field, cx).map(drop));
    }
    Ok(())
}

fn set_range_text(field: &Node, args: Args<'_>, cx: &mut Context) -> Fallible<()> {
    let (replacement, old) = (args.string(0, cx)?, current(field)?);
    let (start, end) = if args.len() > 1 { (args.index(1, cx)?, args.index(2, cx)?) } else { (old.start, old.end) };
    if start > end {
        return Err(index_size_error());
    }
    let mode = args.text(3, cx)?;
    let value = field.dom().value(field.id());
    let (start, end) = (start.min(value.len()), end.min(value.len()));
    let new_end = start + replacement.len();
    field
        .dom_mut()
        .set_value(field.id(), JsString::from(&[value.slice(0, start), replacement, value.slice(end, value.len())]))?;
    let moved = |offset, inside| {
        if offset > end {
            offset - end + new_end
        } else if offset > start {
            inside
        } else {
            offset
        }
    };
    let (start, end) = match &*mode {
        "select" => (start, new_end),
        "start" => (start, start),
        "end" => (new_end, new_end),
        _ => (moved(old.start, start), moved(old.end, new_end)),
    };
    select(field, TextSelection { start, end, ..TextSelection::default() }, cx)
}
