//! The variables of a running plan, and the function literals that close over them.

use boa_engine::{JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace, custom_trace};
use smallvec::SmallVec;
use vuelet_engine::js;
use vuelet_vnode::Shared;

use super::program::Function;
use super::{Previous, Template};
use crate::cx::Cx;
use crate::util::{Slot, k, undefined};
use crate::value::{Args, Value, arg, values};
use crate::vdom::RenderContext;

/// One run of a render function, a `v-for` row or a slot.
#[derive(Clone, PartialEq, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(super) struct Env(Shared<Frame>);

#[derive(Finalize)]
pub(super) struct Frame {
    pub(super) template: Template,
    pub(super) context: RenderContext,
    /// Those of the enclosing functions, then its own.
    pub(super) locals: SmallVec<[Value; 3]>,
    /// The literals here that have been made into functions.
    functions: Slot<Vec<(u32, JsObject)>>,
}

// SAFETY: every member is marked.
unsafe impl Trace for Frame {
    custom_trace!(this, mark, {
        mark(&this.template);
        mark(&this.context);
        mark(&this.functions);
        for local in &this.locals {
            mark(local);
        }
    });
}

impl std::ops::Deref for Env {
    type Target = Frame;

    #[inline]
    fn deref(&self) -> &Frame {
        &self.0
    }
}

impl Env {
    pub(super) fn new(template: Template, context: RenderContext, locals: SmallVec<[Value; 3]>) -> Self {
        Self(Shared::new(Frame { template, context, locals, functions: Slot::default() }))
    }

    /// The frame of a call to `function`, which was written in this one.
    #[inline]
    pub(super) fn enter(&self, function: &Function, args: &[Value], cx: &mut Cx) -> JsResult<Self> {
        let mut locals = self.locals.clone();
        for (index, param) in function.params.iter().enumerate() {
            match (param, arg(args, index)) {
                (None, value) => locals.push(value),
                (Some(keys), value) if !value.is_def() => {
                    let (key, value) = (keys.first().map(ToString::to_string).unwrap_or_default(), value.to_js(cx)?);
                    let value = value.display();
                    return Err(js::type_error(format!(
                        "Cannot destructure property '{key}' of '{value}' as it is {value}."
                    )));
                }
                (Some(keys), value) => keys.iter().try_for_each(|key| value.get(key, cx).map(|it| locals.push(it)))?,
            }
        }
        Ok(Self::new(self.template.clone(), self.context.clone(), locals))
    }

    /// Has the engine evaluate the plan's script `index`.
    pub(super) fn run_script(&self, index: usize, cx: &mut Cx) -> JsResult<JsValue> {
        let (script, proxy) = (&self.template.program().scripts[index], self.context.vm.render_proxy(cx)?);
        let mut args: Args = [proxy.clone().into(), super::template::scope_function(cx)?.into()].into_iter().collect();
        args.extend(script.locals.iter().map(|&local| self.locals[local].clone()));
        let this = if script.top_level { proxy } else { undefined() };
        Value::from(self.template.script(index, cx)?).call(&this, &args, cx)?.into_js(cx)
    }
}

/// A function literal in a template.
#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Closure {
    env: Env,
    index: u32,
    /// It is one of the plan's functions, not of its scripts.
    is_planned: bool,
    /// It is a `v-slot` without props.
    pub(crate) is_proxy: bool,
}

impl PartialEq for Closure {
    fn eq(&self, other: &Self) -> bool {
        self.env == other.env && self.id() == other.id()
    }
}

impl Closure {
    #[inline]
    pub(super) fn new(env: &Env, index: usize, is_planned: bool) -> Self {
        Self { env: env.clone(), index: index as u32, is_planned, is_proxy: false }
    }

    fn id(&self) -> u32 {
        self.index * 2 + u32::from(self.is_planned)
    }

    pub(crate) fn made(&self) -> Option<JsObject> {
        self.env.functions.borrow().iter().find(|(id, _)| *id == self.id()).map(|(_, function)| function.clone())
    }

    pub(crate) fn to_function(&self, cx: &mut Cx) -> JsResult<JsObject> {
        if let Some(function) = self.made() {
            return Ok(function);
        }
        let function = if self.is_planned {
            let length = self.env.template.program().functions[self.index as usize].params.len();
            cx.named_closure("fn".into(), length, self.clone(), |this, args, it, cx| {
                it.render(this, &values(args), &mut Previous::default(), cx)?.into_js(cx)
            })
        } else {
            self.env.run_script(self.index as usize, cx)?.to_object(cx)?
        };
        if self.is_proxy {
            js::put(&function, k!("proxy"), true);
        }
        self.env.functions.borrow_mut().push((self.id(), function.clone()));
        Ok(function)
    }

    /// Calls it. What it renders may keep the `previous` nodes.
    pub(crate) fn render(
        &self,
        this: &JsValue,
        args: &[Value],
        previous: &mut Previous<'_>,
        cx: &mut Cx,
    ) -> JsResult<Value> {
        if self.is_planned {
            let function = &self.env.template.program().functions[self.index as usize];
            self.env.enter(function, args, cx)?.child(&function.body, previous, cx)
        } else {
            Value::from(self.to_function(cx)?).call(this, args, cx)
        }
    }
}
