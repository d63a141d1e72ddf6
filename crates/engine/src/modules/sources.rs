//! Compiles the loader's code, and keeps it so that positions and function texts can be mapped back.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;

use boa_engine::{Context, JsError, JsResult, JsValue, Script, Source};
use rustc_hash::FxHashMap;
use vuelet_loader::render::TemplateSource;
use vuelet_loader::{Code, Location, SyntaxError};

use super::{deferred, helpers};
use crate::js;

#[derive(Default)]
struct Sources {
    /// By the path that Boa knows: the file's name, with `#n` after it for further scripts of that name.
    by_path: RefCell<FxHashMap<String, Rc<Code>>>,
    has_helpers: Cell<bool>,
}

/// Compiles a classic script, which can then be evaluated any number of times.
pub(crate) fn compile_script(cx: &mut Context, source: &str, name: &str) -> JsResult<Script> {
    compile(cx, vuelet_loader::script(source, name).map_err(syntax_error)?)
}

/// Evaluates what the loader has made of a part of a render function.
pub fn eval_render_code(cx: &mut Context, code: Result<Code, SyntaxError>) -> JsResult<JsValue> {
    compile(cx, code.map_err(syntax_error)?)?.evaluate(cx)
}

/// The template of the `.vue` file at `path`, once that has been loaded.
pub fn template_source(cx: &Context, path: &str) -> Option<Rc<TemplateSource>> {
    code_at(cx, path)?.template()
}

pub(super) fn compile(cx: &mut Context, code: Code) -> JsResult<Script> {
    ensure_helpers(cx)?;
    crate::heap::reserve_for_source(code.text().len());
    let rest = deferred::take_functions(code, cx);
    compile_as_it_is(cx, rest)
}

pub(super) fn compile_as_it_is(cx: &mut Context, code: Code) -> JsResult<Script> {
    let code = Rc::new(code);
    let sources = js::state::<Sources>(cx);
    let mut path = code.file().to_owned();
    if sources.by_path.borrow().contains_key(&path) {
        path = format!("{path}#{}", sources.by_path.borrow().len());
    }
    let script = Script::parse(Source::from_bytes(code.text()).with_path(Path::new(&path)), None, cx)
        .map_err(|error| map_early_error(&code, &error).map_or(error, syntax_error))?;
    script.codeblock(cx)?;
    sources.by_path.borrow_mut().insert(path, code);
    Ok(script)
}

pub(super) fn ensure_helpers(cx: &mut Context) -> JsResult<()> {
    if js::state::<Sources>(cx).has_helpers.replace(true) { Ok(()) } else { helpers::declare(cx) }
}

pub(super) fn syntax_error(error: SyntaxError) -> JsError {
    js::syntax_error(error.to_string())
}

/// Boa finds the errors that need scopes, such as a name declared twice, and puts their position in the message.
fn map_early_error(code: &Code, error: &JsError) -> Option<SyntaxError> {
    let (message, position) = error.as_native()?.message().rsplit_once(" at line ")?;
    let (line, column) = position.split_once(", col ")?;
    Some(code.error_at(line.parse().ok()?, column.parse().ok()?, message))
}

pub(super) fn code_at(cx: &Context, path: &str) -> Option<Rc<Code>> {
    cx.get_data::<Rc<Sources>>()?.by_path.borrow().get(path).cloned()
}

/// The user's position for a position in one of Boa's stack frames.
pub fn locate(cx: &Context, path: &str, line: u32, column: u32) -> Option<Location> {
    Some(code_at(cx, path)?.locate(line, column))
}

/// The user's position for the next use of the variable `name`, from a position in one of Boa's stack frames on.
pub(crate) fn locate_reference(cx: &Context, path: &str, line: u32, column: u32, name: &str) -> Option<Location> {
    code_at(cx, path)?.locate_reference(line, column, name)
}

/// The user's lines around `location`, with the place marked.
pub(crate) fn code_frame(cx: &Context, location: &Location) -> Option<String> {
    let sources = cx.get_data::<Rc<Sources>>()?.by_path.borrow();
    // The scripts of one page share its name, and each is padded to start on its own line.
    let mut scripts: Vec<_> = sources.values().filter(|code| code.file() == location.file).collect();
    scripts.sort_unstable_by_key(|code| code.source_id());
    scripts.dedup_by_key(|code| code.source_id());
    scripts.iter().map(|code| code.frame(location)).max_by_key(String::len)
}

/// One of Boa's type errors, thrown at a position in a stack frame, reworded to name the expression that failed.
pub(crate) fn explain(cx: &Context, path: &str, line: u32, column: u32, message: &str) -> Option<String> {
    code_at(cx, path)?.explain(line, column, message)
}
