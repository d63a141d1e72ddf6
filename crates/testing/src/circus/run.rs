//! Runs the tests that a file defined, with their hooks, in order.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::time::Instant;

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use vuelet_browser::Browser;
use vuelet_engine::{event_loop, js};

use super::call::call;
use super::{Child, Mode, Moment, Suite, Task, suite};
use crate::results::{Event, Failure, FileResult, Status, TestResult};
use crate::value::{Inspect, callback, regexp, string};
use crate::{EventSink, expect, failure, jasmine, snapshot};

const DID_NOT_FAIL: &str =
    "Error: Failing test passed even though it was supposed to fail. Remove `.failing` to remove error.";

struct Run<'a> {
    cx: &'a mut Context,
    suite: Rc<RefCell<Suite>>,
    sink: EventSink,
    timeout: f64,
    /// For each test, whether `-t` lets it run.
    selected: Vec<bool>,
    shuffle: Option<StdRng>,
    results: BTreeMap<usize, TestResult>,
}

pub(crate) fn run(sink: EventSink, cx: &mut Context) -> JsResult<FileResult> {
    let (suite, config) = (suite(cx), crate::config(cx));
    suite.borrow_mut().started = true;
    let names: Vec<String> =
        (0..suite.borrow().tests.len()).map(|test| suite.borrow().titles(test).join(" ")).collect();
    let mut selected = vec![true; names.len()];
    if let Some(pattern) = &config.test_name_pattern {
        let pattern = regexp(&[string(pattern), string("i")], cx)?;
        selected = names
            .iter()
            .map(|name| Ok(pattern.invoke("test", &[string(name)], cx)?.is_true()))
            .collect::<JsResult<_>>()?;
    }
    let timeout = suite.borrow().timeout.unwrap_or(config.test_timeout as f64);
    let shuffle = config.randomize.then(|| StdRng::seed_from_u64(config.seed.cast_unsigned().into()));
    event_loop::drain_microtasks(cx);
    let mut run = Run { cx, suite, sink, timeout, selected, shuffle, results: BTreeMap::new() };
    run.collect_uncaught();
    run.block(0)?;
    finish_microtasks(run.cx);
    run.collect_uncaught();
    let mut errors = std::mem::take(&mut run.suite.borrow_mut().errors);
    if names.is_empty() && errors.is_empty() {
        errors.push(Failure {
            message: "Your test suite must contain at least one test.".to_owned(),
            ..Failure::default()
        });
    }
    Ok(FileResult { tests: run.results.into_values().collect(), errors, ..FileResult::default() })
}

/// Runs what the last test left. Jest closes the page at this point, which ends a loop that keeps changing it.
fn finish_microtasks(cx: &mut Context) {
    let browser = Browser::of(cx);
    let state = || (browser.dom().version(), browser.dom().node_count());
    let before = state();
    if !event_loop::drain_microtasks_unless(cx, |_| state() != before) {
        event_loop::run_microtasks(cx);
    }
}

