//! Selectors, and the search for what they match. It walks vnodes, so that a match on a component's root element
//! yields the component; only when no vnode matches does it fall back on the DOM, which `v-html` may have filled.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use rustc_hash::FxHashSet;
use vuelet_compiler::capitalize;
use vuelet_engine::js;

use super::component::{camelize, is_component, is_constructor, is_functional, options_of};
use super::values::{entries, error, global, is_instance, is_plain_object, items, one_or_many};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Css,
    Component,
    Name,
    Ref,
}

pub(super) struct Selector<'a> {
    pub(super) kind: Kind,
    value: &'a JsValue,
}

pub(super) fn is_css_selector(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(value.is_string()
        && js::call_method(&global("document", cx)?, "querySelector", std::slice::from_ref(value), cx).is_ok())
}

impl<'a> Selector<'a> {
    /// `method` names the caller in the error.
    pub(super) fn new(value: &'a JsValue, method: &str, cx: &mut Context) -> JsResult<Self> {
        let kind = if is_css_selector(value, cx)? {
            Kind::Css
        } else if is_component(value, cx)? {
            Kind::Component
        } else if is_plain_object(value, cx)? && has!(cx, value, "name") {
            Kind::Name
        } else if is_plain_object(value, cx)? && get!(cx, value, "ref").is_string() && entries(value, cx)?.len() == 1 {
            Kind::Ref
        } else {
            return Err(error(&format!(
                "wrapper.{method}() must be passed a valid CSS selector, Vue constructor, or valid find option object"
            )));
        };
        Ok(Self { kind, value })
    }

    /// Up to `limit` vnodes, elements or instances under `root`, in the order of the tree.
    pub(super) fn find(
        &self,
        root: &JsValue,
        vm: Option<&JsValue>,
        limit: usize,
        cx: &mut Context,
    ) -> JsResult<Vec<JsValue>> {
        if is_instance(root, "Element", cx)? {
            if self.kind != Kind::Css {
                return Err(error(
                    "cannot find a Vue instance on a DOM node. The node you are calling find on does not exist in the \
                     VDom. Are you adding the node as innerHTML?",
                ));
            }
            return self.find_elements(root, cx);
        }
        if self.kind == Kind::Ref {
            let vm = vm.ok_or_else(|| error("$ref selectors can only be used on Vue component wrappers"))?;
            let (refs, name) = (get!(cx, vm, "$refs").to_object(cx)?, get!(cx, self.value, "ref").to_property_key(cx)?);
            return match refs.has_property(name.clone(), cx)? {
                true => one_or_many(js::get(&refs, name, cx)?, cx),
                false => Ok(Vec::new()),
            };
        }
        let found = self.find_vnodes(root, limit, cx)?;
        if found.is_empty() && self.kind == Kind::Css {
            self.find_elements(&get!(cx, root, "elm"), cx)
        } else {
            Ok(found)
        }
    }

    fn find_vnodes(&self, root: &JsValue, limit: usize, cx: &mut Context) -> JsResult<Vec<JsValue>> {
        let (mut found, mut pending) = (Vec::new(), vec![root.clone()]);
        // A component and its root share an element; the outermost counts.
        let mut elements: FxHashSet<Option<JsObject>> = FxHashSet::default();
        while let Some(node) = pending.pop() {
            if self.matches_vnode(&node, cx)? && elements.insert(get!(cx, node, "elm").as_object()) {
                found.push(node.clone());
                if found.len() == limit {
                    break;
                }
            }
            pending.extend(items(&get!(cx, node, "children"), cx)?.into_iter().rev());
            if let Some(vm) = truthy!(cx, node, "child") {
                pending.push(get!(cx, vm, "_vnode"));
            }
        }
        Ok(found)
    }

    fn find_elements(&self, root: &JsValue, cx: &mut Context) -> JsResult<Vec<JsValue>> {
        if !has!(cx, root, "matches") {
            return Ok(Vec::new());
        }
        let own = self.matches_element(root, cx)?.then(|| root.clone());
        Ok(own.into_iter().chain(items(&call!(cx, root, "querySelectorAll", self.value.clone()), cx)?).collect())
    }

    /// Whether a vnode or an element matches.
    pub(super) fn matches(&self, node: &JsValue, cx: &mut Context) -> JsResult<bool> {
        if self.kind == Kind::Css && is_instance(node, "Element", cx)? {
            return self.matches_element(node, cx);
        }
        self.matches_vnode(node, cx)
    }

    fn matches_element(&self, element: &JsValue, cx: &mut Context) -> JsResult<bool> {
        let Some(matches) = truthy!(cx, element, "matches") else { return Ok(false) };
        Ok(js::call(&matches, element, std::slice::from_ref(self.value), cx)?.to_boolean())
    }

    fn matches_vnode(&self, node: &JsValue, cx: &mut Context) -> JsResult<bool> {
        if self.kind == Kind::Css {
            return self.matches_element(&get!(cx, node, "elm"), cx);
        }
        // A functional component that renders a component leaves both on the one vnode.
        let candidate = match (truthy!(cx, node, "fnOptions"), truthy!(cx, node, "child")) {
            (None, None) => return Ok(false),
            (Some(functional), Some(_)) if has!(cx, options_of(self.value, cx)?, "functional") => functional,
            (_, Some(only)) | (Some(only), None) => only,
        };
        Ok((self.kind == Kind::Component && self.made(&candidate, cx)?) || self.names(&candidate, cx)?)
    }

    /// Whether an instance, or the options of a functional component, came from the selector's component.
    fn made(&self, candidate: &JsValue, cx: &mut Context) -> JsResult<bool> {
        let is_selected = |value: Option<JsValue>| value.is_some_and(|value| value.strict_equals(self.value));
        if is_selected(truthy!(cx, candidate, "$options", "$_vueTestUtils_original"))
            || is_selected(truthy!(cx, candidate, "$_vueTestUtils_original"))
        {
            return Ok(true);
        }
        if !has!(cx, options_of(self.value, cx)?, "_Ctor") {
            return Ok(false);
        }
        if is_selected(truthy!(cx, candidate, "constructor", "extendOptions")) {
            return Ok(true);
        }
        if has!(cx, self.value, "functional") {
            for (_, constructor) in entries(&get!(cx, candidate, "_Ctor"), cx)? {
                if is_selected(truthy!(cx, constructor, "extendOptions")) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn names(&self, candidate: &JsValue, cx: &mut Context) -> JsResult<bool> {
        let wanted = match is_constructor(self.value, cx)? {
            true => truthy!(cx, self.value, "extendOptions", "name"),
            false => truthy!(cx, self.value, "name"),
        };
        let Some(wanted) = wanted else { return Ok(false) };
        let name = match is_functional(candidate, cx)? {
            true => truthy!(cx, candidate, "name"),
            false => truthy!(cx, candidate, "$options", "name"),
        };
        let Some(name) = name else { return Ok(false) };
        let (name, wanted) = (js::to_text(&name, cx)?, js::to_text(&wanted, cx)?);
        Ok(name == wanted
            || name == capitalize(&wanted)
            || name == capitalize(&camelize(&wanted))
            || capitalize(&camelize(&name)) == wanted)
    }
}
