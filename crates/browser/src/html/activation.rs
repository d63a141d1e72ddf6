//! What a click does by default.

use boa_engine::{Context, JsResult, JsString};
use vuelet_dom::{Dom, InputType, NodeId, Tag};
use vuelet_engine::event_loop;

use super::element::click_event;
use super::{event, form, hyperlink};
use crate::{Browser, Event, Node};

/// A click that is under way on an element with a default action.
pub(crate) struct Activation {
    element: Node,
    /// What a checkbox or radio button was before the click: checked, and indeterminate.
    before: Option<(bool, bool)>,
}

impl Activation {
    /// Runs before the listeners. `None` if a click does nothing on this node.
    pub(crate) fn begin(element: &Node) -> Option<Self> {
        let (mut dom, id) = (element.dom_mut(), element.id());
        let before = match (dom.tag(id), dom.input_type(id)) {
            (Tag::Input, kind) if kind.is_checkable() => {
                let (checked, indeterminate) = (dom.is_checked(id), dom.is_indeterminate(id));
                dom.set_checked(id, kind == InputType::Radio || !checked);
                dom.set_indeterminate(id, kind == InputType::Radio && indeterminate);
                Some((checked, indeterminate))
            }
            (Tag::Input | Tag::A | Tag::Area | Tag::Button | Tag::Label | Tag::Summary, _) => None,
            _ => return None,
        };
        Some(Self { element: element.clone(), before })
    }

    /// Runs after the listeners.
    pub(crate) fn finish(self, click: &Event, canceled: bool, cx: &mut Context) -> JsResult<()> {
        let (element, id) = (&self.element, self.element.id());
        let tag = element.dom().tag(id);
        match (self.before, tag) {
            (Some(before), _) => return finish_checking(element, before, canceled, cx),
            _ if canceled => {}
            (_, Tag::A | Tag::Area) => hyperlink::follow(element, cx),
            (_, Tag::Label) => return click_control(element, click, cx),
            (_, Tag::Summary) => {
                toggle_details(&mut element.dom_mut(), id);
                element.browser().after_change(cx);
            }
            _ => return press_button(element, cx),
        }
        Ok(())
    }
}

fn finish_checking(
    input: &Node,
    (was_checked, was_indeterminate): (bool, bool),
    canceled: bool,
    cx: &mut Context,
) -> JsResult<()> {
    let id = input.id();
    let is_checkbox = input.dom().input_type(id) == InputType::Checkbox;
    if canceled {
        // jsdom flips a checkbox once more, whatever a listener has set meanwhile.
        let mut dom = input.dom_mut();
        let checked = if is_checkbox { !dom.is_checked(id) } else { was_checked };
        dom.set_checked(id, checked);
        dom.set_indeterminate(id, was_indeterminate);
    } else if (is_checkbox || !was_checked) && (input.dom().is_connected(id) || input.browser().options().early_jsdom) {
        event("input", cx).bubbles().dispatch(input, cx)?;
        event("change", cx).bubbles().dispatch(input, cx)?;
    }
    Ok(())
}

fn press_button(button: &Node, cx: &mut Context) -> JsResult<()> {
    let usable = |dom: &Dom, id| dom.form_owner(id).filter(|&form| dom.is_connected(form) && !dom.is_disabled(id));
    let Some(form) = button.related(usable) else { return Ok(()) };
    let kind = {
        let (dom, id) = (button.dom(), button.id());
        if dom.tag(id) == Tag::Button { dom.button_type(id) } else { dom.input_type(id).name() }
    };
    match kind {
        "image" if button.browser().options().legacy_jsdom => Ok(()),
        "submit" | "image" => form::request_submit(&form, Some(button), cx),
        "reset" => form::reset(&form, cx),
        _ => Ok(()),
    }
}

/// Passes a click on to the label's control, unless it came from there or from something else that takes clicks.
fn click_control(label: &Node, click: &Event, cx: &mut Context) -> JsResult<()> {
    let target = click.target_node().map_or(label.id(), |target| target.id());
    let control = label.related(|dom, label| {
        let is_taken = dom.inclusive_ancestors(target).take_while(|&id| id != label).any(|id| is_interactive(dom, id));
        dom.labeled_control(label)
            .filter(|&control| !is_taken && !dom.is_disabled(control) && !dom.contains(control, target))
    });
    control.map_or(Ok(()), |control| click_event(cx).with("detail", 1).dispatch(&control, cx).map(drop))
}

fn is_interactive(dom: &Dom, id: NodeId) -> bool {
    use Tag::*;
    match dom.tag(id) {
        Foreign => false,
        _ if dom.has_attr(id, "tabindex") => true,
        A => dom.has_attr(id, "href"),
        Audio | Video => dom.has_attr(id, "controls"),
        Img | Object => dom.has_attr(id, "usemap"),
        Input => dom.input_type(id) != InputType::Hidden,
        tag => matches!(tag, Button | Details | Embed | Iframe | Label | Select | Textarea),
    }
}

fn toggle_details(dom: &mut Dom, summary: NodeId) {
    if let Some(details) = dom.summarized_details(summary) {
        dom.set_attr(details, "open", (!dom.has_attr(details, "open")).then(JsString::default));
    }
}

/// Queues one `toggle` event for each `<details>` that has opened or closed, and has none waiting.
#[cold]
pub(crate) fn queue_toggle_events(browser: &Browser, cx: &mut Context) {
    let toggled = browser.dom_mut().take_toggled_details();
    for details in toggled.into_iter().map(|id| browser.node(id)) {
        if !details.slot("toggling").is_some_and(|waiting| waiting.to_boolean()) {
            details.set_slot("toggling", true.into());
            event_loop::set_timeout(cx, 1.0, move |cx| {
                details.set_slot("toggling", false.into());
                event("toggle", cx).dispatch(&details, cx).map(drop)
            });
        }
    }
}
