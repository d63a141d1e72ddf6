//! Collects what the processes of one round report, and turns a hang or a crash into the failure of a file.

use std::ops::ControlFlow;
use std::time::{Duration, Instant, SystemTime};

use vuelet_testing::{ConsoleEntry, Event, Failure, FileResult, TestResult};

use super::channel::{Crash, Listener, Message, TICK, Task};
use super::watchdog::{Limits, Watchdog};
use super::{Batch, Observer, Progress, process};
use crate::report::{FileReport, Observed};

/// The most console output that is kept for a file.
const MAX_CONSOLE_BYTES: usize = 16 << 20;

/// The process that holds a slot.
struct Holder {
    pid: i32,
    task: Task,
    start: SystemTime,
    watchdog: Watchdog,
    /// The name of the test that is running.
    test: Option<String>,
    /// Kept in case the file never finishes.
    tests: Vec<TestResult>,
    console: Vec<ConsoleEntry>,
    console_bytes: usize,
    panic: Option<String>,
    observed: Observed,
}

impl Holder {
    fn note(&mut self, event: Event) {
        match event {
            Event::TestStarted { titles, timeout } => {
                self.test = Some(titles.join(" › "));
                self.watchdog.feed(Duration::from_millis(timeout));
            }
            Event::TestFinished(test) => {
                self.test = None;
                self.tests.push(test);
                self.watchdog.feed(Duration::ZERO);
            }
            Event::Console(_) if self.console_bytes > MAX_CONSOLE_BYTES => {}
            Event::Console(mut entry) => {
                self.console_bytes += size_of::<ConsoleEntry>() + entry.message.len() + entry.origin.len();
                if self.console_bytes > MAX_CONSOLE_BYTES {
                    entry.message = format!("(output past {} MB is left out)", MAX_CONSOLE_BYTES >> 20);
                }
                self.console.push(entry);
            }
        }
    }

    /// The result of a file whose process ended early; `what` says what the test or file did.
    fn cut_short(&mut self, what: &str) -> FileResult {
        let subject = match (&self.test, &self.task) {
            (Some(test), _) => format!("The test \"{test}\""),
            (None, Task::Run(_)) => "This file".to_owned(),
            (None, Task::Prepare(_)) => "A set-up file or an import".to_owned(),
        };
        let error = Failure { message: format!("{subject} {what}."), ..Failure::default() };
        FileResult { tests: std::mem::take(&mut self.tests), errors: vec![error], ..FileResult::default() }
    }
}

/// Why a round ends before its processes do.
enum Stop {
    Asked,
    /// A branch was lost, and its workers with it.
    Broken,
}

struct Supervisor<'a, 'b> {
    batch: &'a Batch<'a>,
    listener: Listener,
    limits: Limits,
    observer: &'a mut Observer<'b>,
    holders: Vec<Option<Holder>>,
    finished: Vec<bool>,
    killed: Vec<i32>,
}

/// Returns which files of the batch got a result, unless the observer stopped the run.
pub(super) fn supervise(
    batch: &Batch,
    listener: Listener,
    limits: Limits,
    observer: &mut Observer,
) -> ControlFlow<(), Vec<bool>> {
    let holders = listener.slots.iter().map(|_| None).collect();
    let finished = vec![false; batch.tests.len()];
    let mut supervisor = Supervisor { batch, listener, limits, observer, holders, finished, killed: Vec::new() };
    let stop = supervisor.listen();
    supervisor.holders.iter().flatten().for_each(|holder| process::kill(holder.pid));
    if let ControlFlow::Break(Stop::Asked) = stop {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(supervisor.finished)
    }
}

