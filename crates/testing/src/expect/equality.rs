//! Jest's recursive equality, with its testers for iterables, subsets, types, sparse arrays and buffers.

use boa_engine::object::builtins::JsArrayBuffer;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsSymbol, JsValue, js_string};
use vuelet_engine::js;

use super::utils;
use crate::value::{Inspect, Iter, array, check_depth};

/// Which of Jest's testers take part in a comparison.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rules {
    /// Iterables are compared by what they yield.
    pub iterables: bool,
    /// The first value may have more properties than the second.
    pub subset: bool,
    /// The subset tester is asked before that for iterables. Each hands the other the first turn on nested values.
    pub subset_first: bool,
    /// Constructors, and the bytes of buffers, must agree.
    pub types: bool,
    /// Arrays are compared strictly, even inside an iterable.
    pub sparse: bool,
    /// An `undefined` property differs from a missing one.
    pub strict: bool,
}

impl Rules {
    pub(crate) const PLAIN: Self =
        Self { iterables: false, subset: false, subset_first: false, types: false, sparse: false, strict: false };
    pub(crate) const EQUAL: Self = Self { iterables: true, ..Self::PLAIN };
    pub(crate) const STRICT: Self = Self { types: true, sparse: true, strict: true, ..Self::EQUAL };
    pub(crate) const SUBSET: Self = Self { subset: true, ..Self::EQUAL };
}

/// Compares under `rules` and the testers of `expect.addEqualityTesters`.
pub(crate) fn equals(a: &JsValue, b: &JsValue, rules: Rules, cx: &mut Context) -> JsResult<bool> {
    Comparison::new(super::state(cx).testers.borrow().clone()).equals(a, b, rules, cx)
}

/// Whether `value` decides for itself what it equals.
pub(crate) fn is_asymmetric(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(value.is_object() && value.prop(js_string!("asymmetricMatch"), cx)?.is_callable())
}

type Path = Vec<(JsObject, JsObject)>;

/// One comparison, with what it needs to get out of cycles.
pub(crate) struct Comparison {
    testers: Vec<JsValue>,
    iterables: Path,
    subsets: Vec<JsObject>,
    depth: usize,
}

impl Comparison {
    pub(crate) fn new(testers: Vec<JsValue>) -> Self {
        Self { testers, iterables: Vec::new(), subsets: Vec::new(), depth: 0 }
    }

    pub(crate) fn equals(&mut self, a: &JsValue, b: &JsValue, rules: Rules, cx: &mut Context) -> JsResult<bool> {
        self.within(a, b, rules, &mut Vec::new(), cx)
    }

    fn within(&mut self, a: &JsValue, b: &JsValue, rules: Rules, path: &mut Path, cx: &mut Context) -> JsResult<bool> {
        if self.testers.is_empty() {
            let same = JsValue::same_value(a, b);
            if same || !(a.is_object() || b.is_object()) {
                return Ok(same);
            }
        }
        self.depth += 1;
        check_depth(self.depth)?;
        let equal = match self.ask_testers(a, b, rules, cx)? {
            Some(verdict) => verdict,
            None => self.structurally(a, b, rules, path, cx)?,
        };
        self.depth -= 1;
        Ok(equal)
    }

    fn ask_testers(&mut self, a: &JsValue, b: &JsValue, rules: Rules, cx: &mut Context) -> JsResult<Option<bool>> {
        let answer = match (is_asymmetric(a, cx)?, is_asymmetric(b, cx)?) {
            (true, false) => a.invoke("asymmetricMatch", std::slice::from_ref(b), cx)?,
            (false, true) => b.invoke("asymmetricMatch", std::slice::from_ref(a), cx)?,
            _ => JsValue::undefined(),
        };
        if !answer.is_undefined() {
            return Ok(Some(answer.to_boolean()));
        }
        if !self.testers.is_empty() {
            let (this, testers) = (utils::tester_context(cx), utils::tester_list(&self.testers, rules, cx));
            for tester in &self.testers {
                let answer = tester.apply(&this, &[a.clone(), b.clone(), testers.clone()], cx)?;
                if !answer.is_undefined() {
                    return Ok(Some(answer.to_boolean()));
                }
            }
        }
        for subset_turn in [rules.subset_first, !rules.subset_first] {
            let verdict = match subset_turn {
                true if rules.subset => self.subset(a, b, rules, cx)?,
                false if rules.iterables => self.iterables(a, b, rules, cx)?,
                _ => None,
            };
            if verdict.is_some() {
                return Ok(verdict);
            }
        }
        if rules.sparse && a.is_array(cx) && b.is_array(cx) {
            let rules = Rules { sparse: false, strict: true, ..rules };
            return Ok(Some(self.equals(a, b, rules, cx)? && a.keys(cx)? == b.keys(cx)?));
        }
        if rules.types { types(a, b, cx) } else { Ok(None) }
    }

