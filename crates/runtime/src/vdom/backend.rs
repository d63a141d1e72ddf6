//! What the patcher calls: the page's node operations, the modules, and each node's own hooks.

use boa_engine::property::PropertyKey;
use boa_engine::{JsError, JsObject, JsResult, JsString, JsValue, js_string};
use vuelet_browser::Node as Elm;
use vuelet_engine::js;
use vuelet_vnode::{Backend, Content, Fields as NodeFields, Init, Removal};

use super::{Invoker, Node, NodeData, VNode, View, Web, hydration, view};
use crate::cx::Cx;
use crate::modules::{self, transition};
use crate::render::Origin;
use crate::util::{Js, k, text_of, undefined, warn_js};
use crate::value::{Fields, Record, Value};

/// Templates recurse in Rust alone, where the engine's limit on calls does not see them.
const MAX_COMPONENT_DEPTH: u32 = 2000;

/// How deep the elements of one render can nest.
const MAX_ELEMENT_DEPTH: usize = 10_000;

/// The node that stands for the element that a root instance is mounted on.
pub(crate) fn empty_node_at(elm: Elm, cx: &mut Cx) -> JsResult<VNode> {
    if !elm.dom().is_element(elm.id()) {
        return Err(js::type_error("Cannot read properties of undefined (reading 'toLowerCase')"));
    }
    let tag = js::text(&cx.rt.browser.tag_name(&elm, cx)?).to_lowercase();
    // No other node has this key, so the element is always replaced.
    let key = cx.rt.mark.clone().into();
    let data = NodeData { data: Record::default().into(), key, ..NodeData::default() };
    Ok(VNode::new(NodeFields {
        tag: Some(tag.into()),
        data,
        children: Some(Vec::new()),
        elm: Some(elm),
        ..NodeFields::default()
    }))
}

#[inline]
fn hook_of(vnode: &VNode, name: Fields, cx: &mut Cx) -> JsResult<Option<Value>> {
    if !vnode.may_have(Fields::HOOK, cx)? {
        return Ok(None);
    }
    Ok(Some(vnode.field(Fields::HOOK, cx)?.field(name, cx)?).filter(Value::is_def))
}

/// Calls the hook `name` of `vnode` with `(old, vnode)`, or with `vnode` alone.
#[inline]
fn call_hook(name: Fields, old: Option<&VNode>, vnode: &VNode, cx: &mut Cx) -> JsResult<()> {
    let Some(hook) = hook_of(vnode, name, cx)? else { return Ok(()) };
    let args = [Value::from(old.cloned()), vnode.clone().into()];
    hook.call(&undefined(), &args[usize::from(old.is_none())..], cx).map(drop)
}

fn warn_about(vnode: &VNode, message: &str, cx: &mut Cx) -> JsResult<()> {
    warn_js(message, &vnode.context().map_or(undefined(), |context| context.to_js()), cx)
}

pub(super) fn is_unknown_element(tag: &JsString, cx: &mut Cx) -> JsResult<bool> {
    if cx.rt.names.get(tag).is_reserved_tag() {
        return Ok(false);
    }
    let tag = [JsValue::from(tag.clone())];
    for ignored in cx.rt.config.items(k!("ignoredElements"), cx)? {
        if ignored.strict_equals(&tag[0]) || (ignored.is_regexp() && ignored.invoke(k!("test"), &tag, cx)?.to_boolean())
        {
            return Ok(false);
        }
    }
    Ok(cx.rt.config.invoke(k!("isUnknownElement"), &tag, cx)?.to_boolean())
}

