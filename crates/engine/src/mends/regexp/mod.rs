//! Regular expressions: `source`, the legacy statics such as `RegExp.$1`, and matching without Boa's copies.
//!
//! Boa clones the compiled pattern and the subject for every match, and hides both. So the objects stay Boa's,
//! while matching runs on programs of our own, which are found by source and flags.

mod program;
pub(super) mod replace;
mod statics;

use std::rc::Rc;

use boa_engine::builtins::regexp::RegExp;
use boa_engine::property::Attribute;
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue, js_string};
use regress::Match;

use super::{builtin, replace, wrap};
use crate::js;
use program::{Matcher, Program};

/// Functions as they were before any script ran.
struct Originals {
    exec: JsObject,
    source: JsObject,
    unicode_sets: JsObject,
}

impl Originals {
    fn of(cx: &Context) -> &Self {
        cx.get_data().expect("the mends are installed")
    }
}

pub(super) fn install(cx: &mut Context) {
    let prototype = cx.intrinsics().constructors().regexp().prototype();
    replace(&prototype, "exec", exec, cx);
    let find = |name| builtin(&prototype, name);
    cx.insert_data(Originals { exec: find("exec"), source: find("source"), unicode_sets: find("unicodeSets") });
    js::accessor(&prototype, "source", source, None, js::HIDDEN, cx);
    wrap(&prototype, "test", test, cx);
    wrap(&prototype, "compile", compile, cx);
    wrap(&prototype, JsSymbol::r#match(), match_string, cx);
    wrap(&prototype, JsSymbol::replace(), replace::replace, cx);
    wrap(&prototype, JsSymbol::split(), split, cx);
    statics::install(cx);
}

/// A new object for the pattern of `model`, which spares compiling it and looking its program up.
pub(crate) fn copy_of(model: &JsObject<RegExp>, cx: &mut Context) -> JsResult<JsObject> {
    let prototype = cx.intrinsics().constructors().regexp().prototype();
    let copy = js::object_with(prototype, model.borrow().data().clone(), cx);
    js::define(&copy, js_string!("lastIndex"), 0, Attribute::WRITABLE);
    js::state::<Matcher>(cx).share(&model.clone().upcast(), &copy, cx)?;
    Ok(copy)
}

/// A regular expression and its program.
struct Pattern {
    object: JsObject,
    program: Rc<Program>,
    matcher: Rc<Matcher>,
}

impl Pattern {
    fn of(this: &JsValue, cx: &mut Context) -> JsResult<Option<Self>> {
        let Some(object) = this.as_object().filter(JsObject::is::<RegExp>) else { return Ok(None) };
        let matcher = js::state::<Matcher>(cx);
        Ok(Some(Self { program: matcher.program(&object, cx)?, object, matcher }))
    }

    /// Like `of`, but only if no script could tell a shortcut from the steps of the specification.
    fn unmodified(this: &JsValue, cx: &mut Context) -> JsResult<Option<Self>> {
        let Some(pattern) = Self::of(this, cx)? else { return Ok(None) };
        let plain = pattern.object.prototype() == Some(cx.intrinsics().constructors().regexp().prototype())
            && pattern.object.get(js_string!("exec"), cx)?.as_object().as_ref() == Some(&Originals::of(cx).exec);
        Ok(plain.then_some(pattern))
    }

    fn find(&self, subject: &JsString, start: usize) -> Option<Match> {
        let found = self.matcher.find(&self.program, subject, start)?;
        (!self.program.sticky || found.start() == start).then(|| self.matcher.remember(subject, found))
    }

    /// One step of `exec`, which reads and moves `lastIndex`.
    fn next(&self, subject: &JsString, cx: &mut Context) -> JsResult<Option<Match>> {
        if !self.program.global && !self.program.sticky {
            return Ok(self.find(subject, 0));
        }
        let start = self.object.get(js_string!("lastIndex"), cx)?.to_length(cx)?;
        let found = self.find(subject, start as usize);
        js::set(&self.object, js_string!("lastIndex"), found.as_ref().map_or(0, Match::end), cx)?;
        Ok(found)
    }

    /// Every match of a global pattern.
    fn all(&self, subject: &JsString, cx: &mut Context) -> JsResult<Vec<Match>> {
        js::set(&self.object, js_string!("lastIndex"), 0, cx)?;
        let after = |last: &Match| {
            self.find(subject, if last.range.is_empty() { self.advance(subject, last.end()) } else { last.end() })
        };
        Ok(std::iter::successors(self.find(subject, 0), after).collect())
    }

    fn advance(&self, subject: &JsString, at: usize) -> usize {
        at + if self.program.unicode && at < subject.len() { subject.code_point_at(at).code_unit_count() } else { 1 }
    }

    /// The array that `exec` returns.
    fn result(&self, subject: &JsString, found: &Match, cx: &mut Context) -> JsValue {
        let result = js::array(found.groups().map(|range| capture(subject, range)), cx);
        js::put(&result, js_string!("index"), found.start());
        js::put(&result, js_string!("input"), subject.clone());
        js::put(&result, js_string!("groups"), named_groups(found, cx, |range, _| capture(subject, range)));
        if self.program.has_indices {
            let pair = |range: Option<regress::Range>, cx: &mut Context| {
                range.map_or_else(JsValue::undefined, |range| js::array([range.start, range.end], cx).into())
            };
            let pairs: Vec<JsValue> = found.groups().map(|range| pair(range, cx)).collect();
            let indices = js::array(pairs, cx);
            js::put(&indices, js_string!("groups"), named_groups(found, cx, pair));
            js::put(&result, js_string!("indices"), indices);
        }
        result.into()
    }
}

fn capture(subject: &JsString, range: Option<regress::Range>) -> JsValue {
    range.map_or_else(JsValue::undefined, |range| subject.slice(range.start, range.end).into())
}

fn named_groups(
    found: &Match,
    cx: &mut Context,
    value: impl Fn(Option<regress::Range>, &mut Context) -> JsValue,
) -> JsValue {
    if found.named_groups().next().is_none() {
        return JsValue::undefined();
    }
    let groups = JsObject::with_null_proto();
    for (name, range) in found.named_groups() {
        js::put(&groups, name, value(range, cx));
    }
    groups.into()
}

/// The pattern as it was written. Boa puts a backslash before every slash, even one that has one.
fn written_source(object: &JsObject, cx: &mut Context) -> JsResult<JsString> {
    let escaped = Originals::of(cx).source.clone().call(&object.clone().into(), &[], cx)?.to_string(cx)?;
    if !escaped.contains(b'/') {
        return Ok(escaped);
    }
    let kept = escaped.iter().enumerate().filter(|&(at, _)| escaped.code_unit_at(at + 1) != Some(b'/'.into()));
    Ok(kept.map(|(_, unit)| unit).collect::<Vec<u16>>().as_slice().into())
}

fn source(this: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let written = written_source(&this.to_object(cx)?, cx)?;
    let (mut source, mut escaped, mut in_class) = (Vec::new(), false, false);
    for unit in &written {
        match u8::try_from(unit) {
            _ if escaped => {}
            Ok(b'[') => in_class = true,
            Ok(b']') => in_class = false,
            Ok(b'/') if !in_class => source.push(b'\\'.into()),
            _ => {}
        }
        escaped = !escaped && unit == u16::from(b'\\');
        source.push(unit);
    }
    Ok(JsString::from(&source[..]).into())
}

fn exec(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let subject = js::arg(args, 0).to_string(cx)?;
    let pattern = Pattern::of(this, cx)?;
    let pattern =
        pattern.ok_or_else(|| js::type_error("Method RegExp.prototype.exec called on incompatible receiver"))?;
    Ok(pattern.next(&subject, cx)?.map_or(JsValue::null(), |found| pattern.result(&subject, &found, cx)))
}

fn test(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let Some(pattern) = Pattern::unmodified(this, cx)? else { return original.call(this, args, cx) };
    Ok(pattern.next(&js::arg(args, 0).to_string(cx)?, cx)?.is_some().into())
}

fn compile(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let result = original.call(this, args, cx);
    js::state::<Matcher>(cx).forget_objects();
    result
}

fn match_string(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let Some(pattern) = Pattern::unmodified(this, cx)? else { return original.call(this, args, cx) };
    if !pattern.program.global {
        return exec(this, args, cx);
    }
    let subject = js::arg(args, 0).to_string(cx)?;
    let all = pattern.all(&subject, cx)?;
    let texts = all.iter().map(|found| capture(&subject, Some(found.range())));
    Ok(if all.is_empty() { JsValue::null() } else { js::array(texts, cx).into() })
}

fn split(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let Some(pattern) = Pattern::unmodified(this, cx)? else { return original.call(this, args, cx) };
    let subject = js::arg(args, 0).to_string(cx)?;
    let limit = if js::arg(args, 1).is_undefined() { u32::MAX } else { args[1].to_u32(cx)? } as usize;
    let find = |start| pattern.matcher.find(&pattern.program, &subject, start);
    let mut parts = Vec::new();
    let (mut copied, mut at) = (0, 0);
    while let Some(found) = find(at).filter(|found| found.start() < subject.len() && parts.len() < limit) {
        if found.end() == copied {
            at = pattern.advance(&subject, at);
            continue;
        }
        let found = pattern.matcher.remember(&subject, found);
        parts.push(capture(&subject, Some(copied..found.start())));
        parts.extend(found.groups().skip(1).map(|range| capture(&subject, range)));
        (copied, at) = (found.end(), found.end());
    }
    if !subject.is_empty() || find(0).is_none() {
        parts.push(capture(&subject, Some(copied..subject.len())));
    }
    parts.truncate(limit);
    Ok(js::array(parts, cx).into())
}
