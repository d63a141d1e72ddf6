//! The options that hold for a whole run, whichever project a file is in.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use serde_json::Value;

use super::options::Written;
use super::reporters::Reporters;
use super::{CoverageSettings, modules};
use crate::pattern::{self, Patterns};
use crate::{Error, Options};

pub(crate) struct Settings {
    /// Stop after this many tests have failed.
    pub(crate) bail: Option<usize>,
    pub(crate) workers: usize,
    pub(crate) silent: bool,
    pub(crate) verbose: Option<bool>,
    pub(crate) pass_with_no_tests: bool,
    pub(crate) update_snapshot: bool,
    pub(crate) ci: bool,
    pub(crate) test_name_pattern: Option<String>,
    pub(crate) test_timeout: Option<u64>,
    pub(crate) seed: i32,
    pub(crate) global_setup: Option<PathBuf>,
    pub(crate) global_teardown: Option<PathBuf>,
    pub(crate) reporters: Reporters,
    pub(crate) coverage: Option<CoverageSettings>,
    /// The paths whose changes watch mode ignores.
    pub(crate) unwatched: Patterns,
}

impl Settings {
    pub(super) fn read(written: &Written, options: &Options) -> Result<Self, Error> {
        let test_name_pattern = written.get::<String>("testNamePattern")?;
        if let Some(source) = &test_name_pattern {
            pattern::regex("testNamePattern", source, "i")?;
        }
        let bail = match written.get("bail")? {
            Some(Value::Bool(bail)) => Some(bail.into()),
            _ => written.get("bail")?,
        };
        let is_ci = std::env::var("CI").is_ok_and(|value| !matches!(value.as_str(), "" | "false" | "0"));
        let hook =
            |name| written.get::<String>(name)?.map(|module| modules::locate(name, &module, written)).transpose();
        Ok(Self {
            bail: bail.filter(|&failures| failures > 0),
            workers: workers(written.get("maxWorkers")?)?,
            silent: written.flag("silent")?,
            verbose: written.get("verbose")?,
            pass_with_no_tests: written.flag("passWithNoTests")?,
            update_snapshot: written.flag("updateSnapshot")?,
            ci: written.get("ci")?.unwrap_or(is_ci),
            test_name_pattern,
            test_timeout: written.get("testTimeout")?,
            seed: written.get("seed")?.unwrap_or_else(|| RandomState::new().hash_one(()) as i32),
            global_setup: hook("globalSetup")?,
            global_teardown: hook("globalTeardown")?,
            reporters: Reporters::read(written, options.overrides.contains_key("reporters"))?,
            coverage: CoverageSettings::read(written)?,
            unwatched: written.regexes("watchPathIgnorePatterns", &[])?,
        })
    }
}

/// A number, or a share of the cores such as `50%`. All cores by default.
fn workers(option: Option<Value>) -> Result<usize, Error> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let text = match option {
        None => return Ok(cores),
        Some(Value::String(text)) => text,
        Some(number) => number.to_string(),
    };
    let workers = match text.strip_suffix('%') {
        Some(share) => share.parse::<usize>().map(|share| cores.saturating_mul(share) / 100),
        None => text.parse(),
    };
    workers.map(|workers| workers.max(1)).map_err(|_| Error::option("maxWorkers", "expected a number or a percentage"))
}
