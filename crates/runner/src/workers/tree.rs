//! The processes below the supervisor. Each does the work that its files share, then forks for what they do not.

use std::rc::Rc;

use indexmap::IndexMap;
use vuelet_testing::{Event, Failure, FileResult};

use super::channel::{Crash, Link, Message, Outbox, Task};
use super::imports::{Graph, Walk};
use super::session::{Purpose, SHARED_HEAP_BYTES, Session};
use super::{Batch, Sharing, process, sharing};
use crate::config::Environment;
use crate::report::Observed;

struct Tree<'a> {
    batch: &'a Batch<'a>,
    sharing: Sharing,
    link: Link,
    /// This process's children that are running, and whether each is a branch.
    children: Vec<(i32, bool)>,
}

/// The life of the root process.
pub(super) fn grow(batch: &Batch, files: &[usize], sharing: Sharing, link: Link) -> ! {
    // A panic must not unwind into the frames that this process inherited.
    std::panic::set_hook(Box::new(|_| process::exit(101)));
    if files.len() > 1 {
        // The room is written to once, which is several times quicker on huge pages.
        vuelet_engine::reserve_heap(SHARED_HEAP_BYTES);
        process::avoid_huge_pages();
    }
    let mut tree = Tree { batch, sharing, link, children: Vec::new() };
    let mut groups: IndexMap<Result<Environment, String>, Vec<usize>> = IndexMap::new();
    for &file in files {
        groups.entry(batch.project.environment.for_file(&batch.tests[file])).or_default().push(file);
    }
    let shares = sharing != Sharing::Nothing;
    for (environment, files) in groups {
        match environment {
            Ok(environment) if shares && let Some(session) = batch.warm.and_then(|warm| warm.take(&environment)) => {
                tree.share(session, &files)
            }
            Ok(environment) if shares && files.len() > 1 => {
                tree.branch(&files, |tree, outbox| tree.set_up(&environment, &files, outbox))
            }
            environment => {
                for file in files {
                    let open = || Session::open(batch, environment.as_ref()?, Purpose::One(&batch.tests[file]));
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
        let session = Session::open(self.batch, environment, Purpose::Shared(files.len()));
        outbox.send(&Message::Prepared);
        if let Ok(session) = session {
            self.share(session, files);
        }
    }

    fn share(&mut self, session: Session, files: &[usize]) {
        // Taking the heap apart would only delay the exit.
        let (batch, session) = (self.batch, Box::leak(Box::new(session)));
        if let &[file] = files {
            return self.worker(file, |sink| session.run(batch, file, sink));
        }
        let mut graph = Graph::default();
        let mut walks: Vec<Walk> =
            files.iter().map(|&file| graph.walk(file, &batch.tests[file], &mut session.cx)).collect();
        if self.sharing != Sharing::Imports || session.has_failed {
            walks.iter_mut().for_each(|walk| walk.steps.clear());
        }
        self.serve(session, &graph, &walks.iter().collect::<Vec<_>>(), 0);
    }

    /// In a branch that has taken the first `loaded` steps of each walk: forks for the rest.
    fn serve(&mut self, session: &mut Session, graph: &Graph, walks: &[&Walk], loaded: usize) {
        let batch = self.batch;
        for fork in sharing::plan(walks, loaded) {
            fork.compile.iter().for_each(|&(module, files)| session.precompile(graph.target(module), files));
            if let [Walk { file, .. }] = fork.walks[..] {
                self.worker(*file, |sink| session.run(batch, *file, sink));
                continue;
            }
            let files: Vec<usize> = fork.walks.iter().map(|walk| walk.file).collect();
            self.branch(&files, |tree, outbox| {
                let is_ready = fork.load.iter().all(|step| session.preload(graph.target(step.module), files.len()));
                outbox.send(&Message::Prepared);
                if is_ready {
                    tree.serve(session, graph, &fork.walks, loaded + fork.load.len());
                }
            });
        }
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
        self.batch.trim_memory.inspect(|trim| trim());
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
