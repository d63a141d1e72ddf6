//! The helpers of a `--script` file. Each returns after Vue has updated, so `await` before one is optional.

use std::path::Path;

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js::{self, Native, arg, string_arg};
use vuelet_engine::{event_loop, modules};

use crate::page::milliseconds;
use crate::{Page, Result, SETTLE_TIME, actions};

const HELPERS: [(&str, Native); 12] = [
    ("find", |_, args, cx| target(args, cx)),
    ("findAll", |_, args, cx| {
        let list = query("querySelectorAll", arg(args, 0), cx)?.to_object(cx)?;
        Ok(js::array(js::elements(&list, cx)?, cx).into())
    }),
    ("exists", |_, args, cx| Ok(query("querySelector", arg(args, 0), cx)?.is_object().into())),
    ("text", |_, args, cx| js::call_method(&js::get_value(&target(args, cx)?, "textContent", cx)?, "trim", &[], cx)),
    ("html", |_, args, cx| js::get_value(&target(args, cx)?, "outerHTML", cx)),
    ("click", |_, args, cx| act(args, cx, actions::click)),
    ("type", |_, args, cx| act(args, cx, |element, cx| actions::type_text(element, &string_arg(args, 1, cx)?, cx))),
    ("check", |_, args, cx| {
        act(args, cx, |element, cx| actions::set_checked(element, args.get(1).is_none_or(JsValue::to_boolean), cx))
    }),
    ("press", |_, args, cx| act(args, cx, |element, cx| actions::press(element, &string_arg(args, 1, cx)?, cx))),
    ("trigger", |_, args, cx| {
        act(args, cx, |element, cx| actions::trigger(element, &string_arg(args, 1, cx)?, arg(args, 2), cx).map(drop))
    }),
    ("wait", wait),
    ("component", |_, args, cx| {
        let mut node = target(args, cx)?;
        while node.is_object() {
            match js::get_value(&node, "__vue__", cx)? {
                vm if vm.is_object() => return innermost(vm, cx),
                _ => node = js::get_value(&node, "parentNode", cx)?,
            }
        }
        Err(js::error("The element is in no component"))
    }),
];

impl Page {
    /// Runs a file of steps as a module, with `find`, `click`, `type`, `wait` and the other helpers of `--script`.
    pub fn run_steps(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, _) = self.source(path.as_ref())?;
        self.enter(|cx| {
            let (global, namespace) = (cx.global_object(), js::intrinsic("vuelet", cx)?);
            for (name, body) in HELPERS {
                let helper = js::function(name, 1, body, cx);
                js::put(&namespace, name, helper.clone());
                // The app's own globals win.
                if !global.has_own_property(js::Key::into_key(name), cx)? {
                    js::global(name, helper, cx);
                }
            }
            modules::load_file(cx, &path).map(drop)
        })
    }
}

fn query(method: &str, selector: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let document = vuelet_browser::Browser::of(cx).document().wrapper(cx);
    js::call_method(&document.into(), method, std::slice::from_ref(selector), cx)
}

/// The element that the first argument is or selects. The clock moves on, up to the settling time, until it is there.
fn target(args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let wanted = arg(args, 0);
    if wanted.is_object() {
        return Ok(wanted.clone());
    }
    let mut found = Ok(JsValue::null());
    event_loop::run_until(cx, milliseconds(SETTLE_TIME), |cx| {
        found = query("querySelector", wanted, cx);
        !found.as_ref().is_ok_and(JsValue::is_null)
    });
    match found? {
        element if element.is_object() => Ok(element),
        _ => Err(js::error(format!("No element matches {}", js::to_text(wanted, cx)?))),
    }
}

fn act(
    args: &[JsValue],
    cx: &mut Context,
    action: impl FnOnce(&JsValue, &mut Context) -> JsResult<()>,
) -> JsResult<JsValue> {
    action(&target(args, cx)?, cx)?;
    event_loop::advance(cx, 0.0);
    Ok(JsValue::undefined())
}

fn wait(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if arg(args, 0).is_string() {
        return target(args, cx);
    }
    let time = if args.is_empty() { 0.0 } else { args[0].to_number(cx)? };
    event_loop::advance(cx, time);
    Ok(JsValue::undefined())
}

/// Components that render only another share its element, which points at the outermost.
fn innermost(mut vm: JsValue, cx: &mut Context) -> JsResult<JsValue> {
    loop {
        match js::get_value(&js::get_value(&vm, "_vnode", cx)?, "componentInstance", cx)? {
            inner if inner.is_object() => vm = inner,
            _ => return Ok(vm),
        }
    }
}
