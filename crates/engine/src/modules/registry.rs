//! What is compiled, what is evaluated, and the way from a specifier to exports.
//!
//! Compiled modules are kept apart from their exports, so a reset or a forked child evaluates without compiling again.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use boa_engine::{Context, JsError, JsObject, JsResult, JsString, JsValue, js_string};
use rustc_hash::FxHashMap;
use vuelet_loader::{Config, Dependency, Error, Loader, Module, Resolved, Target};

use super::{coverage, interop, module_object, sources};
use crate::{event_loop, js, node};

/// How long, in virtual milliseconds, an entry module may wait at its top level.
const TOP_LEVEL_WAIT_MS: f64 = 600_000.0;

type Factory = Rc<dyn Fn(&mut Context) -> JsResult<JsValue>>;
type Hook = Rc<dyn Fn(&mut Context, &Path, &str) -> JsResult<Option<JsValue>>>;

enum Compiled {
    Program { function: JsValue, dependencies: Vec<Dependency>, is_strict: bool, is_async: bool },
    Json(JsString),
}

/// A set of evaluated modules. A new one is empty.
pub struct Registry {
    /// Each file's `module` by its path: this is `require.cache`.
    files: JsObject,
    builtins: FxHashMap<String, JsValue>,
}

impl Default for Registry {
    fn default() -> Self {
        Self { files: JsObject::with_null_proto(), builtins: FxHashMap::default() }
    }
}

#[derive(Default)]
struct Modules {
    loader: RefCell<Option<Rc<Loader>>>,
    factories: RefCell<FxHashMap<String, Factory>>,
    hook: RefCell<Option<Hook>>,
    /// Files that were read for their imports alone. Compiling costs far more, and may fall to a forked child.
    transformed: RefCell<FxHashMap<PathBuf, Module>>,
    compiled: RefCell<FxHashMap<PathBuf, Rc<Compiled>>>,
    registry: RefCell<Registry>,
    main: RefCell<Option<PathBuf>>,
}

/// Sets the project that modules are loaded from. Without it, that is the app in the working directory.
pub fn configure(cx: &mut Context, config: Config) -> Result<(), Error> {
    js::state::<Modules>(cx).loader.replace(Some(Rc::new(Loader::new(config)?)));
    Ok(())
}

/// The project's loader.
pub fn loader(cx: &mut Context) -> JsResult<Rc<Loader>> {
    let modules = js::state::<Modules>(cx);
    if let Some(loader) = &*modules.loader.borrow() {
        return Ok(loader.clone());
    }
    let loader = Rc::new(Loader::new(Config::app(".")).map_err(|error| to_js(&error, cx))?);
    modules.loader.replace(Some(loader.clone()));
    Ok(loader)
}

/// Adds or replaces a file that exists only in memory, by its full path or its path from the project's root.
/// It resolves and loads like one on disk. Gives the full path.
pub fn add_source(cx: &mut Context, path: &Path, text: impl Into<String>) -> JsResult<PathBuf> {
    let path = loader(cx)?.add_source(path, text.into());
    js::state::<Modules>(cx).compiled.borrow_mut().remove(&path);
    cache(cx).delete_property_or_throw(JsString::from(&*path.to_string_lossy()), cx)?;
    Ok(path)
}

/// Supplies the module `name`. `factory` runs on first use, and again in each new registry.
pub fn register_builtin(cx: &mut Context, name: &str, factory: impl Fn(&mut Context) -> JsResult<JsValue> + 'static) {
    js::state::<Modules>(cx).factories.borrow_mut().insert(name.to_owned(), Rc::new(factory));
}

/// Shows `hook` the importer and specifier of each `require` and import. What it returns stands for the module.
pub fn set_require_hook(
    cx: &mut Context,
    hook: impl Fn(&mut Context, &Path, &str) -> JsResult<Option<JsValue>> + 'static,
) {
    js::state::<Modules>(cx).hook.replace(Some(Rc::new(hook)));
}

/// Puts `registry` in use, and gives back the one that was.
pub fn swap_registry(cx: &mut Context, registry: Registry) -> Registry {
    js::state::<Modules>(cx).registry.replace(registry)
}

/// Forgets all exports, so that each module is evaluated again. Node's modules stay as they are.
pub fn reset(cx: &mut Context) {
    swap_registry(cx, Registry::default());
}

pub(super) fn cache(cx: &mut Context) -> JsObject {
    js::state::<Modules>(cx).registry.borrow().files.clone()
}

/// The `module` of the entry file.
pub(super) fn main(cx: &mut Context) -> JsResult<JsValue> {
    let main = js::state::<Modules>(cx).main.borrow().clone();
    main.map_or(Ok(JsValue::undefined()), |path| js::get(&cache(cx), &*path.to_string_lossy(), cx))
}

pub(super) fn to_js(error: &Error, cx: &mut Context) -> JsError {
    match error {
        Error::Syntax(_) => js::syntax_error(error.to_string()),
        Error::NotFound { .. } | Error::Unavailable { .. } => {
            node::coded(js::error(error.to_string()), "MODULE_NOT_FOUND", cx)
        }
        _ => js::error(error.to_string()),
    }
}

