//! `watch` and `watchEffect`.

use boa_engine::{JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use super::reactive::{is_reactive, is_shallow};
use super::{Api, is_ref};
use crate::cx::Cx;
use crate::instance::Vm;
use crate::observer::{Flush, Getter, Observer, Watcher, WatcherOptions, traverse};
use crate::util::{Js, Slot, has_changed, invoke_with_error_handling, k, text_of, undefined, warn};
use crate::value::values;

pub(super) const API: Api = &[
    ("watch", 3, |_, args, cx| {
        if !js::arg(args, 1).is_callable() {
            let message = "`watch(fn, options?)` signature has been moved to a separate API. Use `watchEffect(fn, \
                           options?)` instead. `watch` now only supports `watch(source, cb, options?) signature.";
            warn(message, None, cx)?;
        }
        watch(js::arg(args, 0), js::arg(args, 1), js::arg(args, 2), None, cx)
    }),
    ("watchEffect", 2, |_, args, cx| watch(js::arg(args, 0), &undefined(), js::arg(args, 1), None, cx)),
    ("watchPostEffect", 2, |_, args, cx| {
        watch(js::arg(args, 0), &undefined(), js::arg(args, 1), Some(Flush::Post), cx)
    }),
    ("watchSyncEffect", 2, |_, args, cx| {
        watch(js::arg(args, 0), &undefined(), js::arg(args, 1), Some(Flush::Sync), cx)
    }),
];

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Ref,
    Reactive,
    Several,
    Getter,
    Invalid,
}

#[derive(Trace, Finalize)]
struct Watch {
    source: JsValue,
    #[unsafe_ignore_trace]
    kind: Source,
    /// `None` for an effect.
    callback: Option<JsValue>,
    instance: Option<Vm>,
    deep: bool,
    /// The callback runs even if the value is the same object.
    always: bool,
    watcher: Slot<Option<Watcher>>,
    old: Slot<Option<JsValue>>,
    cleanup: Slot<Option<JsValue>>,
}

fn kind_of(source: &JsValue, cx: &mut Cx) -> JsResult<Source> {
    Ok(match () {
        () if is_ref(source, cx)? => Source::Ref,
        () if is_reactive(source, cx)? => Source::Reactive,
        () if js::is_array(source, cx) => Source::Several,
        () if source.is_callable() => Source::Getter,
        () => Source::Invalid,
    })
}

fn warn_of_source(source: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    let message = format!(
        "Invalid watch source: {}. A watch source can only be a getter/effect function, a ref, a reactive object, or an \
         array of these types.",
        text_of(source, cx)?
    );
    warn(&message, None, cx).map(|()| undefined())
}

fn depend_on(value: &JsValue, cx: &mut Cx) -> JsResult<()> {
    Observer::seen_on(value, cx).map(|observer| observer.iter().for_each(|observer| observer.dep().depend(cx)))
}

/// `flush` overrides the one in `options`.
pub(super) fn watch(
    source: &JsValue,
    callback: &JsValue,
    options: &JsValue,
    flush: Option<Flush>,
    cx: &mut Cx,
) -> JsResult<JsValue> {
    let callback = callback.to_boolean().then(|| callback.clone());
    for option in ["immediate", "deep"].into_iter().filter(|_| callback.is_none()) {
        if !options.at(option, cx)?.is_undefined() {
            let message = format!(
                "watch() \"{option}\" option is only respected when using the watch(source, callback, options?) signature."
            );
            warn(&message, None, cx)?;
        }
    }
    let (kind, mut always) = (kind_of(source, cx)?, false);
    match kind {
        Source::Ref => always = is_shallow(source, cx)?,
        Source::Several => {
            for item in js::elements(&source.to_object(cx)?, cx)? {
                always |= is_reactive(&item, cx)? || is_shallow(&item, cx)?;
            }
        }
        Source::Invalid => drop(warn_of_source(source, cx)?),
        Source::Reactive | Source::Getter => {}
    }
    let flush = flush.unwrap_or(match &*text_of(&options.at(k!("flush"), cx)?, cx)? {
        "sync" => Flush::Sync,
        "post" => Flush::Post,
        _ => Flush::Pre,
    });
    let watch = Shared::new(Watch {
        source: source.clone(),
        kind,
        deep: kind == Source::Reactive || options.flag(k!("deep"), cx)?,
        always,
        callback,
        instance: cx.rt.current_instance.get(),
        watcher: Slot::default(),
        old: Slot::default(),
        cleanup: Slot::default(),
    });
    let getter = Getter::Function(cx.closure(0, watch.clone(), |_, _, watch, cx| evaluate(watch, cx)).into());
    let settings = WatcherOptions { flush, no_recurse: watch.callback.is_none(), ..WatcherOptions::default() };
    let watcher = Watcher::new(watch.instance.as_ref(), getter, settings, cx);
    let rerun = cx.closure(0, watch.clone(), |_, _, watch, cx| run(watch, cx).map(|()| undefined()));
    watcher.set_extras(|extras| extras.run = rerun.clone().into());
    watcher.debug_with(options, cx)?;
    watch.watcher.set(Some(watcher.clone()));

    match (&watch.callback, &watch.instance) {
        (Some(_), _) if !options.flag(k!("immediate"), cx)? => watch.old.set(Some(watcher.get(cx)?)),
        (None, Some(vm)) if flush == Flush::Post => {
            vm.object.invoke(k!("$once"), &[js::string("hook:mounted"), rerun.into()], cx)?;
        }
        _ => run(&watch, cx)?,
    }
    Ok(watcher.to_stopper(cx))
}

