//! A render function that the compiler wrote. Nothing is parsed until it first runs.

use std::cell::OnceCell;

use boa_engine::{JsError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Gc, Trace};
use vuelet_engine::js;
use vuelet_engine::modules::eval_render_code;
use vuelet_loader::render::{Dialect, InvalidRenderCode, RenderCode, Rewritten, plain_code, plan};

use super::closure::Env;
use super::program::Program;
use crate::cx::Cx;
use crate::instance::Vm;
use crate::util::{Js, Slot, mark, marked};
use crate::value::Value;
use crate::vdom::{RenderContext, VNode};

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Template(Gc<State>);

#[derive(Trace, Finalize)]
struct State {
    #[unsafe_ignore_trace]
    code: RenderCode,
    /// `None` where only the plain code will do.
    #[unsafe_ignore_trace]
    program: OnceCell<Option<Program>>,
    /// The plan's scripts that have been compiled.
    scripts: Slot<Vec<Option<JsObject>>>,
    plain: Slot<Option<JsObject>>,
    /// By offset in the code, the functions that put a frame there into an error's stack.
    frames: Slot<Vec<(u32, JsObject)>>,
}

fn syntax_error(error: InvalidRenderCode) -> JsError {
    js::syntax_error(error.to_string())
}

impl Template {
    pub(super) fn new(code: RenderCode) -> Self {
        Self(Gc::new(State {
            code,
            program: OnceCell::new(),
            scripts: Slot::default(),
            plain: Slot::default(),
            frames: Slot::default(),
        }))
    }

    /// The function that goes into a component's options.
    pub(super) fn to_function(&self, cx: &Cx) -> JsObject {
        let function = cx.named_closure("render".into(), 0, self.clone(), |this, args, it, cx| it.call(this, args, cx));
        mark(&function, self.clone(), cx);
        function
    }

    /// The template that `function` runs.
    #[inline]
    pub(crate) fn behind(function: &JsValue, cx: &mut Cx) -> JsResult<Option<Self>> {
        cx.rt.memo.templates.about(function, (), cx, |cx| Ok(function.as_object().and_then(|it| marked(&it, cx))))
    }

    fn is_functional(&self) -> bool {
        matches!(self.0.code.dialect, Dialect::Stripped { functional: true, .. })
    }

    /// Plans the code if that has not been done, which also checks its syntax.
    pub(super) fn prepare(&self, cx: &Cx) -> JsResult<Option<&Program>> {
        if let Some(program) = self.0.program.get() {
            return Ok(program.as_ref());
        }
        let plan = plan(&self.0.code.text, &self.0.code.dialect).map_err(syntax_error)?;
        let program = plan.filter(|_| !self.is_functional()).map(|plan| Program::new(plan, &cx.rt.names));
        Ok(self.0.program.get_or_init(|| program).as_ref())
    }

    /// The program of a template that is running.
    #[inline]
    pub(super) fn program(&self) -> &Program {
        self.0.program.get().and_then(Option::as_ref).expect("only a program makes frames")
    }

    /// Runs the plan for `vm`, or gives `None` if the plain code has to run. Parts of the `old` tree may be kept.
    pub(crate) fn render(&self, vm: &Vm, old: Option<VNode>, cx: &mut Cx) -> JsResult<Option<Value>> {
        if vm.has_custom_helpers.get() {
            return Ok(None);
        }
        let Some(program) = self.prepare(cx)? else { return Ok(None) };
        if !vm.is_mounted.get() {
            for &(name, helper) in &program.helpers {
                if !cx.own_or_stable(&vm.object, name)?.is_builtin(helper, cx) {
                    vm.has_custom_helpers.set(true);
                    return Ok(None);
                }
            }
        }
        Env::new(self.clone(), RenderContext::of(vm), Default::default()).root(&program.root, old, cx).map(Some)
    }

    /// A call by a script, which may have put anything in `this`.
    fn call(&self, this: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
        if !self.is_functional()
            && let Some(vm) = Vm::of(this, cx)?
            && vm.render_proxy(cx)?.strict_equals(this)
            && let Some(result) = self.render(&vm, None, cx)?
        {
            return result.to_js(cx);
        }
        let compile = || self.compile(&plain_code(&self.0.code.text, &self.0.code.dialect).map_err(syntax_error)?, cx);
        let plain = self.0.plain.or_make(compile)?;
        let scope = if self.is_functional() { js::arg(args, 1) } else { this };
        plain.call(this, &[scope.clone(), scope_function(cx)?.into()], cx)
    }

    fn compile(&self, source: &Rewritten, cx: &mut Cx) -> JsResult<JsObject> {
        eval_render_code(cx, self.0.code.script(source))?.to_object(cx)
    }

    pub(super) fn script(&self, index: usize, cx: &mut Cx) -> JsResult<JsObject> {
        if let Some(Some(function)) = self.0.scripts.borrow().get(index) {
            return Ok(function.clone());
        }
        let function = self.compile(&self.program().scripts[index].source, cx)?;
        let mut scripts = self.0.scripts.borrow_mut();
        scripts.resize(self.program().scripts.len(), None);
        Ok(scripts[index].insert(function).clone())
    }

    /// Points an error of the plan's own at its place in the template. Only a script has a frame in a stack, so the
    /// error is thrown again from under one that stands for that place.
    #[cold]
    pub(super) fn locate(&self, error: JsError, at: u32, cx: &mut Cx) -> JsError {
        let Some(native) = error.as_native() else { return error };
        let raise = cx.closure(0, native.clone(), |_, _, native, _| Err(native.clone().into()));
        let thrown = self.frame_at(at, cx).map(|frame| frame.call(&JsValue::undefined(), &[raise.into()], cx));
        thrown.ok().and_then(Result::err).unwrap_or(error)
    }

    fn frame_at(&self, at: u32, cx: &mut Cx) -> JsResult<JsObject> {
        if let Some((_, frame)) = self.0.frames.borrow().iter().find(|(known, _)| *known == at) {
            return Ok(frame.clone());
        }
        let frame = eval_render_code(cx, self.0.code.frame_at(at))?.to_object(cx)?;
        self.0.frames.borrow_mut().push((at, frame.clone()));
        Ok(frame)
    }
}

/// `$$scope(vm, name, fallback)`: the object that `with(vm)` would find `name` on.
pub(super) fn scope_function(cx: &mut Cx) -> JsResult<JsObject> {
    cx.singleton(|cx| {
        Ok(cx.function("", 3, |_, args, cx| {
            let (scope, name) = (js::arg(args, 0), js::arg(args, 1).to_property_key(cx)?);
            match args.get(2) {
                _ if scope.has(&name, cx)? => Ok(scope.clone()),
                Some(fallback) => Ok(fallback.clone()),
                None => super::eval::global(&name, cx).map(|_| cx.global_object().into()),
            }
        }))
    })
}
