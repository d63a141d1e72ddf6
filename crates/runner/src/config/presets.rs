//! Presets. Those of Vue CLI and ts-jest are built in, since their files load the tools that vuelet replaces.

use std::path::Path;

use serde_json::{Value, json};

use super::options::Written;
use super::{Object, Scripts, find, installed, package_of};
use crate::Error;

pub(super) fn load(name: &str, written: &Written, scripts: &mut Scripts) -> Result<Object, Error> {
    let built_in = match package_of(name) {
        "@vue/cli-plugin-unit-jest" => vue_cli(name.contains("typescript"), &written.root),
        "ts-jest" => json!({ "transform": { r"^.+\.[tj]sx?$": "ts-jest" } }),
        _ => Value::Null,
    };
    if let Value::Object(options) = built_in {
        return Ok(options);
    }
    let place =
        if name.starts_with(['.', '/', '<']) { Some(written.path(name)) } else { installed::find(&written.root, name) };
    let names = ["jest-preset.json", "jest-preset.js", "jest-preset.cjs", "jest-preset.mjs"];
    let file =
        place.and_then(|place| names.map(|name| place.join(name)).into_iter().chain([place]).find(|it| it.is_file()));
    find::read(&file.ok_or_else(|| Error::option("preset", format!("`{name}` was not found")))?, scripts)
}

/// Fills the gaps in `options` from a preset. Lists of files are joined, and so are maps, the user's entries first.
pub(super) fn apply(preset: Object, options: &mut Object) {
    for (name, inherited) in preset.into_iter().filter(|(_, value)| !value.is_null()) {
        match (name.as_str(), options.get_mut(&name), inherited) {
            (_, None, inherited) => drop(options.insert(name, inherited)),
            (
                "setupFiles" | "setupFilesAfterEnv" | "modulePathIgnorePatterns",
                Some(Value::Array(own)),
                Value::Array(first),
            ) => {
                own.splice(..0, first);
            }
            ("moduleNameMapper" | "transform" | "globals", Some(Value::Object(own)), Value::Object(inherited)) => {
                for (key, value) in inherited {
                    own.entry(key).or_insert(value);
                }
            }
            _ => {}
        }
    }
}

fn vue_cli(typescript: bool, root: &Path) -> Value {
    // Vue CLI 4 brings a newer jsdom than its Jest has.
    let cli = installed::find(root, "@vue/cli-plugin-unit-jest");
    let fifteen = "jest-environment-jsdom-fifteen";
    let environment =
        if installed::find(cli.as_deref().unwrap_or(root), fifteen).is_some() { fifteen } else { "jsdom" };
    let assets =
        "css|styl|less|sass|scss|jpg|jpeg|png|svg|gif|eot|otf|webp|ttf|woff|woff2|mp4|webm|wav|mp3|m4a|aac|oga|avif";
    let extensions = &["ts", "tsx", "js", "jsx", "json", "vue"][if typescript { 0 } else { 2 }..];
    let mut preset = json!({
        "testEnvironment": environment,
        "moduleFileExtensions": extensions,
        "transform": {
            r"^.+\.vue$": "@vue/vue2-jest",
            format!(r".+\.({assets})$"): "jest-transform-stub",
            r"^.+\.jsx?$": "babel-jest",
        },
        "moduleNameMapper": { "^@/(.*)$": "<rootDir>/src/$1" },
        "snapshotSerializers": ["jest-serializer-vue"],
        "testMatch": ["**/tests/unit/**/*.spec.[jt]s?(x)", "**/__tests__/*.[jt]s?(x)"],
    });
    if typescript {
        preset["transform"][r"^.+\.tsx?$"] = "ts-jest".into();
    }
    preset
}
