//! Lifecycle hooks, activation and destruction.

use boa_engine::property::PropertyKey;
use boa_engine::{JsResult, JsString, js_string};
use vuelet_engine::js;

use super::Vm;
use super::mount::{mark_element, refresh_spies};
use crate::cx::Cx;
use crate::observer::Observer;
use crate::util::{Known, invoke_with_error_handling, known};
use crate::value::{Builtin, Value};

macro_rules! hooks {
    ($($variant:ident $name:tt,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum Hook {
            $($variant,)*
        }

        impl Hook {
            pub(crate) const ALL: [Self; [$($name,)*].len()] = [$(Self::$variant,)*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(crate) fn option(self) -> Known {
                match self {
                    $(Self::$variant => known!($name),)*
                }
            }

            fn string(self) -> JsString {
                match self {
                    $(Self::$variant => js_string!($name),)*
                }
            }
        }
    };
}

hooks! {
    BeforeCreate "beforeCreate",
    Created "created",
    BeforeMount "beforeMount",
    Mounted "mounted",
    BeforeUpdate "beforeUpdate",
    Updated "updated",
    BeforeDestroy "beforeDestroy",
    Destroyed "destroyed",
    Activated "activated",
    Deactivated "deactivated",
    ErrorCaptured "errorCaptured",
    ServerPrefetch "serverPrefetch",
    RenderTracked "renderTracked",
    RenderTriggered "renderTriggered",
}

impl Hook {
    pub(crate) fn key(self) -> PropertyKey {
        PropertyKey::String(self.string())
    }
}

/// Sets the current instance, and with it the active effect scope.
pub(crate) fn set_current_instance(vm: Option<Vm>, cx: &Cx) {
    let scope = vm.as_ref().map(|vm| vm.scope.clone());
    if cx.rt.current_instance.replace(vm).is_some() || scope.is_some() {
        cx.rt.active_scope.set(scope);
    }
}

/// Runs `work` with `vm` as the current instance.
#[inline]
pub(crate) fn with_instance<T>(vm: Option<&Vm>, cx: &mut Cx, work: impl FnOnce(&mut Cx) -> T) -> T {
    let outer = cx.rt.current_instance.get();
    set_current_instance(vm.cloned(), cx);
    let result = work(cx);
    set_current_instance(outer, cx);
    result
}

#[inline]
pub(crate) fn call_hook(vm: &Vm, hook: Hook, cx: &mut Cx) -> JsResult<()> {
    call_hook_with(vm, hook, &[], cx)
}

pub(super) fn call_hook_with(vm: &Vm, hook: Hook, args: &[Value], cx: &mut Cx) -> JsResult<()> {
    let handlers = vm.option(hook.option(), cx)?.as_object();
    if handlers.is_none() && !vm.has_hook_event.get() {
        return Ok(());
    }
    let run = |cx: &mut Cx| {
        let this = vm.value();
        for handler in handlers.map_or(Ok(Vec::new()), |handlers| js::elements(&handlers, cx))? {
            invoke_with_error_handling(
                &handler.into(),
                &this,
                args,
                &this,
                |_| Ok(format!("{} hook", hook.name())),
                cx,
            )?;
        }
        if vm.has_hook_event.get() {
            vm.call(known!("$emit"), &[js_string!(&js_string!("hook:"), &hook.string()).into()], cx)?;
        }
        Ok(())
    };
    cx.untracked(|cx| {
        if hook == Hook::BeforeCreate {
            return run(cx);
        }
        let scope = cx.rt.active_scope.get();
        let result = with_instance(Some(vm), cx, run);
        if scope.is_some() {
            cx.rt.active_scope.set(scope);
        }
        result
    })
}

pub(super) static FORCE_UPDATE: Builtin = Builtin::new("$forceUpdate", 0, |this, _, cx| {
    Vm::this(this, cx)?.watcher.get().map_or(Ok(()), |watcher| watcher.update(cx)).map(|()| Value::UNDEFINED)
});

pub(super) static DESTROY: Builtin = Builtin::new("$destroy", 0, |this, _, cx| {
    let vm = Vm::this(this, cx)?;
    if vm.is_being_destroyed.get() {
        return Ok(Value::UNDEFINED);
    }
    refresh_spies(cx);
    call_hook(&vm, Hook::BeforeDestroy, cx)?;
    vm.is_being_destroyed.set(true);
    if let Some(parent) = vm.parent_vm.get().filter(|parent| !parent.is_being_destroyed.get())
        && !vm.option(known!("abstract"), cx)?.to_boolean()
        && let Some(children) = parent.children.get().truthy()
    {
        children.remove(&this.clone().into(), cx)?;
    }
    vm.scope.stop(cx)?;
    Observer::seen_on(&vm.data.get(), cx)?.inspect(|observer| observer.count_vm(-1));
    vm.is_destroyed.set(true);
    let args = [vm.vnode.get().map_or(Value::NULL, Into::into), Value::NULL];
    cx.nested(|cx| vm.call(known!("__patch__"), &args, cx))?;
    call_hook(&vm, Hook::Destroyed, cx)?;
    vm.call(known!("$off"), &[], cx)?;
    mark_element(&vm.el.get(), None, cx)?;
    if let Some(placeholder) = vm.placeholder.get() {
        placeholder.get_mut().parent = None.into();
    }
    Ok(Value::UNDEFINED)
});

fn is_in_inactive_tree(vm: &Vm) -> bool {
    std::iter::successors(vm.parent_vm.get(), |vm| vm.parent_vm.get()).any(|vm| vm.inactive.get() == Some(true))
}

/// `direct` is true for the component that `<keep-alive>` holds, and false for those inside it.
pub(crate) fn activate_child_component(vm: &Vm, direct: bool, cx: &mut Cx) -> JsResult<()> {
    if direct {
        vm.direct_inactive.set(false);
    }
    if vm.direct_inactive.get() || (direct && is_in_inactive_tree(vm)) || vm.inactive.get() == Some(false) {
        return Ok(());
    }
    vm.inactive.set(Some(false));
    vm.child_vms(cx)?.iter().try_for_each(|child| activate_child_component(child, false, cx))?;
    call_hook(vm, Hook::Activated, cx)
}

pub(crate) fn deactivate_child_component(vm: &Vm, direct: bool, cx: &mut Cx) -> JsResult<()> {
    if direct {
        vm.direct_inactive.set(true);
    }
    if (direct && is_in_inactive_tree(vm)) || vm.inactive.get() == Some(true) {
        return Ok(());
    }
    vm.inactive.set(Some(true));
    vm.child_vms(cx)?.iter().try_for_each(|child| deactivate_child_component(child, false, cx))?;
    call_hook(vm, Hook::Deactivated, cx)
}
