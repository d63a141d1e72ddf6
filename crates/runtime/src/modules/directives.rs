//! `data.directives`: calls each directive's hooks.

use boa_engine::property::PropertyKey;
use boa_engine::{JsResult, JsString, js_string};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;

use super::empty_node;
use crate::cx::Cx;
use crate::options::{directive_definition, require_asset, resolve_asset};
use crate::util::{Js, handle_error, k, known, text_of, undefined};
use crate::value::{Fields, Value};
use crate::vdom::{Node, VNode, merge_vnode_hook};

/// Each binding of a node, under the name that it keeps from render to render.
type Bindings = Vec<(JsString, Value)>;

/// Calls one hook of several bindings.
#[derive(Trace, Finalize)]
struct Calls {
    bindings: Vec<Value>,
    vnode: VNode,
    old: Value,
}

impl Calls {
    fn run(&self, hook: &PropertyKey, cx: &mut Cx) -> JsResult<()> {
        self.bindings.iter().try_for_each(|binding| call_hook(binding, hook, &self.vnode, &self.old, None, cx))
    }

    /// Runs `hook` when the node's own hook `at` runs.
    fn defer(self, at: &PropertyKey, hook: fn() -> PropertyKey, cx: &mut Cx) -> JsResult<()> {
        let vnode = self.vnode.clone();
        let callback = cx.closure(0, self, move |_, _, calls, cx| calls.run(&hook(), cx).map(|()| undefined()));
        merge_vnode_hook(&vnode, at, callback, cx)
    }
}

/// `old` is `None` for a new element, and `vnode` for one that goes.
pub(super) fn update(old: Option<&VNode>, vnode: Option<&VNode>, cx: &mut Cx) -> JsResult<()> {
    let (before, after) = (bindings(old, cx)?, bindings(vnode, cx)?);
    let old_value = old.map_or_else(|| empty_node(cx), |old| Ok(old.clone().into()))?;
    if let Some(vnode) = vnode {
        let calls = || Calls { bindings: Vec::new(), vnode: vnode.clone(), old: old_value.clone() };
        let (mut inserted, mut updated) = (calls(), calls());
        for (name, binding) in &after {
            let (now, later, calls) = match before.iter().find(|(other, _)| other == name) {
                Some((_, previous)) => {
                    binding.clone().set(&k!("oldValue"), previous.get(&k!("value"), cx)?, cx)?;
                    binding.clone().set(&k!("oldArg"), previous.get(&k!("arg"), cx)?, cx)?;
                    (k!("update"), k!("componentUpdated"), &mut updated)
                }
                None => (k!("bind"), k!("inserted"), &mut inserted),
            };
            call_hook(binding, &now, vnode, &old_value, None, cx)?;
            if hook_of(binding, &later, cx)?.is_some() {
                calls.bindings.push(binding.clone());
            }
        }
        if old.is_some() {
            inserted.run(&k!("inserted"), cx)?;
        } else if !inserted.bindings.is_empty() {
            inserted.defer(&k!("insert"), || k!("inserted"), cx)?;
        }
        if !updated.bindings.is_empty() {
            updated.defer(&k!("postpatch"), || k!("componentUpdated"), cx)?;
        }
    }
    let Some(old) = old else { return Ok(()) };
    let mut gone = before.iter().filter(|(name, _)| !after.iter().any(|(other, _)| other == name));
    gone.try_for_each(|(_, binding)| call_hook(binding, &k!("unbind"), old, &old_value, Some(vnode.is_none()), cx))
}

/// Reads a node's bindings, and gives each its `modifiers` and `def`.
fn bindings(vnode: Option<&VNode>, cx: &mut Cx) -> JsResult<Bindings> {
    let mut bindings = Bindings::new();
    let Some(vnode) = vnode else { return Ok(bindings) };
    for mut binding in vnode.field(Fields::DIRECTIVES, cx)?.items(cx)? {
        let name = binding.get_js(&k!("name"), cx)?;
        if !binding.get(&k!("modifiers"), cx)?.is_truthy() {
            binding.set(&k!("modifiers"), cx.singleton(|_| Ok(boa_engine::JsObject::with_null_proto()))?, cx)?;
        }
        if let Some(vm) = vnode.vm()
            && !binding.get(&k!("def"), cx)?.is_truthy()
        {
            let state = if vm.has_setup.get() { vm.object.at(k!("_setupState"), cx)? } else { undefined() };
            let mut definition = undefined();
            if state.flag(k!("__sfc"), cx)? {
                let variable = cx.rt.names.get(&js_string!(&js_string!("v-"), &name.to_string(cx)?));
                definition = directive_definition(resolve_asset(&state, &variable, cx)?, cx);
            }
            if !definition.to_boolean() {
                definition = require_asset(&vm.option(known!("directives"), cx)?, "directive", &name, cx)?;
            }
            binding.set(&k!("def"), definition, cx)?;
        }
        let key = match binding.get(&k!("rawName"), cx)?.truthy() {
            Some(raw) => raw.to_js(cx)?.to_string(cx)?,
            None => {
                let modifiers: Vec<_> =
                    binding.get(&k!("modifiers"), cx)?.keys(cx)?.iter().map(ToString::to_string).collect();
                format!("{}.{}", text_of(&name, cx)?, modifiers.join(".")).into()
            }
        };
        match bindings.iter_mut().find(|(other, _)| *other == key) {
            Some(entry) => entry.1 = binding,
            None => bindings.push((key, binding)),
        }
    }
    Ok(bindings)
}

fn hook_of(binding: &Value, hook: &PropertyKey, cx: &mut Cx) -> JsResult<Option<Value>> {
    Ok(binding.get(&k!("def"), cx)?.get(hook, cx)?.truthy())
}

fn call_hook(
    binding: &Value,
    hook: &PropertyKey,
    vnode: &VNode,
    old: &Value,
    is_destroy: Option<bool>,
    cx: &mut Cx,
) -> JsResult<()> {
    let Some(function) = hook_of(binding, hook, cx)? else { return Ok(()) };
    let args = [vnode.elm().into(), binding.clone(), vnode.clone().into(), old.clone(), is_destroy.into()];
    let Err(error) = cx.contained(|cx| function.call(&undefined(), &args, cx)) else { return Ok(()) };
    let name = js::to_text(&binding.get_js(&k!("name"), cx)?, cx)?;
    let context = vnode.context().map_or(undefined(), |context| context.to_js());
    handle_error(error, &context, &format!("directive {name} {hook} hook"), cx)
}
