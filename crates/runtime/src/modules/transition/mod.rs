//! `data.transition`: the classes and hooks of an element that enters or leaves.

pub(crate) mod css;

use std::cell::Cell;

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsString, JsValue, js_string};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use crate::cx::Cx;
use crate::util::{Js, Slot, call_global, is_object, k, stringify, to_number, undefined, warn};
use crate::value::{Fields, Value};
use crate::vdom::{Node, VNode, View, merge_vnode_hook};

/// One run of a transition, in either direction.
#[derive(Trace, Finalize)]
struct Run {
    vnode: VNode,
    el: JsObject,
    /// `None` where the transition uses no CSS.
    classes: Option<Classes>,
    kind: JsValue,
    duration: Option<f64>,
    before: JsValue,
    during: JsValue,
    after: JsValue,
    cancelled: JsValue,
    /// For a leave, what takes the element away.
    remove: Option<JsObject>,
    /// The hook takes `done`, and decides when the transition ends.
    is_manual: bool,
    /// `el._enterCb` or `el._leaveCb`, which ends the run.
    done: Slot<JsValue>,
    #[unsafe_ignore_trace]
    is_over: Cell<bool>,
}

#[derive(Trace, Finalize)]
struct Classes {
    start: JsValue,
    active: JsValue,
    to: JsValue,
}

/// Whether the node has a transition, or its element may be in one.
pub(crate) fn may_apply(vnode: &VNode, cx: &mut Cx) -> JsResult<bool> {
    let may_be_running = cx.rt.has_transitions.get() && vnode.elm().is_some_and(|elm| elm.existing_wrapper().is_some());
    Ok(may_be_running || vnode.may_have(Fields::TRANSITION, cx)?)
}

/// Starts a new element's transition, unless `v-show` is in charge of it.
pub(crate) fn create(vnode: &VNode, cx: &mut Cx) -> JsResult<()> {
    if may_apply(vnode, cx)? && !vnode.field(Fields::SHOW, cx)?.is_true() { enter(vnode, None, cx) } else { Ok(()) }
}

/// The node's transition as an object, with the class names that its `name` gives.
fn resolve(vnode: &VNode, cx: &mut Cx) -> JsResult<Option<Value>> {
    let given = vnode.field(Fields::TRANSITION, cx)?;
    let (name, given) = match given.as_string() {
        Some(name) if !name.is_empty() => (name, Value::UNDEFINED),
        _ if !given.is_object() => return Ok(None),
        _ => {
            (given.get(&k!("name"), cx)?.truthy().map_or(Ok(js_string!("v")), |it| it.to_js(cx)?.to_string(cx))?, given)
        }
    };
    let mut options = Value::UNDEFINED;
    for (key, suffix) in [
        (k!("enterClass"), js_string!("-enter")),
        (k!("enterToClass"), js_string!("-enter-to")),
        (k!("enterActiveClass"), js_string!("-enter-active")),
        (k!("leaveClass"), js_string!("-leave")),
        (k!("leaveToClass"), js_string!("-leave-to")),
        (k!("leaveActiveClass"), js_string!("-leave-active")),
    ] {
        options.set(&key, js_string!(&name, &suffix), cx)?;
    }
    options.extend(&given, cx).map(|()| Some(options))
}

/// Ends the transition that runs the other way, and gives the element and options if a new one can start.
fn interrupt(vnode: &VNode, other: PropertyKey, cx: &mut Cx) -> JsResult<Option<(JsObject, Value)>> {
    let Some(el) = vnode.elm().map(|elm| elm.wrapper(cx)) else { return Ok(None) };
    if let Some(done) = el.defined(other, cx)? {
        done.assign(k!("cancelled"), true, cx)?;
        js::call(&done, &el.clone().into(), &[], cx)?;
    }
    let is_element = el.at(k!("nodeType"), cx)?.as_number() == Some(1.0);
    Ok(resolve(vnode, cx)?.filter(|_| is_element).map(|options| (el, options)))
}

/// `show` is given by `v-show`, and makes the element visible.
pub(crate) fn enter(vnode: &VNode, show: Option<&JsObject>, cx: &mut Cx) -> JsResult<()> {
    let Some((el, options)) = interrupt(vnode, k!("_leaveCb"), cx)? else { return Ok(()) };
    let (appearing, appear) = (is_appearing(vnode, cx), options.get_js(&k!("appear"), cx)?);
    if el.defined(k!("_enterCb"), cx)?.is_some() || (appearing && !appear.to_boolean() && !appear.is_string()) {
        return Ok(());
    }
    let pick = |first: &str, otherwise: &str, cx: &mut Cx| {
        let first = options.get_js(&JsString::from(first).into(), cx)?;
        if appearing && first.to_boolean() { Ok(first) } else { options.get_js(&JsString::from(otherwise).into(), cx) }
    };
    let classes = Classes {
        start: pick("appearClass", "enterClass", cx)?,
        active: pick("appearActiveClass", "enterActiveClass", cx)?,
        to: pick("appearToClass", "enterToClass", cx)?,
    };
    let hooks = [
        pick("beforeAppear", "beforeEnter", cx)?,
        if appearing && appear.is_callable() { appear } else { options.get_js(&k!("enter"), cx)? },
        pick("afterAppear", "afterEnter", cx)?,
        pick("appearCancelled", "enterCancelled", cx)?,
    ];
    let run = Run::start(vnode, el, &options, classes, hooks, None, cx)?;
    let by_show = vnode.field(Fields::SHOW, cx)?.is_truthy();
    if !by_show {
        merge_vnode_hook(vnode, &k!("insert"), step(&run, Run::inserted, cx), cx)?;
    }
    begin(&run, cx)?;
    if by_show {
        show.map(|show| show.call(&undefined(), &[], cx)).transpose()?;
        run.call_during(cx)?;
    }
    run.end_if_instant(cx)
}