impl Watch {
    fn call(&self, function: &JsValue, info: &'static str, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
        let vm = self.instance.as_ref().map_or(JsValue::null(), Vm::value);
        let function = function.clone().into();
        let result =
            invoke_with_error_handling(&function, &JsValue::null(), &values(args), &vm, |_| Ok(info.into()), cx)?;
        if self.deep { depend_on(&result, cx).map(|()| result) } else { Ok(result) }
    }

    fn clean_up(&self, cx: &mut Cx) -> JsResult<JsValue> {
        self.cleanup.get().map_or(Ok(undefined()), |cleanup| self.call(&cleanup, "watcher cleanup", &[], cx))
    }

    fn read(&self, source: &JsValue, kind: Source, cx: &mut Cx) -> JsResult<JsValue> {
        match kind {
            Source::Ref => source.at(k!("value"), cx),
            Source::Reactive => depend_on(source, cx).and_then(|()| traverse(source, cx)).map(|()| source.clone()),
            Source::Getter => self.call(source, "watcher getter", &[], cx),
            Source::Several | Source::Invalid => warn_of_source(source, cx),
        }
    }
}

/// The `onCleanup` that effects and callbacks are given.
fn on_cleanup(watch: &Shared<Watch>, cx: &Cx) -> JsValue {
    let register = cx.closure(1, watch.clone(), |_, args, watch, cx| {
        watch.cleanup.set(Some(js::arg(args, 0).clone()));
        let on_stop = cx.closure(0, watch.clone(), |_, _, watch, cx| watch.clean_up(cx));
        watch.watcher.get().inspect(|watcher| watcher.set_extras(|extras| extras.on_stop = on_stop.into()));
        Ok(undefined())
    });
    register.into()
}

fn evaluate(watch: &Shared<Watch>, cx: &mut Cx) -> JsResult<JsValue> {
    let value = match watch.kind {
        Source::Invalid => undefined(),
        Source::Getter if watch.callback.is_none() => {
            if watch.instance.as_ref().is_some_and(|vm| vm.is_destroyed.get()) {
                return Ok(undefined());
            }
            watch.clean_up(cx)?;
            return watch.call(&watch.source, "watcher", &[on_cleanup(watch, cx)], cx);
        }
        Source::Several => {
            let sources = js::elements(&watch.source.to_object(cx)?, cx)?;
            let read = sources.iter().map(|it| watch.read(it, kind_of(it, cx)?, cx)).collect::<JsResult<Vec<_>>>()?;
            js::array(read, cx).into()
        }
        kind => watch.read(&watch.source, kind, cx)?,
    };
    if watch.deep && watch.kind != Source::Reactive { traverse(&value, cx).map(|()| value) } else { Ok(value) }
}

fn run(watch: &Shared<Watch>, cx: &mut Cx) -> JsResult<()> {
    let Some(watcher) = watch.watcher.get() else { return Ok(()) };
    let value = watcher.get(cx)?;
    let Some(callback) = &watch.callback else { return Ok(()) };
    let (mut old, mut changed) = (watch.old.get(), watch.deep || watch.always);
    if watch.kind == Source::Several {
        let old = old.get_or_insert_with(|| js::array::<JsValue>([], cx).into());
        for (index, item) in js::elements(&value.to_object(cx)?, cx)?.iter().enumerate() {
            changed |= has_changed(item, &old.at(index, cx)?);
        }
    } else {
        changed |= old.as_ref().is_none_or(|old| has_changed(&value, old));
    }
    if changed {
        watch.clean_up(cx)?;
        watch.call(
            callback,
            "watcher callback",
            &[value.clone(), old.unwrap_or_default(), on_cleanup(watch, cx)],
            cx,
        )?;
        watch.old.set(Some(value));
    }
    Ok(())
}
