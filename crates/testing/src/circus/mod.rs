//! `describe`, `test` and hooks, defined and run by the rules of `jest-circus`.

mod call;
mod define;
mod each;
mod run;

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::{Context, JsValue};
use vuelet_engine::js;

pub(crate) use call::wait_for;
pub(crate) use define::{Flavor, functions};
pub(crate) use run::run;

use crate::results::Failure;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Only,
    Skip,
    Todo,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    BeforeAll,
    BeforeEach,
    AfterEach,
    AfterAll,
}

impl Moment {
    fn name(self) -> &'static str {
        match self {
            Self::BeforeAll => "beforeAll",
            Self::BeforeEach => "beforeEach",
            Self::AfterEach => "afterEach",
            Self::AfterAll => "afterAll",
        }
    }
}

/// The function of a test or a hook.
#[derive(Clone)]
struct Task {
    function: JsValue,
    timeout: Option<f64>,
    /// An error made where it was defined.
    site: JsValue,
}

/// A block or a test, by its index in the [`Suite`].
#[derive(Clone, Copy)]
enum Child {
    Block(usize),
    Test(usize),
}

#[derive(Default)]
struct Block {
    /// The titles from the outermost block down to this one.
    titles: Vec<String>,
    parent: Option<usize>,
    mode: Option<Mode>,
    hooks: Vec<(Moment, Task)>,
    children: Vec<Child>,
}

struct Test {
    title: String,
    block: usize,
    mode: Option<Mode>,
    concurrent: bool,
    failing: bool,
    task: Task,
    failures: Vec<Failure>,
}

/// All that a test file defines.
pub(crate) struct Suite {
    /// The file itself is the first.
    blocks: Vec<Block>,
    tests: Vec<Test>,
    /// The block that is being defined.
    current: usize,
    running: Option<usize>,
    started: bool,
    has_focus: bool,
    /// Errors outside any test.
    errors: Vec<Failure>,
    /// What `jest.setTimeout` asked for.
    pub timeout: Option<f64>,
    pub retries: u32,
    pub log_retries: bool,
}

impl Default for Suite {
    fn default() -> Self {
        Self {
            blocks: vec![Block::default()],
            tests: Vec::new(),
            current: 0,
            running: None,
            started: false,
            has_focus: false,
            errors: Vec::new(),
            timeout: None,
            retries: 0,
            log_retries: false,
        }
    }
}

pub(crate) fn suite(cx: &mut Context) -> Rc<RefCell<Suite>> {
    js::state(cx)
}

impl Suite {
    /// Fails the test that is running, or else the file.
    pub(crate) fn report(&mut self, failure: Failure) {
        match self.running {
            Some(test) => self.tests[test].failures.push(failure),
            None => self.errors.push(failure),
        }
    }

    /// The tests in a block and in those inside it.
    fn tests_under(&self, block: usize) -> Vec<usize> {
        let tests = self.blocks[block].children.iter().flat_map(|&child| match child {
            Child::Block(block) => self.tests_under(block),
            Child::Test(test) => vec![test],
        });
        tests.collect()
    }

    fn titles(&self, test: usize) -> Vec<String> {
        let test = &self.tests[test];
        [self.blocks[test.block].titles.as_slice(), std::slice::from_ref(&test.title)].concat()
    }

    fn hooks(&self, block: usize, moment: Moment) -> impl Iterator<Item = Task> {
        self.blocks[block].hooks.iter().filter(move |hook| hook.0 == moment).map(|hook| hook.1.clone())
    }
}

/// A time-out as users give it. Zero and nonsense mean the default.
pub(crate) fn timeout(value: &JsValue, cx: &mut Context) -> Option<f64> {
    value.to_number(cx).ok().filter(|&ms| ms > 0.0).map(|ms| ms.min(f64::from(i32::MAX)))
}