impl Supervisor<'_, '_> {
    fn listen(&mut self) -> ControlFlow<Stop> {
        let mut inspected = Instant::now();
        while !self.listener.control.is_closed {
            self.listener.wait();
            // Crashes are read first, so that all that a crashed process wrote is read before it is given up.
            let crashes = self.listener.control.take();
            for slot in 0..self.holders.len() {
                for (pid, message) in self.listener.slots[slot].take() {
                    self.receive(slot, pid, message)?;
                }
            }
            crashes.into_iter().try_for_each(|crash| self.crashed(crash))?;
            if inspected.elapsed() >= TICK {
                inspected = Instant::now();
                self.inspect()?;
            }
        }
        ControlFlow::Continue(())
    }

    fn receive(&mut self, slot: usize, pid: i32, message: Message) -> ControlFlow<Stop> {
        match (message, self.holders[slot].as_mut().filter(|holder| holder.pid == pid)) {
            (Message::Started(task), _) => {
                self.holders[slot] = Some(Holder {
                    pid,
                    task,
                    start: SystemTime::now(),
                    watchdog: Watchdog::new(self.limits),
                    test: None,
                    tests: Vec::new(),
                    console: Vec::new(),
                    console_bytes: 0,
                    panic: None,
                    observed: Observed::default(),
                });
            }
            (_, None) => {}
            (Message::Event(event), Some(holder)) => holder.note(event),
            (Message::Panicked(message), Some(holder)) => holder.panic = Some(message),
            (Message::Observed(observed), Some(holder)) => holder.observed = observed,
            (Message::Finished(result), Some(_)) => self.finish(slot, result)?,
            (Message::Prepared, Some(_)) => {
                self.holders[slot] = None;
                self.listener.release(slot);
            }
        }
        ControlFlow::Continue(())
    }

    fn crashed(&mut self, crash: Crash) -> ControlFlow<Stop> {
        if crash.is_branch && !self.killed.contains(&crash.pid) {
            return ControlFlow::Break(Stop::Broken);
        }
        let mut holders = self.holders.iter_mut().enumerate();
        if let Some((slot, Some(holder))) = holders.find(|(_, it)| it.as_ref().is_some_and(|it| it.pid == crash.pid)) {
            let cause = holder.panic.take().map_or(crash.cause, |panic| format!("ended its worker process: {panic}"));
            let result = holder.cut_short(&cause);
            self.finish(slot, result)?;
        }
        ControlFlow::Continue(())
    }

    fn inspect(&mut self) -> ControlFlow<Stop> {
        for slot in 0..self.holders.len() {
            if let Some(holder) = &mut self.holders[slot]
                && let Some(complaint) = holder.watchdog.complaint(holder.pid)
            {
                process::kill(holder.pid);
                self.killed.push(holder.pid);
                let result = holder.cut_short(&complaint);
                self.finish(slot, result)?;
            }
        }
        let running = self.holders.iter().flatten().filter_map(|holder| match holder.task {
            Task::Run(file) => Some(self.batch.tests[file].as_path()),
            Task::Prepare(_) => None,
        });
        (self.observer)(Progress::Running(running.collect())).map_break(|()| Stop::Asked)
    }

    /// Gives `result` to each file that the slot's holder worked for.
    fn finish(&mut self, slot: usize, result: FileResult) -> ControlFlow<Stop> {
        let Some(Holder { task, start, mut console, mut observed, .. }) = self.holders[slot].take() else {
            return ControlFlow::Continue(());
        };
        let files = match task {
            Task::Run(file) => vec![file],
            Task::Prepare(files) => files,
        };
        let results = std::iter::repeat_n(result, files.len());
        for (file, result) in files.into_iter().zip(results) {
            self.finished[file] = true;
            let (path, console) = (self.batch.tests[file].clone(), std::mem::take(&mut console));
            let (observed, duration) = (std::mem::take(&mut observed), start.elapsed().unwrap_or_default());
            let report = FileReport { path, result, console, start, duration, observed };
            (self.observer)(Progress::Finished(Box::new(report))).map_break(|()| Stop::Asked)?;
        }
        self.listener.release(slot);
        ControlFlow::Continue(())
    }
}
