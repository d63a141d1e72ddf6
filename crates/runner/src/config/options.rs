//! The options of one configuration, laid over its preset, with typed access that names the option in each error.

use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::find::Found;
use super::{Object, Scripts, package_of, presets};
use crate::Error;
use crate::pattern::{self, Patterns};

/// Options that vuelet follows.
const FOLLOWED: &str = "automock bail cache cacheDirectory ci clearMocks collectCoverage collectCoverageFrom \
    coverageDirectory coveragePathIgnorePatterns coverageReporters coverageThreshold expand fakeTimers \
    forceCoverageMatch globalSetup globalTeardown globals injectGlobals maxConcurrency maxWorkers moduleDirectories \
    moduleFileExtensions moduleNameMapper modulePathIgnorePatterns modulePaths passWithNoTests preset projects \
    randomize reporters resetMocks resetModules restoreMocks rootDir roots seed setupFiles setupFilesAfterEnv \
    setupTestFrameworkScriptFile silent snapshotFormat snapshotResolver snapshotSerializers testEnvironment \
    testEnvironmentOptions testMatch testNamePattern testPathIgnorePatterns testRegex testResultsProcessor \
    testTimeout testURL timers transform transformIgnorePatterns unmockedModulePathPatterns updateSnapshot verbose \
    watchPathIgnorePatterns";

/// Options that cannot change a verdict here.
const HARMLESS: &str = "$schema coverageProvider dependencyExtractor detectOpenHandles displayName \
    errorOnDeprecated extensionsToTreatAsEsm extraGlobals forceExit haste id logHeapUsage mapCoverage name \
    noStackTrace notify notifyMode openHandlesTimeout prettierPath sandboxInjectedGlobals showSeed slowTestThreshold \
    testLocationInResults testSequencer watchPlugins watchman workerIdleMemoryLimit workerThreads";

/// Options that name a module whose code decides results, with the packages that vuelet stands in for.
const REPLACED: [(&str, &[&str]); 5] = [
    ("filter", &[]),
    ("resolver", &[]),
    ("runner", &["jest-runner"]),
    ("runtime", &["jest-runtime"]),
    ("testRunner", &["jest-circus", "jest-jasmine2", "jasmine2"]),
];

pub(super) struct Written {
    pub(super) root: PathBuf,
    options: Object,
}

impl Written {
    pub(super) fn new(
        Found { mut options, folder }: Found,
        overrides: &Object,
        scripts: &mut Scripts,
    ) -> Result<Self, Error> {
        options.extend(overrides.clone());
        options.retain(|_, value| !value.is_null());
        let mut written = Self { root: folder, options };
        let root = written.path(&written.get::<String>("rootDir")?.unwrap_or_default());
        written.root = root.canonicalize().map_err(|cause| Error::option("rootDir", Error::file(&root, cause)))?;
        if let Some(preset) = written.get::<String>("preset")? {
            presets::apply(presets::load(&preset, &written, scripts)?, &mut written.options);
        }
        for (name, known) in REPLACED {
            if let Some(module) = written.get::<String>(name)?.filter(|module| !known.contains(&package_of(module))) {
                return Err(Error::option(
                    name,
                    format!("vuelet cannot use `{module}`, and results could differ without it"),
                ));
            }
        }
        Ok(written)
    }

    pub(super) fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Error> {
        self.options
            .get(name)
            .map(|value| T::deserialize(value).map_err(|cause| Error::option(name, cause)))
            .transpose()
    }

    pub(super) fn flag(&self, name: &str) -> Result<bool, Error> {
        Ok(self.get(name)?.unwrap_or_default())
    }

    /// A list of strings, for which one string will do.
    pub(super) fn list(&self, name: &str, default: &[&str]) -> Result<Vec<String>, Error> {
        if let Some(Value::String(only)) = self.options.get(name) {
            return Ok(vec![only.clone()]);
        }
        Ok(self.get(name)?.unwrap_or_else(|| default.iter().map(|&item| item.to_owned()).collect()))
    }

    /// The sources of regular expressions, with `<rootDir>` filled in.
    pub(super) fn regex_sources(&self, name: &str, default: &[&str]) -> Result<Vec<String>, Error> {
        let root = pattern::escape(&self.root.to_string_lossy());
        Ok(self.list(name, default)?.iter().map(|source| source.replace("<rootDir>", &root)).collect())
    }

    pub(super) fn regexes(&self, name: &str, default: &[&str]) -> Result<Patterns, Error> {
        Patterns::regexes(name, &self.regex_sources(name, default)?, "")
    }

    /// A path that is absolute, or that starts from the root with or without `<rootDir>`.
    pub(super) fn path(&self, path: &str) -> PathBuf {
        let path = path.strip_prefix("<rootDir>").map_or(path, |rest| rest.trim_start_matches('/'));
        vuelet_loader::normalize(&self.root.join(path))
    }

    /// A module's name as it is, or its path if it starts with `<rootDir>`.
    pub(super) fn specifier(&self, name: &str) -> String {
        if name.starts_with("<rootDir>") { self.path(name).to_string_lossy().into_owned() } else { name.to_owned() }
    }

    /// What the user should know is not being done.
    pub(super) fn warnings(&self) -> Vec<String> {
        let is_known = |name: &str| {
            FOLLOWED
                .split(' ')
                .chain(HARMLESS.split(' '))
                .chain(REPLACED.map(|(name, _)| name))
                .any(|known| known == name)
        };
        self.options.keys().filter(|name| !is_known(name)).map(|name| format!("unknown option `{name}`")).collect()
    }
}
