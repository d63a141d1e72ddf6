//! Vue Test Utils 1.3, as the built-in module `@vue/test-utils`.
//!
//! It drives Vue through the members that scripts see, and makes instances in the order that
//! <https://www.npmjs.com/package/@vue/test-utils/v/1.3.6> does, because snapshots hold their `_uid`s.

#[macro_use]
mod values;

mod component;
mod element;
mod errors;
mod event_types;
mod events;
mod find;
mod instance;
mod local_vue;
mod mount;
mod options;
mod overview;
mod slots;
mod stubs;
mod wrapper;
mod wrapper_array;

use std::cell::Cell;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Gc, GcRefCell, Trace};
use vuelet_engine::{js, modules};

use values::{closure, error, warn};

/// One copy of the module. Resetting the module registry makes another, on a fresh Vue.
#[derive(Trace, Finalize)]
struct State {
    vue: JsValue,
    config: JsValue,
    error_handler: JsValue,
    warned_of_handler: Cell<bool>,
    prototypes: Prototypes,
    /// The wrappers to destroy after the test, once `enableAutoDestroy` is on.
    tracked: GcRefCell<Option<Vec<JsValue>>>,
}

type Utils = Gc<State>;

#[derive(Trace, Finalize)]
struct Prototypes {
    wrapper: JsObject,
    vue_wrapper: JsObject,
    wrapper_array: JsObject,
    error_wrapper: JsObject,
}

impl State {
    fn warn_deprecated(&self, what: &str, advice: &str, cx: &mut Context) -> JsResult<()> {
        if !has!(cx, self.config, "showDeprecationWarnings") {
            return Ok(());
        }
        let advice = if advice.is_empty() { String::new() } else { format!(" {advice}.") };
        let message = format!("{what} is deprecated and will be removed in the next major version.{advice}");
        if has!(cx, self.config, "deprecationWarningHandler") {
            call!(cx, self.config, "deprecationWarningHandler", js::string(what), js::string(&message));
            return Ok(());
        }
        warn(&message, cx)
    }

    fn next_tick(&self, cx: &mut Context) -> JsResult<JsValue> {
        Ok(call!(cx, self.vue, "nextTick"))
    }
}

/// Makes `@vue/test-utils` the built-in module, in place of an installed package.
pub fn install_test_utils(cx: &mut Context) {
    modules::register_builtin(cx, "@vue/test-utils", exports);
}

fn exports(cx: &mut Context) -> JsResult<JsValue> {
    // The project decides which build of Vue that name stands for.
    let vue = modules::require_actual(cx, "package.json".as_ref(), "vue")?;
    set!(cx, get!(cx, vue, "config"), "productionTip", false);
    set!(cx, get!(cx, vue, "config"), "devtools", false);
    let config = object!(cx,
        "stubs": object!(cx, "transition": true, "transition-group": true),
        "mocks": object!(cx),
        "methods": object!(cx),
        "provide": object!(cx),
        "showDeprecationWarnings": true,
    );
    let [wrapper, vue_wrapper, wrapper_array, error_wrapper] = [(); 4].map(|()| js::object(cx));
    let utils = Gc::new(State {
        vue,
        config: config.clone(),
        error_handler: js::function("errorHandler", 3, errors::handle, cx).into(),
        warned_of_handler: Cell::new(false),
        prototypes: Prototypes { wrapper, vue_wrapper, wrapper_array, error_wrapper },
        tracked: GcRefCell::new(None),
    });

    let exports = js::object(cx);
    js::define(&exports, "__esModule", true, boa_engine::property::Attribute::empty());
    js::put(&exports, "ErrorWrapper", wrapper_array::error_wrapper_class(&utils, cx)?);
    js::put(&exports, "RouterLinkStub", stubs::router_link_stub(cx));
    js::put(&exports, "Wrapper", wrapper::class(&utils, cx)?);
    js::put(&exports, "WrapperArray", wrapper_array::class(&utils, cx)?);
    js::put(&exports, "config", config);
    let export = |name, body| js::put(&exports, name, closure(name, utils.clone(), body, cx));
    export("createLocalVue", |_, args, utils, cx| local_vue::create(utils, &utils.vue, js::arg(args, 0), cx));
    export("createWrapper", |_, args, utils, cx| wrapper::create(utils, js::arg(args, 0), js::arg(args, 1), cx));
    export("enableAutoDestroy", enable_auto_destroy);
    export("mount", |_, args, utils, cx| mount::mount(utils, js::arg(args, 0), js::arg(args, 1), cx));
    export("resetAutoDestroyState", |_, _, utils, _| {
        *utils.tracked.borrow_mut() = None;
        Ok(JsValue::undefined())
    });
    export("shallow", |this, args, utils, cx| {
        warn(
            "shallow has been renamed to shallowMount. shallow will be removed in 1.0.0, use shallowMount instead",
            cx,
        )?;
        shallow_mount(this, args, utils, cx)
    });
    export("shallowMount", shallow_mount);
    Ok(exports.into())
}

/// Whether the tests were written for a release before `version`, whose habits they and their snapshots rely on.
fn is_before(version: [u32; 3], cx: &Context) -> bool {
    cx.get_data::<std::rc::Rc<crate::Config>>().is_some_and(|config| config.test_utils < version)
}

fn shallow_mount(_: &JsValue, args: &[JsValue], utils: &Utils, cx: &mut Context) -> JsResult<JsValue> {
    let options = values::merged(&[js::arg(args, 1), &object!(cx, "shouldProxy": true)], cx)?;
    mount::mount(utils, js::arg(args, 0), &options, cx)
}

fn enable_auto_destroy(_: &JsValue, args: &[JsValue], utils: &Utils, cx: &mut Context) -> JsResult<JsValue> {
    if utils.tracked.borrow().is_some() {
        return Err(error("enableAutoDestroy cannot be called more than once"));
    }
    *utils.tracked.borrow_mut() = Some(Vec::new());
    let destroy_all = |_: &JsValue, _: &[JsValue], utils: &Utils, cx: &mut Context| {
        // The list is cleared last: one that throws is destroyed again after the next test, as in the original.
        let wrappers = utils.tracked.borrow().clone().unwrap_or_default();
        for wrapper in wrappers {
            call!(cx, wrapper, "destroy");
        }
        utils.tracked.borrow_mut().iter_mut().for_each(Vec::clear);
        Ok(JsValue::undefined())
    };
    let hook = closure("", utils.clone(), destroy_all, cx);
    js::call(js::arg(args, 0), &JsValue::undefined(), &[hook.into()], cx)?;
    Ok(JsValue::undefined())
}
