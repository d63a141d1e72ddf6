//! Runs the configuration's own JavaScript. What that puts in `process.env`, `TZ` above all, reaches the tests.

use std::path::Path;

use boa_engine::{Context, JsResult, JsValue};
use serde_json::{Value, json};
use vuelet_engine::{event_loop, js, modules};
use vuelet_loader::Config;

use super::{Object, project, read_text, transformers, vue_cli};
use crate::{Error, Limits, pattern};

/// How long, in virtual milliseconds, a script may take to settle its promise.
const WAIT_MS: f64 = 600_000.0;

const BUILD_TOOL: &str = "vuelet:build-tool";

/// One context for all of them, made on first use.
pub(crate) struct Scripts {
    cx: Option<Context>,
    limits: Limits,
}

impl Scripts {
    pub(super) fn new(limits: Limits) -> Self {
        if std::env::var_os("NODE_ENV").is_none() {
            set_variable("NODE_ENV", "test");
        }
        // One value for all workers, so that no result depends on how many there are.
        set_variable("JEST_WORKER_ID", "1");
        Self { cx: None, limits }
    }

    /// What the module at `path` exports; if that is a function, what it returns for `arguments`.
    pub(super) fn evaluate(
        &mut self,
        path: &Path,
        arguments: fn(&mut Context) -> Vec<JsValue>,
    ) -> Result<Value, Error> {
        self.run(path, |cx| to_json(&call_export(path, arguments, cx)?, cx))
    }

    /// A file that holds one JavaScript value, as a `.babelrc` may.
    pub(super) fn evaluate_literal(&mut self, path: &Path) -> Result<Value, Error> {
        let source = format!("({}\n)", read_text(path)?);
        self.run(path, |cx| to_json(&vuelet_engine::eval_script(cx, &source, &path.to_string_lossy())?, cx))
    }

    /// Runs `globalSetup` or `globalTeardown`, if there is one.
    pub(crate) fn run_hook(&mut self, path: Option<&Path>) -> Result<(), Error> {
        let arguments = |cx: &mut Context| vec![js::object(cx).into(), js::object(cx).into()];
        path.map_or(Ok(()), |path| self.run(path, |cx| call_export(path, arguments, cx).map(drop)))
    }

    pub(super) fn run<T>(&mut self, path: &Path, work: impl FnOnce(&mut Context) -> JsResult<T>) -> Result<T, Error> {
        let cx = match &mut self.cx {
            Some(cx) => cx,
            none => none.insert(open().map_err(|cause| Error::file(path, cause))?),
        };
        let result = self.limits.enforce(path, || work(cx)).and_then(|value| export_variables(cx).map(|()| value));
        result.map_err(|error| Error::file(path, vuelet_engine::describe_error(cx, &error)))
    }
}

pub(super) fn open() -> Result<Context, vuelet_loader::Error> {
    let mut cx = vuelet_engine::new_context(vuelet_engine::Options::default());
    // Configuration is not transformed, so it is not made strict.
    let name_mapper = vec![(vue_cli::BUILD_TOOLS.to_owned(), vec![BUILD_TOOL.to_owned()])];
    modules::configure(&mut cx, Config { transforms: Vec::new(), name_mapper, ..Config::jest(".") })?;
    modules::register_builtin(&mut cx, BUILD_TOOL, vue_cli::build_tool);
    // The real packages would load TypeScript and Jest, for the sake of these two exports.
    for name in ["ts-jest", "ts-jest/utils"] {
        modules::register_builtin(&mut cx, name, |cx| {
            let helper = js::function("pathsToModuleNameMapper", 2, paths_to_name_mapper, cx);
            Ok(js::object_from([("pathsToModuleNameMapper", helper.into())], cx).into())
        });
    }
    modules::register_inert_modules(&mut cx);
    transformers::register_stand_ins(&mut cx);
    modules::register_builtin(&mut cx, "jest-config", |cx| {
        let config = Config::jest(".");
        let defaults = json!({
            "coveragePathIgnorePatterns": ["/node_modules/"],
            "moduleDirectories": config.module_directories,
            "moduleFileExtensions": config.extensions,
            "testMatch": project::TEST_MATCH,
            "testPathIgnorePatterns": ["/node_modules/"],
            "transformIgnorePatterns": config.transform_ignore,
        });
        JsValue::from_json(&json!({ "defaults": defaults }), cx)
    });
    Ok(cx)
}

fn call_export(path: &Path, arguments: fn(&mut Context) -> Vec<JsValue>, cx: &mut Context) -> JsResult<JsValue> {
    let mut value = modules::default_export(&modules::load_file(cx, path)?, cx)?;
    if value.is_callable() {
        value = js::call(&value, &JsValue::undefined(), &arguments(cx), cx)?;
    }
    let Some(promise) = value.as_promise() else { return Ok(value) };
    event_loop::run_until_settled(cx, WAIT_MS, &promise)?.ok_or_else(|| js::error("its promise never settled"))
}

pub(super) fn to_json(value: &JsValue, cx: &mut Context) -> JsResult<Value> {
    let text = js::call_json("stringify", std::slice::from_ref(value), cx)?;
    Ok(serde_json::from_str(&js::to_text(&text, cx)?).unwrap_or_default())
}

fn export_variables(cx: &mut Context) -> JsResult<()> {
    let process = js::get(&cx.global_object(), "process", cx)?;
    for (name, value) in js::entries(&js::get_value(&process, "env", cx)?.to_object(cx)?, cx)? {
        set_variable(&js::text(&js::key_string(&name)), &js::to_text(&value, cx)?);
    }
    Ok(())
}

pub(super) fn set_variable(name: &str, value: &str) {
    if !name.is_empty() && !name.contains(['=', '\0']) && !value.contains('\0') {
        // SAFETY: the caller of `run` promises that there is no other thread.
        unsafe { std::env::set_var(name, value) }
    }
}

/// ts-jest's helper, which turns the `paths` of a `tsconfig.json` into a `moduleNameMapper`.
fn paths_to_name_mapper(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (paths, options) = (to_json(js::arg(args, 0), cx)?, to_json(js::arg(args, 1), cx)?);
    let mut prefix = options["prefix"].as_str().unwrap_or_default().to_owned();
    if !prefix.is_empty() && !prefix.ends_with('/') {
        prefix.push('/');
    }
    let mut mapper = Object::new();
    for (alias, targets) in paths.as_object().into_iter().flatten() {
        let source = alias.split('*').map(pattern::escape).collect::<Vec<_>>().join("(.*)");
        let targets = targets.as_array().into_iter().flatten().filter_map(Value::as_str);
        mapper.insert(
            format!("^{source}$"),
            targets.map(|target| format!("{prefix}{}", target.replace('*', "$1"))).collect(),
        );
    }
    JsValue::from_json(&mapper.into(), cx)
}
