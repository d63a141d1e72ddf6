//! Mocked modules: which `require` gets a mock, and where that mock comes from.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js::{self, arg};
use vuelet_engine::modules::{self, Registry, Target};

use super::automock::Outline;
use super::is_mock;
use crate::value::{Inspect, callback, error, regexp, string, throw};

/// The modules that give the API itself, which nothing mocks.
pub(crate) const OWN_MODULES: [&str; 2] = ["@jest/globals", "vitest"];

/// The mocks that have been made, in one registry.
type Made = HashMap<Target, JsValue>;

#[derive(Default)]
struct Mocks {
    automock: Cell<bool>,
    /// What `mock` and `unmock` have decided.
    explicit: RefCell<HashMap<Target, bool>>,
    /// Modules whose own imports are never automocked.
    trusted: RefCell<HashSet<Target>>,
    virtuals: RefCell<HashSet<Target>>,
    factories: RefCell<HashMap<Target, JsValue>>,
    outlines: RefCell<HashMap<Target, Rc<Outline>>>,
    made: RefCell<Made>,
    /// What `isolateModules` has put aside.
    outer: RefCell<Option<(Registry, Made)>>,
}

pub(crate) fn install(cx: &mut Context) {
    set_automock(crate::config(cx).automock, cx);
    modules::set_require_hook(cx, |cx, from, specifier| {
        let request = Request { from: from.to_owned(), specifier: specifier.to_owned() };
        if OWN_MODULES.contains(&specifier) {
            Ok(None)
        } else if request.is_mocked(cx)? {
            request.mock(cx).map(Some)
        } else {
            request.implicit_mock(cx)?.map(|mock| modules::load_file(cx, &mock)).transpose()
        }
    });
}

/// Whether the file `from` would get a mock if it asked for `specifier` now.
pub fn is_module_mocked(cx: &mut Context, from: &Path, specifier: &str) -> bool {
    let request = Request { from: from.to_owned(), specifier: specifier.to_owned() };
    !OWN_MODULES.contains(&specifier)
        && (request.is_mocked(cx).unwrap_or(true) || !matches!(request.implicit_mock(cx), Ok(None)))
}

pub(crate) fn set_automock(on: bool, cx: &mut Context) {
    js::state::<Mocks>(cx).automock.set(on);
}

/// A module, as some file names it.
#[derive(Clone, Trace, Finalize)]
pub(crate) struct Request {
    from: PathBuf,
    specifier: String,
}

impl Request {
    /// The module that the first argument names, seen from the file that makes the call.
    pub(crate) fn of_caller(args: &[JsValue], cx: &mut Context) -> JsResult<Self> {
        let caller =
            crate::failure::callers(cx).map(|frame| PathBuf::from(frame.location.file)).find(|file| file.is_absolute());
        let from = caller.unwrap_or_else(|| crate::config(cx).root_dir.join("package.json"));
        Ok(Self { from, specifier: arg(args, 0).text(cx)? })
    }

    /// What identifies the module if it does not exist.
    fn virtual_id(&self) -> Target {
        if !self.specifier.starts_with('.') {
            return Target::Builtin(self.specifier.clone());
        }
        Target::File(vuelet_loader::normalize(&self.from.with_file_name("").join(&self.specifier)))
    }

    /// The file in a `__mocks__` folder that stands for a package of this name.
    fn package_mock(&self, cx: &Context) -> Option<PathBuf> {
        let mocks = &crate::config(cx).manual_mocks;
        let name = self.specifier.trim_start_matches("node:");
        mocks.get(name).or_else(|| mocks.get(&format!("{name}/index"))).cloned()
    }

    fn id(&self, cx: &mut Context) -> JsResult<Target> {
        let virtual_id = self.virtual_id();
        if js::state::<Mocks>(cx).virtuals.borrow().contains(&virtual_id) {
            return Ok(virtual_id);
        }
        match self.package_mock(cx) {
            Some(mock) => Ok(Target::File(mock)),
            None => Ok(modules::resolve(cx, &self.from, &self.specifier)?.target),
        }
    }

