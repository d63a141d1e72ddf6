//! The options that say how modules are found and transformed, as settings of vuelet's loader.

use std::path::PathBuf;

use serde_json::Value;
use vuelet_compiler::Whitespace;
use vuelet_loader::{Config, Loader, Target, Transform};

use super::installed::Installed;
use super::options::Written;
use super::{Object, Scripts, babel, package_of, transformers};
use crate::{Error, pattern};

/// How the files that `written` names are found.
fn resolution(written: &Written) -> Result<Config, Error> {
    let mut config = Config::jest(&written.root);
    config.extensions = written.get("moduleFileExtensions")?.unwrap_or(config.extensions);
    let folders =
        written.list("moduleDirectories", &["node_modules"])?.into_iter().map(|name| written.specifier(&name));
    let paths =
        written.list("modulePaths", &[])?.into_iter().map(|it| written.path(&it).to_string_lossy().into_owned());
    config.module_directories = folders.chain(paths).collect();
    Ok(config)
}

/// The file of a module that `option` names.
pub(super) fn locate(option: &str, module: &str, written: &Written) -> Result<PathBuf, Error> {
    let loader = Loader::new(resolution(written)?).map_err(|cause| Error::option(option, cause))?;
    let is_path = module.starts_with(['.', '<']);
    if is_path {
        loader.admit(&written.path(module));
    }
    match loader.resolve(&written.root.join("package.json"), &written.specifier(module), &|_| false).map(|it| it.target)
    {
        Ok(Target::File(path)) => Ok(path),
        Err(cause @ vuelet_loader::Error::NotFound { cause: Some(_), .. }) => Err(Error::option(option, cause)),
        _ => Err(Error::option(option, format!("the module `{module}` was not found from {}", written.root.display()))),
    }
}

/// Also gives the constants that Babel would have defined.
pub(super) fn read(written: &Written, installed: &Installed, scripts: &mut Scripts) -> Result<(Config, Object), Error> {
    let mut config = resolution(written)?;
    for (source, targets) in written.get::<Object>("moduleNameMapper")?.unwrap_or_default() {
        pattern::regex("moduleNameMapper", &source, "")?;
        let targets = targets.as_array().map_or(std::slice::from_ref(&targets), Vec::as_slice).iter();
        let targets: Option<Vec<String>> = targets.map(|target| Some(written.specifier(target.as_str()?))).collect();
        let problem =
            || Error::option("moduleNameMapper", format!("`{source}` must map to a string or a list of them"));
        config.name_mapper.push((source.clone(), targets.ok_or_else(problem)?));
    }

    let mut uses_babel = true;
    if let Some(entries) = written.get::<Object>("transform")? {
        (config.transforms, uses_babel) = (Vec::new(), false);
        for (source, entry) in entries {
            pattern::regex("transform", &source, "")?;
            let name = entry.get(0).unwrap_or(&entry).as_str().unwrap_or_default();
            let transform = match stand_in_for(name) {
                Some(transform) => transform,
                None => {
                    uses_babel = true;
                    transformers::load(locate("transform", name, written)?, entry[1].clone(), &written.root, scripts)
                }
            };
            if package_of(name) == "babel-jest" {
                uses_babel = true;
                babel::check_options(&entry[1]).map_err(|problem| Error::option("transform", problem))?;
            }
            config.vue_jest |= matches!(transform, Transform::Vue);
            config.transforms.push((source, transform));
        }
    }
    let mut effects = babel::Effects::default();
    if uses_babel || config.vue_jest {
        babel::read(&written.root, scripts, &mut effects)?;
    }
    let path = |path: &str| written.path(path).to_string_lossy().into_owned();
    config.module_directories.splice(..0, effects.roots.iter().map(|root| path(root)));
    for (source, target) in effects.aliases {
        pattern::regex("alias", &source, "")?;
        config.name_mapper.push((source, vec![if target.starts_with('.') { path(&target) } else { target }]));
    }
    if config.vue_jest {
        let globals: Value = written.get("globals")?.unwrap_or_default();
        read_vue_jest(&globals["vue-jest"], &mut config).map_err(|problem| Error::option("globals", problem))?;
    }
    written.regexes("transformIgnorePatterns", &[])?;
    config.transform_ignore = written.regex_sources("transformIgnorePatterns", &["/node_modules/"])?;
    config.runtime_only_vue = installed.vue.is_some();
    Ok((config, effects.constants))
}

/// What vuelet does in place of a transformer.
fn stand_in_for(name: &str) -> Option<Transform> {
    Some(match package_of(name) {
        "babel-jest" | "ts-jest" | "@swc/jest" | "@sucrase/jest-plugin" | "esbuild-jest" | "jest-esbuild" => {
            Transform::Script
        }
        "vue-jest" | "@vue/vue2-jest" | "jest-vue-preprocessor" => Transform::Vue,
        "jest-transform-stub" => Transform::Stub,
        "jest-raw-loader" | "@glen/jest-raw-loader" | "jest-text-transformer" => Transform::Raw,
        _ => return None,
    })
}

/// The options of vue-jest, which are a member of `globals`.
fn read_vue_jest(options: &Value, config: &mut Config) -> Result<(), String> {
    let refusal =
        |name: &str| format!("vuelet cannot follow `{name}` of `vue-jest`, and results could differ without it");
    let members = |value| Value::as_object(value).into_iter().flatten();
    if members(&options["transform"]).next().is_some() {
        return Err(refusal("transform"));
    }
    let templates = &options["templateCompiler"];
    if let Some((name, _)) = members(templates)
        .find(|(name, _)| !matches!(name.as_str(), "compilerOptions" | "prettify" | "transpileOptions"))
    {
        return Err(refusal(name));
    }
    for (name, value) in members(&templates["compilerOptions"]) {
        match (name.as_str(), value) {
            ("whitespace", _) if value == "condense" => config.compiler.whitespace = Some(Whitespace::Condense),
            ("whitespace", _) if value == "preserve" => config.compiler.whitespace = Some(Whitespace::Preserve),
            ("preserveWhitespace", &Value::Bool(on)) => config.compiler.preserve_whitespace = on,
            ("comments", &Value::Bool(on)) => config.compiler.comments = on,
            ("optimize", &Value::Bool(on)) => config.compiler.optimize = on,
            ("delimiters", _) => {
                config.compiler.delimiters = serde_json::from_value(value.clone()).map_err(|_| refusal(name))?
            }
            _ => return Err(refusal(name)),
        }
    }
    babel::check_options(&options["babelConfig"])
}
