//! Reads the project's Babel configuration. vuelet runs no Babel: it does without the presets and plugins that only
//! make new syntax run on old engines, follows those that name modules and constants, and refuses the others.

use std::path::Path;

use boa_engine::{Context, JsResult, JsValue};
use serde_json::Value;
use vuelet_engine::js;

use super::{Object, Scripts, package_of, read_json};
use crate::{Error, pattern};

const SCRIPTS: [&str; 6] =
    ["babel.config.js", "babel.config.cjs", "babel.config.mjs", ".babelrc.js", ".babelrc.cjs", ".babelrc.mjs"];
const JSON_FILES: [&str; 3] = ["babel.config.json", ".babelrc", ".babelrc.json"];

/// Presets and plugins outside `@babel` that leave what code does alone. One that ends in `-` stands for a family.
const NEUTRAL: &str = "@nuxt/app @vue/app @vue/cli-plugin-babel @vue/jsx @vue/babel-sugar- @vue/transform-vue-jsx \
    @quasar/app component dynamic-import-node env es2015 es2016 es2017 external-helpers import \
    istanbul jest jest-hoist jsx-event-modifiers jsx-v-model latest lodash stage- syntax- transform-async- \
    transform-class-properties transform-decorators transform-decorators-legacy transform-es2015- \
    transform-export-extensions transform-imports transform-object-assign transform-object-rest-spread \
    transform-regenerator transform-require-context transform-runtime transform-vue-jsx vue vue-app \
    require-context-hook transform-import-meta";

/// What the plugins that vuelet follows ask for.
#[derive(Default, PartialEq)]
pub(super) struct Effects {
    /// Folders in which bare names are looked for first.
    pub(super) roots: Vec<String>,
    /// As in `moduleNameMapper`.
    pub(super) aliases: Vec<(String, String)>,
    pub(super) constants: Object,
}

impl Effects {
    /// Gives nothing if the plugin, or one of its options, cannot be followed.
    fn follow(&mut self, plugin: &str, options: &Value) -> Option<()> {
        for (name, value) in options.as_object()? {
            match (short_name(plugin).as_str(), name.as_str()) {
                ("module-resolver", "root") => {
                    for root in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                        self.roots.push(root.as_str().filter(|root| !root.contains('*'))?.to_owned());
                    }
                }
                ("module-resolver", "alias") => {
                    for (alias, target) in value.as_object()? {
                        let target = target.as_str()?;
                        self.aliases.push(if alias.starts_with('^') || alias.ends_with('$') {
                            (alias.clone(), target.replace('\\', "$"))
                        } else {
                            (format!("^{}(/.*|)$", pattern::escape(alias)), format!("{target}$1"))
                        });
                    }
                }
                ("module-resolver", "cwd" | "extensions" | "loglevel") => {}
                ("transform-define", _) if !name.contains(['.', ' ']) => {
                    self.constants.insert(name.clone(), value.clone());
                }
                _ => return None,
            }
        }
        matches!(short_name(plugin).as_str(), "module-resolver" | "transform-define").then_some(())
    }
}

pub(super) fn read(root: &Path, scripts: &mut Scripts, effects: &mut Effects) -> Result<(), Error> {
    for path in
        SCRIPTS.iter().chain(&JSON_FILES).chain(&["package.json"]).map(|name| root.join(name)).filter(|it| it.is_file())
    {
        let config = match path.file_name().and_then(|name| name.to_str()) {
            Some("package.json") => read_json::<Object>(&path)?.remove("babel").unwrap_or_default(),
            Some(name) if SCRIPTS.contains(&name) => scripts.evaluate(&path, |cx| vec![api(cx)])?,
            _ => read_json(&path).or_else(|_| scripts.evaluate_literal(&path))?,
        };
        read_options(&config, effects).map_err(|problem| Error::file(&path, problem))?;
    }
    Ok(())
}

/// Options that are given to one transformer, and so may have no effect on the whole project.
pub(super) fn check_options(config: &Value) -> Result<(), String> {
    let mut effects = Effects::default();
    read_options(config, &mut effects)?;
    let misplaced = || "vuelet follows Babel's aliases and constants only from Babel's own configuration".to_owned();
    (effects == Effects::default()).then_some(()).ok_or_else(misplaced)
}

fn read_options(config: &Value, effects: &mut Effects) -> Result<(), String> {
    for kind in ["preset", "plugin"] {
        for entry in config[format!("{kind}s")].as_array().into_iter().flatten() {
            match entry.get(0).unwrap_or(entry).as_str() {
                Some(name) if is_neutral(name) || effects.follow(name, &entry[1]).is_some() => {}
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
    overrides.chain(config["env"].get(environment())).try_for_each(|config| read_options(config, effects))
}

fn short_name(name: &str) -> String {
    package_of(name.trim_start_matches("module:")).replace("babel-preset-", "").replace("babel-plugin-", "")
}

fn is_neutral(name: &str) -> bool {
    let short = short_name(name);
    if short.starts_with("@babel/") {
        return !short.contains("react") && !short.contains("flow");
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
