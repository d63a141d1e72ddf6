//! `vnode.data.hook`: the hooks that run a component, and the merging of others into them.

use std::rc::Rc;

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use super::{Invoker, Node, VNode, View};
use crate::cx::Cx;
use crate::instance::{
    Hook, Vm, activate_child_component, call_hook, create_child, deactivate_child_component, update_child_component,
};
use crate::observer::queue_activated_component;
use crate::util::{Slot, k, known, undefined};
use crate::value::{Builtin, Entries, Entry, Fields, List, Value, arg, values};

fn vnode_arg(args: &[Value], index: usize, cx: &mut Cx) -> JsResult<VNode> {
    View::adopt(&arg(args, index), cx)?.ok_or_else(|| js::type_error("A component's hook needs its node"))
}

fn instance_of(vnode: &VNode) -> JsResult<Vm> {
    vnode.instance().ok_or_else(|| js::type_error("The node has no component instance"))
}

fn is_kept_alive(vnode: &VNode, cx: &mut Cx) -> JsResult<bool> {
    Ok(vnode.field(Fields::KEEP_ALIVE, cx)?.is_truthy())
}

static INIT: Builtin = Builtin::new("init", 2, |_, args, cx| {
    let vnode = vnode_arg(args, 0, cx)?;
    if let Some(vm) = vnode.instance().filter(|vm| !vm.is_destroyed.get())
        && is_kept_alive(&vnode, cx)?
    {
        return update_child_component(&vm, &vnode, cx).map(|()| Value::UNDEFINED);
    }
    let vm = create_child(&vnode, cx)?;
    vnode.get_mut().data.instance = Some(vm.clone());
    let el = vnode.elm().filter(|_| arg(args, 1).is_truthy());
    vm.call(known!("$mount"), &[el.into(), arg(args, 1)], cx).map(|_| Value::UNDEFINED)
});

static PREPATCH: Builtin = Builtin::new("prepatch", 2, |_, args, cx| {
    let (vm, vnode) = (instance_of(&vnode_arg(args, 0, cx)?)?, vnode_arg(args, 1, cx)?);
    vnode.get_mut().data.instance = Some(vm.clone());
    update_child_component(&vm, &vnode, cx).map(|()| Value::UNDEFINED)
});

static INSERT: Builtin = Builtin::new("insert", 1, |_, args, cx| {
    let vnode = vnode_arg(args, 0, cx)?;
    let vm = instance_of(&vnode)?;
    if !vm.is_mounted.replace(true) {
        call_hook(&vm, Hook::Mounted, cx)?;
    }
    if is_kept_alive(&vnode, cx)? {
        // During an update its children may still change, so the hooks wait for the end of the flush.
        if vnode.vm().is_some_and(|context| context.is_mounted.get()) {
            queue_activated_component(&vm, cx);
        } else {
            activate_child_component(&vm, true, cx)?;
        }
    }
    Ok(Value::UNDEFINED)
});

static DESTROY: Builtin = Builtin::new("destroy", 1, |_, args, cx| {
    let vnode = vnode_arg(args, 0, cx)?;
    match instance_of(&vnode)? {
        vm if vm.is_destroyed.get() => Ok(Value::UNDEFINED),
        vm if is_kept_alive(&vnode, cx)? => deactivate_child_component(&vm, true, cx).map(|()| Value::UNDEFINED),
        vm => vm.call(known!("$destroy"), &[], cx),
    }
});

fn component_hooks() -> [(PropertyKey, &'static Builtin); 4] {
    [(k!("init"), &INIT), (k!("prepatch"), &PREPATCH), (k!("insert"), &INSERT), (k!("destroy"), &DESTROY)]
}

pub(super) fn install_component_hooks(data: &mut Value, cx: &mut Cx) -> JsResult<()> {
    let Some(mut hooks) = data.field(Fields::HOOK, cx)?.truthy() else {
        let shared = cx.rt.component_hooks.get_or_init(|| {
            let mut entries = Entries::default();
            component_hooks().into_iter().for_each(|(key, hook)| entries.push(Entry::new(key, Value::Builtin(hook))));
            Rc::new(entries)
        });
        return data.set_field(Fields::HOOK, Value::Const(shared.clone()), cx);
    };
    for (key, ours) in component_hooks() {
        let existing = hooks.get(&key, cx)?;
        if !existing.is_truthy() {
            hooks.set(&key, Value::Builtin(ours), cx)?;
        } else if !existing.is_builtin(ours, cx) && !existing.get(&k!("_merged"), cx)?.is_truthy() {
            let merged = cx.closure(2, existing, move |_, args, existing, cx| {
                let args = [0, 1].map(|index| Value::Js(js::arg(args, index).clone()));
                (ours.body)(&undefined(), &args, cx)?;
                existing.call(&undefined(), &args, cx).map(|_| undefined())
            });
            js::put(&merged, k!("_merged"), true);
            hooks.set(&key, merged, cx)?;
        }
    }
    Ok(())
}

/// Adds `hook` to the hook called `key` of a node, for one call. It is given no arguments.
pub(crate) fn merge_vnode_hook(vnode: &VNode, key: &PropertyKey, hook: JsObject, cx: &mut Cx) -> JsResult<()> {
    let mut hooks = vnode.data_mut().child_mut(&k!("hook"), cx)?;
    merge_wrapped(&mut hooks, key, hook, |wrapped| Invoker::callback(wrapped).into(), cx)
}

/// Adds `hook` to `hooks[key]`, for one call.
pub(crate) fn merge_hook(hooks: &mut Value, key: &PropertyKey, hook: JsObject, cx: &mut Cx) -> JsResult<()> {
    merge_wrapped(hooks, key, hook, Value::from, cx)
}

fn merge_wrapped(
    hooks: &mut Value,
    key: &PropertyKey,
    hook: JsObject,
    entry: fn(JsObject) -> Value,
    cx: &mut Cx,
) -> JsResult<()> {
    let existing = hooks.get(key, cx)?;
    let fns = match Invoker::merged_fns(&existing, cx)? {
        Some(fns) => fns,
        None => {
            let fns = Value::from(List::from_iter(existing.is_def().then_some(existing)));
            hooks.set(key, Invoker::merged(fns.clone()), cx)?;
            fns
        }
    };
    let itself = Shared::new(Slot::new(Value::UNDEFINED));
    let wrapped = cx.closure(0, (hook, fns.clone(), itself.clone()), |this, args, (hook, fns, itself), cx| {
        Value::from(hook.clone()).call(this, &values(args), cx)?;
        fns.remove(&itself.take(), cx).map(|()| undefined())
    });
    itself.set(entry(wrapped));
    fns.push(itself.get(), cx)
}
