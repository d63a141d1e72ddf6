//! The functions that define blocks, tests and hooks.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::js::{self, arg};

use super::{Block, Child, Mode, Moment, Task, Test, each, suite, timeout};
use crate::failure;
use crate::value::{Inspect, callback, error, new_error, with_message};

/// Whose spelling of the API to give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flavor {
    Jest,
    /// Adds `skipIf` and `runIf`.
    Vitest,
}

#[derive(Clone, Copy, Default)]
struct Variant {
    mode: Option<Mode>,
    concurrent: bool,
    failing: bool,
}

/// `describe`, `test`, the hooks and their aliases, by name.
pub(crate) fn functions(flavor: Flavor, cx: &Context) -> Vec<(&'static str, JsObject)> {
    let [describe, describe_only, describe_skip] = [None, Some(Mode::Only), Some(Mode::Skip)].map(|mode| {
        let function = js::closure("describe", 2, (), move |_, args, (), cx| add_block(mode, args, cx), cx);
        each::attach(&function, false, cx);
        function
    });
    let test_function = |mode: Option<Mode>, concurrent: bool| {
        let [plain, failing] = [false, true].map(|failing| {
            let variant = Variant { mode, concurrent, failing };
            let function = js::closure("test", 3, (), move |_, args, (), cx| add_test(variant, args, cx), cx);
            each::attach(&function, !concurrent && !failing, cx);
            function
        });
        js::put(&plain, "failing", failing);
        plain
    };
    let [test, only, skip] = [None, Some(Mode::Only), Some(Mode::Skip)].map(|mode| test_function(mode, false));
    let (concurrent, concurrent_only) = (test_function(None, true), test_function(Some(Mode::Only), true));
    for (plain, only, skip) in
        [(&describe, &describe_only, &describe_skip), (&test, &only, &skip), (&concurrent, &concurrent_only, &skip)]
    {
        js::put(plain, "only", only.clone());
        js::put(plain, "skip", skip.clone());
        for (name, skips) in [("skipIf", true), ("runIf", false)].into_iter().filter(|_| flavor == Flavor::Vitest) {
            let choose = move |args: &[JsValue], (plain, skip): &(JsObject, JsObject), _: &mut Context| {
                Ok(if arg(args, 0).to_boolean() == skips { skip } else { plain }.clone().into())
            };
            js::put(plain, name, callback((plain.clone(), skip.clone()), choose, cx));
        }
    }
    js::put(&test, "concurrent", concurrent);
    js::method(&test, "todo", 1, add_todo, js::PLAIN, cx);

    let mut functions = vec![
        ("describe", describe),
        ("fdescribe", describe_only),
        ("xdescribe", describe_skip),
        ("test", test.clone()),
        ("it", test),
        ("fit", only),
        ("xit", skip.clone()),
        ("xtest", skip),
    ];
    for moment in [Moment::BeforeAll, Moment::BeforeEach, Moment::AfterEach, Moment::AfterAll] {
        functions.push((
            moment.name(),
            js::closure(moment.name(), 2, (), move |_, args, (), cx| add_hook(moment, args, cx), cx),
        ));
    }
    functions
}

pub(super) fn title(given: &JsValue, cx: &mut Context) -> JsResult<String> {
    let title = match given.type_of() {
        "function" => given.name(cx)?,
        "number" | "undefined" | "string" => Some(given.text(cx)?),
        _ => None,
    };
    let wanted = "It must be a named class, named function, number, or string.";
    title.map_or_else(|| Err(error(format!("Invalid first argument, {}. {wanted}", given.text(cx)?))), Ok)
}

fn require_callback(function: &JsValue, advice: &str, cx: &mut Context) -> JsResult<()> {
    match function.type_of() {
        "function" => Ok(()),
        "undefined" => Err(error(format!("Missing second argument. It must be a callback function.{advice}"))),
        _ => Err(error(format!("Invalid second argument, {}. It must be a callback function.", function.text(cx)?))),
    }
}

fn report(message: &str, cx: &mut Context) -> JsResult<JsValue> {
    let failure = failure::from_value(&new_error(message, cx)?, &JsValue::undefined(), cx);
    suite(cx).borrow_mut().report(failure);
    Ok(JsValue::undefined())
}