impl Run<'_> {
    fn collect_uncaught(&mut self) {
        for uncaught in vuelet_engine::take_uncaught(self.cx) {
            let failure = failure::from_error(uncaught.error, self.cx);
            self.suite.borrow_mut().report(failure);
        }
    }

    fn call(&mut self, task: &Task, this: &JsValue, is_hook: bool) -> Option<Failure> {
        let thrown = call(task, this, is_hook, task.timeout.unwrap_or(self.timeout), self.cx).err();
        self.collect_uncaught();
        thrown.map(|thrown| failure::from_value(&thrown, &task.site, self.cx))
    }

    /// Whether a test is neither skipped, nor outside the focus or the name pattern.
    fn is_enabled(&self, test: usize) -> bool {
        let suite = self.suite.borrow();
        let mode = suite.tests[test].mode;
        self.selected[test] && mode != Some(Mode::Skip) && (!suite.has_focus || mode == Some(Mode::Only))
    }

    fn has_failed(&self, test: usize) -> bool {
        !self.suite.borrow().tests[test].failures.is_empty()
    }

    fn block(&mut self, block: usize) -> JsResult<()> {
        let (tests, spies) = (self.suite.borrow().tests_under(block), jasmine::spy_count(self.cx));
        let hooks_run = self.suite.borrow().blocks[block].mode != Some(Mode::Skip)
            && tests.iter().any(|&test| self.is_enabled(test));
        let hooks =
            |moment: Moment| self.suite.borrow().hooks(block, moment).filter(|_| hooks_run).collect::<Vec<Task>>();
        let (before, after) = (hooks(Moment::BeforeAll), hooks(Moment::AfterAll));
        for hook in before {
            if let Some(failure) = self.call(&hook, &js::object(self.cx).into(), true) {
                tests.iter().for_each(|&test| self.suite.borrow_mut().tests[test].failures.push(failure.clone()));
            }
        }
        if block == 0 {
            self.start_concurrent(&tests)?;
        }

        let (retries, mut children) = (self.suite.borrow().retries, self.suite.borrow().blocks[block].children.clone());
        self.shuffle.iter_mut().for_each(|random| children.shuffle(random));
        let mut to_retry = Vec::new();
        for child in children {
            match child {
                Child::Block(block) => self.block(block)?,
                Child::Test(test) => {
                    let doomed = self.has_failed(test);
                    let result = self.test(test)?;
                    if retries > 0 && !doomed && result.status == Status::Failed {
                        to_retry.push((test, result));
                    } else {
                        self.finish(test, result);
                    }
                }
            }
        }
        for (test, first) in to_retry {
            let result = self.retry(test, first, retries)?;
            self.finish(test, result);
        }

        for hook in after {
            let failure = self.call(&hook, &js::object(self.cx).into(), true);
            self.suite.borrow_mut().errors.extend(failure);
        }
        jasmine::remove_spies(spies, self.cx)
    }

    fn retry(&mut self, test: usize, mut last: TestResult, retries: u32) -> JsResult<TestResult> {
        while last.status == Status::Failed && last.invocations <= retries {
            snapshot::store(self.cx)?.borrow_mut().retry(&last.full_name());
            if self.suite.borrow().log_retries {
                last.retry_reasons.append(&mut last.failures);
            }
            last =
                TestResult { invocations: last.invocations + 1, retry_reasons: last.retry_reasons, ..self.test(test)? };
        }
        Ok(last)
    }

    fn finish(&mut self, test: usize, result: TestResult) {
        (self.sink)(Event::TestFinished(result.clone()));
        self.results.insert(test, result);
    }

    fn test(&mut self, index: usize) -> JsResult<TestResult> {
        let suite = self.suite.borrow();
        let (test, titles) = (&suite.tests[index], suite.titles(index));
        let block = &suite.blocks[test.block];
        let mut result = TestResult {
            ancestor_titles: block.titles.clone(),
            title: test.title.clone(),
            status: Status::Pending,
            duration: None,
            failures: Vec::new(),
            invocations: 1,
            retry_reasons: Vec::new(),
            passing_asserts: 0,
        };
        if block.mode == Some(Mode::Skip) || !self.selected[index] {
            return Ok(result);
        } else if test.mode == Some(Mode::Todo) {
            return Ok(TestResult { status: Status::Todo, ..result });
        } else if !self.is_enabled(index) {
            return Ok(result);
        }
        let timeout = test.task.timeout.unwrap_or(self.timeout) as u64;
        drop(suite);

        expect::state(self.cx).set("currentTestName", string(&titles.join(" ")));
        (self.sink)(Event::TestStarted { titles, timeout });
        let started = Instant::now();
        self.suite.borrow_mut().running = Some(index);
        let spies = jasmine::spy_count(self.cx);
        self.test_with_hooks(index);
        jasmine::remove_spies(spies, self.cx)?;
        self.suite.borrow_mut().running = None;
        let (passing_asserts, held_back) = expect::finish_test(self.cx)?;
        result.failures = std::mem::take(&mut self.suite.borrow_mut().tests[index].failures);
        result.failures.extend(held_back.iter().map(|error| failure::from_value(error, error, self.cx)));
        let status = if result.failures.is_empty() { Status::Passed } else { Status::Failed };
        Ok(TestResult { status, duration: Some(started.elapsed().as_millis() as u64), passing_asserts, ..result })
    }

    fn test_with_hooks(&mut self, index: usize) {
        let suite = self.suite.borrow();
        let test = &suite.tests[index];
        let (task, failing, concurrent) = (test.task.clone(), test.failing, test.concurrent);
        let outwards: Vec<usize> = std::iter::successors(Some(test.block), |&block| suite.blocks[block].parent)
            .filter(|_| !concurrent)
            .collect();
        let before: Vec<Task> =
            outwards.iter().rev().flat_map(|&block| suite.hooks(block, Moment::BeforeEach)).collect();
        let after: Vec<Task> = outwards.iter().flat_map(|&block| suite.hooks(block, Moment::AfterEach)).collect();
        drop(suite);

        let this = JsObject::with_null_proto().into();
        if !concurrent && !self.has_failed(index) {
            let failure = crate::jest::before_each(self.cx).err().map(|error| failure::from_error(error, self.cx));
            self.fail(failure);
        }
        for hook in before {
            if !self.has_failed(index) {
                let failure = self.call(&hook, &this, true);
                self.fail(failure);
            }
        }
        if !self.has_failed(index) {
            let failure = match (self.call(&task, &this, false), failing) {
                (None, true) => Some(Failure {
                    message: DID_NOT_FAIL.to_owned(),
                    ..failure::from_value(&task.site, &task.site, self.cx)
                }),
                (failure, _) => failure.filter(|_| !failing),
            };
            self.fail(failure);
        }
        for hook in after {
            let failure = self.call(&hook, &this, true);
            self.fail(failure);
        }
    }

    fn fail(&self, failure: Option<Failure>) {
        failure.into_iter().for_each(|failure| self.suite.borrow_mut().report(failure));
    }

    /// Starts the concurrent tests. At its turn, each then only waits for its result.
    fn start_concurrent(&mut self, tests: &[usize]) -> JsResult<()> {
        let waiting = js::state::<Waiting>(self.cx);
        for &index in tests {
            let suite = self.suite.borrow();
            let test = &suite.tests[index];
            let function = test.task.function.clone();
            if !test.concurrent || !self.is_enabled(index) || suite.blocks[test.block].mode == Some(Mode::Skip) {
                continue;
            }
            drop(suite);
            // A snapshot is filed under the test whose turn it is, so a test that takes one waits for its turn.
            if function.text(self.cx)?.contains("Snapshot(") {
                continue;
            }
            let (turn, give_turn) = JsPromise::new_pending(self.cx);
            waiting.0.borrow_mut().push_back(JsValue::from(give_turn.resolve.clone()));
            let outcome = JsValue::from(turn.then(function.as_function(), None, self.cx)?);
            let next = callback((), |_, (), cx| start_next(cx), self.cx);
            js::when_settled(outcome.clone(), &[next.clone(), next], self.cx)?;
            self.suite.borrow_mut().tests[index].task.function =
                callback(outcome, |_, outcome, _| Ok(outcome.clone()), self.cx);
        }
        for _ in 0..crate::config(self.cx).max_concurrency.min(tests.len()).max(1) {
            start_next(self.cx)?;
        }
        event_loop::drain_microtasks(self.cx);
        Ok(())
    }
}

/// For each concurrent test that has not started, the function that starts it.
#[derive(Default)]
struct Waiting(RefCell<VecDeque<JsValue>>);

fn start_next(cx: &mut Context) -> JsResult<JsValue> {
    let next = js::state::<Waiting>(cx).0.borrow_mut().pop_front();
    next.map_or(Ok(JsValue::undefined()), |start| start.run(&[], cx))
}
