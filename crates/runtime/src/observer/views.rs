//! Observers, deps and watchers as libraries reach them: `__ob__.dep`, `_watcher`, `_computedWatchers`.

use boa_engine::{JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use rustc_hash::FxHashMap;
use vuelet_engine::js;

use super::{Change, Dep, Flush, Getter, Observer, Watcher, WatcherOptions, observe};
use crate::cx::{Cx, Native};
use crate::instance::Vm;
use crate::util::{Js, k, undefined};

#[derive(Trace, Finalize, JsData)]
struct DepView(Dep);

#[derive(Trace, Finalize, JsData)]
struct WatcherView(Watcher);

/// A class whose instances `make` supplies. It is built only when a library reaches for it through `constructor`.
fn class(name: &str, make: Native, prototype: fn(&mut Cx) -> JsResult<JsObject>, cx: &mut Cx) -> JsResult<JsObject> {
    let class = cx.constructor(name, 0, make)?;
    class.assign(k!("prototype"), cx.singleton(prototype)?, cx).map(|()| class)
}

fn observer(this: &JsValue) -> JsResult<Observer> {
    Observer::from_value(this).ok_or_else(|| js::type_error("Illegal invocation"))
}

fn observer_class(cx: &mut Cx) -> JsResult<JsObject> {
    let make: Native = |_, args, cx| {
        let (value, shallow) = (js::arg(args, 0).to_object(cx)?, js::arg(args, 1).to_boolean());
        Ok(Observer::observing(&value, shallow, cx)?.0.clone().upcast().into())
    };
    class("Observer", make, observer_prototype, cx)
}

pub(super) fn observer_prototype(cx: &mut Cx) -> JsResult<JsObject> {
    let prototype = js::object(cx);

    cx.accessors(&prototype, &[("constructor", |_, _, cx| cx.singleton(observer_class).map(Into::into))]);
    cx.accessors(
        &prototype,
        &[
            ("value", |this, _, _| Ok(observer(this)?.0.borrow().data().value.clone().into())),
            ("shallow", |this, _, _| Ok(observer(this)?.is_shallow().into())),
            ("vmCount", |this, _, _| Ok(observer(this)?.0.borrow().data().vm_count.into())),
            ("dep", |this, _, cx| {
                let view = observer(this)?.dep().to_object(cx)?;
                js::hidden(&this.to_object(cx)?, k!("dep"), view.clone());
                Ok(view.into())
            }),
        ],
    );
    let observe_array = cx.function("observeArray", 1, |_, args, cx| {
        let items = js::elements(&js::arg(args, 0).to_object(cx)?, cx)?;
        items.iter().try_for_each(|item| observe(item, false, cx).map(drop)).map(|()| undefined())
    });
    js::hidden(&prototype, k!("observeArray"), observe_array);
    Ok(prototype)
}

impl Dep {
    pub(crate) fn to_object(&self, cx: &mut Cx) -> JsResult<JsObject> {
        if let Some(view) = self.view().get() {
            return Ok(view);
        }
        let view = js::object_with(cx.singleton(dep_prototype)?, DepView(self.clone()), cx);
        self.view().set(Some(view.clone()));
        Ok(view)
    }
}

fn dep(this: &JsValue) -> JsResult<Dep> {
    Ok(js::this_data::<DepView>(this)?.borrow().data().0.clone())
}

fn dep_class(cx: &mut Cx) -> JsResult<JsObject> {
    let class = class("Dep", |_, _, cx| Dep::default().to_object(cx).map(Into::into), dep_prototype, cx)?;
    let target: Native = |_, args, cx| {
        args.first().inspect(|watcher| cx.rt.target.set(own(watcher).ok()));
        cx.rt.target.get().map_or(Ok(undefined()), |watcher| watcher.to_object(cx).map(Into::into))
    };
    cx.accessors(&class, &[("target", target)]);
    Ok(class)
}

fn dep_prototype(cx: &mut Cx) -> JsResult<JsObject> {
    let prototype = js::object(cx);
    cx.accessors(&prototype, &[("constructor", |_, _, cx| cx.singleton(dep_class).map(Into::into))]);
    cx.methods(
        &prototype,
        &[
            ("depend", 0, |this, _, cx| dep(this).map(|dep| dep.depend(cx)).map(|()| undefined())),
            ("notify", 0, |this, args, cx| {
                let info = js::arg(args, 0);
                let (target, key) =
                    (info.at(k!("target"), cx)?.as_object(), info.at(k!("key"), cx)?.to_property_key(cx)?);
                let change = target.as_ref().map(|target| Change { kind: "set", target, key: &key, values: None });
                dep(this)?.notify(change.as_ref(), cx).map(|()| undefined())
            }),
        ],
    );
    cx.accessors(
        &prototype,
        &[
            ("id", |this, _, _| Ok(dep(this)?.address().into())),
            ("subs", |this, args, cx| {
                if let Some(sorted) = js::arg(args, 0).as_object() {
                    let mut order = FxHashMap::default();
                    for watcher in js::elements(&sorted, cx)? {
                        order.insert(own(&watcher)?.id(), cx.rt.serials.next());
                    }
                    dep(this)?.reorder(|id| order.get(&id).copied());
                }
                let subs = dep(this)?.subs().iter().map(|(sub, _)| sub.to_object(cx)).collect::<JsResult<Vec<_>>>()?;
                Ok(js::array(subs, cx).into())
            }),
        ],
    );
    Ok(prototype)
}

pub(super) fn watcher(watcher: &Watcher, cx: &mut Cx) -> JsResult<JsObject> {
    Ok(js::object_with(cx.singleton(watcher_prototype)?, WatcherView(watcher.clone()), cx))
}

fn own(this: &JsValue) -> JsResult<Watcher> {
    Ok(js::this_data::<WatcherView>(this)?.borrow().data().0.clone())
}

fn flag(cell: &std::cell::Cell<bool>, args: &[JsValue]) -> JsValue {
    args.first().inspect(|value| cell.set(value.to_boolean()));
    cell.get().into()
}

fn slot(slot: &crate::util::Slot<JsValue>, args: &[JsValue]) -> JsValue {
    args.first().inspect(|&value| slot.set(value.clone()));
    slot.get()
}

fn flush(this: &JsValue, args: &[JsValue], flush: Flush) -> JsResult<JsValue> {
    let watcher = own(this)?;
    let options = watcher.options.get();
    match args.first().map(JsValue::to_boolean) {
        Some(sync_in_name) if (options.flush, flush) == (Flush::Lazy, Flush::Sync) => {
            watcher.options.set(WatcherOptions { sync_in_name, ..options })
        }
        Some(true) if options.flush != Flush::Lazy => watcher.options.set(WatcherOptions { flush, ..options }),
        Some(false) if options.flush == flush => {
            watcher.options.set(WatcherOptions { flush: Flush::Queued, ..options })
        }
        _ => {}
    }
    Ok((options.flush == flush || (flush == Flush::Sync && options.sync_in_name)).into())
}

fn watcher_class(cx: &mut Cx) -> JsResult<JsObject> {
    let make: Native = |_, args, cx| {
        let [vm, source, callback, options] = [0, 1, 2, 3].map(|index| js::arg(args, index));
        let user = options.flag(k!("user"), cx)?;
        Watcher::start(Vm::of(vm, cx)?.as_ref(), source, callback, options, user, cx)?.to_object(cx).map(Into::into)
    };
    class("Watcher", make, watcher_prototype, cx)
}

fn watcher_prototype(cx: &mut Cx) -> JsResult<JsObject> {
    let prototype = js::object(cx);
    cx.accessors(&prototype, &[("constructor", |_, _, cx| cx.singleton(watcher_class).map(Into::into))]);
    cx.methods(
        &prototype,
        &[
            ("get", 0, |this, _, cx| own(this)?.get(cx)),
            ("run", 0, |this, _, cx| own(this)?.run(cx).map(|()| undefined())),
            ("update", 0, |this, _, cx| own(this)?.update(cx).map(|()| undefined())),
            ("evaluate", 0, |this, _, cx| own(this)?.evaluate(cx).map(|()| undefined())),
            ("depend", 0, |this, _, cx| own(this).map(|watcher| watcher.depend(cx)).map(|()| undefined())),
            ("teardown", 0, |this, _, cx| own(this)?.teardown(cx).map(|()| undefined())),
        ],
    );
    cx.accessors(
        &prototype,
        &[
            ("id", |this, _, _| Ok((own(this)?.id() as f64).into())),
            ("vm", |this, _, _| Ok(own(this)?.vm_value())),
            ("expression", |this, _, cx| Ok(js::string(&own(this)?.expression(cx)?))),
            ("value", |this, args, _| Ok(slot(&own(this)?.value, args))),
            ("cb", |this, args, _| Ok(slot(&own(this)?.callback, args))),
            ("active", |this, args, _| Ok(flag(&own(this)?.active, args))),
            ("dirty", |this, args, _| Ok(flag(&own(this)?.dirty, args))),
            ("lazy", |this, args, _| flush(this, args, Flush::Lazy)),
            ("sync", |this, args, _| flush(this, args, Flush::Sync)),
            ("deep", |this, _, _| Ok(own(this)?.options.get().deep.into())),
            ("user", |this, _, _| Ok(own(this)?.options.get().user.into())),
            ("getter", |this, args, _| {
                let watcher = own(this)?;
                args.first().inspect(|&getter| watcher.getter.set(Getter::Function(getter.clone())));
                Ok(if let Getter::Function(getter) = watcher.getter.get() { getter } else { undefined() })
            }),
            ("deps", |this, _, cx| {
                let deps = own(this)?.deps().iter().map(|dep| dep.to_object(cx)).collect::<JsResult<Vec<_>>>()?;
                Ok(js::array(deps, cx).into())
            }),
        ],
    );
    Ok(prototype)
}
