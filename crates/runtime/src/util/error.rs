//! Errors in user code: `errorCaptured`, then `config.errorHandler`, then the console.

use boa_engine::{JsError, JsResult, JsString, JsValue};
use vuelet_engine::js;

use super::debug::{component_trace, console};
use super::{Js, is_promise, k, undefined, warn_js};
use crate::cx::Cx;
use crate::report::{Report, report};
use crate::value::Value;

/// Reports an error that `info` threw in the instance `vm`, which may be `undefined`.
pub(crate) fn handle_error(error: JsError, vm: &JsValue, info: &str, cx: &mut Cx) -> JsResult<()> {
    let error = js::error_value(error, cx);
    cx.untracked(|cx| {
        let mut ancestor = vm.truthy(k!("$parent"), cx)?;
        while let Some(current) = ancestor {
            for hook in current.at(k!("$options"), cx)?.items(k!("errorCaptured"), cx)? {
                match cx.contained(|cx| js::call(&hook, &current, &[error.clone(), vm.clone(), js::string(info)], cx)) {
                    Ok(result) if result.as_boolean() == Some(false) => return Ok(()),
                    Ok(_) => {}
                    Err(thrown) => handle_globally(&js::error_value(thrown, cx), &current, "errorCaptured hook", cx)?,
                }
            }
            ancestor = current.truthy(k!("$parent"), cx)?;
        }
        handle_globally(&error, vm, info, cx)
    })
}

fn handle_globally(error: &JsValue, vm: &JsValue, info: &str, cx: &mut Cx) -> JsResult<()> {
    if let Some(handler) = cx.rt.config.truthy(k!("errorHandler"), cx)? {
        let Err(thrown) =
            cx.contained(|cx| js::call(&handler, &JsValue::null(), &[error.clone(), vm.clone(), js::string(info)], cx))
        else {
            return Ok(());
        };
        let thrown = js::error_value(thrown, cx);
        if !thrown.strict_equals(error) {
            log_error(&thrown, &JsValue::null(), "config.errorHandler", cx)?;
        }
    }
    log_error(error, vm, info, cx)
}

fn log_error(error: &JsValue, vm: &JsValue, info: &str, cx: &mut Cx) -> JsResult<()> {
    let message = js::to_text(&error.invoke(k!("toString"), &[], cx)?, cx)?;
    warn_js(&format!("Error in {info}: \"{message}\""), vm, cx)?;
    console(k!("error"), error.clone(), cx)?;
    report(cx, |cx| Ok(Report::Error { error: error.clone(), info: info.into(), trace: component_trace(vm, cx)? }))
}

/// Calls user code, and reports what it throws or rejects with. `info` names the code, and is asked only then.
pub(crate) fn invoke_with_error_handling(
    handler: &Value,
    this: &JsValue,
    args: &[Value],
    vm: &JsValue,
    info: impl Fn(&mut Cx) -> JsResult<String>,
    cx: &mut Cx,
) -> JsResult<JsValue> {
    let watched = js::descend().and_then(|_level| cx.contained(|cx| handler.call(this, args, cx))).and_then(|result| {
        let result = result.to_js(cx)?;
        if result.is_object()
            && !result.flag(k!("_isVue"), cx)?
            && is_promise(&result, cx)?
            && !result.flag(k!("_handled"), cx)?
        {
            let info = JsString::from(info(cx)? + " (Promise/async)");
            let on_rejected = cx.closure(1, (vm.clone(), info), |_, args, (vm, info), cx| {
                handle_error(JsError::from_opaque(js::arg(args, 0).clone()), vm, &js::text(info), cx)?;
                Ok(undefined())
            });
            result.invoke(k!("catch"), &[on_rejected.into()], cx)?;
            result.assign(k!("_handled"), true, cx)?;
        }
        Ok(result)
    });
    watched.or_else(|error| handle_error(error, vm, &info(cx)?, cx).map(|()| undefined()))
}