    /// A package's manual mock applies without `jest.mock`, unless the package is one of Node's.
    fn implicit_mock(&self, cx: &mut Context) -> JsResult<Option<PathBuf>> {
        let Some(mock) = self.package_mock(cx).filter(|mock| *mock != self.from && !self.is_core()) else {
            return Ok(None);
        };
        let id = self.id(cx)?;
        Ok((js::state::<Mocks>(cx).explicit.borrow().get(&id) != Some(&false)).then_some(mock))
    }

    fn is_core(&self) -> bool {
        modules::is_node_module(self.specifier.trim_start_matches("node:"))
    }

    fn is_mocked(&self, cx: &mut Context) -> JsResult<bool> {
        let mocks = js::state::<Mocks>(cx);
        if !mocks.automock.get() && mocks.explicit.borrow().is_empty() {
            return Ok(false);
        }
        let id = self.id(cx)?;
        if let Some(&decided) = mocks.explicit.borrow().get(&id) {
            return Ok(decided);
        }
        let path = match &id {
            _ if !mocks.automock.get() || self.is_core() => return Ok(false),
            Target::File(path) => path.clone(),
            Target::Builtin(name) => crate::config(cx).root_dir.join("node_modules").join(name).join(""),
        };
        if is_exempt(&path, cx)? {
            return Ok(false);
        }
        // A package that is not mocked keeps the packages that it depends on.
        let importer = Target::File(self.from.clone());
        let between_packages = [&self.from, &path].iter().all(|path| path.iter().any(|part| part == "node_modules"));
        let unmocked = mocks.explicit.borrow().get(&importer) == Some(&false);
        if mocks.trusted.borrow().contains(&importer) || between_packages && (unmocked || is_exempt(&self.from, cx)?) {
            mocks.trusted.borrow_mut().insert(id);
            return Ok(false);
        }
        Ok(true)
    }

    /// `jest.mock`, where `factory` and `options` may be `undefined`.
    pub(crate) fn set_mock(&self, factory: &JsValue, options: &JsValue, cx: &mut Context) -> JsResult<()> {
        let mocks = js::state::<Mocks>(cx);
        if !factory.is_undefined() && options.prop("virtual", cx)?.to_boolean() {
            mocks.virtuals.borrow_mut().insert(self.virtual_id());
        }
        let id = self.id(cx)?;
        mocks.explicit.borrow_mut().insert(id.clone(), true);
        mocks.factories.borrow_mut().extend((!factory.is_undefined()).then(|| (id, factory.clone())));
        Ok(())
    }

    pub(crate) fn unmock(&self, deep: bool, cx: &mut Context) -> JsResult<()> {
        let (id, mocks) = (self.id(cx)?, js::state::<Mocks>(cx));
        mocks.trusted.borrow_mut().extend(deep.then(|| id.clone()));
        mocks.explicit.borrow_mut().insert(id, false);
        Ok(())
    }

    pub(crate) fn actual(&self, cx: &mut Context) -> JsResult<JsValue> {
        modules::require_actual(cx, &self.from, &self.specifier)
    }

    /// `jest.requireMock`: from a factory, else from a `__mocks__` folder, else automatic.
    pub(crate) fn mock(&self, cx: &mut Context) -> JsResult<JsValue> {
        let (id, mocks) = (self.id(cx)?, js::state::<Mocks>(cx));
        let outer = mocks.outer.borrow().as_ref().and_then(|(_, made)| made.get(&id).cloned());
        if let Some(made) = mocks.made.borrow().get(&id).cloned().or(outer) {
            return Ok(made);
        }
        let beside = match &id {
            Target::File(path) => path.file_name().map(|name| path.with_file_name("__mocks__").join(name)),
            Target::Builtin(_) => None,
        };
        let factory = mocks.factories.borrow().get(&id).cloned();
        let mock = match (factory, self.package_mock(cx).or(beside.filter(|path| path.is_file()))) {
            (Some(factory), _) => factory.run(&[], cx)?,
            (None, Some(manual)) => modules::load_file(cx, &manual)?,
            (None, None) => self.automock(cx)?,
        };
        mocks.made.borrow_mut().insert(id, mock.clone());
        Ok(mock)
    }

