//! Checks the project's Babel configuration. vuelet runs no Babel: it does without the presets and plugins that only
//! make new syntax run on old engines, and refuses the others.

use std::path::Path;

use boa_engine::{Context, JsResult, JsValue};
use serde_json::Value;
use vuelet_engine::js;

use super::{Object, Scripts, package_of, read_json};
use crate::Error;

const SCRIPTS: [&str; 6] =
    ["babel.config.js", "babel.config.cjs", "babel.config.mjs", ".babelrc.js", ".babelrc.cjs", ".babelrc.mjs"];
const JSON_FILES: [&str; 3] = ["babel.config.json", ".babelrc", ".babelrc.json"];

/// Presets and plugins outside `@babel` that leave what code does alone. One that ends in `-` stands for a family.
const NEUTRAL: &str = "@nuxt/app @vue/app @vue/cli-plugin-babel @vue/jsx @vue/babel-sugar- @vue/transform-vue-jsx \
    @quasar/app component dynamic-import-node env es2015 es2016 es2017 external-helpers import \
    istanbul jest jest-hoist jsx-event-modifiers jsx-v-model latest lodash stage- syntax- transform-async- \
    transform-class-properties transform-decorators transform-decorators-legacy transform-es2015- \
    transform-export-extensions transform-imports transform-object-assign transform-object-rest-spread \
    transform-regenerator transform-runtime transform-vue-jsx vue vue-app";

pub(super) fn check(root: &Path, scripts: &mut Scripts) -> Result<(), Error> {
    for path in
        SCRIPTS.iter().chain(&JSON_FILES).chain(&["package.json"]).map(|name| root.join(name)).filter(|it| it.is_file())
    {
        let config = match path.file_name().and_then(|name| name.to_str()) {
            Some("package.json") => read_json::<Object>(&path)?.remove("babel").unwrap_or_default(),
            Some(name) if SCRIPTS.contains(&name) => scripts.evaluate(&path, |cx| vec![api(cx)])?,
            _ => read_json(&path).or_else(|_| scripts.evaluate_literal(&path))?,
        };
        check_options(&config).map_err(|problem| Error::file(&path, problem))?;
    }
    Ok(())
}

pub(super) fn check_options(config: &Value) -> Result<(), String> {
    for kind in ["preset", "plugin"] {
        for entry in config[format!("{kind}s")].as_array().into_iter().flatten() {
            match entry.get(0).unwrap_or(entry).as_str() {
                Some(name) if is_neutral(name) => {}
                Some(name) => {
                    return Err(format!(
                        "vuelet cannot run the Babel {kind} `{name}`, and results could differ without it"
                    ));
                }
                None => return Err(format!("vuelet cannot run a Babel {kind} that is given as code; give its name")),
            }
        }
    }
    let overrides = config["overrides"].as_array().into_iter().flatten();
    overrides.chain(config["env"].get(environment())).try_for_each(check_options)
}

fn is_neutral(name: &str) -> bool {
    let package = package_of(name.trim_start_matches("module:"));
    let short = package.replace("babel-preset-", "").replace("babel-plugin-", "");
    if package.starts_with("@babel/") {
        return !package.contains("react") && !package.contains("flow");
    }
    NEUTRAL.split(' ').any(|known| short == known || (known.ends_with('-') && short.starts_with(known)))
}

fn environment() -> String {
    std::env::var("BABEL_ENV").or_else(|_| std::env::var("NODE_ENV")).unwrap_or_default()
}

/// What Babel passes to a configuration that is a function.
fn api(cx: &mut Context) -> JsValue {
    let nothing: js::Native = js::noop;
    let compute: js::Native = |_, args, cx| js::call(js::arg(args, 0), &JsValue::undefined(), &[], cx);
    let caller: js::Native = |_, args, cx| {
        let caller = js::object_from([("name", js::string("babel-jest"))], cx);
        js::call(js::arg(args, 0), &JsValue::undefined(), &[caller.into()], cx)
    };
    let (api, cache) = (js::object(cx), js::function("cache", 1, nothing, cx));
    for (name, body) in [("forever", nothing), ("never", nothing), ("using", compute), ("invalidate", compute)] {
        js::method(&cache, name, 0, body, js::PLAIN, cx);
    }
    for (name, body) in [("assertVersion", nothing), ("caller", caller), ("env", env)] {
        js::method(&api, name, 1, body, js::PLAIN, cx);
    }
    js::put(&api, "cache", cache);
    js::put(&api, "version", js::string("7.0.0"));
    api.into()
}

fn env(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (wanted, current) = (js::arg(args, 0), js::string(&environment()));
    Ok(match wanted.as_object() {
        Some(test) if test.is_callable() => test.call(&JsValue::undefined(), &[current], cx)?,
        Some(names) => js::elements(&names, cx)?.contains(&current).into(),
        None if wanted.is_undefined() => current,
        None => (*wanted == current).into(),
    })
}