/// Whether the element comes with its surroundings, and not on its own.
fn is_appearing(vnode: &VNode, cx: &Cx) -> bool {
    // A transition that is the root of a component belongs to that component's parent.
    let mut context = cx.rt.active_instance.get();
    let mut node = context.as_ref().and_then(|vm| vm.placeholder.get());
    while let Some(current) = node.filter(|node| node.parent().is_some()) {
        context = current.vm();
        node = current.parent();
    }
    !context.is_some_and(|vm| vm.is_mounted.get()) || !vnode.get().is_root_insert
}

pub(crate) fn leave(vnode: &VNode, remove: JsObject, cx: &mut Cx) -> JsResult<()> {
    let Some((el, options)) = interrupt(vnode, k!("_enterCb"), cx)? else {
        return remove.call(&undefined(), &[], cx).map(drop);
    };
    if el.defined(k!("_leaveCb"), cx)?.is_some() {
        return Ok(());
    }
    let mut get = |key| options.get_js(&key, cx);
    let classes =
        Classes { start: get(k!("leaveClass"))?, active: get(k!("leaveActiveClass"))?, to: get(k!("leaveToClass"))? };
    let hooks = [get(k!("beforeLeave"))?, get(k!("leave"))?, get(k!("afterLeave"))?, get(k!("leaveCancelled"))?];
    let run = Run::start(vnode, el, &options, classes, hooks, Some(remove), cx)?;
    match options.get(&k!("delayLeave"), cx)?.truthy() {
        Some(delay) => delay.call(&undefined(), &[step(&run, perform_leave, cx).into()], cx).map(drop),
        None => perform_leave(&run, cx),
    }
}

fn perform_leave(run: &Shared<Run>, cx: &mut Cx) -> JsResult<()> {
    if run.is_cancelled(cx)? {
        return Ok(());
    }
    // A node with the same key that enters will end this run.
    if let Some(parent) = run.el.truthy(k!("parentNode"), cx)?
        && !run.vnode.field(Fields::SHOW, cx)?.is_truthy()
    {
        let pending = parent.ensure(k!("_pending"), |cx| js::object(cx), cx)?;
        pending.assign(run.key(cx)?, View::of(&run.vnode, cx)?, cx)?;
    }
    begin(run, cx)?;
    run.call_during(cx)?;
    run.end_if_instant(cx)
}

fn step(run: &Shared<Run>, work: fn(&Shared<Run>, &mut Cx) -> JsResult<()>, cx: &Cx) -> JsObject {
    cx.closure(0, run.clone(), move |_, _, run, cx| work(run, cx).map(|()| undefined()))
}

/// Calls the `before` hook, and sets the classes of the first frame.
fn begin(run: &Shared<Run>, cx: &mut Cx) -> JsResult<()> {
    run.call(&run.before, cx)?;
    let Some(classes) = &run.classes else { return Ok(()) };
    css::add_transition_class(&run.el, &classes.start, cx)?;
    css::add_transition_class(&run.el, &classes.active, cx)?;
    css::next_frame(step(run, Run::second_frame, cx), cx)
}

impl Run {
    fn start(
        vnode: &VNode,
        el: JsObject,
        options: &Value,
        classes: Classes,
        [before, during, after, cancelled]: [JsValue; 4],
        remove: Option<JsObject>,
        cx: &mut Cx,
    ) -> JsResult<Shared<Self>> {
        cx.rt.has_transitions.set(true);
        let run = Shared::new(Self {
            vnode: vnode.clone(),
            el,
            classes: (!options.get(&k!("css"), cx)?.same(&false.into())).then_some(classes),
            kind: options.get_js(&k!("type"), cx)?,
            duration: duration(options, if remove.is_some() { "leave" } else { "enter" }, vnode, cx)?,
            is_manual: takes_done(&during, cx)?,
            before,
            during,
            after,
            cancelled,
            remove,
            done: Slot::default(),
            is_over: Cell::new(false),
        });
        run.done.set(step(&run, Self::finish, cx).into());
        run.el.assign(run.callback_key(), run.done.get(), cx).map(|()| run)
    }

