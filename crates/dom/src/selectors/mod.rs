//! CSS selectors: `matches`, `closest` and `querySelector`, on the `selectors` crate.

mod element;
mod grammar;
mod states;

use std::cell::RefCell;

use boa_string::JsString;
use rustc_hash::FxHashMap;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::matches_selector_list;
use selectors::{Element as _, SelectorList};

use self::element::Subject;
use self::grammar::Grammar;
use crate::text::JsText;
use crate::{Dom, DomError, DomResult, NodeId};

/// How many parsed selectors are kept. Selectors with generated ids would otherwise fill the cache without end.
const CACHE_LIMIT: usize = 4096;

/// A parsed, comma-separated list of selectors.
#[derive(Clone, Debug)]
pub(crate) struct Selectors(SelectorList<Grammar>);

impl Selectors {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        grammar::parse(text).map(Self)
    }
}

#[derive(Default)]
pub(crate) struct SelectorCache(RefCell<FxHashMap<JsString, Selectors>>);

impl Dom {
    /// `element.matches(selector)`.
    pub fn matches(&self, id: NodeId, selector: &JsString) -> DomResult<bool> {
        let selectors = self.selectors(selector)?;
        Ok(self.with_matcher(id, |matches| matches(&selectors, id)))
    }

    /// `element.closest(selector)`.
    pub fn closest(&self, id: NodeId, selector: &JsString) -> DomResult<Option<NodeId>> {
        let selectors = self.selectors(selector)?;
        Ok(self.with_matcher(id, |matches| self.inclusive_ancestors(id).find(|&id| matches(&selectors, id))))
    }

    /// `root.querySelector(selector)`.
    pub fn query_selector(&self, root: NodeId, selector: &JsString) -> DomResult<Option<NodeId>> {
        let selectors = self.selectors(selector)?;
        let is_name = |name: &&str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        if let Some(id) = selector.utf8().strip_prefix('#').filter(is_name).filter(|_| !self.in_quirks_mode(root)) {
            return Ok(self.element_by_id(root, &id.into()));
        }
        Ok(self.with_matcher(root, |matches| self.descendants(root).find(|&id| matches(&selectors, id))))
    }

    /// `root.querySelectorAll(selector)`.
    pub fn query_selector_all(&self, root: NodeId, selector: &JsString) -> DomResult<Vec<NodeId>> {
        let selectors = self.selectors(selector)?;
        Ok(self.with_matcher(root, |matches| self.descendants(root).filter(|&id| matches(&selectors, id)).collect()))
    }

    /// Records the fragment of the page's URL, without `#`, for `:target`.
    pub fn set_target_fragment(&mut self, fragment: JsString) {
        self.target_fragment = fragment;
    }

    fn selectors(&self, text: &JsString) -> DomResult<Selectors> {
        let mut cache = self.selector_cache.0.borrow_mut();
        if let Some(selectors) = cache.get(text) {
            return Ok(selectors.clone());
        }
        let source = text.utf8();
        let selectors = Selectors::parse(&source)
            .ok_or_else(|| DomError::new("SyntaxError", format!("'{source}' is not a valid selector")))?;
        if cache.len() == CACHE_LIMIT {
            cache.clear();
        }
        cache.insert(text.clone(), selectors.clone());
        Ok(selectors)
    }

    fn in_quirks_mode(&self, id: NodeId) -> bool {
        self.document(self.owner_document(id)).is_some_and(|document| document.quirks)
    }

    /// Hands `run` a test whose caches, such as positions for `:nth-child`, last for the whole search.
    pub(crate) fn with_matcher<T>(
        &self,
        scope: NodeId,
        run: impl FnOnce(&mut dyn FnMut(&Selectors, NodeId) -> bool) -> T,
    ) -> T {
        let quirks = if self.in_quirks_mode(scope) { QuirksMode::Quirks } else { QuirksMode::NoQuirks };
        let mut caches = SelectorCaches::default();
        let mut context = MatchingContext::new(
            MatchingMode::Normal,
            None,
            &mut caches,
            quirks,
            NeedsSelectorFlags::No,
            MatchingForInvalidation::No,
        );
        context.scope_element = Subject::new(self, scope).map(|scope| scope.opaque());
        run(&mut |selectors, id| {
            Subject::new(self, id).is_some_and(|subject| matches_selector_list(&selectors.0, subject, &mut context))
        })
    }
}
