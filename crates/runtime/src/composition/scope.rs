//! `EffectScope`: the watchers that stop together.

use boa_engine::{JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;

use super::Api;
use crate::cx::{Cx, Native};
use crate::instance::Vm;
use crate::observer::Watcher;
use crate::util::{Js, k, undefined, warn};

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct EffectScope(JsObject<State>);

#[derive(Default, Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct State {
    stopped: bool,
    detached: bool,
    effects: Vec<Watcher>,
    cleanups: Vec<JsValue>,
    parent: Option<EffectScope>,
    scopes: Vec<EffectScope>,
    /// The instance that it belongs to.
    vm: Option<Vm>,
}

pub(super) const API: Api = &[
    ("effectScope", 1, |_, args, cx| Ok(EffectScope::new(js::arg(args, 0).to_boolean(), cx)?.to_object().into())),
    ("getCurrentScope", 0, |_, _, cx| Ok(show(cx.rt.active_scope.get()))),
    ("onScopeDispose", 1, |_, args, cx| {
        match cx.rt.active_scope.get() {
            Some(scope) => scope.write(|state| state.cleanups.push(js::arg(args, 0).clone())),
            None => warn(
                "onScopeDispose() is called when there is no active effect scope to be associated with.",
                None,
                cx,
            )?,
        }
        Ok(undefined())
    }),
];

fn show(scope: Option<EffectScope>) -> JsValue {
    scope.map_or(undefined(), |scope| scope.to_object().into())
}

impl EffectScope {
    fn with_state(state: State, cx: &mut Cx) -> JsResult<Self> {
        let prototype = cx.singleton(|cx| cx.singleton(class)?.at(k!("prototype"), cx)?.to_object(cx))?;
        Ok(Self(JsObject::new(cx.root_shape(), prototype, state)))
    }

    fn new(detached: bool, cx: &mut Cx) -> JsResult<Self> {
        let parent = cx.rt.active_scope.get();
        let scope = Self::with_state(State { detached, parent: parent.clone(), ..State::default() }, cx)?;
        parent.filter(|_| !detached).inspect(|parent| parent.write(|state| state.scopes.push(scope.clone())));
        Ok(scope)
    }

    pub(crate) fn of_instance(cx: &mut Cx) -> JsResult<Self> {
        Self::with_state(State { detached: true, ..State::default() }, cx)
    }

    #[inline]
    pub(crate) fn from_value(value: &JsValue) -> Option<Self> {
        value.as_object()?.downcast().ok().map(Self)
    }

    pub(crate) fn to_object(&self) -> JsObject {
        self.0.clone().upcast()
    }

    #[inline]
    fn read<T>(&self, read: impl FnOnce(&State) -> T) -> T {
        read(self.0.borrow().data())
    }

    fn write<T>(&self, write: impl FnOnce(&mut State) -> T) -> T {
        write(self.0.borrow_mut().data_mut())
    }

    #[inline]
    pub(crate) fn vm(&self) -> Option<Vm> {
        self.read(|state| state.vm.clone())
    }

    pub(crate) fn set_vm(&self, vm: &Vm) {
        self.write(|state| state.vm = Some(vm.clone()));
    }

    pub(crate) fn record(&self, watcher: &Watcher) {
        self.write(|state| state.effects.extend((!state.stopped).then(|| watcher.clone())));
    }

    pub(crate) fn forget(&self, watcher: &Watcher) {
        self.write(|state| state.effects.iter().rposition(|other| other == watcher).map(|at| state.effects.remove(at)));
    }

    pub(crate) fn stop(&self, cx: &mut Cx) -> JsResult<()> {
        if self.read(|state| state.stopped) {
            return Ok(());
        }
        self.read(|state| state.effects.clone()).iter().try_for_each(|effect| effect.teardown(cx))?;
        for cleanup in self.read(|state| state.cleanups.clone()) {
            js::call(&cleanup, &undefined(), &[], cx)?;
        }
        self.write(|state| std::mem::take(&mut state.scopes)).iter().try_for_each(|scope| scope.stop(cx))?;
        if let Some(parent) = self.write(|state| state.parent.take()) {
            parent.write(|state| {
                state
                    .scopes
                    .iter()
                    .rposition(|it| JsObject::equals(&it.0, &self.0))
                    .map(|at| state.scopes.swap_remove(at))
            });
        }
        self.write(|state| state.stopped = true);
        Ok(())
    }
}

fn own(this: &JsValue) -> JsResult<EffectScope> {
    js::this_data(this).map(EffectScope)
}

pub(super) fn class(cx: &mut Cx) -> JsResult<JsObject> {
    let construct: Native = |_, args, cx| Ok(EffectScope::new(js::arg(args, 0).to_boolean(), cx)?.to_object().into());
    let class = cx.constructor("EffectScope", 1, construct)?;
    let prototype = class.at(k!("prototype"), cx)?.to_object(cx)?;
    cx.methods(
        &prototype,
        &[
            ("run", 1, |this, args, cx| match own(this)? {
                scope if scope.read(|state| state.stopped) => {
                    warn("cannot run an inactive effect scope.", None, cx).map(|()| undefined())
                }
                scope => {
                    cx.with(&cx.rt.active_scope, Some(scope), |cx| js::call(js::arg(args, 0), &undefined(), &[], cx))
                }
            }),
            ("on", 0, |this, _, cx| own(this).map(|it| cx.rt.active_scope.set(Some(it))).map(|()| undefined())),
            ("off", 0, |this, _, cx| {
                own(this).map(|it| cx.rt.active_scope.set(it.read(|state| state.parent.clone()))).map(|()| undefined())
            }),
            ("stop", 1, |this, _, cx| own(this)?.stop(cx).map(|()| undefined())),
        ],
    );
    cx.accessors(
        &prototype,
        &[
            ("active", |this, _, _| Ok(own(this)?.read(|state| !state.stopped).into())),
            ("detached", |this, _, _| Ok(own(this)?.read(|state| state.detached).into())),
            ("parent", |this, _, _| Ok(show(own(this)?.read(|state| state.parent.clone())))),
            ("cleanups", |this, _, cx| Ok(js::array(own(this)?.read(|state| state.cleanups.clone()), cx).into())),
            ("scopes", |this, _, cx| {
                Ok(js::array(own(this)?.read(|state| state.scopes.clone()).iter().map(EffectScope::to_object), cx)
                    .into())
            }),
            ("effects", |this, _, cx| {
                let effects = own(this)?.read(|state| state.effects.clone());
                let effects = effects.iter().map(|effect| effect.to_object(cx)).collect::<JsResult<Vec<_>>>()?;
                Ok(js::array(effects, cx).into())
            }),
        ],
    );
    Ok(class)
}
