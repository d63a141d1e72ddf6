//! The system calls behind workers.

use std::io;

use nix::sys::signal::{self, Signal};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{self, ForkResult, Pid};

/// Returns the child in the parent, and `None` in the child, which on Linux ends when its parent does.
pub(crate) fn fork() -> io::Result<Option<Pid>> {
    let parent = unistd::getpid();
    // SAFETY: the caller of `run` promises that there is no other thread, and nothing below the runner starts one.
    if let ForkResult::Parent { child } = unsafe { unistd::fork() }? {
        return Ok(Some(child));
    }
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_pdeathsig(Signal::SIGKILL);
    if unistd::getppid() != parent {
        exit(1);
    }
    Ok(None)
}

/// Keeps this process and its children to small pages. A short-lived child uses little of each huge one.
pub(super) fn avoid_huge_pages() {
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_thp_disable(true);
}

/// Ends a forked process at once. Its heap is not worth taking apart, and its buffers are the parent's.
pub(crate) fn exit(status: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status) }
}

pub(crate) fn kill(pid: i32) {
    let _ = signal::kill(Pid::from_raw(pid), Signal::SIGKILL);
}

pub(crate) fn wait(pid: Pid) {
    let _ = waitpid(pid, None);
}

/// A child that has ended, with what it did unless it ended well. `None` if there is none, or none yet.
pub(super) fn reap(blocks: bool) -> Option<(i32, Option<String>)> {
    let status = waitpid(None, (!blocks).then_some(WaitPidFlag::WNOHANG)).ok()?;
    let cause = match status {
        WaitStatus::Exited(_, 0) => None,
        WaitStatus::Exited(_, code) => Some(format!("ended its worker process with exit status {code}")),
        WaitStatus::Signaled(_, signal, _) => Some(meaning_of(signal).to_owned()),
        _ => return None,
    };
    Some((status.pid()?.as_raw(), cause))
}

/// A worker faults only at the end of its stack, and aborts only when it is refused memory: a panic exits.
fn meaning_of(signal: Signal) -> &'static str {
    match signal {
        Signal::SIGSEGV | Signal::SIGBUS => "ran out of stack. Look for endless recursion or very deep data",
        Signal::SIGABRT => "needed more memory than the system would give. Look for endless growth",
        Signal::SIGXCPU => "used up the processor time that the system allows. Look for an endless loop",
        _ => "had its worker process killed from outside, as the system does when memory runs out",
    }
}

/// The bytes that a process has in memory, where the system tells.
pub(super) fn resident_bytes(pid: i32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}
