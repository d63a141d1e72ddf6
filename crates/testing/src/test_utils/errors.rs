//! Makes what a component throws reach the test, where Vue alone would log it.

use boa_engine::{Context, JsError, JsResult, JsValue};
use vuelet_engine::js;

use super::Utils;
use super::values::{construct, items, warn};

/// Sets [`handle`] as Vue's error handler. One that the tests have set is spared once, with a warning.
pub(super) fn install_handler(utils: &Utils, cx: &mut Context) -> JsResult<()> {
    let config = get!(cx, utils.vue, "config");
    match truthy!(cx, config, "errorHandler") {
        Some(handler) if handler.strict_equals(&utils.error_handler) => {}
        Some(_) if !utils.warned_of_handler.replace(true) => warn(
            "Global error handler detected (Vue.config.errorHandler). \nVue Test Utils sets a custom error handler to \
             throw errors thrown by instances. If you want this behavior in your tests, you must remove the global \
             error handler.",
            cx,
        )?,
        _ => set!(cx, config, "errorHandler", utils.error_handler.clone()),
    }
    Ok(())
}

/// Records the error on its instance, then hands it to the handlers of local Vues, or throws it if there is none.
pub(super) fn handle(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (thrown, vm) = (js::arg(args, 0), js::arg(args, 1));
    let error = if thrown.is_null() || (thrown.is_object() && !thrown.is_callable()) {
        thrown.clone()
    } else {
        construct(&cx.intrinsics().constructors().error().constructor().into(), std::slice::from_ref(thrown), cx)?
    };
    let mut handlers = Vec::new();
    let mut next = truthy!(cx, vm);
    while let Some(instance) = next {
        handlers.extend(truthy!(cx, instance, "$options", "localVue", "config", "errorHandler"));
        next = truthy!(cx, instance, "$parent");
    }
    if vm.is_object() {
        set!(cx, vm, "_error", error.clone());
    }
    if handlers.is_empty() {
        return Err(JsError::from_opaque(error));
    }
    for handler in handlers {
        js::call(&handler, &JsValue::undefined(), &[error.clone(), vm.clone(), js::arg(args, 2).clone()], cx)?;
    }
    Ok(JsValue::undefined())
}

/// Throws the error recorded nearest to `root`, if there is one.
pub(super) fn rethrow(root: &JsValue, cx: &mut Context) -> JsResult<()> {
    let mut queue = std::collections::VecDeque::from([root.clone()]);
    while let Some(vm) = queue.pop_front() {
        if let Some(error) = truthy!(cx, vm, "_error") {
            return Err(JsError::from_opaque(error));
        }
        queue.extend(items(&get!(cx, vm, "$children"), cx)?);
    }
    Ok(())
}