    /// `jest.createMockFromModule`.
    pub(crate) fn automock(&self, cx: &mut Context) -> JsResult<JsValue> {
        let (target, mocks) = (modules::resolve(cx, &self.from, &self.specifier)?.target, js::state::<Mocks>(cx));
        if !mocks.outlines.borrow().contains_key(&target) {
            // While it loads, a module that imports it back gets an empty mock.
            let empty = Outline::of(&js::object(cx).into(), cx)?;
            mocks.outlines.borrow_mut().extend(empty.map(|empty| (target.clone(), empty)));
            // What loading it does must not show in the modules that the test sees.
            let (registry, made) = (modules::swap_registry(cx, Registry::default()), mocks.made.take());
            let exports = self.actual(cx);
            modules::swap_registry(cx, registry);
            mocks.made.replace(made);
            mocks.outlines.borrow_mut().remove(&target);
            let outline = Outline::of(&exports?, cx)?
                .ok_or_else(|| error(format!("Failed to get mock metadata: {}", self.specifier)))?;
            mocks.outlines.borrow_mut().insert(target.clone(), outline);
        }
        let outline = mocks.outlines.borrow()[&target].clone();
        outline.build(cx)
    }
}

/// Whether `unmockedModulePathPatterns` covers the path.
fn is_exempt(path: &Path, cx: &mut Context) -> JsResult<bool> {
    let patterns = crate::config(cx).unmocked_module_path_patterns.join("|");
    Ok(!patterns.is_empty()
        && regexp(&[string(&patterns)], cx)?.invoke("test", &[string(&path.to_string_lossy())], cx)?.is_true())
}

/// `jest.resetModules`.
pub(crate) fn reset(cx: &mut Context) -> JsResult<()> {
    let mocks = js::state::<Mocks>(cx);
    mocks.outer.take();
    mocks.made.take();
    modules::reset(cx);
    crate::timers::clear_legacy(cx);
    // Mocks in globals outlive the modules, but what they recorded does not.
    let global = cx.global_object();
    for key in js::keys(&global, cx)? {
        let stored = global.borrow().properties().get(&key).and_then(|property| property.value().cloned());
        if let Some(value) = stored.filter(JsValue::is_callable)
            && is_mock(&value, cx)?
        {
            value.invoke("mockClear", &[], cx)?;
        }
    }
    Ok(())
}

fn enter_isolation([method, other]: [&str; 2], cx: &mut Context) -> JsResult<()> {
    let mocks = js::state::<Mocks>(cx);
    if mocks.outer.borrow().is_some() {
        return Err(error(format!("{method} cannot be nested inside another {method} or {other}.")));
    }
    mocks.outer.replace(Some((modules::swap_registry(cx, Registry::default()), mocks.made.take())));
    Ok(())
}

fn leave_isolation(cx: &mut Context) -> JsValue {
    let mocks = js::state::<Mocks>(cx);
    if let Some((registry, made)) = mocks.outer.take() {
        modules::swap_registry(cx, registry);
        mocks.made.replace(made);
    }
    JsValue::undefined()
}

pub(crate) fn isolate(work: &JsValue, cx: &mut Context) -> JsResult<()> {
    enter_isolation(["isolateModules", "isolateModulesAsync"], cx)?;
    let outcome = work.run(&[], cx);
    leave_isolation(cx);
    outcome.map(drop)
}

pub(crate) fn isolate_async(work: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    if let Err(nested) = enter_isolation(["isolateModulesAsync", "isolateModules"], cx) {
        return Ok(JsPromise::reject(nested, cx)?.into());
    }
    let outcome = JsPromise::from_result(work.run(&[], cx), cx)?;
    let fulfilled = callback((), |_, (), cx| Ok(leave_isolation(cx)), cx);
    let rejected = |args: &[JsValue], (): &(), cx: &mut Context| {
        leave_isolation(cx);
        throw(arg(args, 0).clone())
    };
    js::when_settled(outcome.into(), &[fulfilled, callback((), rejected, cx)], cx)
}
