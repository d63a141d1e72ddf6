//! `focus()` and `blur()`.

use std::cell::RefCell;

use boa_engine::{Context, JsResult};
use vuelet_engine::js;

use crate::bindings::IntoJs;
use crate::events::{Event, FOCUS_EVENT, Target};
use crate::{Browser, Node, ranges};

const GAIN: [&str; 2] = ["focus", "focusin"];
const LOSS: [&str; 2] = ["blur", "focusout"];

/// The element that took the focus while it was outside the document, as it could in early jsdom.
#[derive(Default)]
struct Detached(RefCell<Option<Node>>);

fn focused(element: &Node, cx: &mut Context) -> Option<Node> {
    element.related(|dom, _| dom.focused()).or_else(|| js::state::<Detached>(cx).0.borrow().clone())
}

/// The document's `activeElement`, if that took the focus outside it.
pub(crate) fn detached_active(cx: &mut Context) -> Option<Node> {
    let element = js::state::<Detached>(cx).0.borrow().clone();
    element.filter(|it| it.browser().options().earliest_jsdom || it.dom().is_connected(it.id()))
}

fn set_focused(element: &Node, is_focused: bool, cx: &mut Context) {
    let is_connected = element.dom().is_connected(element.id());
    element.dom_mut().set_focused((is_focused && is_connected).then_some(element.id()));
    js::state::<Detached>(cx).0.replace((is_focused && !is_connected).then(|| element.clone()));
}

pub(super) fn focus(element: &Node, cx: &mut Context) -> JsResult<()> {
    let previous = focused(element, cx);
    // The earliest jsdom blurs and focuses an element that has the focus already.
    let stays = previous.as_ref() == Some(element) && !element.browser().options().earliest_jsdom;
    if stays || !is_focusable(element) {
        return Ok(());
    }
    // There, an element also keeps the focus while it hears of losing it.
    if !element.browser().options().earliest_jsdom {
        set_focused(element, false, cx);
    }
    if let Some(previous) = &previous {
        fire(LOSS, &previous.into(), Some(element), cx)?;
    }
    set_focused(element, true, cx);
    fire(GAIN, &element.into(), previous.as_ref(), cx)?;
    if !element.browser().options().legacy_jsdom {
        js::call_method(&ranges::selection(cx).into(), "collapse", &[element.wrapper(cx).into()], cx)?;
    }
    Ok(())
}

pub(super) fn blur(element: &Node, cx: &mut Context) -> JsResult<()> {
    if focused(element, cx).as_ref() != Some(element) || !is_focusable(element) {
        return Ok(());
    }
    set_focused(element, element.browser().options().earliest_jsdom, cx);
    if !element.browser().options().legacy_jsdom {
        fire(LOSS, &element.into(), None, cx)?;
        return js::call_method(&ranges::selection(cx).into(), "empty", &[], cx).map(drop);
    }
    // jsdom 20 hands the focus to the document, whose events go to the window.
    fire(LOSS, &element.into(), Some(&element.browser().document()), cx)?;
    if element.browser().options().earliest_jsdom {
        set_focused(element, false, cx);
    }
    fire(GAIN, &Target::window(cx), Some(element), cx)
}

fn is_focusable(element: &Node) -> bool {
    let dom = element.dom();
    let by_kind = element.browser().options().early_jsdom && dom.is_focusable_kind(element.id());
    dom.owner_document(element.id()) == element.browser().0.document && (by_kind || dom.is_focusable(element.id()))
}

/// Fires an event that stays at its target, then its twin that bubbles, which early jsdom lacks.
fn fire(kinds: [&str; 2], target: &Target, related: Option<&Node>, cx: &mut Context) -> JsResult<()> {
    let count = if Browser::of(cx).options().early_jsdom { 1 } else { 2 };
    for (kind, bubbles) in kinds.into_iter().zip([false, true]).take(count) {
        let event = Event::new(&FOCUS_EVENT, kind, cx).composed();
        let event = event.with("relatedTarget", related.cloned().into_js(cx)).with("view", cx.global_object());
        if bubbles { event.bubbles() } else { event }.dispatch(target.clone(), cx)?;
    }
    Ok(())
}
