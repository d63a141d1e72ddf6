//! `defineAsyncComponent`: Vue 3's options, as a Vue 2 factory.

use boa_engine::object::builtins::JsPromise;
use boa_engine::{JsError, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use crate::cx::Cx;
use crate::util::{Js, Slot, k, text_of, undefined, warn};

#[derive(Trace, Finalize)]
struct Loader {
    options: JsValue,
    request: Slot<Option<JsValue>>,
    retries: Slot<u32>,
}

pub(super) fn define(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let mut options = js::arg(args, 0).clone();
    if options.is_callable() {
        options = js::object_from([(k!("loader"), options)], cx).into();
    }
    if js::get_value(&options, k!("suspensible"), cx)?.to_boolean() {
        warn("The suspensible option for async components is not supported in Vue2. It is ignored.", None, cx)?;
    }
    let loader = Shared::new(Loader { options, request: Slot::default(), retries: Slot::default() });
    let factory = cx.closure(0, loader, |_, _, loader, cx| {
        let factory = js::object_from([(k!("component"), load(loader, cx)?)], cx);
        for (key, option) in
            [("delay", "delay"), ("timeout", "timeout"), ("error", "errorComponent"), ("loading", "loadingComponent")]
        {
            js::put(&factory, key, loader.options.at(option, cx)?);
        }
        Ok(factory.into())
    });
    Ok(factory.into())
}

fn load(loader: &Shared<Loader>, cx: &mut Cx) -> JsResult<JsValue> {
    loader.request.or_make(|| {
        let failed = cx.closure(1, loader.clone(), |_, args, loader, cx| on_failure(loader, js::arg(args, 0), cx));
        let attempt = loader.retries.get();
        let loaded = cx.closure(1, loader.clone(), move |_, args, loader, cx| match loader.request.get() {
            Some(later) if loader.retries.get() != attempt => Ok(later),
            _ => component_of(js::arg(args, 0), cx),
        });
        let request = js::call(&loader.options.at(k!("loader"), cx)?, &undefined(), &[], cx)?;
        request.invoke(k!("catch"), &[failed.into()], cx)?.invoke(k!("then"), &[loaded.into()], cx)
    })
}

fn on_failure(loader: &Shared<Loader>, reason: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    let is_error = reason.instance_of(&cx.intrinsics().constructors().error().constructor().into(), cx)?;
    let error = if is_error { reason.clone() } else { js::error_value(js::error(text_of(reason, cx)?), cx) };
    let Some(on_error) = loader.options.truthy(k!("onError"), cx)? else { return Err(JsError::from_opaque(error)) };
    let (promise, settle) = JsPromise::new_pending(cx);
    let retry = cx.closure(0, (loader.clone(), settle.resolve.clone()), |_, _, (loader, resolve), cx| {
        loader.retries.set(loader.retries.get() + 1);
        loader.request.set(None);
        resolve.call(&undefined(), &[load(loader, cx)?], cx)
    });
    let fail = cx.closure(0, (settle.reject.clone(), error.clone()), |_, _, (reject, error), cx| {
        reject.call(&undefined(), std::slice::from_ref(error), cx)
    });
    js::call(&on_error, &undefined(), &[error, retry.into(), fail.into(), (loader.retries.get() + 1).into()], cx)?;
    Ok(promise.into())
}

fn component_of(loaded: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    if !loaded.to_boolean() {
        let message = "Async component loader resolved to undefined. If you are using retry(), make sure to return its return value.";
        warn(message, None, cx)?;
    }
    let component = crate::vdom::default_export(loaded, cx)?;
    if component.to_boolean() && !component.is_object() {
        return Err(js::error(format!("Invalid async component load result: {}", text_of(&component, cx)?)));
    }
    Ok(component)
}