    fn structurally(
        &mut self,
        a: &JsValue,
        b: &JsValue,
        rules: Rules,
        path: &mut Path,
        cx: &mut Context,
    ) -> JsResult<bool> {
        if a.inherits_from_error(cx) && b.inherits_from_error(cx) {
            return a.prop("message", cx)?.equals(&b.prop("message", cx)?, cx);
        }
        if JsValue::same_value(a, b) {
            return Ok(true);
        }
        let (Some(a_object), Some(b_object)) = (a.as_plain_object(), b.as_plain_object()) else { return Ok(false) };
        let tag = a.tag(cx)?;
        if tag != b.tag(cx)? {
            return Ok(false);
        }
        match tag.as_str() {
            "Boolean" | "String" | "Number" => {
                return Ok(JsValue::same_value(&a.invoke("valueOf", &[], cx)?, &b.invoke("valueOf", &[], cx)?));
            }
            "Date" => return Ok(a.to_number(cx)? == b.to_number(cx)?),
            "RegExp" => return Ok(same_property(a, b, "source", cx)? && same_property(a, b, "flags", cx)?),
            _ => {}
        }
        if is_dom_node(a, cx)? && is_dom_node(b, cx)? {
            return Ok(a.invoke("isEqualNode", std::slice::from_ref(b), cx)?.to_boolean());
        }
        if let Some(seen) = path.iter().rfind(|seen| seen.0 == a_object || seen.1 == b_object) {
            return Ok(seen.0 == a_object && seen.1 == b_object);
        }
        if rules.strict && tag == "Array" && !same_property(a, b, "length", cx)? {
            return Ok(false);
        }
        let Some(keys) = keys_to_compare(a, b, rules.strict, cx)? else { return Ok(false) };
        path.push((a_object.clone(), b_object.clone()));
        for key in keys.into_iter().rev() {
            let own = b_object.has_own_property(key.clone(), cx)?;
            let a_value = a_object.get(key.clone(), cx)?;
            let present = own || !rules.strict && may_be_missing(&a_value, cx)?;
            if !present || !self.within(&a_value, &b_object.get(key, cx)?, rules, path, cx)? {
                return Ok(false);
            }
        }
        path.pop();
        Ok(true)
    }

    /// The verdict on two iterables other than arrays.
    pub(crate) fn iterables(
        &mut self,
        a: &JsValue,
        b: &JsValue,
        rules: Rules,
        cx: &mut Context,
    ) -> JsResult<Option<bool>> {
        let (Some(a_object), Some(b_object)) = (a.as_plain_object(), b.as_plain_object()) else { return Ok(None) };
        for value in [a, b] {
            if value.is_array(cx) || !value.prop(JsSymbol::iterator(), cx)?.to_boolean() {
                return Ok(None);
            }
        }
        if !same_property(a, b, "constructor", cx)? {
            return Ok(Some(false));
        }
        if let Some(seen) = self.iterables.iter().rfind(|seen| seen.0 == a_object) {
            return Ok(Some(seen.1 == b_object));
        }
        self.iterables.push((a_object, b_object));
        let equal = self.same_items(a, b, Rules { iterables: true, subset_first: true, strict: false, ..rules }, cx)?;
        self.iterables.pop();
        Ok(Some(equal))
    }

