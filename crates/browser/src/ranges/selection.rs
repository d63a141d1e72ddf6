//! `Selection`.

use std::cell::{Cell, OnceCell, RefCell};
use std::cmp::Ordering;

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{Context, JsObject};
use vuelet_dom::{Boundary, Span};
use vuelet_engine::{event_loop, js};

use super::range::{RANGE, Range, boundary_arg, contents};
use crate::bindings::{Builder, Error, Fallible, Interface, Members};
use crate::events::EVENT;
use crate::{Browser, Event};

pub(super) static SELECTION: Interface = Interface::new("Selection", None, members);

#[derive(Default)]
struct State {
    object: OnceCell<JsObject>,
    range: RefCell<Option<JsObject>>,
    is_backward: Cell<bool>,
}

/// `window.getSelection()`.
pub(crate) fn selection(cx: &mut Context) -> JsObject {
    js::state::<State>(cx).object.get_or_init(|| SELECTION.instance(OrdinaryObject, cx)).clone()
}

fn range_object(cx: &mut Context) -> Option<JsObject> {
    js::state::<State>(cx).range.borrow().clone()
}

fn range(cx: &mut Context) -> Option<Range> {
    range_object(cx)?.downcast_ref::<Range>().map(|range| range.clone())
}

fn span(cx: &mut Context) -> Option<Span> {
    range(cx).map(|range| range.span())
}

/// Where the selection began, and where it has got to.
fn anchor_and_focus(cx: &mut Context) -> Option<[Boundary; 2]> {
    let Span { start, end } = span(cx)?;
    Some(if js::state::<State>(cx).is_backward.get() { [end, start] } else { [start, end] })
}

fn set_range(range: Option<JsObject>, cx: &mut Context) -> Fallible<()> {
    let (state, before) = (js::state::<State>(cx), span(cx));
    state.range.replace(range);
    state.is_backward.set(false);
    if span(cx) != before {
        event_loop::set_timeout(cx, 1.0, |cx| {
            Event::new(&EVENT, "selectionchange", cx).dispatch(&Browser::of(cx).document(), cx).map(drop)
        });
    }
    Ok(())
}

fn is_in_page(browser: &Browser, point: Boundary) -> bool {
    browser.dom().root(point.node) == browser.0.document
}

/// Points outside the document are ignored.
fn select(browser: &Browser, anchor: Boundary, focus: Boundary, cx: &mut Context) -> Fallible<()> {
    if is_in_page(browser, anchor) && is_in_page(browser, focus) {
        let is_backward = browser.dom().compare_boundaries(focus, anchor) == Some(Ordering::Less);
        let (start, end) = if is_backward { (focus, anchor) } else { (anchor, focus) };
        set_range(Some(Range::new(browser, Span { start, end }).into_object(cx)), cx)?;
        js::state::<State>(cx).is_backward.set(is_backward);
    }
    Ok(())
}

fn nothing_to(verb: &str) -> Error {
    Error::dom("InvalidStateError", format!("There is no selection to {verb}."))
}

fn members(builder: &Builder<'_>) {
    let m = builder.of::<Browser>();
    m.method("getRangeAt", 1, |_, args, cx| {
        let index = args.index(0, cx)?;
        range_object(cx).filter(|_| index == 0).ok_or_else(|| Error::dom("IndexSizeError", "Invalid range index."))
    });
    m.method("addRange", 1, |browser, args, cx| {
        let start = args.instance::<Range>(0, &RANGE, cx)?.span().start;
        if range(cx).is_none() && is_in_page(browser, start) { set_range(args.at(0).as_object(), cx) } else { Ok(()) }
    });
    m.method("removeRange", 1, |_, args, cx| match range_object(cx) == args.at(0).as_object() {
        true => set_range(None, cx),
        false => Err(Error::dom("NotFoundError", "Invalid range.")),
    });
    for name in ["removeAllRanges", "empty"] {
        m.method(name, 0, |_, _, cx| set_range(None, cx));
    }
    moving_members(&m);
    m.method("deleteFromDocument", 0, |_, _, cx| range(cx).map_or(Ok(()), |range| range.delete_contents()));
    m.method("containsNode", 1, |browser, args, cx| {
        let inner = contents(&args.node(0, cx)?)?;
        let Some(outer) = span(cx) else { return Ok(false) };
        let precedes = |a, b| browser.dom().compare_boundaries(a, b) == Some(Ordering::Less);
        let (starts_before, ends_after) = (precedes(outer.start, inner.start), precedes(inner.end, outer.end));
        Ok(if args.at(1).to_boolean() { starts_before || ends_after } else { starts_before && ends_after })
    });
    m.method("toString", 0, |browser, _, cx| {
        Ok(span(cx).map(|span| browser.dom().span_text(span)).unwrap_or_default())
    });
    for (index, [node, offset]) in
        [["anchorNode", "anchorOffset"], ["focusNode", "focusOffset"]].into_iter().enumerate()
    {
        m.getter(node, move |_, cx| Ok(anchor_and_focus(cx).map(|points| points[index].node)));
        m.getter(offset, move |_, cx| Ok(anchor_and_focus(cx).map_or(0, |points| points[index].offset)));
    }
    m.getter("isCollapsed", |_, cx| Ok(span(cx).is_none_or(|span| span.start == span.end)));
    m.getter("rangeCount", |_, cx| Ok(u32::from(range(cx).is_some())));
    m.getter(
        "type",
        |_, cx| Ok(span(cx).map_or("None", |span| if span.start == span.end { "Caret" } else { "Range" })),
    );
}

fn moving_members(m: &Members<'_, Browser>) {
    for name in ["collapse", "setPosition"] {
        m.method(name, 1, |browser, args, cx| {
            if args.at(0).is_null_or_undefined() {
                return set_range(None, cx);
            }
            let point = boundary_arg(args, 0, cx)?;
            select(browser, point, point, cx)
        });
    }
    for (name, to_start) in [("collapseToStart", true), ("collapseToEnd", false)] {
        m.method(name, 0, move |browser, _, cx| {
            let span = span(cx).ok_or_else(|| nothing_to("collapse"))?;
            let point = if to_start { span.start } else { span.end };
            select(browser, point, point, cx)
        });
    }
    m.method("extend", 1, |browser, args, cx| {
        let focus = boundary_arg(args, 0, cx)?;
        let [anchor, _] = anchor_and_focus(cx).ok_or_else(|| nothing_to("extend"))?;
        select(browser, anchor, focus, cx)
    });
    m.method("setBaseAndExtent", 4, |browser, args, cx| {
        select(browser, boundary_arg(args, 0, cx)?, boundary_arg(args, 2, cx)?, cx)
    });
    m.method("selectAllChildren", 1, |browser, args, cx| {
        let node = args.node(0, cx)?;
        let (start, offset) = (contents(&node)?.start, node.dom().children(node.id()).count());
        select(browser, start, Boundary { offset, ..start }, cx)
    });
}
