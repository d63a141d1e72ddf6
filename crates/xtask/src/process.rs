//! Runs other programs, and measures their time and memory.

use std::collections::HashMap;
use std::fs;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

const SAMPLE_INTERVAL: Duration = Duration::from_millis(50);

/// A program that has ended.
pub(crate) struct Finished {
    pub(crate) status: ExitStatus,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    pub(crate) wall_ms: f64,
    /// User and system time, with that of the children it waited for.
    pub(crate) cpu_ms: f64,
}

/// Runs a command in UTC, whatever status it ends with.
pub(crate) fn run(command: &mut Command) -> Result<Finished> {
    let (cpu_before, start) = (children_cpu_ms()?, Instant::now());
    let output = command.env("TZ", "UTC").output().with_context(|| format!("cannot run {command:?}"))?;
    Ok(Finished {
        wall_ms: start.elapsed().as_secs_f64() * 1e3,
        cpu_ms: children_cpu_ms()? - cpu_before,
        status: output.status,
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    })
}

/// Runs a command that has to succeed.
pub(crate) fn succeed(command: &mut Command) -> Result<Finished> {
    let finished = run(command)?;
    ensure!(finished.status.success(), "{command:?}: {}\n{}", finished.status, finished.stderr);
    Ok(finished)
}

fn children_cpu_ms() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e3)
}

/// Runs a command in UTC, and gives the peak of its processes' summed proportional set size, in MB.
pub(crate) fn peak_memory(command: &mut Command) -> Result<f64> {
    ensure!(pss_kb(std::process::id()).is_some(), "memory is read from Linux's /proc");
    let mut child = command.env("TZ", "UTC").stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let mut peak = 0;
    while child.try_wait()?.is_none() {
        peak = peak.max(family(child.id())?.into_iter().filter_map(pss_kb).sum());
        std::thread::sleep(SAMPLE_INTERVAL);
    }
    Ok(peak as f64 / 1024.0)
}

/// A process and all its descendants.
fn family(root: u32) -> Result<Vec<u32>> {
    let mut children = HashMap::<u64, Vec<u32>>::new();
    for id in fs::read_dir("/proc")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()) {
        if let Some(parent) = field(id, "status", "PPid:") {
            children.entry(parent).or_default().push(id);
        }
    }
    let (mut found, mut waiting) = (Vec::new(), vec![root]);
    while let Some(id) = waiting.pop() {
        found.push(id);
        waiting.extend(children.remove(&id.into()).unwrap_or_default());
    }
    Ok(found)
}

fn pss_kb(id: u32) -> Option<u64> {
    field(id, "smaps_rollup", "Pss:")
}

/// A number from one of a process's files, unless it has just ended.
fn field(id: u32, file: &str, label: &str) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/{id}/{file}")).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
