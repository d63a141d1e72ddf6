//! Decides when a process has hung or taken too much memory. Boa cannot be interrupted, so the process is then killed.

use std::io::Write;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::channel::TICK;
use super::process;

/// When to give up on a test file.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How long a test may run past its time-out, or a file outside its tests.
    pub hang: Duration,
    /// How much memory a worker may hold, in megabytes. It is measured on Linux only.
    pub megabytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { hang: Duration::from_secs(30), megabytes: 2048 }
    }
}

impl Limits {
    /// Does `work`, which runs `script` in this process, and ends the process if that goes past a limit.
    pub(crate) fn enforce<T>(self, script: &Path, work: impl FnOnce() -> T) -> T {
        let (watchdog, (running, done)) = (Watchdog::new(self), mpsc::channel::<()>());
        let script = script.to_owned();
        let watching = std::thread::Builder::new().spawn(move || {
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if let Some(complaint) = watchdog.complaint(std::process::id().cast_signed()) {
                    let _ = writeln!(std::io::stderr(), "error: {} {complaint}.", script.display());
                    process::exit(1);
                }
            }
        });
        let result = work();
        drop(running);
        // No thread may be left when this process forks.
        let _ = watching.map(std::thread::JoinHandle::join);
        result
    }
}

pub(super) struct Watchdog {
    limits: Limits,
    since: Instant,
    allowed: Duration,
}

impl Watchdog {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, since: Instant::now(), allowed: limits.hang }
    }

    /// The process got on, to a step that has `timeout` of its own.
    pub(super) fn feed(&mut self, timeout: Duration) {
        (self.since, self.allowed) = (Instant::now(), self.limits.hang.saturating_add(timeout));
    }

    /// Why the process must be killed, if it must.
    pub(super) fn complaint(&self, pid: i32) -> Option<String> {
        let megabytes = self.limits.megabytes;
        if self.since.elapsed() > self.allowed {
            let seconds = self.allowed.as_secs_f64();
            Some(format!("ran for {seconds} s without finishing. Look for an endless loop, or raise --hangTimeout"))
        } else if process::resident_bytes(pid)? >> 20 > megabytes {
            Some(format!("took more than {megabytes} MB of memory. Look for endless growth, or raise --maxMemory"))
        } else {
            None
        }
    }
}
