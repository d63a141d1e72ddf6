//! One project: where its tests are, how its modules load, and what its test files are told.

use std::path::{Path, PathBuf};

use serde_json::Value;
use vuelet_testing::{FakeTimersConfig, SnapshotConfig, SnapshotUpdate};

use super::installed::Installed;
use super::options::Written;
use super::{Environment, Object, Scripts, Settings, coverage, globs, modules};
use crate::Error;
use crate::pattern::Patterns;

pub(super) const TEST_MATCH: &[&str] = &["**/__tests__/**/*.[jt]s?(x)", "**/?(*.)+(spec|test).[tj]s?(x)"];

pub(crate) struct Project {
    pub(crate) search: Search,
    pub(crate) modules: vuelet_loader::Config,
    pub(crate) environment: Environment,
    /// The major version of Jest, if that is installed.
    pub(crate) jest: Option<u32>,
    /// The major version of jsdom, if Jest is installed.
    pub(crate) jsdom: Option<u32>,
    /// The version of Vue, if that is installed.
    pub(crate) vue: Option<[u32; 3]>,
    pub(crate) builtin_test_utils: bool,
    pub(crate) testing: vuelet_testing::Config,
    /// Where the last run's timings are kept, if anywhere.
    pub(crate) cache: Option<PathBuf>,
}

/// Which files are looked at, and which of them are tests.
pub(crate) struct Search {
    pub(crate) roots: Vec<PathBuf>,
    pub(crate) extensions: Vec<String>,
    pub(crate) tests: Patterns,
    /// The option that `tests` came from, with its value.
    pub(crate) description: String,
    pub(crate) ignored_tests: Patterns,
    pub(crate) ignored_modules: Patterns,
}

impl Project {
    pub(super) fn new(written: &Written, settings: &Settings, scripts: &mut Scripts) -> Result<Self, Error> {
        let installed = Installed::at(&written.root);
        if let Some(major @ 3..) = installed.vue {
            return Err(Error::file(
                &written.root,
                format!("this project has Vue {major} installed, and vuelet is Vue 2.7"),
            ));
        }
        let cache = written.get::<String>("cacheDirectory")?.map(|folder| written.path(&folder));
        let home = std::env::var_os("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(std::env::home_dir()?.join(".cache")));
        let (mut modules, constants) = modules::read(written, &installed, scripts)?;
        let search = Search::read(written, modules.extensions.clone())?;
        let mut testing = testing(written, settings, &installed)?;
        testing.globals.extend(constants);
        modules.instrument = coverage::instrument(written, settings, &search, &testing)?;
        Ok(Self {
            search,
            modules,
            environment: Environment::read(written, &installed)?,
            jest: installed.jest,
            jsdom: installed.jsdom(written.get::<String>("testEnvironment")?.as_deref()),
            vue: super::installed::release(&written.root, "vue"),
            builtin_test_utils: !installed.early_test_utils,
            testing,
            cache: cache
                .or(home.map(|home| home.join("vuelet")))
                .filter(|_| !matches!(written.get("cache"), Ok(Some(false)))),
        })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.testing.root_dir
    }
}

impl Search {
    pub(crate) fn is_module(&self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| self.extensions.iter().any(|known| known.as_str() == extension))
    }

    fn read(written: &Written, extensions: Vec<String>) -> Result<Self, Error> {
        let (regexes, given) = (written.list("testRegex", &[])?, written.list("testMatch", &[])?);
        let (tests, description) = if regexes.iter().all(String::is_empty) {
            let sources = written.list("testMatch", TEST_MATCH)?;
            (globs("testMatch", &sources, &written.root)?, format!("testMatch: {}", sources.join(", ")))
        } else if given.is_empty() {
            (written.regexes("testRegex", &[])?, format!("testRegex: {}", regexes.join(", ")))
        } else {
            return Err(Error::option("testRegex", "it cannot be used together with `testMatch`"));
        };
        let root = |root: &String| {
            let path = written.path(root);
            path.canonicalize().map_err(|cause| Error::option("roots", Error::file(&path, cause)))
        };
        Ok(Self {
            roots: written.list("roots", &["<rootDir>"])?.iter().map(root).collect::<Result<_, _>>()?,
            extensions,
            tests,
            description,
            ignored_tests: written.regexes("testPathIgnorePatterns", &["/node_modules/"])?,
            ignored_modules: written.regexes("modulePathIgnorePatterns", &[])?,
        })
    }
}

