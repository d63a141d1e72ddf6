//! Finds and reads the configuration.

use std::path::{Path, PathBuf};

use serde_json::Value;
use walkdir::WalkDir;

use super::{Object, Scripts, globs, read_json};
use crate::Error;

const NAMES: [&str; 5] = ["jest.config.js", "jest.config.ts", "jest.config.mjs", "jest.config.cjs", "jest.config.json"];

/// Options, and the folder that their paths start from.
pub(super) struct Found {
    pub(super) options: Object,
    pub(super) folder: PathBuf,
}

/// `given` is the value of `--config`. Without it, the nearest folder with a configuration or a `package.json` counts.
pub(super) fn configuration(given: Option<&str>, here: &Path, scripts: &mut Scripts) -> Result<Found, Error> {
    match given {
        Some(json) if json.starts_with('{') => {
            let options = serde_json::from_str(json).map_err(|cause| Error::option("config", cause))?;
            Ok(Found { options, folder: here.to_owned() })
        }
        Some(path) => at(&here.join(path), scripts),
        None => {
            let is_project =
                |folder: &&Path| NAMES.iter().chain(&["package.json"]).any(|name| folder.join(name).is_file());
            at(here.ancestors().find(is_project).unwrap_or(here), scripts)
        }
    }
}

/// What one entry of `projects` stands for: its own options, or a path or glob of folders and files.
pub(super) fn projects(entry: Value, root: &Path, scripts: &mut Scripts) -> Result<Vec<Found>, Error> {
    let path = match entry {
        Value::Object(options) => return Ok(vec![Found { options, folder: root.to_owned() }]),
        Value::String(path) => path,
        _ => return Err(Error::option("projects", "each entry must be a path or an object")),
    };
    let path = path.strip_prefix("<rootDir>").map_or(path.as_str(), |rest| rest.trim_start_matches('/'));
    if !path.contains(['*', '{']) {
        return Ok(vec![at(&root.join(path), scripts)?]);
    }
    let glob = globs("projects", &[format!("<rootDir>/{}", path.trim_end_matches('/'))], root)?;
    let entries =
        WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(|it| it.file_name() != "node_modules");
    let is_project =
        |path: &Path| path.is_dir() || NAMES.iter().any(|name| Path::new(name).extension() == path.extension());
    let paths = entries.flatten().filter(|it| glob.matches(&it.path().to_string_lossy()) && is_project(it.path()));
    paths.map(|entry| at(entry.path(), scripts)).collect()
}

/// The configuration in a file, or that of a folder, which may have none.
fn at(path: &Path, scripts: &mut Scripts) -> Result<Found, Error> {
    if !path.is_dir() {
        return Ok(Found { options: read(path, scripts)?, folder: path.parent().unwrap_or(path).to_owned() });
    }
    let mut found = Vec::new();
    for name in NAMES.iter().chain(&["package.json"]).filter(|name| path.join(name).is_file()) {
        let options = read(&path.join(name), scripts)?;
        if *name != "package.json" || !options.is_empty() {
            found.push((*name, options));
        }
    }
    if let [(first, _), (second, _), ..] = found[..] {
        return Err(Error::file(path, format!("both {first} and {second} configure Jest; choose one with --config")));
    }
    Ok(Found { options: found.pop().map(|(_, options)| options).unwrap_or_default(), folder: path.to_owned() })
}

/// The options in a JSON file, a script, or the `jest` member of a `package.json`.
pub(super) fn read(path: &Path, scripts: &mut Scripts) -> Result<Object, Error> {
    let value = if path.ends_with("package.json") {
        read_json::<Object>(path)?.remove("jest").unwrap_or_else(|| Object::new().into())
    } else if path.extension().is_some_and(|extension| extension == "json") {
        read_json(path)?
    } else {
        scripts.evaluate(path, |_| Vec::new())?
    };
    match value {
        Value::Object(options) => Ok(options),
        _ => Err(Error::file(path, "the configuration must be an object")),
    }
}