    fn callback_key(&self) -> PropertyKey {
        if self.remove.is_some() { k!("_leaveCb") } else { k!("_enterCb") }
    }

    fn key(&self, cx: &mut Cx) -> JsResult<PropertyKey> {
        self.vnode.key().to_property_key(cx)
    }

    fn pending(&self, cx: &mut Cx) -> JsResult<JsValue> {
        self.el.at(k!("parentNode"), cx)?.at(k!("_pending"), cx)
    }

    fn is_cancelled(&self, cx: &mut Cx) -> JsResult<bool> {
        self.done.get().flag(k!("cancelled"), cx)
    }

    fn call(&self, hook: &JsValue, cx: &mut Cx) -> JsResult<()> {
        if hook.to_boolean() { js::call(hook, &undefined(), &[self.el.clone().into()], cx).map(drop) } else { Ok(()) }
    }

    fn call_during(&self, cx: &mut Cx) -> JsResult<()> {
        let args = [self.el.clone().into(), self.done.get()];
        if self.during.to_boolean() { js::call(&self.during, &undefined(), &args, cx).map(drop) } else { Ok(()) }
    }

    fn end_if_instant(&self, cx: &mut Cx) -> JsResult<()> {
        if self.classes.is_none() && !self.is_manual {
            js::call(&self.done.get(), &undefined(), &[], cx).map(drop)
        } else {
            Ok(())
        }
    }

    fn inserted(run: &Shared<Self>, cx: &mut Cx) -> JsResult<()> {
        let leaving = View::vnode(&run.pending(cx)?.at(run.key(cx)?, cx)?);
        if let Some(elm) = leaving.filter(|leaving| leaving.tag() == run.vnode.tag()).and_then(|leaving| leaving.elm())
            && let Some(done) = elm.wrapper(cx).truthy(k!("_leaveCb"), cx)?
        {
            js::call(&done, &undefined(), &[], cx)?;
        }
        run.call_during(cx)
    }

    fn second_frame(run: &Shared<Self>, cx: &mut Cx) -> JsResult<()> {
        let Some(classes) = &run.classes else { return Ok(()) };
        css::remove_transition_class(&run.el, &classes.start, cx)?;
        if run.is_cancelled(cx)? {
            return Ok(());
        }
        css::add_transition_class(&run.el, &classes.to, cx)?;
        match run.duration {
            _ if run.is_manual => Ok(()),
            Some(ms) => call_global(k!("setTimeout"), &[run.done.get(), ms.into()], cx).map(drop),
            None => css::when_transition_ends(&run.el, &run.kind, run.done.get(), cx),
        }
    }

    fn finish(run: &Shared<Self>, cx: &mut Cx) -> JsResult<()> {
        if run.is_over.replace(true) {
            return Ok(());
        }
        let (pending, cancelled) = (run.pending(cx)?, run.is_cancelled(cx)?);
        if run.remove.is_some() && pending.to_boolean() {
            pending.assign(run.key(cx)?, JsValue::null(), cx)?;
        }
        if let Some(classes) = &run.classes {
            for class in [&classes.to, &classes.active].into_iter().chain(cancelled.then_some(&classes.start)) {
                css::remove_transition_class(&run.el, class, cx)?;
            }
        }
        if let Some(remove) = run.remove.as_ref().filter(|_| !cancelled) {
            remove.call(&undefined(), &[], cx)?;
        }
        run.call(if cancelled { &run.cancelled } else { &run.after }, cx)?;
        run.el.assign(run.callback_key(), JsValue::null(), cx)
    }
}

/// The explicit duration, if it is a valid one.
fn duration(options: &Value, phase: &str, vnode: &VNode, cx: &mut Cx) -> JsResult<Option<f64>> {
    let given = options.get_js(&k!("duration"), cx)?;
    let ms = to_number(&if is_object(&given) { given.at(phase, cx)? } else { given }, cx)?;
    let fault = match ms.as_number() {
        Some(ms) if !ms.is_nan() => return Ok(Some(ms)),
        None if ms.is_null_or_undefined() => return Ok(None),
        Some(_) => "is NaN - the duration expression might be incorrect.".into(),
        None => format!("is not a valid number - got {}.", js::text(&stringify(&[ms], cx)?)),
    };
    warn(&format!("<transition> explicit {phase} duration {fault}"), vnode.vm().as_ref(), cx).map(|()| None)
}

fn takes_done(hook: &JsValue, cx: &mut Cx) -> JsResult<bool> {
    let _level = js::descend()?;
    match hook.defined(k!("fns"), cx)? {
        Some(fns) if js::is_array(&fns, cx) => takes_done(&fns.at(0, cx)?, cx),
        Some(fns) => takes_done(&fns, cx),
        None => Ok(hook.is_callable() && hook.at(k!("length"), cx)?.to_number(cx)? > 1.0),
    }
}
