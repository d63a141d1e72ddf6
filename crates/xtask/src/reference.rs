//! Real Vue and its peers, installed from npm outside the source tree.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use walkdir::WalkDir;

use crate::process;

/// The top of the repository.
pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The `vuelet` binary, freshly built.
pub(crate) fn vuelet() -> Result<PathBuf> {
    build("dev")
}

/// The same, optimised.
pub(crate) fn release() -> Result<PathBuf> {
    build("release")
}

fn build(profile: &str) -> Result<PathBuf> {
    ensure!(cargo("build", profile).status()?.success(), "vuelet does not build");
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| repository().join("target"), PathBuf::from);
    Ok(target.join(if profile == "dev" { "debug" } else { profile }).join("vuelet"))
}

/// A Cargo command for the `vuelet` package.
pub(crate) fn cargo(action: &str, profile: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args([action, "--quiet", "-p", "vuelet", "--profile", profile]).current_dir(repository());
    command
}

/// The choice of the binary that a long run uses.
#[derive(clap::Args)]
pub(crate) struct Binary {
    /// Run this vuelet binary, and build none
    #[arg(long)]
    vuelet: Option<PathBuf>,
    /// The Cargo profile to build with
    #[arg(long, default_value = "release")]
    pub(crate) profile: String,
}

impl Binary {
    pub(crate) fn path(&self) -> Result<PathBuf> {
        let path = self.vuelet.clone().map_or_else(|| build(&self.profile), Ok)?;
        path.canonicalize().with_context(|| format!("cannot find {}", path.display()))
    }
}

/// A copy of `tests/reference` with its packages installed: `~/.cache/vuelet/reference`, or `$VUELET_REFERENCE`.
pub(crate) fn install() -> Result<PathBuf> {
    let folder = cache("reference", "VUELET_REFERENCE")?;
    set_up(&repository().join("tests/reference"), &folder, || npm(&["install"], &folder).map(drop))?;
    Ok(folder)
}

/// The folder that `variable` names, or else `name` in the user's cache.
pub(crate) fn cache(name: &str, variable: &str) -> Result<PathBuf> {
    let cached = || env::home_dir().map(|home| home.join(".cache/vuelet").join(name));
    Ok(std::path::absolute(env::var_os(variable).map(PathBuf::from).or_else(cached).context("no home folder")?)?)
}

/// Copies `source` into `folder`, and calls `install` unless it has succeeded there for the same `package.json`.
pub(crate) fn set_up(source: &Path, folder: &Path, install: impl FnOnce() -> Result<()>) -> Result<()> {
    for entry in WalkDir::new(source).into_iter().filter_entry(|entry| entry.file_name() != "node_modules") {
        let entry = entry?;
        let copy = folder.join(entry.path().strip_prefix(source)?);
        if entry.file_type().is_dir() { fs::create_dir_all(copy)? } else { fs::write(copy, fs::read(entry.path())?)? }
    }
    let (manifest, stamp) = (fs::read(source.join("package.json"))?, folder.join("installed.json"));
    if !fs::read(&stamp).is_ok_and(|installed| installed == manifest) {
        eprintln!("installing packages in {}", folder.display());
        install()?;
        fs::write(stamp, manifest)?;
    }
    Ok(())
}

/// Runs npm in `folder`, and gives what it printed.
pub(crate) fn npm(args: &[&str], folder: &Path) -> Result<String> {
    let quiet = ["--no-audit", "--no-fund", "--loglevel=error"];
    Ok(process::succeed(Command::new("npm").args(args).args(quiet).current_dir(folder))?.stdout)
}

/// A script of `tests/reference` that answers each line of JSON with another.
pub(crate) struct Oracle {
    node: Child,
    answers: Receiver<String>,
}

impl Oracle {
    pub(crate) fn start(script: &str) -> Result<Self> {
        let mut command = Command::new("nice");
        command.args(["node", script]).current_dir(install()?).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut node = command.spawn().context("cannot run node")?;
        let lines = BufReader::new(node.stdout.take().context("node has no output")?).lines();
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Ok(Self { node, answers })
    }

    pub(crate) fn ask(&mut self, question: &Value) -> Result<Value> {
        self.ask_within(question, Duration::MAX)?.context("node did not answer")
    }

    /// `None` if there is no answer in time, after which the oracle is of no use.
    pub(crate) fn ask_within(&mut self, question: &Value, limit: Duration) -> Result<Option<Value>> {
        self.node.stdin.as_mut().context("node has no input")?.write_all(format!("{question}\n").as_bytes())?;
        match self.answers.recv_timeout(limit) {
            Err(RecvTimeoutError::Timeout) => Ok(None),
            line => Ok(Some(serde_json::from_str(&line.with_context(|| format!("node did not answer {question}"))?)?)),
        }
    }
}

impl Drop for Oracle {
    fn drop(&mut self) {
        _ = self.node.kill();
        _ = self.node.wait();
    }
}
