//! Real Vue and its peers, installed from npm outside the source tree.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The top of the repository.
pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The `vuelet` binary, freshly built.
pub(crate) fn vuelet() -> Result<PathBuf> {
    build("dev", "debug")
}

/// The same, optimised.
pub(crate) fn release() -> Result<PathBuf> {
    build("release", "release")
}

fn build(profile: &str, folder: &str) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    let built =
        cargo.args(["build", "--quiet", "-p", "vuelet", "--profile", profile]).current_dir(repository()).status()?;
    ensure!(built.success(), "vuelet does not build");
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| repository().join("target"), PathBuf::from);
    Ok(target.join(folder).join("vuelet"))
}

/// A copy of `tests/reference` with its packages installed: `~/.cache/vuelet/reference`, or `$VUELET_REFERENCE`.
pub(crate) fn install() -> Result<PathBuf> {
    let source = repository().join("tests/reference");
    let cached = || env::home_dir().map(|home| home.join(".cache/vuelet/reference"));
    let folder = env::var_os("VUELET_REFERENCE").map(PathBuf::from).or_else(cached).context("no home folder")?;
    fs::create_dir_all(&folder)?;
    for entry in fs::read_dir(&source)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            fs::write(folder.join(entry.file_name()), fs::read(entry.path())?)?;
        }
    }
    let (manifest, stamp) = (fs::read(source.join("package.json"))?, folder.join("installed.json"));
    if !fs::read(&stamp).is_ok_and(|installed| installed == manifest) {
        let mut npm = Command::new("npm");
        let status = npm.args(["install", "--no-audit", "--no-fund"]).current_dir(&folder).status();
        ensure!(status.context("cannot run npm")?.success(), "npm install failed in {}", folder.display());
        fs::write(stamp, manifest)?;
    }
    Ok(folder)
}

/// A script of `tests/reference` that answers each line of JSON with another.
pub(crate) struct Oracle {
    node: Child,
    answers: BufReader<ChildStdout>,
}

impl Oracle {
    pub(crate) fn start(script: &str) -> Result<Self> {
        let mut command = Command::new("nice");
        command.args(["node", script]).current_dir(install()?).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut node = command.spawn().context("cannot run node")?;
        let answers = BufReader::new(node.stdout.take().context("node has no output")?);
        Ok(Self { node, answers })
    }

    pub(crate) fn ask(&mut self, question: &Value) -> Result<Value> {
        self.node.stdin.as_mut().context("node has no input")?.write_all(format!("{question}\n").as_bytes())?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        serde_json::from_str(&line).with_context(|| format!("node did not answer {question}"))
    }
}

impl Drop for Oracle {
    fn drop(&mut self) {
        // Waiting closes the script's input, which ends it.
        _ = self.node.wait();
    }
}