    fn same_items(&mut self, a: &JsValue, b: &JsValue, rules: Rules, cx: &mut Context) -> JsResult<bool> {
        let ordered = a.is_immutable("ORDERED", cx)?;
        if !a.prop("size", cx)?.is_undefined() {
            if !same_property(a, b, "size", cx)? {
                return Ok(false);
            }
            let tag = a.tag(cx)?;
            if tag == "Set" || !ordered && a.is_immutable("SET", cx)? {
                return self.same_members(a, b, rules, cx);
            }
            if tag == "Map" || !ordered && a.is_immutable("KEYED", cx)? {
                return self.same_entries(a, b, rules, cx);
            }
        }
        let (b_items, a_items) = (Iter::of(b, cx)?, Iter::of(a, cx)?);
        loop {
            match (a_items.next(cx)?, b_items.next(cx)?) {
                (None, None) => break,
                (Some(a), Some(b)) if self.equals(&a, &b, rules, cx)? => {}
                _ => return Ok(false),
            }
        }
        let keeps_internals = a.is_immutable("LIST", cx)?
            || a.is_immutable("RECORD", cx)?
            || ordered && (a.is_immutable("KEYED", cx)? || a.is_immutable("SET", cx)?);
        Ok(keeps_internals || Self::new(Vec::new()).equals(&entries(a, cx)?, &entries(b, cx)?, Rules::PLAIN, cx)?)
    }