/// What `specifier` names in the file `from`.
pub fn resolve(cx: &mut Context, from: &Path, specifier: &str) -> JsResult<Resolved> {
    let loader = loader(cx)?;
    let modules = js::state::<Modules>(cx);
    let is_builtin = |name: &str| modules.factories.borrow().contains_key(name) || node::has_module(name);
    loader.resolve(from, specifier, &is_builtin).map_err(|error| to_js(&error, cx))
}

/// `require(specifier)` in the file `from`.
pub fn require(cx: &mut Context, from: &Path, specifier: &str) -> JsResult<JsValue> {
    if specifier.starts_with("vuelet:") {
        return require_builtin(cx, specifier);
    }
    let hook = js::state::<Modules>(cx).hook.borrow().clone();
    match hook.map(|hook| hook(cx, from, specifier)).transpose()?.flatten() {
        Some(mock) => Ok(mock),
        None => require_actual(cx, from, specifier),
    }
}

/// [`require`] without the hook. The module's own imports still go through it.
pub fn require_actual(cx: &mut Context, from: &Path, specifier: &str) -> JsResult<JsValue> {
    match resolve(cx, from, specifier)?.target {
        Target::Builtin(name) => require_builtin(cx, &name),
        Target::File(path) => file(cx, &path, Some(from)),
    }
}

/// The exports of a resolved module, which is evaluated if it has not been.
pub fn load(cx: &mut Context, target: &Target) -> JsResult<JsValue> {
    match target {
        Target::Builtin(name) => require_builtin(cx, name),
        Target::File(path) => load_file(cx, path),
    }
}

/// The exports of a file that the host chose. If it awaits at its top level, the event loop runs until it is done.
pub fn load_file(cx: &mut Context, path: &Path) -> JsResult<JsValue> {
    let path = loader(cx)?.admit(path);
    file(cx, &path, None)
}

/// [`load_file`] for the file that `require.main` stands for.
pub fn load_main(cx: &mut Context, path: &Path) -> JsResult<JsValue> {
    let path = loader(cx)?.admit(path);
    js::state::<Modules>(cx).main.replace(Some(path.clone()));
    file(cx, &path, None)
}

/// Runs a file: as a classic script if it is plain JavaScript with no imports, and else as the main module.
/// Gives the script's last value or the module's exports.
pub fn run_file(cx: &mut Context, path: &Path) -> JsResult<JsValue> {
    let loader = loader(cx)?;
    let path = loader.admit(path);
    if path.extension().is_some_and(|extension| extension == "js") {
        let source = loader.read(&path).map_err(|error| to_js(&error, cx))?;
        if !vuelet_loader::is_module(&source) {
            return crate::eval_script(cx, &source, &path.to_string_lossy());
        }
    }
    load_main(cx, &path)
}

/// Runs `source` as a module that lives in the file `path`, such as a page's inline one, and gives its exports.
pub fn eval_module(cx: &mut Context, source: &str, path: &Path) -> JsResult<JsValue> {
    let loader = loader(cx)?;
    let path = loader.admit(path);
    let compiled = build(cx, loader.load_source(&path, source))?;
    let module = module_object::new(&path, JsValue::null(), cx);
    evaluate(cx, &compiled, &path, &module)?;
    js::get(&module, js_string!("exports"), cx)
}

/// The exports of a module that the engine or the host supplies.
pub fn require_builtin(cx: &mut Context, name: &str) -> JsResult<JsValue> {
    let modules = js::state::<Modules>(cx);
    if let Some(exports) = modules.registry.borrow().builtins.get(name) {
        return Ok(exports.clone());
    }
    let Some(factory) = modules.factories.borrow().get(name).cloned() else { return node::module(name, cx) };
    let exports = factory(cx)?;
    modules.registry.borrow_mut().builtins.insert(name.to_owned(), exports.clone());
    Ok(exports)
}

fn file(cx: &mut Context, path: &Path, importer: Option<&Path>) -> JsResult<JsValue> {
    let (cache, key) = (cache(cx), JsString::from(&*path.to_string_lossy()));
    if let Some(module) = js::get(&cache, &key, cx)?.as_object() {
        return js::get(&module, js_string!("exports"), cx);
    }
    super::note_input(cx, path);
    let compiled = compiled(cx, path)?;
    let parent = match importer {
        // A bundler's importer waits. Jest's `require` cannot.
        Some(importer)
            if matches!(*compiled, Compiled::Program { is_async: true, .. }) && !loader(cx)?.config().bundler =>
        {
            let (path, importer) = (path.display(), importer.display());
            return Err(js::error(format!(
                "{path} awaits at its top level, which only a test file may do; {importer} imports it"
            )));
        }
        Some(importer) => js::get(&cache, &*importer.to_string_lossy(), cx)?,
        None => JsValue::null(),
    };
    let module = module_object::new(path, parent, cx);
    js::put(&cache, &key, module.clone());
    if let Err(error) = evaluate(cx, &compiled, path, &module) {
        cache.delete_property_or_throw(key, cx)?;
        return Err(error);
    }
    js::set(&module, js_string!("loaded"), true, cx)?;
    js::get(&module, js_string!("exports"), cx)
}