fn testing(written: &Written, settings: &Settings, installed: &Installed) -> Result<vuelet_testing::Config, Error> {
    let files = |name| -> Result<Vec<PathBuf>, Error> {
        written.list(name, &[])?.iter().map(|module| modules::locate(name, module, written)).collect()
    };
    let mut format: Object = written.get("snapshotFormat")?.unwrap_or_default();
    if installed.jest_is_before(29) {
        for name in ["escapeString", "printBasicPrototype"] {
            format.entry(name).or_insert(Value::Bool(true));
        }
    }
    let update = match (settings.update_snapshot, settings.ci) {
        (true, _) => SnapshotUpdate::All,
        (_, true) => SnapshotUpdate::None,
        _ => SnapshotUpdate::New,
    };
    written.regexes("unmockedModulePathPatterns", &[])?;
    let default = vuelet_testing::Config::default();
    Ok(vuelet_testing::Config {
        root_dir: written.root.clone(),
        jest: installed.jest.unwrap_or(default.jest),
        jasmine: written
            .get::<String>("testRunner")?
            .map_or(installed.jest_is_before(27), |runner| runner.contains("jasmine")),
        test_utils: installed.test_utils.unwrap_or(default.test_utils),
        setup_files: files("setupFiles")?,
        setup_files_after_env: [files("setupFilesAfterEnv")?, files("setupTestFrameworkScriptFile")?].concat(),
        globals: written.get("globals")?.unwrap_or_default(),
        inject_globals: written.get("injectGlobals")?.unwrap_or(default.inject_globals),
        fake_timers: fake_timers(written, installed)?,
        automock: written.flag("automock")?,
        unmocked_module_path_patterns: written.regex_sources("unmockedModulePathPatterns", &[])?,
        clear_mocks: written.flag("clearMocks")?,
        reset_mocks: written.flag("resetMocks")?,
        restore_mocks: written.flag("restoreMocks")?,
        reset_modules: written.flag("resetModules")?,
        snapshot: SnapshotConfig {
            update,
            format,
            serializers: files("snapshotSerializers")?,
            resolver: files("snapshotResolver")?.pop(),
        },
        test_name_pattern: settings.test_name_pattern.clone(),
        test_timeout: settings.test_timeout.unwrap_or(default.test_timeout),
        max_concurrency: written.get("maxConcurrency")?.unwrap_or(default.max_concurrency),
        seed: settings.seed,
        randomize: written.flag("randomize")?,
        expand: written.flag("expand")?,
        colors: console::colors_enabled(),
        ..default
    })
}

/// `fakeTimers`, or the `timers` that came before it. Until Jest 27, fake timers were the legacy kind.
fn fake_timers(written: &Written, installed: &Installed) -> Result<FakeTimersConfig, Error> {
    if let Some(config) = written.get("fakeTimers")? {
        return Ok(config);
    }
    let (enable_globally, legacy_fake_timers) = match written.get::<String>("timers")?.as_deref() {
        None | Some("real") => (false, installed.jest_is_before(27)),
        Some("fake") => (true, installed.jest_is_before(27)),
        Some("legacy") => (true, true),
        Some("modern") => (true, false),
        Some(_) => return Err(Error::option("timers", "expected `real`, `fake`, `legacy` or `modern`")),
    };
    Ok(FakeTimersConfig { enable_globally, legacy_fake_timers, ..FakeTimersConfig::default() })
}
