//! The pipes between the supervisor and the processes below it, and what they carry: a line of JSON a message.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::Duration;

use nix::poll::{PollFd, PollFlags, poll};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use vuelet_testing::{Event, FileResult};

use crate::report::Observed;

/// How long either side waits before it looks after its processes again.
pub(super) const TICK: Duration = Duration::from_millis(50);

/// A slot's number travels as one byte.
const MAX_SLOTS: usize = 256;

/// What a process does with its slot. Files go by their place in the batch.
#[derive(Serialize, Deserialize)]
pub(super) enum Task {
    Run(usize),
    /// Does the work that these files share.
    Prepare(Vec<usize>),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    Started(Task),
    Event(Event),
    Panicked(String),
    Observed(Observed),
    Finished(FileResult),
    Prepared,
}

/// A process ended badly. Its parent says so.
#[derive(Serialize, Deserialize)]
pub(super) struct Crash {
    pub(super) pid: i32,
    pub(super) cause: String,
    pub(super) is_branch: bool,
}

/// The supervisor's ends.
pub(super) struct Listener {
    /// Free slots go down, and crashes come up.
    pub(super) control: Inbox,
    pub(super) slots: Vec<Inbox>,
}

/// The ends that all other processes share.
pub(super) struct Link {
    control: UnixStream,
    slots: Vec<Outbox>,
}

pub(super) fn open(slots: usize) -> io::Result<(Listener, Link)> {
    let pair = || -> io::Result<_> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_nonblocking(true)?;
        Ok((Inbox { stream: ours, partial: Vec::new(), is_closed: false }, theirs))
    };
    let (control, their_control) = pair()?;
    their_control.set_read_timeout(Some(TICK))?;
    let (slots, their_slots) = (0..slots.min(MAX_SLOTS))
        .map(|_| pair().map(|(ours, theirs)| (ours, Outbox(Arc::new(theirs)))))
        .collect::<io::Result<_>>()?;
    let listener = Listener { control, slots };
    (0..listener.slots.len()).for_each(|slot| listener.release(slot));
    Ok((listener, Link { control: their_control, slots: their_slots }))
}

impl Listener {
    /// Offers a slot to the next process that wants one.
    pub(super) fn release(&self, slot: usize) {
        let _ = (&self.control.stream).write_all(&[slot as u8]);
    }

    /// Waits for a message, for one tick at most.
    pub(super) fn wait(&self) {
        let inboxes = self.slots.iter().chain([&self.control]).filter(|inbox| !inbox.is_closed);
        let mut pipes: Vec<_> = inboxes.map(|inbox| PollFd::new(inbox.stream.as_fd(), PollFlags::POLLIN)).collect();
        let _ = poll(&mut pipes, TICK.as_millis() as u16);
    }
}

pub(super) struct Inbox {
    stream: UnixStream,
    partial: Vec<u8>,
    /// Whether every process at the other end has gone.
    pub(super) is_closed: bool,
}

impl Inbox {
    /// The messages that have arrived. One that was cut short, because its writer was killed, is skipped.
    pub(super) fn take<T: DeserializeOwned>(&mut self) -> Vec<T> {
        // More than a pipe holds, yet a bound, so that a worker that logs without end cannot keep the watchdog away.
        const MOST: u64 = 4 << 20;
        let known = self.partial.len();
        self.is_closed = match (&self.stream).take(MOST).read_to_end(&mut self.partial) {
            Ok(length) => (length as u64) < MOST,
            Err(error) => error.kind() != ErrorKind::WouldBlock,
        };
        let Some(end) = self.partial[known..].iter().rposition(|&byte| byte == b'\n') else { return Vec::new() };
        let lines: Vec<u8> = self.partial.drain(..=known + end).collect();
        let lines = lines.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
        lines.filter_map(|line| serde_json::from_slice(line).ok()).collect()
    }
}

impl Link {
    /// Waits one tick for a free slot. An error means that the supervisor has gone, or has stopped the run.
    pub(super) fn acquire(&self) -> io::Result<Option<Outbox>> {
        let mut slot = [0];
        match (&self.control).read_exact(&mut slot) {
            Ok(()) => Ok(Some(self.slots[usize::from(slot[0])].clone())),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(super) fn report(&self, crash: &Crash) {
        let _ = send(&self.control, crash);
    }
}

/// A slot's pipe. Each message goes with its writer's process id, since a killed writer's may arrive late.
#[derive(Clone)]
pub(super) struct Outbox(Arc<UnixStream>);

impl Outbox {
    pub(super) fn send(&self, message: &Message) {
        if send(&self.0, &(std::process::id(), message)).is_err() {
            super::process::exit(1);
        }
    }
}

fn send(mut stream: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = vec![b'\n'];
    serde_json::to_writer(&mut line, message)?;
    line.push(b'\n');
    stream.write_all(&line)
}
