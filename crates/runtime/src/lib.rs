//! Vue 2.7's runtime, in Rust.
//!
//! [`install`] makes `vue` and `vue-template-compiler` importable. Each module registry gets a Vue of its own, as it
//! would under Node.

mod components;
mod composition;
mod cx;
mod directives;
mod global_api;
mod instance;
mod modules;
mod observer;
mod options;
mod release;
mod render;
mod report;
mod template_compiler;
mod util;
mod value;
mod vdom;

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::{js, modules as registry};
use vuelet_loader::Target;

pub use global_api::VERSION;
pub use release::follow_release;
pub use report::{Report, set_reporter};

use crate::cx::{Cx, Runtime};
use crate::instance::Vm;

/// Vue, asked for without its compiler. It is the same Vue as `vue`, which turns the compiler on.
const RUNTIME_ONLY: &str = "vuelet:vue-runtime";

/// Every copy of Vue in a context.
#[derive(Default)]
struct Runtimes(RefCell<Vec<Rc<Runtime>>>);

/// Registers Vue's modules. The context must have a page: see [`vuelet_browser::install`].
pub fn install(cx: &mut Context) {
    registry::register_builtin(cx, RUNTIME_ONLY, |js| {
        let runtime = Runtime::new(js);
        js::state::<Runtimes>(js).0.borrow_mut().push(runtime.clone());
        global_api::build_vue(&mut runtime.enter(js)).map(Into::into)
    });
    registry::register_builtin(cx, "vue", |js| {
        with_runtime(js, |cx| {
            cx.rt.has_compiler.set(true);
            Ok(cx.rt.vue.get().cloned().map_or(JsValue::undefined(), Into::into))
        })
    });
    registry::register_builtin(cx, "vuelet:template", |js| {
        with_runtime(js, |cx| Ok(render::template_module(cx).into()))
    });
    registry::register_builtin(cx, "vuelet:composition-api", |js| with_runtime(js, composition::plugin_module));
    registry::register_builtin(cx, "vue-template-compiler", |js| {
        with_runtime(js, |cx| Ok(template_compiler::module(cx).into()))
    });
}

/// Runs `work` in the Vue of the current module registry.
fn with_runtime<T>(js: &mut Context, work: impl FnOnce(&mut Cx) -> JsResult<T>) -> JsResult<T> {
    let vue = runtime_only_vue(js)?;
    let runtime = js::state::<Runtimes>(js).0.borrow().iter().rfind(|it| it.vue.get() == Some(&vue)).cloned();
    work(&mut runtime.ok_or_else(|| js::error("The built-in Vue has been replaced"))?.enter(js))
}

/// The `Vue` constructor, with its template compiler.
pub fn vue(cx: &mut Context) -> JsResult<JsObject> {
    registry::load(cx, &Target::Builtin("vue".into()))?.to_object(cx)
}

/// The same constructor as [`vue`], without turning its compiler on.
pub fn runtime_only_vue(cx: &mut Context) -> JsResult<JsObject> {
    registry::load(cx, &Target::Builtin(RUNTIME_ONLY.into()))?.to_object(cx)
}

/// Lets `hook` choose the components that the instance `vm` renders.
///
/// From now on `vm._c` and `vm.$createElement` call `hook(tag)`, with `vm` as `this`, for each tag that is no HTML or
/// SVG name, and render what it returns unless that is `undefined`. They also normalize all children, as they do
/// under Vue Test Utils. Unlike replacing `vm._c`, this keeps templates on their fast path.
pub fn intercept_components(vm: &JsObject, hook: JsObject, cx: &mut Context) -> JsResult<()> {
    let vm = Vm::behind(vm, cx)?.ok_or_else(|| js::type_error("Only an instance of Vue renders components"))?;
    vm.rare_mut(|rare| rare.interceptor = Some(hook));
    Ok(())
}
