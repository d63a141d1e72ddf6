//! What a test file needs to know of the project's configuration. Defaults are Jest 29's.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// The options that apply inside a test file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Config {
    /// The project's root.
    pub root_dir: PathBuf,
    /// The major version of Jest that the tests were written for.
    pub jest: u32,
    /// Whether they were written for `jest-jasmine2`.
    pub jasmine: bool,
    /// The version of Vue Test Utils that they were written for.
    pub test_utils: [u32; 3],
    /// `setupFiles`, resolved: they run before `describe` and `expect` exist.
    pub setup_files: Vec<PathBuf>,
    /// `setupFilesAfterEnv`, resolved.
    pub setup_files_after_env: Vec<PathBuf>,
    /// `globals`, copied onto the global object.
    pub globals: serde_json::Map<String, serde_json::Value>,
    /// `injectGlobals`: whether `describe`, `expect` and the rest need no import.
    pub inject_globals: bool,
    /// `fakeTimers`.
    pub fake_timers: FakeTimersConfig,
    /// `automock`.
    pub automock: bool,
    /// `unmockedModulePathPatterns`, as JavaScript regular expressions.
    pub unmocked_module_path_patterns: Vec<String>,
    /// Every module in a `__mocks__` folder under the roots, by its path below that folder without the extension.
    pub manual_mocks: BTreeMap<String, PathBuf>,
    /// `clearMocks`.
    pub clear_mocks: bool,
    /// `resetMocks`.
    pub reset_mocks: bool,
    /// `restoreMocks`.
    pub restore_mocks: bool,
    /// `resetModules`.
    pub reset_modules: bool,
    /// How snapshots are printed and stored.
    pub snapshot: SnapshotConfig,
    /// `testNamePattern`, a JavaScript regular expression that ignores case.
    pub test_name_pattern: Option<String>,
    /// `testTimeout`, in milliseconds.
    pub test_timeout: u64,
    /// `maxConcurrency`.
    pub max_concurrency: usize,
    /// `seed`, for `jest.getSeed()` and `randomize`.
    pub seed: i32,
    /// `randomize`: shuffle the tests of each `describe` block.
    pub randomize: bool,
    /// `expand`: show whole diffs.
    pub expand: bool,
    /// Whether failure messages hold ANSI colours.
    pub colors: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            root_dir: PathBuf::new(),
            jest: 29,
            jasmine: false,
            test_utils: [1, 3, 6],
            setup_files: Vec::new(),
            setup_files_after_env: Vec::new(),
            globals: serde_json::Map::new(),
            inject_globals: true,
            fake_timers: FakeTimersConfig::default(),
            automock: false,
            unmocked_module_path_patterns: Vec::new(),
            manual_mocks: BTreeMap::new(),
            clear_mocks: false,
            reset_mocks: false,
            restore_mocks: false,
            reset_modules: false,
            snapshot: SnapshotConfig::default(),
            test_name_pattern: None,
            test_timeout: 5000,
            max_concurrency: 5,
            seed: 0,
            randomize: false,
            expand: false,
            colors: false,
        }
    }
}

/// The `fakeTimers` option, which deserializes from Jest's own spelling.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FakeTimersConfig {
    /// Whether every file starts with fake timers.
    pub enable_globally: bool,
    /// Whether fake timers are the legacy kind.
    pub legacy_fake_timers: bool,
    /// `true`, or the step in milliseconds by which fake time follows real time.
    pub advance_timers: Option<serde_json::Value>,
    /// Names that stay real.
    pub do_not_fake: Vec<String>,
    /// The fake time to start at, in milliseconds since 1970.
    pub now: Option<f64>,
    /// How many timers `runAllTimers` runs before it gives up.
    pub timer_limit: Option<u64>,
}

/// How snapshots are printed and stored.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SnapshotConfig {
    /// Which snapshots may be written.
    pub update: SnapshotUpdate,
    /// `snapshotFormat` as the user wrote it; Jest's defaults fill the gaps.
    pub format: serde_json::Map<String, serde_json::Value>,
    /// `snapshotSerializers`, resolved, in the configuration's order.
    pub serializers: Vec<PathBuf>,
    /// `snapshotResolver`, resolved.
    pub resolver: Option<PathBuf>,
}

/// Which snapshots may be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SnapshotUpdate {
    /// `-u`: write new and changed ones, and drop obsolete ones.
    All,
    /// Write only those that do not exist yet.
    #[default]
    New,
    /// `--ci`: write none.
    None,
}
