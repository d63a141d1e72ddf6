//! `RegExp.$1`, `RegExp.lastMatch` and the rest, which describe the last match.

use boa_engine::{Context, JsString, NativeFunction};
use regress::{Match, Range};

use super::program::Matcher;
use crate::js;

type Part = fn(&Match, usize) -> Option<Range>;

pub(super) fn install(cx: &mut Context) {
    let constructor = cx.intrinsics().constructors().regexp().constructor();
    let ignore = js::function("", 1, js::noop, cx);
    let define = |names: &[&str], part: Part| {
        let get = NativeFunction::from_copy_closure(move |_, _, cx| {
            let matcher = js::state::<Matcher>(cx);
            let text = |(subject, found): &(JsString, Match)| subject.get(part(found, subject.len())?);
            Ok(matcher.last.borrow().as_ref().and_then(text).unwrap_or_default().into())
        });
        let get = js::native_function("", 0, get, cx);
        for &name in names {
            js::define_accessor(&constructor, name, Some(get.clone()), Some(ignore.clone()), js::HIDDEN);
        }
    };
    define(&["input", "$_"], |_, length| Some(0..length));
    define(&["lastMatch", "$&"], group::<0>);
    define(&["lastParen", "$+"], |found, _| found.captures.last()?.clone());
    define(&["leftContext", "$`"], |found, _| Some(0..found.start()));
    define(&["rightContext", "$'"], |found, length| Some(found.end()..length));
    let groups: [Part; _] =
        [group::<1>, group::<2>, group::<3>, group::<4>, group::<5>, group::<6>, group::<7>, group::<8>, group::<9>];
    for (name, part) in ["$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9"].into_iter().zip(groups) {
        define(&[name], part);
    }
}

fn group<const NUMBER: usize>(found: &Match, _: usize) -> Option<Range> {
    found.groups().nth(NUMBER)?
}
