//! Reads reactive properties from Rust without calling their getters through the engine, which costs more than they do.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use rustc_hash::FxHashMap;

use super::access::{Found, find};
use super::{Js, address_of, undefined};
use crate::cx::Cx;
use crate::instance::Vm;
use crate::observer::WeakReactive;

/// What one of Vue's own getters does.
#[derive(Clone)]
pub(crate) enum Direct {
    Reactive(WeakReactive),
    /// These are on instances, with the key's likely index.
    Data(PropertyKey),
    Prop(PropertyKey, usize),
    Computed(PropertyKey, usize),
}

type Table = RefCell<FxHashMap<usize, Direct>>;

/// Vue's getters, by the address of their function.
#[derive(Default)]
pub(crate) struct Getters(Rc<Table>);

/// An entry of [`Getters`]. Its function owns it, so it goes before the address can be used again.
#[derive(Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Registration(#[unsafe_ignore_trace] std::cell::OnceCell<Entry>);

struct Entry(Weak<Table>, usize);

impl Drop for Entry {
    fn drop(&mut self) {
        self.0.upgrade().inspect(|table| drop(table.borrow_mut().remove(&self.1)));
    }
}

impl Cx<'_> {
    /// Like [`Cx::closure`], for an accessor whose reads are `direct`.
    pub(crate) fn getter<T: Trace + 'static>(
        &self,
        direct: Direct,
        captures: T,
        body: impl Fn(&JsValue, &[JsValue], &T, &mut Cx) -> JsResult<JsValue> + Copy + 'static,
    ) -> JsObject {
        let registration = vuelet_vnode::Shared::new(Registration::default());
        let function =
            self.closure(0, (captures, registration.clone()), move |this, args, (it, _), cx| body(this, args, it, cx));
        let table = &self.rt.getters.0;
        table.borrow_mut().insert(address_of(&function), direct);
        registration.0.get_or_init(|| Entry(Rc::downgrade(table), address_of(&function)));
        function
    }

    /// `object[key]`. `vm` is the instance that `object` is, if it is one.
    pub(crate) fn read(&mut self, object: &JsObject, key: &PropertyKey, vm: Option<&Vm>) -> JsResult<JsValue> {
        let getter = match find(object, key) {
            Found::Value(value) => return Ok(value),
            Found::Getter(getter) => getter,
            Found::Nothing => return Ok(undefined()),
            Found::Unknown => return object.at(key, self),
        };
        let direct = self.rt.getters.0.borrow().get(&address_of(&getter)).cloned();
        match (direct, vm) {
            (Some(Direct::Reactive(reactive)), _) if let Some(reactive) = reactive.upgrade() => reactive.get(self),
            (Some(Direct::Data(key)), Some(vm)) => vm.read_data(&key, self),
            (Some(Direct::Prop(key, index)), Some(vm)) => vm.access_prop(&key, index, None, self),
            (Some(Direct::Computed(key, index)), Some(vm)) => vm.read_computed(&key, index, self),
            _ => getter.call(&object.clone().into(), &[], self),
        }
    }
}
