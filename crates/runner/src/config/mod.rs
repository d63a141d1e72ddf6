//! A project's Jest configuration, and what follows from the packages that it has installed.

mod babel;
mod coverage;
mod environment;
mod find;
mod installed;
mod modules;
mod options;
mod presets;
mod project;
mod reporters;
mod scripts;
mod settings;
mod transformers;
mod vue_cli;

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) use coverage::{CoverageSettings, ReportOptions, Threshold};
pub(crate) use environment::Environment;
pub(crate) use project::Project;
pub(crate) use reporters::JunitOptions;
pub(crate) use scripts::Scripts;
pub(crate) use settings::Settings;

use crate::pattern::{self, Patterns};
use crate::{Error, Options};

/// Options as the user wrote them.
type Object = serde_json::Map<String, Value>;

pub(crate) struct Configuration {
    pub(crate) root: PathBuf,
    pub(crate) settings: Settings,
    pub(crate) projects: Vec<Project>,
    pub(crate) scripts: Scripts,
    pub(crate) warnings: Vec<String>,
}

impl Configuration {
    pub(crate) fn load(options: &Options) -> Result<Self, Error> {
        let mut scripts = Scripts::new(options.limits);
        let here = std::env::current_dir().map_err(|cause| Error::file(Path::new("."), cause))?;
        let unprepared = vue_cli::prepare(&here, &mut scripts).err();
        let found = find::configuration(options.config.as_deref(), &here, &mut scripts)?;
        let mut overrides = options.overrides.clone();
        if let Some(Value::String(root)) = overrides.get_mut("rootDir") {
            *root = here.join(&*root).to_string_lossy().into_owned();
        }
        let top = options::Written::new(found, &overrides, &mut scripts)?;
        let (settings, mut warnings) = (Settings::read(&top, options)?, top.warnings());
        warnings.extend(settings.reporters.unknown.iter().map(|name| format!("the reporter `{name}` is not run")));
        warnings.extend(unprepared.map(|error| format!("the tests may lack variables of `process.env`: {error}")));

        overrides.remove("rootDir");
        let mut projects = Vec::new();
        for found in top.get::<Vec<Value>>("projects")?.into_iter().flatten() {
            for found in find::projects(found, &top.root, &mut scripts)? {
                let written = options::Written::new(found, &overrides, &mut scripts)?;
                warnings.extend(written.warnings());
                projects.push(Project::new(&written, &settings, &mut scripts)?);
            }
        }
        if projects.is_empty() {
            projects.push(Project::new(&top, &settings, &mut scripts)?);
        }
        Ok(Self { root: top.root, settings, projects, scripts, warnings })
    }
}

/// The text of a file, without a byte order mark.
fn read_text(path: &Path) -> Result<String, Error> {
    let text = std::fs::read_to_string(path).map_err(|cause| Error::file(path, cause))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// A JSON file, which may have comments.
fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let mut text = read_text(path)?;
    json_strip_comments::strip(&mut text).map_err(|cause| Error::file(path, cause))?;
    serde_json::from_str(&text).map_err(|cause| Error::file(path, cause))
}

/// The package that a name or a path from `require.resolve` points into; anything else comes back as it is.
fn package_of(name: &str) -> &str {
    let name = name.rsplit("node_modules/").next().unwrap_or(name);
    if name.starts_with(['/', '.', '<']) {
        return name;
    }
    name.match_indices('/').nth(usize::from(name.starts_with('@'))).map_or(name, |(end, _)| &name[..end])
}

/// Globs that may start with `<rootDir>`.
fn globs(option: &str, globs: &[String], root: &Path) -> Result<Patterns, Error> {
    let expand = |glob: &String| {
        let (negation, glob) = glob.split_at(usize::from(glob.starts_with("!<")));
        let Some(mut rest) = glob.strip_prefix("<rootDir>").map(|rest| rest.trim_start_matches('/')) else {
            return glob.to_owned();
        };
        let mut folder = root;
        while let Some(after) = rest.strip_prefix("../") {
            (folder, rest) = (folder.parent().unwrap_or(folder), after);
        }
        format!(
            "{negation}{}/{}",
            pattern::escape(folder.to_string_lossy().trim_end_matches('/')),
            rest.trim_start_matches("./")
        )
    };
    Patterns::globs(option, &globs.iter().map(expand).collect::<Vec<_>>())
}