fn evaluate(cx: &mut Context, compiled: &Compiled, path: &Path, module: &JsObject) -> JsResult<()> {
    let (function, is_strict, is_async) = match compiled {
        Compiled::Program { function, is_strict, is_async, .. } => (function, *is_strict, *is_async),
        Compiled::Json(text) => {
            let value = js::call_json(js_string!("parse"), &[text.clone().into()], cx)
                // The loader has checked the syntax.
                .map_err(|_| js::range_error(format!("{}: the JSON is nested too deeply", path.display())))?;
            return js::set(module, js_string!("exports"), value, cx);
        }
    };
    let exports = js::get(module, js_string!("exports"), cx)?;
    let require = JsValue::from(module_object::require_function(path, cx));
    js::hidden(module, js_string!("require"), require.clone());
    let this = if is_strict { JsValue::undefined() } else { exports.clone() };
    let scope = [exports, require, module.clone().into()];
    let names = [js::get(module, js_string!("filename"), cx)?, js::get(module, js_string!("path"), cx)?];
    let args = [&scope[..], &names, &scope, &[interop::helpers(cx).into()]].concat();
    let result = js::call(function, &this, &args, cx)?;
    let Some(promise) = result.as_promise().filter(|_| is_async) else { return Ok(()) };
    let settled = event_loop::run_until_settled(cx, TOP_LEVEL_WAIT_MS, &promise)?;
    settled.map(drop).ok_or_else(|| js::error(format!("A top-level await in {} never settled", path.display())))
}

fn compiled(cx: &mut Context, path: &Path) -> JsResult<Rc<Compiled>> {
    let modules = js::state::<Modules>(cx);
    if let Some(compiled) = modules.compiled.borrow().get(path) {
        return Ok(compiled.clone());
    }
    let transformed = modules.transformed.borrow_mut().remove(path);
    let loader = loader(cx)?;
    let loaded = transformed.map_or_else(|| loader.load(path), Ok);
    let compiled = Rc::new(build(cx, loaded)?);
    modules.compiled.borrow_mut().insert(path.to_owned(), compiled.clone());
    Ok(compiled)
}

fn build(cx: &mut Context, loaded: Result<Module, Error>) -> JsResult<Compiled> {
    Ok(match loaded.map_err(|error| to_js(&error, cx))? {
        Module::Json(text) => Compiled::Json(text.into()),
        Module::Program(program) => {
            if let Some(counters) = program.coverage {
                coverage::register(cx, counters);
            }
            Compiled::Program {
                function: sources::compile(cx, program.code)?.evaluate(cx)?,
                dependencies: program.dependencies,
                is_strict: program.is_strict,
                is_async: program.is_async,
            }
        }
    })
}

/// Transforms and compiles a file without running it. An error is left for whoever loads the file.
pub fn precompile(cx: &mut Context, path: &Path) {
    let _ = compiled(cx, path);
}

/// Drops the code that was made from a file, because it has changed. What has been evaluated stays.
pub fn forget(cx: &mut Context, path: &Path) {
    let modules = js::state::<Modules>(cx);
    modules.transformed.borrow_mut().clear();
    // A component names the files of its blocks by their full paths.
    let has_block = |compiled: &Compiled| match compiled {
        Compiled::Program { dependencies, .. } => dependencies.iter().any(|it| path.as_os_str() == &*it.specifier),
        Compiled::Json(_) => false,
    };
    modules.compiled.borrow_mut().retain(|file, it| vuelet_loader::without_query(file) != path && !has_block(it));
}

/// The modules that `path` names, as it writes them and in the order that it asks for them.
pub fn named_modules(cx: &mut Context, path: &Path) -> Vec<Dependency> {
    let (modules, Ok(loader)) = (js::state::<Modules>(cx), loader(cx)) else { return Vec::new() };
    let (compiled, mut transformed) = (modules.compiled.borrow(), modules.transformed.borrow_mut());
    if !compiled.contains_key(path) && !transformed.contains_key(path) {
        transformed.extend(loader.load(path).map(|module| (path.to_owned(), module)));
    }
    match (compiled.get(path).map(Rc::as_ref), transformed.get(path)) {
        (Some(Compiled::Program { dependencies, .. }), _) => dependencies.clone(),
        (_, Some(Module::Program(program))) => program.dependencies.clone(),
        _ => Vec::new(),
    }
}

/// Whether the registry in use has evaluated `target`.
pub fn is_loaded(cx: &mut Context, target: &Target) -> bool {
    match target {
        Target::Builtin(name) => js::state::<Modules>(cx).registry.borrow().builtins.contains_key(name),
        Target::File(path) => js::get(&cache(cx), &*path.to_string_lossy(), cx).is_ok_and(|module| module.is_object()),
    }
}
