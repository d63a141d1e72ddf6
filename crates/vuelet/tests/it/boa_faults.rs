//! Tells us when a mend has become needless: plain Boa must still fail each script in `tests/cases/engine`.

use std::fs;
use std::rc::Rc;

use boa_engine::context::HostHooks;
use boa_engine::{Context, Source};

use crate::command::repository;

struct NewYork;

impl HostHooks for NewYork {
    fn local_timezone_offset_seconds(&self, seconds: i64) -> i32 {
        let zone = jiff::tz::TimeZone::get("America/New_York").unwrap();
        zone.to_offset(jiff::Timestamp::from_second(seconds).unwrap()).seconds()
    }
}

/// What plain Boa prints, unless it throws or panics.
fn printed_by_boa(script: &str) -> Option<String> {
    let run = || {
        let cx = &mut Context::builder().host_hooks(Rc::new(NewYork)).build().unwrap();
        let mut eval = |code: &str| cx.eval(Source::from_bytes(code)).ok();
        eval("var printed = '', console = { log(line) { printed += line + '\\n' } }")?;
        eval(script)?;
        Some(eval("printed")?.as_string()?.to_std_string_lossy())
    };
    // A panic can leave the thread's heap unusable.
    std::thread::scope(|scope| scope.spawn(|| vuelet_engine::with_large_stack(run)).join().ok().flatten())
}

#[test]
fn boa_still_has_each_fault() {
    assert_eq!(printed_by_boa("console.log(1 + 1)").as_deref(), Some("2\n"));
    let folder = repository("tests/cases/engine");
    let mut fixed = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|it| it == "js") {
            let expected = fs::read_to_string(path.with_extension("out")).unwrap();
            if printed_by_boa(&fs::read_to_string(&path).unwrap()) == Some(expected) {
                fixed.push(path.file_name().unwrap().to_owned());
            }
        }
    }
    assert!(fixed.is_empty(), "Boa no longer needs the mends for {fixed:?}: remove them");
}
