//! `vuelet test`. Its flags are spelled as Jest's are, and each camelCase one has a kebab-case alias.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use serde_json::{Map, Value, json};
use vuelet_runner::{Limits, Options, Related, Shard};

use super::{Status, report_error};

const EXAMPLES: &str = "\
Examples:
  vuelet test                       Run every test file
  vuelet test button -t 'on click'  Run some tests of the files whose path has \"button\" in it
  vuelet test -u                    Update snapshots
  vuelet test --watch               Run again what each change affects
  vuelet test --coverage            Show what the tests reach, templates included
  vuelet test --ci --shard=1/4      Run a quarter of the files, and write no snapshots";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, rename_all = "camelCase", args_override_self = true)]
pub(crate) struct Args {
    /// Regular expressions for the paths of the test files to run
    #[arg(value_name = "PATTERN")]
    patterns: Vec<String>,
    /// The same as a PATTERN
    #[arg(long, alias = "test-path-pattern", value_name = "PATTERN")]
    test_path_pattern: Vec<String>,
    /// Take each PATTERN as an exact path
    #[arg(long, alias = "run-tests-by-path")]
    run_tests_by_path: bool,
    /// Skip the files whose path matches
    #[arg(long, alias = "test-path-ignore-patterns", value_name = "PATTERN", num_args = 1..)]
    test_path_ignore_patterns: Option<Vec<String>>,
    /// The globs that test files match
    #[arg(long, alias = "test-match", value_name = "GLOB", num_args = 1..)]
    test_match: Option<Vec<String>>,
    /// Run only the tests whose full name matches
    #[arg(short, long, alias = "test-name-pattern", value_name = "PATTERN")]
    test_name_pattern: Option<String>,
    /// Run only the files that failed last time
    #[arg(short = 'f', long, alias = "only-failures")]
    only_failures: bool,
    /// Run one of several equal parts of the files
    #[arg(long, value_name = "INDEX/COUNT")]
    shard: Option<Shard>,
    /// Print the test files, and run none
    #[arg(long, alias = "list-tests")]
    list_tests: bool,
    /// Succeed when there are no test files
    #[arg(long, alias = "pass-with-no-tests")]
    pass_with_no_tests: bool,

