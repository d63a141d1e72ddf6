//! `createFnInvoker`: the function that is registered for an event or hook, and calls whatever the latest render gave.

use boa_engine::{JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;
use vuelet_vnode::Shared;

use crate::cx::{Counter, Cx};
use crate::instance::Vm;
use crate::util::{Js, Slot, invoke_with_error_handling, k, mark, marked, undefined};
use crate::value::{Value, values};

#[derive(Clone, PartialEq, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Invoker(Shared<InvokerState>);

#[derive(Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct InvokerState {
    /// A handler or a list of them. Once there is a function, its `fns` property is the truth.
    fns: Slot<Value>,
    vm: Option<Vm>,
    #[unsafe_ignore_trace]
    role: Role,
    function: Slot<Option<JsObject>>,
    /// For `.once`, what takes it off its target.
    remover: Slot<Option<JsObject>>,
    /// Counts the elements that it was added to.
    #[unsafe_ignore_trace]
    additions: Counter,
}

#[derive(PartialEq)]
enum Role {
    Listener,
    /// It holds hooks.
    Merged,
    /// It passes on no arguments, so nodes need no views for it.
    Callback,
}

impl Invoker {
    fn new(fns: Value, vm: Option<Vm>, role: Role) -> Self {
        let (fns, function, remover) = (Slot::new(fns), Slot::default(), Slot::default());
        Self(Shared::new(InvokerState { fns, vm, role, function, remover, additions: Counter::default() }))
    }

    pub(super) fn listener(fns: Value, vm: Option<&Vm>) -> Self {
        Self::new(fns, vm.cloned(), Role::Listener)
    }

    /// The invoker that `handler` is, or is the function of.
    #[inline]
    pub(super) fn of(handler: &Value, cx: &Cx) -> Option<Self> {
        match handler {
            Value::Invoker(invoker) => Some(invoker.clone()),
            _ => marked(&handler.as_js()?.as_object()?, cx),
        }
    }

    pub(super) fn additions(&self) -> &Counter {
        &self.0.additions
    }

    /// `createOnceHandler`: `remover` is called after a call that counts.
    pub(super) fn make_once(&self, remover: JsObject) {
        self.0.remover.set(Some(remover));
    }

    pub(super) fn merged(fns: Value) -> Self {
        Self::new(fns, None, Role::Merged)
    }

    pub(super) fn callback(function: JsObject) -> Self {
        Self::new(function.into(), None, Role::Callback)
    }

    /// The list of hooks in `value`, if it was made by [`Self::merged`].
    pub(crate) fn merged_fns(value: &Value, cx: &mut Cx) -> JsResult<Option<Value>> {
        match value {
            Value::Invoker(invoker) => (invoker.0.role == Role::Merged).then(|| invoker.fns(cx)).transpose(),
            Value::Js(function) if function.flag(k!("merged"), cx)? => {
                Ok(function.defined(k!("fns"), cx)?.map(Into::into))
            }
            _ => Ok(None),
        }
    }

    pub(crate) fn fns(&self, cx: &mut Cx) -> JsResult<Value> {
        self.made().map_or_else(|| Ok(self.0.fns.get()), |function| function.at(k!("fns"), cx).map(Into::into))
    }

    #[inline]
    pub(super) fn set_fns(&self, fns: Value, cx: &mut Cx) -> JsResult<()> {
        match self.made() {
            Some(function) => js::put(&function, k!("fns"), fns.to_js(cx)?),
            None => self.0.fns.set(fns),
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn made(&self) -> Option<JsObject> {
        self.0.function.get()
    }

    pub(crate) fn to_function(&self, cx: &mut Cx) -> JsResult<JsObject> {
        self.0.function.or_make(|| {
            let name = boa_engine::js_string!("invoker");
            let function =
                cx.named_closure(name, 0, self.clone(), |_, args, it, cx| it.call(&values(args), cx)?.into_js(cx));
            js::put(&function, k!("fns"), self.0.fns.take().to_js(cx)?);
            if self.0.role == Role::Merged {
                js::put(&function, k!("merged"), true);
            }
            mark(&function, self.clone(), cx);
            Ok(function)
        })
    }

    pub(crate) fn call(&self, args: &[Value], cx: &mut Cx) -> JsResult<Value> {
        let result = self.call_handlers(args, cx)?;
        let Some(remover) = self.0.remover.get() else { return Ok(result) };
        // `null` means that a modifier such as `.enter` did not match.
        if !result.same(&Value::NULL) {
            remover.call(&undefined(), &[], cx)?;
        }
        Ok(Value::UNDEFINED)
    }

    fn call_handlers(&self, args: &[Value], cx: &mut Cx) -> JsResult<Value> {
        let (fns, vm) = (self.fns(cx)?, self.0.vm.as_ref().map_or(undefined(), Vm::value));
        let args = if self.0.role == Role::Callback { &[] } else { args };
        let invoke = |handler: &Value, cx: &mut Cx| {
            invoke_with_error_handling(handler, &JsValue::null(), args, &vm, |_| Ok("v-on handler".into()), cx)
        };
        if !fns.is_array(cx) {
            return invoke(&fns, cx).map(Into::into);
        }
        fns.items(cx)?.iter().try_for_each(|handler| invoke(handler, cx).map(drop)).map(|()| Value::UNDEFINED)
    }
}
