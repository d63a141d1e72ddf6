//! `focus()` and `blur()`.

use boa_engine::{Context, JsResult};
use vuelet_engine::js;

use crate::bindings::IntoJs;
use crate::events::{Event, FOCUS_EVENT, Target};
use crate::{Node, ranges};

const GAIN: [&str; 2] = ["focus", "focusin"];
const LOSS: [&str; 2] = ["blur", "focusout"];

pub(super) fn focus(element: &Node, cx: &mut Context) -> JsResult<()> {
    let previous = element.related(|dom, _| dom.focused());
    if !is_focusable(element) || previous.as_ref() == Some(element) {
        return Ok(());
    }
    element.dom_mut().set_focused(None);
    if let Some(previous) = &previous {
        fire(LOSS, &previous.into(), Some(element), cx)?;
    }
    element.dom_mut().set_focused(Some(element.id()));
    fire(GAIN, &element.into(), previous.as_ref(), cx)?;
    if !element.browser().options().legacy_jsdom {
        js::call_method(&ranges::selection(cx).into(), "collapse", &[element.wrapper(cx).into()], cx)?;
    }
    Ok(())
}

pub(super) fn blur(element: &Node, cx: &mut Context) -> JsResult<()> {
    if element.dom().focused() != Some(element.id()) || !is_focusable(element) {
        return Ok(());
    }
    element.dom_mut().set_focused(None);
    if !element.browser().options().legacy_jsdom {
        fire(LOSS, &element.into(), None, cx)?;
        return js::call_method(&ranges::selection(cx).into(), "empty", &[], cx).map(drop);
    }
    // jsdom 20 hands the focus to the document, whose events go to the window.
    fire(LOSS, &element.into(), Some(&element.browser().document()), cx)?;
    fire(GAIN, &Target::window(cx), Some(element), cx)
}

fn is_focusable(element: &Node) -> bool {
    let dom = element.dom();
    dom.owner_document(element.id()) == element.browser().0.document && dom.is_focusable(element.id())
}

/// Fires an event that stays at its target, then its twin that bubbles.
fn fire(kinds: [&str; 2], target: &Target, related: Option<&Node>, cx: &mut Context) -> JsResult<()> {
    for (kind, bubbles) in kinds.into_iter().zip([false, true]) {
        let event = Event::new(&FOCUS_EVENT, kind, cx).composed();
        let event = event.with("relatedTarget", related.cloned().into_js(cx)).with("view", cx.global_object());
        if bubbles { event.bubbles() } else { event }.dispatch(target.clone(), cx)?;
    }
    Ok(())
}
