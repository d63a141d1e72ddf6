//! Functions of Vue's that both scripts and Vue itself call. Vue's calls skip the engine.

use std::cell::RefCell;

use boa_engine::{JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;

use super::{Value, values};
use crate::cx::Cx;

type Body = fn(&JsValue, &[Value], &mut Cx) -> JsResult<Value>;

/// Always a `static`, since its address is its identity.
pub(crate) struct Builtin {
    pub(crate) name: &'static str,
    length: usize,
    pub(crate) body: Body,
}

#[derive(Default)]
pub(crate) struct Builtins {
    functions: RefCell<FxHashMap<*const Builtin, JsObject>>,
    builtins: RefCell<FxHashMap<JsObject, &'static Builtin>>,
}

impl Builtins {
    #[inline]
    pub(super) fn behind(&self, function: &JsObject) -> Option<&'static Builtin> {
        self.builtins.borrow().get(function).copied()
    }
}

impl Builtin {
    pub(crate) const fn new(name: &'static str, length: usize, body: Body) -> Self {
        Self { name, length, body }
    }

    pub(crate) fn to_function(&'static self, cx: &Cx) -> JsObject {
        let Builtins { functions, builtins } = &cx.rt.builtins;
        let mut functions = functions.borrow_mut();
        let function = functions.entry(self).or_insert_with(|| {
            let function = cx.named_closure(self.name.into(), self.length, (), move |this, args, (), cx| {
                (self.body)(this, &values(args), cx)?.into_js(cx)
            });
            builtins.borrow_mut().insert(function.clone(), self);
            function
        });
        function.clone()
    }

    /// Puts the function on `target`, under its name.
    pub(crate) fn install(&'static self, target: &JsObject, cx: &Cx) {
        vuelet_engine::js::put(target, self.name, self.to_function(cx));
    }
}
