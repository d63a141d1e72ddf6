//! Compiled patterns, and what is kept from one match to the next.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::string::JsStrVariant;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue};
use regress::{Flags, Match, Regex};
use rustc_hash::FxHashMap;

use super::{Originals, written_source};
use crate::js;

/// A cache is emptied when it reaches this size, which bounds what it keeps alive.
const CACHE_SIZE: usize = 2048;

/// Subjects up to this long are widened anew each time, and leave the copy of a longer one in place.
const SHORT_SUBJECT: usize = 128;

pub(super) struct Program {
    regex: Regex,
    pub(super) global: bool,
    pub(super) sticky: bool,
    pub(super) unicode: bool,
    pub(super) has_indices: bool,
}

impl Program {
    fn new(source: &JsString, flags: &str) -> JsResult<Self> {
        let unicode = flags.contains(['u', 'v']);
        let regex = match unicode {
            true => Regex::from_unicode(source.code_points().map(|point| point.as_u32()), Flags::from(flags)),
            false => Regex::from_unicode(source.iter().map(u32::from), Flags::from(flags)),
        };
        Ok(Self {
            regex: regex.map_err(|error| js::syntax_error(format!("Invalid regular expression: {error}")))?,
            global: flags.contains('g'),
            sticky: flags.contains('y'),
            has_indices: flags.contains('d'),
            unicode,
        })
    }

    fn find(&self, units: &[u16], start: usize) -> Option<Match> {
        match self.unicode {
            true => self.regex.find_from_utf16(units, start).next(),
            false => self.regex.find_from_ucs2(units, start).next(),
        }
    }
}

#[derive(Default)]
pub(super) struct Matcher {
    by_object: RefCell<FxHashMap<JsObject, Rc<Program>>>,
    by_source: RefCell<FxHashMap<(JsString, String), Rc<Program>>>,
    /// The last long subject with one byte a character, and its copy with two.
    widened: RefCell<(JsString, Vec<u16>)>,
    /// The last match that succeeded, and its subject.
    pub(super) last: RefCell<Option<(JsString, Match)>>,
}

fn insert_bounded<K: Eq + std::hash::Hash>(cache: &RefCell<FxHashMap<K, Rc<Program>>>, key: K, program: &Rc<Program>) {
    let mut cache = cache.borrow_mut();
    if cache.len() >= CACHE_SIZE {
        cache.clear();
    }
    cache.insert(key, program.clone());
}

impl Matcher {
    pub(super) fn program(&self, object: &JsObject, cx: &mut Context) -> JsResult<Rc<Program>> {
        if let Some(program) = self.by_object.borrow().get(object) {
            return Ok(program.clone());
        }
        let key = (written_source(object, cx)?, flags_of(object, cx)?);
        let known = self.by_source.borrow().get(&key).cloned();
        let program = match known {
            Some(program) => program,
            None => {
                let program = Rc::new(Program::new(&key.0, &key.1)?);
                insert_bounded(&self.by_source, key, &program);
                program
            }
        };
        insert_bounded(&self.by_object, object.clone(), &program);
        Ok(program)
    }

    /// Notes that `copy` has the program of `model`.
    pub(super) fn share(&self, model: &JsObject, copy: &JsObject, cx: &mut Context) -> JsResult<()> {
        insert_bounded(&self.by_object, copy.clone(), &self.program(model, cx)?);
        Ok(())
    }

    pub(super) fn forget_objects(&self) {
        self.by_object.borrow_mut().clear();
    }

    /// The first match at or after `start`.
    pub(super) fn find(&self, program: &Program, subject: &JsString, start: usize) -> Option<Match> {
        if start > subject.len() {
            return None;
        }
        match subject.variant() {
            JsStrVariant::Utf16(units) => program.find(units, start),
            JsStrVariant::Latin1(bytes) if bytes.len() <= SHORT_SUBJECT => {
                let mut units = [0; SHORT_SUBJECT];
                units.iter_mut().zip(bytes).for_each(|(unit, &byte)| *unit = byte.into());
                program.find(&units[..bytes.len()], start)
            }
            JsStrVariant::Latin1(bytes) => {
                let (held, units) = &mut *self.widened.borrow_mut();
                // A lexer matches on ever shorter tails of one string, and a tail shares its bytes.
                let known = held.as_str().as_latin1().map(<[u8]>::as_ptr_range).unwrap_or_default();
                let offset = if known.start <= bytes.as_ptr() && bytes.as_ptr_range().end <= known.end {
                    bytes.as_ptr().addr() - known.start.addr()
                } else {
                    *held = subject.clone();
                    units.clear();
                    units.extend(bytes.iter().copied().map(u16::from));
                    0
                };
                program.find(&units[offset..][..bytes.len()], start)
            }
        }
    }

    pub(super) fn remember(&self, subject: &JsString, found: Match) -> Match {
        self.last.replace(Some((subject.clone(), found.clone())));
        found
    }
}

fn flags_of(object: &JsObject, cx: &mut Context) -> JsResult<String> {
    let regexp = boa_engine::object::builtins::JsRegExp::from_object(object.clone())?;
    let unicode_sets = Originals::of(cx).unicode_sets.clone().call(&JsValue::from(object.clone()), &[], cx)?;
    let flags = [
        ('d', regexp.has_indices(cx)?),
        ('g', regexp.global(cx)?),
        ('i', regexp.ignore_case(cx)?),
        ('m', regexp.multiline(cx)?),
        ('s', regexp.dot_all(cx)?),
        ('u', regexp.unicode(cx)?),
        ('v', unicode_sets.to_boolean()),
        ('y', regexp.sticky(cx)?),
    ];
    Ok(flags.into_iter().filter_map(|(flag, set)| set.then_some(flag)).collect())
}