/// Gives the element the ids of the scoped styles that apply to it.
#[inline]
fn set_scope(vnode: &VNode, elm: &Elm, cx: &mut Cx) -> JsResult<()> {
    if !cx.rt.has_scope_ids.get() {
        return Ok(());
    }
    let mut ids = smallvec::SmallVec::<[JsString; 2]>::new();
    {
        let fields = vnode.get();
        let id_of = |fields: &NodeFields<Web>| fields.data.context.as_ref()?.vm.scope_id.get();
        if let Some(id) = fields.data.rare(|rare| rare.fn_scope_id.as_string()) {
            ids.push(id);
        } else {
            ids.extend(id_of(&fields));
            ids.extend(std::iter::successors(fields.parent.get(), VNode::parent).filter_map(|it| id_of(&it.get())));
        }
        // A slot's content is also styled by the component that shows it.
        if let Some(active) = &*cx.rt.active_instance.borrow()
            && let Some(id) = active.scope_id.get()
            && ![fields.data.context.clone(), fields.data.rare(|rare| rare.fn_context.clone())]
                .contains(&Some(super::RenderContext::of(active)))
        {
            ids.push(id);
        }
    }
    ids.iter().try_for_each(|id| cx.rt.browser.set_attribute(elm, id, &js_string!(), cx))
}

fn input_type(vnode: &VNode, cx: &mut Cx) -> JsResult<Value> {
    let attrs = vnode.field(Fields::ATTRS, cx)?;
    if attrs.is_def() { attrs.get(&k!("type"), cx) } else { Ok(false.into()) }
}

/// A function that releases one hold on `removal`.
fn releaser(removal: &Removal<Web>, cx: &Cx) -> JsObject {
    cx.closure(0, removal.hold(), |_, _, removal, cx| removal.release(cx).map(|()| undefined()))
}

