//! `reporters`: which of the built-in reporters stand in for the modules that it names.

use std::path::PathBuf;

use serde_json::Value;

use super::options::Written;
use super::{Object, package_of, read_json};
use crate::Error;

/// Each option of jest-junit that is followed, with its environment variable and its default.
const JUNIT_OPTIONS: [(&str, &str, &str); 14] = [
    ("suiteName", "JEST_SUITE_NAME", "jest tests"),
    ("outputDirectory", "JEST_JUNIT_OUTPUT_DIR", ""),
    ("outputName", "JEST_JUNIT_OUTPUT_NAME", "junit.xml"),
    ("outputFile", "JEST_JUNIT_OUTPUT_FILE", ""),
    ("uniqueOutputName", "JEST_JUNIT_UNIQUE_OUTPUT_NAME", ""),
    ("suiteNameTemplate", "JEST_JUNIT_SUITE_NAME", "{title}"),
    ("classNameTemplate", "JEST_JUNIT_CLASSNAME", "{classname} {title}"),
    ("titleTemplate", "JEST_JUNIT_TITLE", "{classname} {title}"),
    ("ancestorSeparator", "JEST_JUNIT_ANCESTOR_SEPARATOR", " "),
    ("usePathForSuiteName", "JEST_USE_PATH_FOR_SUITE_NAME", ""),
    ("addFileAttribute", "JEST_JUNIT_ADD_FILE_ATTRIBUTE", ""),
    ("filePathPrefix", "JEST_JUNIT_FILE_PATH_PREFIX", ""),
    ("includeConsoleOutput", "JEST_JUNIT_INCLUDE_CONSOLE_OUTPUT", ""),
    ("noStackTrace", "JEST_JUNIT_NO_STACK_TRACE", ""),
];

#[derive(Default)]
pub(crate) struct Reporters {
    /// Whether each file is shown as it ends.
    pub(crate) files: bool,
    pub(crate) totals: bool,
    pub(crate) annotations: bool,
    pub(crate) junit: Option<JunitOptions>,
    /// The modules that nothing stands in for.
    pub(crate) unknown: Vec<String>,
}

impl Reporters {
    /// Annotations that the configuration asks for are for GitHub only; those that the user `typed` are for anywhere.
    pub(super) fn read(written: &Written, typed: bool) -> Result<Self, Error> {
        let mut entries: Vec<Value> = written.get("reporters")?.unwrap_or_else(|| vec!["default".into()]);
        entries.extend(written.get::<Value>("testResultsProcessor")?);
        let mut reporters = Self::default();
        for entry in &entries {
            let (name, options) = name_and_options("reporters", entry)?;
            match package_of(name) {
                "default" => reporters.files = true,
                "summary" => reporters.totals = true,
                "github-actions" => {
                    reporters.annotations = typed || std::env::var_os("GITHUB_ACTIONS").is_some();
                    reporters.files |= options["silent"] == false;
                }
                "jest-junit" => reporters.junit = Some(JunitOptions::read(options, written)?),
                _ => reporters.unknown.push(name.to_owned()),
            }
        }
        // The module that is not run may have been the one that shows results.
        reporters.files |= !reporters.unknown.is_empty();
        reporters.totals |= reporters.files;
        Ok(reporters)
    }
}

/// An entry that is a name, or a list of a name and its options.
pub(super) fn name_and_options<'a>(option: &str, entry: &'a Value) -> Result<(&'a str, &'a Value), Error> {
    let name = entry.get(0).unwrap_or(entry).as_str();
    Ok((name.ok_or_else(|| Error::option(option, "each entry must be a name, or a name and options"))?, &entry[1]))
}

/// The environment wins over `package.json`, and that over the reporter's own options.
#[derive(Clone)]
pub(crate) struct JunitOptions {
    values: Vec<(&'static str, String)>,
    pub(crate) output: PathBuf,
}

impl JunitOptions {
    fn read(given: &Value, written: &Written) -> Result<Self, Error> {
        let manifest = written.root.join("package.json");
        let manifest: Object = if manifest.is_file() { read_json(&manifest)? } else { Object::new() };
        let value = |(name, variable, default): (&'static str, &str, &str)| {
            let configured = manifest.get("jest-junit").and_then(|it| it.get(name)).or(given.get(name));
            let configured = configured.map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
            let set = std::env::var(variable).ok().filter(|it| !it.is_empty());
            (name, set.or(configured).unwrap_or_else(|| default.to_owned()))
        };
        let mut options = Self { values: JUNIT_OPTIONS.map(value).into(), output: PathBuf::new() };
        let name = match options.get("outputName") {
            name if options.is_on("uniqueOutputName") => {
                let time = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
                format!("{name}-{time:x}-{:x}.xml", std::process::id())
            }
            name => name.to_owned(),
        };
        options.output = match options.get("outputFile") {
            "" => PathBuf::from(written.specifier(options.get("outputDirectory"))).join(name),
            file => written.specifier(file).into(),
        };
        Ok(options)
    }

    pub(crate) fn get(&self, name: &str) -> &str {
        self.values.iter().find(|(known, _)| *known == name).map_or("", |(_, value)| value)
    }

    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.get(name) == "true"
    }
}