/// `nested within "title".`, while a test is running.
fn nesting(cx: &mut Context) -> Option<String> {
    let suite = suite(cx);
    let suite = suite.borrow();
    suite.running.map(|test| format!(r#"nested within "{}"."#, suite.tests[test].title))
}

fn add_block(mode: Option<Mode>, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    require_callback(arg(args, 1), "", cx)?;
    let (title, state) = (title(arg(args, 0), cx)?, suite(cx));
    if let Some(nested) = nesting(cx) {
        let reason = format!(r#"Describe block "{title}" cannot run because it is {nested}"#);
        return report(&format!("Cannot nest a describe inside a test. {reason}"), cx);
    }
    let (parent, block) = (state.borrow().current, state.borrow().blocks.len());
    {
        let suite = &mut *state.borrow_mut();
        let outer = &mut suite.blocks[parent];
        outer.children.push(Child::Block(block));
        let (titles, mode) = ([outer.titles.clone(), vec![title]].concat(), mode.or(outer.mode));
        suite.blocks.push(Block { titles, parent: Some(parent), mode, ..Block::default() });
        suite.current = block;
    }
    let returned = arg(args, 1).run(&[], cx);
    state.borrow_mut().current = parent;
    let returned = returned?;
    if crate::config(cx).jasmine {
        return close_block(block, cx);
    } else if returned.is_thenable(cx)? {
        return Err(error(
            r#"Returning a Promise from "describe" is not supported. Tests must be defined synchronously."#,
        ));
    } else if !returned.is_undefined() {
        return Err(error(r#"A "describe" callback must not return a value."#));
    }
    close_block(block, cx)
}

fn close_block(block: usize, cx: &mut Context) -> JsResult<JsValue> {
    let state = suite(cx);
    if state.borrow().tests_under(block).is_empty() && !crate::config(cx).jasmine {
        let hooks = state.borrow().blocks[block].hooks.clone();
        for (moment, task) in hooks {
            let message =
                format!("Invalid: {}() may not be used in a describe block containing no tests.", moment.name());
            let failure = failure::from_value(&with_message(&task.site, &message, cx)?, &task.site, cx);
            state.borrow_mut().errors.push(failure);
        }
    }
    let suite = &mut *state.borrow_mut();
    let Block { mode, children, .. } = &suite.blocks[block];
    let own: Vec<usize> =
        children.iter().filter_map(|child| if let Child::Test(test) = child { Some(*test) } else { None }).collect();
    // In a focused block, a focused test leaves out its siblings.
    if *mode != Some(Mode::Only) || own.iter().all(|&test| suite.tests[test].mode != Some(Mode::Only)) {
        for test in own {
            let test = &mut suite.tests[test];
            test.mode = test.mode.or(*mode);
            suite.has_focus |= test.mode == Some(Mode::Only) && *mode != Some(Mode::Skip);
        }
    }
    Ok(JsValue::undefined())
}

fn task(function: &JsValue, limit: &JsValue, cx: &mut Context) -> JsResult<Task> {
    Ok(Task { function: function.clone(), timeout: timeout(limit, cx), site: new_error("", cx)? })
}

fn add_todo(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if !matches!(args, [title] if title.is_string()) {
        return Err(error("Todo must be called with only a description."));
    }
    add_test(Variant { mode: Some(Mode::Todo), ..Variant::default() }, args, cx)
}

fn add_test(Variant { mode, concurrent, failing }: Variant, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (title, state) = (title(arg(args, 0), cx)?, suite(cx));
    if mode != Some(Mode::Todo) {
        require_callback(arg(args, 1), " Perhaps you want to use `test.todo` for a test placeholder.", cx)?;
    }
    if let Some(nested) = nesting(cx) {
        return report(&format!(r#"Tests cannot be nested. Test "{title}" cannot run because it is {nested}"#), cx);
    } else if state.borrow().started {
        return report("Cannot add a test after tests have started running. Tests must be defined synchronously.", cx);
    }
    let task = task(arg(args, 1), arg(args, 2), cx)?;
    let suite = &mut *state.borrow_mut();
    let block = &mut suite.blocks[suite.current];
    suite.has_focus |= mode == Some(Mode::Only) && block.mode != Some(Mode::Skip);
    block.children.push(Child::Test(suite.tests.len()));
    suite.tests.push(Test { title, block: suite.current, mode, concurrent, failing, task, failures: Vec::new() });
    Ok(JsValue::undefined())
}

fn add_hook(moment: Moment, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if !arg(args, 0).is_callable() {
        return Err(error("Invalid first argument. It must be a callback function."));
    }
    let (state, is_jasmine) = (suite(cx), crate::config(cx).jasmine);
    if let Some(nested) = nesting(cx).filter(|_| !is_jasmine) {
        return report(
            &format!(r#"Hooks cannot be defined inside tests. Hook of type "{}" is {nested}"#, moment.name()),
            cx,
        );
    } else if state.borrow().started && !is_jasmine {
        return report("Cannot add a hook after tests have started running. Hooks must be defined synchronously.", cx);
    }
    let task = task(arg(args, 0), arg(args, 1), cx)?;
    let suite = &mut *state.borrow_mut();
    let hooks = &mut suite.blocks[suite.current].hooks;
    // Jasmine tears down in the opposite order.
    let goes_first = is_jasmine && matches!(moment, Moment::AfterEach | Moment::AfterAll);
    hooks.insert(if goes_first { 0 } else { hooks.len() }, (moment, task));
    Ok(JsValue::undefined())
}
