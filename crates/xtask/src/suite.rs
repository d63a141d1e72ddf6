//! Libraries' own Jest suites, set up outside the source tree from the recipes in `tests/suites`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::process::{self, Finished};
use crate::reference;

/// What a recipe's `package.json` says under `suite`.
#[derive(Deserialize)]
struct Recipe {
    /// The library, as npm names it.
    package: String,
    /// What to take from its tarball.
    extract: Vec<String>,
}

/// A library's sources and specs, with Jest installed beside them.
pub(crate) struct Suite {
    pub(crate) name: String,
    pub(crate) package: String,
    folder: PathBuf,
}

/// What runs the tests.
#[derive(Clone, Copy)]
pub(crate) enum Runner<'a> {
    Jest,
    Vuelet(&'a Path),
}

/// The sorted names of tests, each after its file. A name can stand twice.
#[derive(Default)]
pub(crate) struct Verdicts {
    pub(crate) passed: Vec<String>,
    /// With the files that fail though none of their tests does.
    pub(crate) failed: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    test_results: Vec<FileResult>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FileResult {
    name: PathBuf,
    status: String,
    assertion_results: Vec<TestResult>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TestResult {
    full_name: String,
    status: String,
}

impl Suite {
    /// The suites of these names, or all, in `~/.cache/vuelet/suites` or `$VUELET_SUITES`.
    pub(crate) fn install(names: &[String]) -> Result<Vec<Self>> {
        let recipes = reference::repository().join("tests/suites");
        let mut names = names.to_vec();
        if names.is_empty() {
            for entry in fs::read_dir(&recipes)? {
                let entry = entry?;
                if entry.file_type()?.is_dir() {
                    names.push(entry.file_name().to_string_lossy().into_owned());
                }
            }
            names.sort();
        }
        names.into_iter().map(|name| Self::from_recipe(&recipes.join(&name), name)).collect()
    }

    fn from_recipe(source: &Path, name: String) -> Result<Self> {
        let manifest = fs::read(source.join("package.json")).with_context(|| format!("no suite is named {name}"))?;
        let recipe = Recipe::deserialize(&serde_json::from_slice::<serde_json::Value>(&manifest)?["suite"])?;
        let folder = reference::cache("suites", "VUELET_SUITES")?.join(&name);
        reference::set_up(source, &folder, || recipe.install(&folder))?;
        Ok(Self { name, package: recipe.package, folder: folder.canonicalize()? })
    }

    /// The command that runs these files, or all, on all cores.
    pub(crate) fn command(&self, runner: Runner, files: &[&str]) -> Result<Command> {
        let (program, action) = match runner {
            Runner::Jest => (Path::new("node"), "node_modules/jest/bin/jest.js"),
            Runner::Vuelet(binary) => (binary, "test"),
        };
        let mut command = Command::new(program);
        command.args([action, "--ci", "--silent", "--json"]).current_dir(&self.folder);
        command.arg(format!("--maxWorkers={}", std::thread::available_parallelism()?));
        if let Runner::Jest = runner {
            command.arg("--cacheDirectory").arg(self.jest_cache());
        }
        if !files.is_empty() {
            command.arg("--runTestsByPath").args(files);
        }
        Ok(command)
    }

    /// Runs these files, or all.
    pub(crate) fn run(&self, runner: Runner, files: &[&str]) -> Result<(Verdicts, Finished)> {
        let report = tempfile::NamedTempFile::new()?;
        let finished = process::run(self.command(runner, files)?.arg("--outputFile").arg(report.path()))?;
        let report: Report = serde_json::from_slice(&fs::read(report)?)
            .with_context(|| format!("{} gave no report: {}\n{}", self.name, finished.status, finished.stderr))?;
        let mut verdicts = Verdicts::default();
        for file in report.test_results {
            let path = file.name.strip_prefix(&self.folder)?.display();
            let named = |status| {
                let tests = file.assertion_results.iter().filter(move |test| test.status == status);
                tests.map(|test| format!("{path} › {}", test.full_name))
            };
            verdicts.passed.extend(named("passed"));
            verdicts.failed.extend(named("failed"));
            if file.status == "failed" && named("failed").next().is_none() {
                verdicts.failed.push(path.to_string());
            }
        }
        verdicts.passed.sort();
        verdicts.failed.sort();
        Ok((verdicts, finished))
    }

    /// Jest's verdicts, from a run that is kept with its cache. That cache is warm afterwards.
    pub(crate) fn jest_verdicts(&self) -> Result<Verdicts> {
        let kept = self.jest_cache().join("verdicts.json");
        if !kept.exists() {
            eprintln!("running {} under Jest for the first time", self.name);
            let (verdicts, _) = self.run(Runner::Jest, &[])?;
            ensure!(!verdicts.passed.is_empty(), "Jest passes no test of {}", self.name);
            fs::write(&kept, serde_json::to_vec(&(verdicts.passed, verdicts.failed))?)?;
        }
        let (passed, failed) = serde_json::from_slice(&fs::read(kept)?)?;
        Ok(Verdicts { passed, failed })
    }

    fn jest_cache(&self) -> PathBuf {
        self.folder.join("node_modules/.cache/jest")
    }
}

impl Recipe {
    fn install(&self, folder: &Path) -> Result<()> {
        // What an earlier version of the recipe left.
        for old in self.extract.iter().map(String::as_str).chain(["node_modules"]).map(|name| folder.join(name)) {
            if old.is_dir() {
                fs::remove_dir_all(old)?;
            }
        }
        let packed = reference::npm(&["pack", &self.package], folder)?;
        let tarball = folder.join(packed.lines().last().context("npm pack named no file")?);
        let mut tar = Command::new("tar");
        tar.arg("-xzf").arg(&tarball).arg("--strip-components=1").current_dir(folder);
        process::succeed(tar.args(self.extract.iter().map(|path| format!("package/{path}"))))?;
        fs::remove_file(tarball)?;
        reference::npm(&["install", "--no-package-lock", "--ignore-scripts", "--legacy-peer-deps"], folder).map(drop)
    }
}

/// The names that stand more often in `these` than in `those`. Both are sorted.
pub(crate) fn surplus<'a>(these: &'a [String], those: &[String]) -> Vec<&'a str> {
    let mut those = those.iter().peekable();
    let unmatched = these.iter().filter(|name| {
        while those.next_if(|other| other < name).is_some() {}
        those.next_if_eq(name).is_none()
    });
    unmatched.map(String::as_str).collect()
}
