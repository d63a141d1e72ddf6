//! An event's way down to its target and back up.

use std::cell::RefCell;

use boa_engine::{Context, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_dom::{Dom, NodeData, NodeId, ShadowMode};
use vuelet_engine::{js, report_uncaught};

use super::listeners::Action;
use super::{Event, MOUSE_EVENT, Target, handlers};
use crate::bindings::IntoJs;
use crate::html::activation::Activation;

const CAPTURING: u8 = 1;
const AT_TARGET: u8 = 2;
const BUBBLING: u8 = 3;

/// One stop on the path.
#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(super) struct Step {
    current_target: Target,
    /// Outside a shadow tree, its host stands in for the real target.
    target: Target,
}

/// `window.event`.
#[derive(Default)]
struct CurrentEvent(RefCell<Option<Event>>);

impl Event {
    /// The event whose listener is running.
    pub(crate) fn current(cx: &mut Context) -> Option<Self> {
        js::state::<CurrentEvent>(cx).0.borrow().clone()
    }

    /// Dispatches the event, and returns false if it was cancelled. Errors in listeners are reported, not thrown.
    pub(crate) fn dispatch(&self, target: impl Into<Target>, cx: &mut Context) -> JsResult<bool> {
        let target = target.into();
        self.dispatch_as(target.clone(), target, cx)
    }

    /// Like [`Event::dispatch`], while listeners see `shown` as the target.
    pub(crate) fn dispatch_as(&self, target: Target, shown: Target, cx: &mut Context) -> JsResult<bool> {
        let path = self.path(Step { current_target: target, target: shown }, cx);
        self.state_mut().path.clone_from(&path);
        let bubbles = self.state().bubbles;
        let is_reached = |(index, step): &(usize, &Step)| bubbles || *index == 0 || step.current_target == step.target;

        let is_click = self.state().interface.inherits(&MOUSE_EVENT) && js::eq(&self.state().kind, "click");
        let nodes = path.iter().enumerate().filter(is_reached).filter_map(|(_, step)| step.current_target.node());
        let activation = nodes.take_while(|_| is_click).find_map(Activation::begin);

        path.iter().enumerate().rev().for_each(|(index, step)| self.visit(index, step, true, cx));
        path.iter().enumerate().filter(is_reached).for_each(|(index, step)| self.visit(index, step, false, cx));

        let last = path.last().map(|step| step.target.clone());
        let in_shadow = |node: &crate::Node| shadow_root(&node.dom(), node.id()).is_some();
        let mut state = self.state_mut();
        (state.phase, state.current_target, state.path, state.stopped, state.stopped_at_once) = Default::default();
        state.target = path.first().map(|step| step.target.clone()).filter(|it| !it.node().is_some_and(in_shadow));
        if state.target.is_none() {
            state.target = last.filter(|it| !it.node().is_some_and(in_shadow));
        }
        let canceled = state.canceled;
        drop(state);
        if let Some(activation) = activation {
            activation.finish(self, canceled, cx)?;
        }
        Ok(!canceled)
    }

    fn path(&self, first: Step, cx: &Context) -> Vec<Step> {
        let mut path = vec![first.clone()];
        let Some(node) = first.current_target.node() else { return path };
        let (browser, dom, state) = (node.browser(), node.dom(), self.state());
        let (mut id, mut target) = (node.id(), node.id());
        let step = |id, target| Step {
            current_target: Target::Node(browser.node(id)),
            target: Target::Node(browser.node(target)),
        };
        loop {
            id = match *dom.data(id) {
                NodeData::ShadowRoot { .. } if !state.composed && id == dom.root(node.id()) => return path,
                NodeData::ShadowRoot { host, .. } => {
                    target = if dom.root(target) == id { host } else { target };
                    host
                }
                _ => match crate::nodes::assigned_slot(&dom, id).or(dom.parent(id)) {
                    Some(parent) => parent,
                    None => break,
                },
            };
            path.push(step(id, target));
        }
        if id == browser.0.document && !js::eq(&state.kind, "load") {
            path.push(Step { current_target: Target::window(cx), target: Target::Node(browser.node(target)) });
        }
        path
    }

    fn visit(&self, index: usize, step: &Step, capture: bool, cx: &mut Context) {
        if self.state().stopped {
            return;
        }
        let (kind, current) = (self.state().kind.clone(), &step.current_target);
        if !capture {
            handlers::sync_with_attribute(current, &kind, cx);
        }
        let numbers = current.listeners(cx, |listeners| listeners.numbers(&kind, capture)).unwrap_or_default();
        if numbers.is_empty() {
            return;
        }
        {
            let mut state = self.state_mut();
            let passing = if capture { CAPTURING } else { BUBBLING };
            state.phase = if index == 0 || *current == step.target { AT_TARGET } else { passing };
            (state.target, state.current_target) = (Some(step.target.clone()), Some(current.clone()));
        }
        let this: JsValue = current.clone().into_js(cx);
        let window_event = js::state::<CurrentEvent>(cx);
        let outer = window_event.0.replace(Some(self.clone()));
        for number in numbers {
            let Some(listener) = current.listeners(cx, |listeners| listeners.numbered(number)).flatten() else {
                continue;
            };
            if listener.options.once {
                current.change_listeners(cx, |listeners| listeners.remove_numbered(number));
            }
            self.state_mut().in_passive_listener = listener.options.passive;
            let result = js::contained(cx, |cx| match &listener.action {
                Action::Call(callback) => callback.call(&this, self, cx),
                Action::Handler(handler, _) => handlers::call(handler.as_ref(), &this, self, cx),
            });
            self.state_mut().in_passive_listener = false;
            if let Err(error) = result {
                report_uncaught(cx, error);
            }
            if self.state().stopped_at_once {
                break;
            }
        }
        window_event.0.replace(outer);
    }

    /// The path, without the closed shadow trees that the current target is outside of.
    pub(super) fn composed_path(&self) -> Vec<Target> {
        let state = self.state();
        let viewer = state.current_target.as_ref().and_then(Target::node);
        let is_hidden = |node: &crate::Node| {
            let dom = node.dom();
            dom.composed_ancestors(node.id()).any(|id| {
                matches!(dom.data(id), NodeData::ShadowRoot { mode: ShadowMode::Closed, .. })
                    && !viewer.is_some_and(|viewer| dom.composed_ancestors(viewer.id()).any(|other| other == id))
            })
        };
        state
            .path
            .iter()
            .map(|step| step.current_target.clone())
            .filter(|it| !it.node().is_some_and(is_hidden))
            .collect()
    }
}

fn shadow_root(dom: &Dom, id: NodeId) -> Option<NodeId> {
    Some(dom.root(id)).filter(|&root| matches!(dom.data(root), NodeData::ShadowRoot { .. }))
}
