//! Reactivity: observed data, the watchers that depend on it, and the queue that reruns them.

mod array;
mod dep;
mod observe;
mod reactive;
mod scheduler;
mod traverse;
mod views;
mod watcher;

pub(crate) use dep::{Change, Dep};
pub(crate) use observe::{Observer, delete, observe, set};
pub(crate) use reactive::{Guard, Reactive, WeakReactive, define_reactive};
pub(crate) use scheduler::{Scheduler, flush_scheduler_queue, queue_activated_component, queue_watcher};
pub(crate) use traverse::traverse;
pub(crate) use watcher::{Flush, Getter, Watcher, WatcherOptions};
