//! The `jest` object, and the modules that export the API.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::js::{self, Native, arg};

use crate::circus::{self, Flavor};
use crate::mock::modules::{self, Request};
use crate::mock::{function, is_mock, spy};
use crate::value::{Inspect, callback};
use crate::{expect, timers};

type Command = fn(&[JsValue], &mut Context) -> JsResult<()>;

/// The methods that return `jest`, under their names and aliases.
const COMMANDS: &[(&[&str], Command)] = &[
    (&["mock", "doMock", "unstable_mockModule"], |args, cx| {
        Request::of_caller(args, cx)?.set_mock(arg(args, 1), arg(args, 2), cx)
    }),
    (&["setMock"], |args, cx| {
        let factory = callback(arg(args, 1).clone(), |_, exports, _| Ok(exports.clone()), cx);
        Request::of_caller(args, cx)?.set_mock(&factory, &JsValue::undefined(), cx)
    }),
    (&["unmock", "dontMock"], |args, cx| Request::of_caller(args, cx)?.unmock(false, cx)),
    (&["deepUnmock"], |args, cx| Request::of_caller(args, cx)?.unmock(true, cx)),
    (&["enableAutomock", "autoMockOn"], |_, cx| {
        modules::set_automock(true, cx);
        Ok(())
    }),
    (&["disableAutomock", "autoMockOff"], |_, cx| {
        modules::set_automock(false, cx);
        Ok(())
    }),
    (&["resetModules"], |_, cx| modules::reset(cx)),
    (&["isolateModules"], |args, cx| modules::isolate(arg(args, 0), cx)),
    (&["clearAllMocks"], |_, cx| {
        function::clear_all(cx);
        Ok(())
    }),
    (&["resetAllMocks"], |_, cx| {
        function::reset_all(cx);
        Ok(())
    }),
    (&["restoreAllMocks"], |_, cx| spy::restore_all(cx)),
    (&["useFakeTimers"], |args, cx| timers::use_fake(arg(args, 0), cx)),
    (&["useRealTimers"], |_, cx| timers::use_real(cx)),
    (&["setTimeout"], |args, cx| {
        circus::suite(cx).borrow_mut().timeout = circus::timeout(arg(args, 0), cx);
        Ok(())
    }),
    (&["retryTimes"], |args, cx| {
        let (retries, log) = (arg(args, 0).to_i32(cx)?, arg(args, 1).prop("logErrorsBeforeRetry", cx)?.to_boolean());
        let suite = circus::suite(cx);
        let suite = &mut *suite.borrow_mut();
        (suite.retries, suite.log_retries) = (retries.max(0).cast_unsigned(), log);
        Ok(())
    }),
];

const QUERIES: &[(&[&str], Native)] = &[
    (&["fn"], |_, args, cx| function::create(arg(args, 0), cx)),
    (&["spyOn"], spy::spy_on),
    (&["replaceProperty"], spy::replace_property),
    (&["mocked"], |_, args, _| Ok(arg(args, 0).clone())),
    (&["isMockFunction"], |_, args, cx| Ok(is_mock(arg(args, 0), cx)?.into())),
    (&["requireActual"], |_, args, cx| Request::of_caller(args, cx)?.actual(cx)),
    (&["requireMock"], |_, args, cx| Request::of_caller(args, cx)?.mock(cx)),
    (&["createMockFromModule", "genMockFromModule"], |_, args, cx| Request::of_caller(args, cx)?.automock(cx)),
    (&["isolateModulesAsync"], |_, args, cx| modules::isolate_async(arg(args, 0), cx)),
    (&["getSeed"], |_, _, cx| Ok(crate::config(cx).seed.into())),
    (&["isEnvironmentTornDown"], |_, _, _| Ok(false.into())),
];

/// A new `jest` object. All of them share the one state.
pub(crate) fn object(cx: &Context) -> JsObject {
    let jest = JsObject::with_object_proto(cx.intrinsics());
    for &(names, command) in COMMANDS {
        for &name in names {
            let body = move |_: &JsValue, args: &[JsValue], jest: &JsObject, cx: &mut Context| {
                command(args, cx).map(|()| jest.clone().into())
            };
            js::put(&jest, name, js::closure(name, 0, jest.clone(), body, cx));
        }
    }
    for &(names, query) in QUERIES {
        names.iter().for_each(|&name| js::method(&jest, name, 0, query, js::PLAIN, cx));
    }
    timers::add_methods(&jest, cx);
    if crate::config(cx).jest < 27 {
        for (old, name) in [("resetModuleRegistry", "resetModules"), ("runTimersToTime", "advanceTimersByTime")] {
            let forward = move |args: &[JsValue], jest: &JsValue, cx: &mut Context| jest.invoke(name, args, cx);
            js::put(&jest, old, callback(JsValue::from(jest.clone()), forward, cx));
        }
    }
    jest
}

/// `describe`, `test`, the hooks and `expect`.
pub(crate) fn framework(flavor: Flavor, cx: &Context) -> JsObject {
    let functions = circus::functions(flavor, cx).into_iter().chain([("expect", expect::state(cx).function.clone())]);
    js::object_from(functions.map(|(name, function)| (name, function.into())), cx)
}

/// What the configuration asks for before each test.
pub(crate) fn before_each(cx: &mut Context) -> JsResult<()> {
    let config = crate::config(cx);
    if config.reset_modules {
        modules::reset(cx)?;
    }
    if config.clear_mocks {
        function::clear_all(cx);
    }
    if config.reset_mocks {
        function::reset_all(cx);
        // Legacy timers are mock functions, which have just lost their implementations.
        if config.fake_timers.enable_globally && config.fake_timers.legacy_fake_timers {
            timers::use_fake(&JsValue::undefined(), cx)?;
        }
    }
    if config.restore_mocks { spy::restore_all(cx) } else { Ok(()) }
}