impl Backend<Web> for Cx<'_> {
    type Error = JsError;
    type Key = PropertyKey;

    fn create_element(&mut self, vnode: &VNode, tag: &JsString, in_pre: bool) -> JsResult<Elm> {
        let (browser, ns) = (&self.rt.browser, vnode.get().data.ns.clone());
        let elm = if let Some(ns) = ns {
            let is_svg = ns == js_string!("svg");
            let uri = if is_svg {
                js_string!("http://www.w3.org/2000/svg")
            } else {
                js_string!("http://www.w3.org/1998/Math/MathML")
            };
            browser.create_element_ns(&uri, tag, self)?
        } else {
            // Of a template's elements, only those of HTML and SVG have an origin.
            let is_known = in_pre || vnode.get().data.origin != Origin::default();
            if !is_known && is_unknown_element(tag, self)? {
                let message = format!(
                    "Unknown custom element: <{}> - did you register the component correctly? For recursive components, \
                     make sure to provide the \"name\" option.",
                    js::text(tag)
                );
                warn_about(vnode, &message, self)?;
            }
            let elm = browser.create_element(tag, self)?;
            // It must be `multiple` before its options arrive, or the first would be selected.
            if js::eq(tag, "select") && !vnode.field(Fields::ATTRS, self)?.get(&k!("multiple"), self)?.is_undefined() {
                browser.set_attribute(&elm, &js_string!("multiple"), &js_string!("multiple"), self)?;
            }
            elm
        };
        set_scope(vnode, &elm, self).map(|()| elm)
    }

    fn create_text(&mut self, text: &JsString) -> JsResult<Elm> {
        self.rt.browser.create_text_node(text, self)
    }

    fn create_comment(&mut self, text: &JsString) -> JsResult<Elm> {
        self.rt.browser.create_comment(text, self)
    }

    fn append_child(&mut self, parent: &Elm, node: &Elm) -> JsResult<()> {
        self.rt.browser.append_child(parent, node, self)
    }

    fn insert_before(&mut self, parent: &Elm, node: &Elm, next: Option<&Elm>) -> JsResult<()> {
        self.rt.browser.insert_before(parent, node, next, self)
    }

    fn remove_child(&mut self, parent: &Elm, node: &Elm) -> JsResult<()> {
        self.rt.browser.remove_child(parent, node, self)
    }

    fn parent_node(&mut self, node: &Elm) -> JsResult<Option<Elm>> {
        self.rt.browser.parent_node(node, self)
    }

    fn next_sibling(&mut self, node: &Elm) -> JsResult<Option<Elm>> {
        self.rt.browser.next_sibling(node, self)
    }

    fn set_text_content(&mut self, node: &Elm, text: &JsString) -> JsResult<()> {
        self.rt.browser.set_text_content(node, text, self)
    }

    fn key(&mut self, vnode: &VNode) -> JsResult<PropertyKey> {
        vnode.key().to_property_key(self)
    }

    fn duplicate_key(&mut self, vnode: &VNode) -> JsResult<()> {
        let key = text_of(&vnode.key(), self)?;
        warn_about(vnode, &format!("Duplicate keys detected: '{key}'. This may cause an update error."), self)
    }

    fn key_is_taken(&mut self) -> JsResult<()> {
        Err(js::type_error("Cannot read properties of undefined (reading 'key')"))
    }

    fn same_input_type(&mut self, a: &VNode, b: &VNode) -> JsResult<bool> {
        let (a, b) = (input_type(a, self)?, input_type(b, self)?);
        let is_text =
            |kind: &Value| kind.as_string().is_some_and(|it| vuelet_compiler::is_text_input_type(&js::text(&it)));
        Ok(a.same(&b) || (is_text(&a) && is_text(&b)))
    }

    fn is_pre(&mut self, vnode: &VNode) -> JsResult<bool> {
        Ok(vnode.may_have(Fields::PRE, self)? && vnode.field(Fields::PRE, self)?.is_truthy())
    }

    fn is_leaving(&mut self, node: &Elm) -> JsResult<bool> {
        node.existing_wrapper().map_or(Ok(false), |el| el.flag(k!("_leaveCb"), self))
    }

    fn read_children(&mut self, vnode: &VNode) -> JsResult<()> {
        view::read_children(vnode, self)
    }

    fn child_replaced(&mut self, vnode: &VNode, index: usize, child: &VNode) -> JsResult<()> {
        let array = vnode.get().data.rare(|rare| rare.children.clone());
        array.assign(index, View::of(child, self)?, self)
    }

    fn check_depth(&mut self, depth: usize) -> JsResult<()> {
        if depth < MAX_ELEMENT_DEPTH {
            return Ok(());
        }
        Err(js::range_error(format!(
            "Maximum call stack size exceeded: elements nest more than {MAX_ELEMENT_DEPTH} deep"
        )))
    }

    fn init(&mut self, vnode: &VNode, hydrating: bool) -> JsResult<Init> {
        let was_kept = vnode.instance().is_some() && vnode.field(Fields::KEEP_ALIVE, self)?.is_truthy();
        if let Some(hook) = hook_of(vnode, Fields::INIT, self)? {
            let depth = self.rt.mount_depth.get();
            if depth == MAX_COMPONENT_DEPTH {
                return Err(js::range_error(format!(
                    "Maximum call stack size exceeded: components nest more than {MAX_COMPONENT_DEPTH} deep"
                )));
            }
            self.rt.mount_depth.set(depth + 1);
            let mounted = hook.call(&undefined(), &[vnode.clone().into(), hydrating.into()], self);
            self.rt.mount_depth.set(depth);
            mounted?;
        }
        let Some(vm) = vnode.instance() else { return Ok(Init::Element) };
        vnode.get_mut().elm = vm.el.get().as_elm();
        Ok(if was_kept { Init::Reactivated } else { Init::Created })
    }

    fn component_root(&mut self, vnode: &VNode) -> Option<VNode> {
        vnode.component_root()
    }

    fn defer_inserts(&mut self, placeholder: &VNode, queue: Vec<VNode>) {
        placeholder.instance().inspect(|vm| vm.pending_inserts.set(queue));
    }

    fn deferred_inserts(&mut self, placeholder: &VNode) -> Vec<VNode> {
        let Some(vm) = placeholder.instance() else { return Vec::new() };
        let queue = vm.pending_inserts.take();
        // Vue leaves the queue on `$vnode`, so it is lost if an update during the mount replaced that.
        if vm.placeholder.get().as_ref() == Some(placeholder) { queue } else { Vec::new() }
    }

    fn create(&mut self, vnode: &VNode, patchable: bool) -> JsResult<bool> {
        if !patchable {
            return modules::register_ref(vnode, false, self).map(|()| true);
        }
        modules::update(None, vnode, self)?;
        if let Some(hook) = hook_of(vnode, Fields::CREATE, self)? {
            hook.call(&undefined(), &[modules::empty_node(self)?, vnode.clone().into()], self)?;
        }
        if let Some(elm) = vnode.instance().and_then(|_| vnode.elm()) {
            set_scope(vnode, &elm, self)?;
        }
        Ok(hook_of(vnode, Fields::INSERT, self)?.is_some())
    }

    fn activate(&mut self, vnode: &VNode) -> JsResult<bool> {
        let has_transition = vnode.field(Fields::TRANSITION, self)?.is_def();
        if has_transition {
            transition::create(vnode, self)?;
        }
        Ok(has_transition)
    }

    fn insert(&mut self, vnode: &VNode) -> JsResult<()> {
        call_hook(Fields::INSERT, None, vnode, self)
    }

    fn prepatch(&mut self, old: &VNode, vnode: &VNode) -> JsResult<()> {
        call_hook(Fields::PREPATCH, Some(old), vnode, self)
    }

    fn update(&mut self, old: &VNode, vnode: &VNode) -> JsResult<()> {
        // With `config.async` off, a component can make its parent render again before it has rendered itself.
        let is_unrendered = |node: VNode| node.instance().is_some() && node.component_root().is_none();
        if vnode.get().elm.is_none()
            && std::iter::successors(Some(vnode.clone()), Node::component_root).any(is_unrendered)
        {
            return Err(js::type_error("Cannot read properties of null (reading 'componentInstance')"));
        }
        modules::update(Some(old), vnode, self)?;
        call_hook(Fields::UPDATE, Some(old), vnode, self)
    }

    fn postpatch(&mut self, old: &VNode, vnode: &VNode) -> JsResult<()> {
        call_hook(Fields::POSTPATCH, Some(old), vnode, self)
    }

    fn rebind(&mut self, placeholder: &VNode, elm: Option<Elm>, patchable: bool) -> JsResult<()> {
        modules::destroy(placeholder, self)?;
        placeholder.get_mut().elm = elm;
        if !patchable {
            return modules::register_ref(placeholder, false, self);
        }
        modules::update(None, placeholder, self)?;
        // The modules may have added insert hooks. The first is the component's own, which has run.
        let Some(insert) = hook_of(placeholder, Fields::INSERT, self)? else { return Ok(()) };
        let added = Invoker::merged_fns(&insert, self)?.unwrap_or_default().items(self)?;
        added.iter().skip(1).try_for_each(|hook| hook.call(&undefined(), &[], self).map(drop))
    }

    fn remove(&mut self, vnode: &VNode, removal: &Removal<Web>) -> JsResult<()> {
        if transition::may_apply(vnode, self)? && !vnode.field(Fields::SHOW, self)?.is_true() {
            transition::leave(vnode, releaser(removal, self), self)?;
        }
        let Some(hook) = hook_of(vnode, Fields::REMOVE, self)? else { return Ok(()) };
        hook.call(&undefined(), &[vnode.clone().into(), releaser(removal, self).into()], self).map(drop)
    }

    fn destroy(&mut self, vnode: &VNode) -> JsResult<()> {
        call_hook(Fields::DESTROY, None, vnode, self)?;
        modules::destroy(vnode, self)
    }

    fn claim(&mut self, node: &Elm, vnode: &VNode, in_pre: bool) -> JsResult<bool> {
        hydration::claim(node, vnode, in_pre, self)
    }

    fn first_child(&mut self, node: &Elm) -> Option<Elm> {
        node.related(|dom, id| dom.first_child(id))
    }

    fn content(&mut self, node: &Elm, vnode: &VNode) -> JsResult<Content> {
        hydration::content(node, vnode, self)
    }

    fn mismatched_children(&mut self, node: &Elm, vnode: &VNode) -> JsResult<()> {
        hydration::mismatched_children(node, vnode, self)
    }

    fn needs_create(&mut self, vnode: &VNode) -> JsResult<bool> {
        hydration::needs_create(vnode, self)
    }

    fn is_loading(&mut self, vnode: &VNode) -> bool {
        vnode.is_async_placeholder()
    }

    fn has_loaded(&mut self, vnode: &VNode) -> JsResult<bool> {
        let factory = vnode.get().data.rare(|rare| rare.async_factory.clone());
        factory.flag(k!("resolved"), self)
    }

    fn failed_to_load(&mut self, vnode: &VNode) -> JsResult<bool> {
        let factory = vnode.get().data.rare(|rare| rare.async_factory.clone());
        factory.flag(k!("error"), self)
    }
}