    /// Rewrite the snapshots that differ, and remove obsolete ones
    #[arg(short, long, alias = "update-snapshot")]
    update_snapshot: bool,
    /// Write no new snapshots; on by default where CI is set
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = BoolishValueParser::new())]
    ci: Option<bool>,
    /// Stop after this many tests have failed
    #[arg(short, long, value_name = "COUNT", num_args = 0..=1, default_missing_value = "1")]
    bail: Option<String>,
    /// The time-out of a test
    #[arg(long, alias = "test-timeout", value_name = "MS")]
    test_timeout: Option<u64>,
    /// Shuffle the tests of each file
    #[arg(long)]
    randomize: bool,
    /// The seed of --randomize and jest.getSeed()
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<i32>,

    /// Run the tests that depend on uncommitted changes, then those that each save affects
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = BoolishValueParser::new(), help_heading = "Changes")]
    watch: Option<bool>,
    /// Run all tests, then those that each save affects
    #[arg(long, alias = "watch-all", value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = BoolishValueParser::new(), help_heading = "Changes")]
    watch_all: Option<bool>,
    /// Take each PATTERN as a source file, and run the tests that import it
    #[arg(long, alias = "find-related-tests", requires = "patterns", help_heading = "Changes")]
    find_related_tests: bool,
    /// Run the tests that depend on uncommitted changes
    #[arg(short, long, alias = "only-changed", help_heading = "Changes")]
    only_changed: bool,
    /// The same, with the changes since a branch or a commit
    #[arg(long, alias = "changed-since", value_name = "REVISION", help_heading = "Changes")]
    changed_since: Option<String>,
    /// Run the tests that depend on the files of the last commit
    #[arg(long, alias = "last-commit", help_heading = "Changes")]
    last_commit: bool,

    /// Measure which parts of scripts and templates the tests reach
    #[arg(long, aliases = ["collectCoverage", "collect-coverage"], value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = BoolishValueParser::new(), help_heading = "Coverage")]
    coverage: Option<bool>,
    /// Measure nothing, whatever the configuration says
    #[arg(long = "no-coverage", help_heading = "Coverage")]
    no_coverage: bool,
    /// The files to measure, whether or not a test loads them
    #[arg(long, alias = "collect-coverage-from", value_name = "GLOB", help_heading = "Coverage")]
    collect_coverage_from: Option<Vec<String>>,
    /// Do not measure the files whose path matches
    #[arg(long, alias = "coverage-path-ignore-patterns", value_name = "PATTERN", num_args = 1.., help_heading = "Coverage")]
    coverage_path_ignore_patterns: Option<Vec<String>>,
    /// Where the reports go [default: coverage]
    #[arg(long, alias = "coverage-directory", value_name = "FOLDER", help_heading = "Coverage")]
    coverage_directory: Option<String>,
    /// text, text-summary, text-lcov, lcov, lcovonly, html, json, json-summary, clover, cobertura or none
    #[arg(long, alias = "coverage-reporters", value_name = "NAME", num_args = 1.., help_heading = "Coverage")]
    coverage_reporters: Option<Vec<String>>,
    /// Fail below these figures, such as {"global": {"lines": 90}}
    #[arg(long, alias = "coverage-threshold", value_name = "JSON", value_parser = |text: &str| text.parse::<Value>(), help_heading = "Coverage")]
    coverage_threshold: Option<Value>,

    /// A configuration file, or the configuration as JSON
    #[arg(short, long, help_heading = "Configuration")]
    config: Option<String>,
    /// The project's root
    #[arg(long, alias = "root-dir", value_name = "FOLDER", help_heading = "Configuration")]
    root_dir: Option<String>,
    /// The folders to search
    #[arg(long, value_name = "FOLDER", num_args = 1.., help_heading = "Configuration")]
    roots: Option<Vec<String>>,
    /// jsdom or node
    #[arg(
        long,
        visible_alias = "env",
        alias = "test-environment",
        value_name = "NAME",
        help_heading = "Configuration"
    )]
    test_environment: Option<String>,
    /// Clear the calls of mocks before each test
    #[arg(long, alias = "clear-mocks", help_heading = "Configuration")]
    clear_mocks: bool,
    /// Reset mocks before each test
    #[arg(long, alias = "reset-mocks", help_heading = "Configuration")]
    reset_mocks: bool,
    /// Restore what spies replaced before each test
    #[arg(long, alias = "restore-mocks", help_heading = "Configuration")]
    restore_mocks: bool,
    /// Neither read nor keep the timings that order the files
    #[arg(long = "no-cache", help_heading = "Configuration")]
    no_cache: bool,

    /// List each test
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = BoolishValueParser::new(), help_heading = "Output")]
    verbose: Option<bool>,
    /// Hide what tests write to the console
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = BoolishValueParser::new(), help_heading = "Output")]
    silent: Option<bool>,
    /// Show whole diffs
    #[arg(short, long, help_heading = "Output")]
    expand: bool,
    /// default, summary, jest-junit or github-actions
    #[arg(long, alias = "reporter", value_name = "NAME", num_args = 1.., help_heading = "Output")]
    reporters: Option<Vec<String>>,
    /// Print the results as JSON, in Jest's format
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Write the JSON to a file
    #[arg(long, alias = "output-file", value_name = "FILE", requires = "json", help_heading = "Output")]
    output_file: Option<PathBuf>,
    /// Use colours even in a pipe
    #[arg(long, alias = "color", help_heading = "Output")]
    colors: bool,
    /// Use no colours
    #[arg(long = "no-colors", alias = "no-color", help_heading = "Output")]
    no_colors: bool,

    /// How many files run at once: a number, or a share of the cores such as 50% [default: all cores]
    #[arg(short = 'w', long, alias = "max-workers", value_name = "COUNT", help_heading = "Limits")]
    max_workers: Option<String>,
    /// Run one file at a time
    #[arg(short = 'i', long, alias = "run-in-band", help_heading = "Limits")]
    run_in_band: bool,
    /// Fail a file that is busy for this long, beyond the time-out of its test
    #[arg(long, alias = "hang-timeout", value_name = "MS", default_value_t = Limits::default().hang.as_millis() as u64, help_heading = "Limits")]
    hang_timeout: u64,
    /// Fail a file that takes more memory than this
    #[arg(long, alias = "max-memory", value_name = "MB", default_value_t = Limits::default().megabytes, help_heading = "Limits")]
    max_memory: u64,

    /// Flags of Jest that have nothing to do here, so that a script can keep them
    #[arg(long = "forceExit", aliases = ["detectOpenHandles", "logHeapUsage", "no-watchman", "useStderr"], hide = true)]
    _ignored: bool,
    #[arg(long = "coverageProvider", hide = true)]
    _provider: Option<String>,
}

