//! The processes below the supervisor. Each does the work that its files share, then forks for what they do not.

use std::rc::Rc;

use indexmap::IndexMap;
use vuelet_testing::{Event, Failure, FileResult};

use super::channel::{Crash, Link, Message, Outbox, Task};
use super::session::Session;
use super::{Batch, process};
use crate::config::Environment;
use crate::report::Observed;

struct Tree<'a> {
    batch: &'a Batch<'a>,
    link: Link,
    /// This process's children that are running, and whether each is a branch.
    children: Vec<(i32, bool)>,
}

/// The life of the root process. Unless it `shares`, each file starts from nothing.
pub(super) fn grow(batch: &Batch, files: &[usize], shares: bool, link: Link) -> ! {
    // A panic must not unwind into the frames that this process inherited.
    std::panic::set_hook(Box::new(|_| process::exit(101)));
    let mut tree = Tree { batch, link, children: Vec::new() };
    let mut groups: IndexMap<Result<Environment, String>, Vec<usize>> = IndexMap::new();
    for &file in files {
        groups.entry(batch.project.environment.for_file(&batch.tests[file])).or_default().push(file);
    }
    for (environment, files) in groups {
        match environment {
            Ok(environment) if shares && let Some(session) = batch.warm.and_then(|warm| warm.take(&environment)) => {
                tree.serve(session, &files)
            }
            Ok(environment) if shares && files.len() > 1 => {
                tree.branch(&files, |tree, outbox| tree.set_up(&environment, &files, outbox))
            }
            environment => {
                for file in files {
                    let open = || Session::open(batch, environment.as_ref()?, Some(&batch.tests[file]));
                    tree.worker(file, |sink| match open() {
                        Ok(mut session) => session.run(batch, file, sink),
                        Err(message) => {
                            let errors = vec![Failure { message, ..Failure::default() }];
                            (FileResult { errors, ..FileResult::default() }, Observed::default())
                        }
                    });
                }
            }
        }
    }
    tree.end()
}

impl Tree<'_> {
    /// In a branch: runs the set-up files, and then each file from there.
    fn set_up(&mut self, environment: &Environment, files: &[usize], outbox: Outbox) {
        let session = Session::open(self.batch, environment, None);
        outbox.send(&Message::Prepared);
        if let Ok(session) = session {
            self.serve(session, files);
        }
    }

    fn serve(&mut self, mut session: Session, files: &[usize]) {
        let batch = self.batch;
        let shared = match files {
            [_] => vec![Vec::new()],
            _ => session.shared_modules(files.iter().map(|&file| batch.tests[file].as_path())),
        };
        for (&file, modules) in files.iter().zip(shared) {
            session.precompile(&modules);
            self.worker(file, |sink| session.run(batch, file, sink));
        }
        // Taking the heap apart would only delay the exit.
        std::mem::forget(session);
    }

    fn branch(&mut self, files: &[usize], serve: impl FnOnce(&mut Self, Outbox)) {
        if let Some(outbox) = self.fork(Task::Prepare(files.to_vec())) {
            serve(self, outbox);
            self.end();
        }
    }

    fn worker(&mut self, file: usize, run: impl FnOnce(vuelet_testing::EventSink) -> (FileResult, Observed)) {
        let Some(outbox) = self.fork(Task::Run(file)) else { return };
        let (for_panic, for_events, silent) = (outbox.clone(), outbox.clone(), self.batch.silent);
        std::panic::set_hook(Box::new(move |panic| {
            for_panic.send(&Message::Panicked(format!("an internal error of vuelet, which {panic}")));
            process::exit(101)
        }));
        let (result, observed) = run(Rc::new(move |event| {
            if !(silent && matches!(event, Event::Console(_))) {
                for_events.send(&Message::Event(event));
            }
        }));
        outbox.send(&Message::Observed(observed));
        outbox.send(&Message::Finished(result));
        process::exit(0)
    }

    /// Waits for a slot, and forks. The child gets the slot's pipe.
    fn fork(&mut self, task: Task) -> Option<Outbox> {
        let outbox = loop {
            self.reap(false);
            match self.link.acquire() {
                Ok(Some(outbox)) => break outbox,
                Ok(None) => {}
                Err(_) => self.end(),
            }
        };
        match process::fork() {
            Ok(Some(child)) => {
                self.children.push((child.as_raw(), matches!(task, Task::Prepare(_))));
                None
            }
            Ok(None) => {
                self.children.clear();
                outbox.send(&Message::Started(task));
                Some(outbox)
            }
            Err(_) => process::exit(1),
        }
    }

    fn reap(&mut self, waits: bool) {
        while let Some((pid, cause)) = process::reap(waits) {
            let is_branch = self.children.extract_if(.., |(child, _)| *child == pid).any(|(_, is_branch)| is_branch);
            if let Some(cause) = cause {
                self.link.report(&Crash { pid, cause, is_branch });
            }
        }
    }

    fn end(&mut self) -> ! {
        self.reap(true);
        process::exit(0)
    }
}
