//! The queue of watchers that run in the next tick.

use std::cell::{Cell, RefCell};

use boa_engine::JsResult;
use rustc_hash::FxHashMap;
use vuelet_engine::js;

use super::{Flush, Watcher};
use crate::cx::Cx;
use crate::instance::{Hook, Vm, activate_child_component, call_hook};
use crate::report::{Report, trace};
use crate::util::{Js, Tick, format_component_name, k, undefined, warn_js};

const MAX_UPDATE_COUNT: u32 = 100;

#[derive(Default)]
pub(crate) struct Scheduler {
    /// While flushing, the next to run is the last: what a watcher queues mostly runs soon, and is added cheaply.
    queue: RefCell<Vec<Watcher>>,
    activated: RefCell<Vec<Vm>>,
    waiting: Cell<bool>,
    flushing: Cell<bool>,
    /// Whether this flush began with post watchers, which are out of the order of ids.
    has_post: Cell<bool>,
    stamp: Cell<u64>,
}

impl Scheduler {
    /// When the last flush began, by the browser's count of events.
    pub(crate) fn stamp(&self) -> u64 {
        self.stamp.get()
    }
}

pub(crate) fn queue_watcher(watcher: &Watcher, cx: &mut Cx) -> JsResult<()> {
    let scheduler = &cx.rt.scheduler;
    let is_own_change = watcher.options.get().no_recurse && cx.rt.target.borrow().as_ref() == Some(watcher);
    if is_own_change || watcher.queued.replace(true) {
        return Ok(());
    }
    {
        let mut queue = scheduler.queue.borrow_mut();
        let index = if scheduler.flushing.get() { place_of(watcher, &queue, scheduler) } else { queue.len() };
        queue.insert(index, watcher.clone());
    }
    if scheduler.waiting.replace(true) {
        return Ok(());
    }
    if !cx.rt.config.flag(k!("async"), cx)? {
        return flush_scheduler_queue(cx);
    }
    Tick::Flush.queue(cx);
    Ok(())
}

fn is_post(watcher: &Watcher) -> bool {
    watcher.options.get().flush == Flush::Post
}

/// A watcher that is queued during a flush goes ahead of those at the end of the queue with a higher id.
fn place_of(watcher: &Watcher, queue: &[Watcher], scheduler: &Scheduler) -> usize {
    let is_later = |other: &Watcher| other.id() > watcher.id();
    if scheduler.has_post.get() {
        queue.iter().take_while(|other| is_later(other)).count()
    } else {
        queue.partition_point(is_later)
    }
}

pub(crate) fn flush_scheduler_queue(cx: &mut Cx) -> JsResult<()> {
    cx.rt.browser.refresh_spies(cx);
    cx.rt.scheduler.stamp.set(cx.rt.browser.stamp());
    cx.nested(flush)
}

fn flush(cx: &mut Cx) -> JsResult<()> {
    let scheduler = &cx.rt.scheduler;
    scheduler.flushing.set(true);
    // Ids give the order of creation, so:
    // 1. parents update before their children,
    // 2. a component's watchers run before it renders,
    // 3. a child that its parent destroys is skipped.
    scheduler.queue.borrow_mut().sort_unstable_by_key(|watcher| std::cmp::Reverse((is_post(watcher), watcher.id())));
    scheduler.has_post.set(scheduler.queue.borrow().first().is_some_and(is_post));
    let mut done = Vec::new();
    let mut repeats = FxHashMap::<u64, u32>::default();
    while let Some(watcher) = next(scheduler) {
        before(&watcher, cx)?;
        watcher.queued.set(false);
        watcher.run(cx)?;
        done.push(watcher.clone());
        if watcher.queued.get() {
            let count = repeats.entry(watcher.id()).or_default();
            *count += 1;
            if *count > MAX_UPDATE_COUNT {
                warn_of_loop(&watcher, cx)?;
                break;
            }
        }
    }
    for watcher in scheduler.queue.take().into_iter().rev() {
        watcher.queued.set(false);
        done.push(watcher);
    }
    scheduler.waiting.set(false);
    scheduler.flushing.set(false);
    trace(cx, |_| Ok(Report::Flushed))?;

    for vm in scheduler.activated.take() {
        vm.inactive.set(Some(true));
        activate_child_component(&vm, true, cx)?;
    }
    done.iter().rev().filter_map(mounted_owner).try_for_each(|vm| call_hook(vm, Hook::Updated, cx))
}

fn next(scheduler: &Scheduler) -> Option<Watcher> {
    scheduler.queue.borrow_mut().pop()
}

/// The live instance that `watcher` renders.
fn mounted_owner(watcher: &Watcher) -> Option<&Vm> {
    let renders = |vm: &&Vm| vm.watcher.borrow().as_ref() == Some(watcher);
    watcher.vm.as_ref().filter(renders).filter(|vm| vm.is_mounted.get() && !vm.is_destroyed.get())
}

fn before(watcher: &Watcher, cx: &mut Cx) -> JsResult<()> {
    if let Some(vm) = mounted_owner(watcher) {
        trace(cx, |cx| Ok(Report::Rendering { component: format_component_name(&vm.value(), cx)? }))?;
        return call_hook(vm, Hook::BeforeUpdate, cx);
    }
    watcher.extra(|extras| &extras.before).map_or(Ok(()), |before| js::call(&before, &undefined(), &[], cx).map(drop))
}

fn warn_of_loop(watcher: &Watcher, cx: &mut Cx) -> JsResult<()> {
    let place = if watcher.options.get().user {
        format!("in watcher with expression \"{}\"", watcher.expression(cx)?)
    } else {
        "in a component render function.".into()
    };
    warn_js(&format!("You may have an infinite update loop {place}"), &watcher.vm_value(), cx)
}

/// Calls a kept-alive component's `activated` hooks once the whole tree is patched.
pub(crate) fn queue_activated_component(vm: &Vm, cx: &Cx) {
    vm.inactive.set(Some(false));
    cx.rt.scheduler.activated.borrow_mut().push(vm.clone());
}
