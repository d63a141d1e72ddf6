//! The options of coverage: which files are measured, what is written, and what must be reached.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use vuelet_loader::Instrument;

use super::options::Written;
use super::project::Search;
use super::reporters::name_and_options;
use super::{Settings, globs};
use crate::Error;
use crate::pattern::Patterns;

const DEFAULT_REPORTERS: [&str; 4] = ["clover", "json", "lcov", "text"];

pub(crate) struct CoverageSettings {
    /// `collectCoverageFrom`. With any, files that no test loads count too.
    pub(crate) sources: Vec<String>,
    pub(crate) directory: PathBuf,
    pub(crate) reporters: Vec<(String, ReportOptions)>,
    pub(crate) thresholds: Vec<Threshold>,
}

/// The options of Istanbul's reporters that are followed.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ReportOptions {
    pub(crate) file: Option<String>,
    pub(crate) subdir: String,
    pub(crate) project_root: Option<PathBuf>,
    pub(crate) max_cols: Option<usize>,
    pub(crate) skip_empty: bool,
    pub(crate) skip_full: bool,
}

/// An entry of `coverageThreshold`.
pub(crate) struct Threshold {
    /// `global`, a path or a glob.
    pub(crate) name: String,
    /// What the paths of its files start with.
    pub(crate) prefix: String,
    pub(crate) glob: Patterns,
    /// By metric: the least percentage or, if negative, the most that may be uncovered.
    pub(crate) limits: BTreeMap<String, f64>,
}

impl CoverageSettings {
    pub(super) fn read(written: &Written) -> Result<Option<Self>, Error> {
        if !written.flag("collectCoverage")? {
            return Ok(None);
        }
        let mut entries: Vec<Value> =
            written.get("coverageReporters")?.unwrap_or_else(|| DEFAULT_REPORTERS.map(Value::from).into());
        if entries.is_empty() {
            entries.push(json!("text-summary"));
        }
        let reporter = |entry: &Value| {
            let (name, options) = name_and_options("coverageReporters", entry)?;
            let options = Option::deserialize(options).map_err(|cause| Error::option("coverageReporters", cause))?;
            Ok((name.to_owned(), options.unwrap_or_default()))
        };
        let threshold = |(name, limits): (String, _)| {
            let prefix = format!("{}{}", written.path(&name).display(), if name.ends_with('/') { "/" } else { "" });
            let rooted = if name.starts_with(['/', '<']) { name.clone() } else { format!("<rootDir>/{name}") };
            Ok(Threshold { glob: globs("coverageThreshold", &[rooted], &written.root)?, name, prefix, limits })
        };
        let thresholds: BTreeMap<String, _> = written.get("coverageThreshold")?.unwrap_or_default();
        let sources = match &written.list("collectCoverageFrom", &[])?[..] {
            [list] if let Ok(sources) = serde_json::from_str(list) => sources,
            sources => sources.to_vec(),
        };
        Ok(Some(Self {
            sources,
            directory: written.path(&written.get("coverageDirectory")?.unwrap_or_else(|| "coverage".to_owned())),
            reporters: entries.iter().map(reporter).collect::<Result<_, Error>>()?,
            thresholds: thresholds.into_iter().map(threshold).collect::<Result<_, Error>>()?,
        }))
    }
}

/// Which of a project's files get counters: as under Jest, no test, mock or set-up file does.
pub(super) fn instrument(
    written: &Written,
    settings: &Settings,
    search: &Search,
    testing: &vuelet_testing::Config,
) -> Result<Option<Instrument>, Error> {
    let Some(coverage) = &settings.coverage else { return Ok(None) };
    let relative = |glob: &String| {
        let (negation, glob) = glob.split_at(usize::from(glob.starts_with('!') && !glob.starts_with("!(")));
        format!("{negation}{}", glob.trim_start_matches("<rootDir>/").trim_start_matches("./"))
    };
    let sources = Patterns::globs("collectCoverageFrom", &coverage.sources.iter().map(relative).collect::<Vec<_>>())?;
    let forced = globs("forceCoverageMatch", &written.list("forceCoverageMatch", &[])?, &written.root)?;
    let ignored = written.regexes("coveragePathIgnorePatterns", &["/node_modules/"])?;
    let hooks = settings.global_setup.iter().chain(&settings.global_teardown);
    let set_up: Vec<_> = hooks.chain(&testing.setup_files).chain(&testing.setup_files_after_env).cloned().collect();
    let (root, tests, ignored_tests) = (written.root.clone(), search.tests.clone(), search.ignored_tests.clone());
    Ok(Some(Instrument(Arc::new(move |path: &Path| {
        let text = path.to_string_lossy();
        let is_source = sources.is_empty() || sources.matches(&crate::path_from(&root, path));
        let is_left_out = ignored.matches(&text)
            || (tests.matches(&text) && !ignored_tests.matches(&text))
            || text.contains("/__mocks__/")
            || set_up.iter().any(|file| file == path);
        (is_source && !is_left_out) || forced.matches(&text)
    }))))
}