pub(crate) fn run(mut args: Args) -> ExitCode {
    // `--bail` takes a count only if one follows it.
    args.patterns
        .extend(args.bail.take_if(|count| count.parse::<u64>().is_err()).inspect(|_| args.bail = Some("1".into())));
    let related = related(&mut args);
    let options = Options {
        related,
        watch: args.watch == Some(true) || args.watch_all == Some(true),
        overrides: overrides(&args),
        config: args.config,
        patterns: [args.patterns, args.test_path_pattern].concat(),
        by_path: args.run_tests_by_path,
        only_failures: args.only_failures,
        shard: args.shard,
        list: args.list_tests,
        json: args.json,
        output_file: args.output_file,
        colors: (args.colors || args.no_colors).then_some(!args.no_colors),
        limits: Limits { hang: Duration::from_millis(args.hang_timeout), megabytes: args.max_memory },
        trim_memory: Some(super::limits::Allocator::trim),
    };
    // SAFETY: the command has started no thread.
    let status = match unsafe { vuelet_runner::run(&options) } {
        Ok(true) => Status::Success,
        Ok(false) => Status::Failure,
        Err(error) => {
            report_error(error);
            Status::BadInput
        }
    };
    status.into()
}

/// As under Jest, `--watch` starts from the uncommitted changes unless a pattern says what to run.
fn related(args: &mut Args) -> Option<Related> {
    let has_filter =
        !args.patterns.is_empty() || !args.test_path_pattern.is_empty() || args.test_name_pattern.is_some();
    let follows_changes = args.watch == Some(true) && args.watch_all != Some(true) && !has_filter;
    if args.find_related_tests {
        Some(Related::Files(args.patterns.drain(..).map(PathBuf::from).collect()))
    } else if args.last_commit {
        Some(Related::LastCommit)
    } else {
        let uncommitted = (args.only_changed || follows_changes).then_some(Related::Uncommitted);
        args.changed_since.take().map(Related::Since).or(uncommitted)
    }
}

/// The flags that stand for options of the configuration.
fn overrides(args: &Args) -> Map<String, Value> {
    let on = |flag: bool| json!(flag.then_some(true));
    let given = [
        ("bail", json!(args.bail.as_ref().and_then(|count| count.parse::<u64>().ok()))),
        ("cache", json!(args.no_cache.then_some(false))),
        ("ci", json!(args.ci)),
        ("clearMocks", on(args.clear_mocks)),
        ("collectCoverage", json!(args.no_coverage.then_some(false).or(args.coverage))),
        ("collectCoverageFrom", json!(args.collect_coverage_from)),
        ("coverageDirectory", json!(args.coverage_directory)),
        ("coveragePathIgnorePatterns", json!(args.coverage_path_ignore_patterns)),
        ("coverageReporters", json!(args.coverage_reporters)),
        ("coverageThreshold", json!(args.coverage_threshold)),
        ("expand", on(args.expand)),
        ("maxWorkers", if args.run_in_band { json!(1) } else { json!(args.max_workers) }),
        ("passWithNoTests", on(args.pass_with_no_tests)),
        ("randomize", on(args.randomize)),
        ("reporters", json!(args.reporters)),
        ("resetMocks", on(args.reset_mocks)),
        ("restoreMocks", on(args.restore_mocks)),
        ("rootDir", json!(args.root_dir)),
        ("roots", json!(args.roots)),
        ("seed", json!(args.seed)),
        ("silent", json!(args.silent)),
        ("testEnvironment", json!(args.test_environment)),
        ("testMatch", json!(args.test_match)),
        ("testNamePattern", json!(args.test_name_pattern)),
        ("testPathIgnorePatterns", json!(args.test_path_ignore_patterns)),
        ("testTimeout", json!(args.test_timeout)),
        ("updateSnapshot", on(args.update_snapshot)),
        ("verbose", json!(args.verbose)),
    ];
    given.into_iter().filter(|(_, value)| !value.is_null()).map(|(name, value)| (name.to_owned(), value)).collect()
}