    fn same_members(&mut self, a: &JsValue, b: &JsValue, rules: Rules, cx: &mut Context) -> JsResult<bool> {
        let others = b.iterate(cx)?;
        'members: for member in a.iterate(cx)? {
            if b.invoke("has", std::slice::from_ref(&member), cx)?.to_boolean() {
                continue;
            }
            for other in &others {
                if self.equals(&member, other, rules, cx)? {
                    continue 'members;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }

    fn same_entries(&mut self, a: &JsValue, b: &JsValue, rules: Rules, cx: &mut Context) -> JsResult<bool> {
        let others = b.pairs(cx)?;
        'entries: for (key, value) in a.pairs(cx)? {
            let by_key = std::slice::from_ref(&key);
            if b.invoke("has", by_key, cx)?.to_boolean()
                && self.equals(&value, &b.invoke("get", by_key, cx)?, rules, cx)?
            {
                continue;
            }
            for other in &others {
                if self.equals(&key, &other.0, rules, cx)? && self.equals(&value, &other.1, rules, cx)? {
                    continue 'entries;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }

    /// The verdict on whether `object` has every property of `subset`, if that is a record of properties.
    pub(crate) fn subset(
        &mut self,
        object: &JsValue,
        subset: &JsValue,
        rules: Rules,
        cx: &mut Context,
    ) -> JsResult<Option<bool>> {
        if as_record(subset, cx).is_none() {
            return Ok(None);
        }
        if differs_inside(object, subset, cx)? {
            return Ok(Some(false));
        }
        let rules = Rules { subset: true, subset_first: false, strict: false, ..rules };
        for key in subset.keys_and_all_symbols(cx)? {
            let wanted = subset.prop(key.clone(), cx)?;
            let nested = as_record(&wanted, cx);
            let equal = if nested.as_ref().is_some_and(|nested| self.subsets.contains(nested)) {
                self.equals(&object.prop(key, cx)?, &wanted, Rules { subset: false, ..rules }, cx)?
            } else {
                let outer = self.subsets.len();
                self.subsets.extend(nested);
                let equal =
                    has_in_object(object, &key, cx)? && self.equals(&object.prop(key, cx)?, &wanted, rules, cx)?;
                self.subsets.truncate(outer);
                equal
            };
            if !equal {
                return Ok(Some(false));
            }
        }
        Ok(Some(true))
    }
}

/// The verdict on values of different classes, and on two buffers.
pub(super) fn types(a: &JsValue, b: &JsValue, cx: &mut Context) -> JsResult<Option<bool>> {
    if a.is_null_or_undefined() || b.is_null_or_undefined() || a.is_array(cx) && b.is_array(cx) {
        return Ok(None);
    }
    if !same_property(a, b, "constructor", cx)? {
        return Ok(Some(false));
    }
    let bytes = |value: &JsValue| JsArrayBuffer::from_object(value.as_object()?).ok()?.to_vec();
    Ok(bytes(a).zip(bytes(b)).map(|(a, b)| a == b))
}

/// The keys of both objects, or `None` where their numbers already differ.
fn keys_to_compare(a: &JsValue, b: &JsValue, strict: bool, cx: &mut Context) -> JsResult<Option<Vec<PropertyKey>>> {
    let (mut a_keys, b_keys) = (a.keys_and_symbols(cx)?, b.keys_and_symbols(cx)?);
    let mut b_count = b_keys.len();
    if !strict && a_keys != b_keys {
        for key in &a_keys {
            b_count += usize::from(!b.has_own(key, cx)? && may_be_missing(&a.prop(key.clone(), cx)?, cx)?);
        }
        for key in b_keys {
            if !a.has_own(&key, cx)? && may_be_missing(&b.prop(key.clone(), cx)?, cx)? {
                a_keys.push(key);
            }
        }
    }
    Ok((a_keys.len() == b_count).then_some(a_keys))
}

fn may_be_missing(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(value.is_undefined() || is_asymmetric(value, cx)?)
}

fn same_property(a: &JsValue, b: &JsValue, key: &str, cx: &mut Context) -> JsResult<bool> {
    Ok(a.prop(key, cx)?.strict_equals(&b.prop(key, cx)?))
}

fn is_dom_node(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(value.prop(js_string!("nodeType"), cx)?.is_number()
        && value.prop("nodeName", cx)?.is_string()
        && value.prop("isEqualNode", cx)?.is_callable())
}

/// Whether `sample` is a node, an event or the like, and `other` is unlike it.
///
/// jsdom keeps the state of these in a hidden property, which subset matching compares. Ours have no own properties,
/// and would be a subset of everything.
pub(super) fn differs_inside(other: &JsValue, sample: &JsValue, cx: &mut Context) -> JsResult<bool> {
    let Some(object) = sample.as_object().filter(|object| !object.is_ordinary() && !object.is_array()) else {
        return Ok(false);
    };
    let tag = sample.tag(cx)?;
    let members = if tag == "Object" { Vec::new() } else { js::for_in_keys(&object, cx)? };
    if members.len() <= sample.keys(cx)?.len() {
        return Ok(false);
    }
    if tag != other.tag(cx)? {
        return Ok(true);
    }
    if is_dom_node(sample, cx)? {
        return Ok(!sample.invoke("isEqualNode", std::slice::from_ref(other), cx)?.to_boolean());
    }
    for key in members {
        let value = sample.prop(&key, cx)?;
        if !value.is_object() && !JsValue::same_value(&value, &other.prop(key, cx)?) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn entries(value: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let mut entries = Vec::new();
    for key in value.keys(cx)? {
        let entry = [JsValue::from(key.clone()), value.prop(key, cx)?];
        entries.push(array(entry, cx));
    }
    Ok(array(entries, cx))
}

fn as_record(value: &JsValue, cx: &mut Context) -> Option<JsObject> {
    let classes = cx.intrinsics().constructors();
    let compared_whole = [classes.error(), classes.array(), classes.date()].map(|class| class.prototype());
    value.as_plain_object().filter(|_| !compared_whole.iter().any(|prototype| value.inherits(prototype, cx)))
}

/// Like `key in object`, but blind to `Object.prototype` and to functions.
pub(crate) fn has_in_object(object: &JsValue, key: &PropertyKey, cx: &mut Context) -> JsResult<bool> {
    let root = cx.intrinsics().constructors().object().prototype();
    let mut holder = object.clone();
    while let Some(object) = holder.as_plain_object().filter(|object| *object != root) {
        if object.has_own_property(key.clone(), cx)? {
            return Ok(true);
        }
        holder = holder.prototype(cx)?;
    }
    Ok(false)
}
