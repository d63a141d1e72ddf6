//! Reads reactive properties from Rust without calling their getters through the engine, which costs more than they do.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use rustc_hash::FxHashMap;

use super::access::{Found, find};
use super::{Js, Name, address_of, undefined};
use crate::cx::Cx;
use crate::instance::Vm;
use crate::observer::{Reactive, Watcher, WeakReactive};

/// What one of Vue's own getters does.
#[derive(Clone)]
pub(crate) enum Direct {
    Reactive(WeakReactive),
    /// These are on instances, with the key's likely index.
    Data(PropertyKey),
    Prop(PropertyKey, usize),
    Computed(PropertyKey, usize),
}

/// Where the instances of a component have a member.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Prop(usize),
    Computed(usize),
    /// Each may have another.
    Unknown,
}

type Table = RefCell<FxHashMap<usize, Direct>>;

const RECENT: usize = 16;

#[derive(Default)]
pub(crate) struct Getters {
    /// Vue's getters, by the address of their function.
    table: Rc<Table>,
    recent: [RefCell<Option<Recent>>; RECENT],
}

impl Getters {
    /// Called when a key is added to or taken from reactive data.
    pub(crate) fn forget_recent(&self) {
        self.recent.iter().for_each(|place| drop(place.take()));
    }
}

/// Where a property was found earlier in one run of a watcher.
struct Recent {
    run: u64,
    name: u64,
    object: JsObject,
    reactive: Reactive,
}

enum Source {
    Value(JsValue),
    Reactive(Reactive),
}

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
        let table = &self.rt.getters.table;
        table.borrow_mut().insert(address_of(&function), direct);
        registration.0.get_or_init(|| Entry(Rc::downgrade(table), address_of(&function)));
        function
    }

    /// `object[key]`. `vm` is the instance that `object` is, if it is one.
    pub(crate) fn read(&mut self, object: &JsObject, key: &PropertyKey, vm: Option<&Vm>) -> JsResult<JsValue> {
        match self.source(object, key, vm)? {
            Source::Value(value) => Ok(value),
            Source::Reactive(reactive) => reactive.get(self),
        }
    }

    /// `vm[name]`, for a template.
    #[inline]
    pub(crate) fn read_member(&mut self, vm: &Vm, name: &Name) -> JsResult<JsValue> {
        match self.place(vm, name)? {
            Place::Prop(index) if let Some(prop) = vm.prop(&name.key, index) => prop.get(self),
            Place::Computed(index) => vm.read_computed(&name.key, index, self),
            _ => self.read_name(&vm.object, name, Some(vm)),
        }
    }

    /// `name in vm`.
    pub(crate) fn has_member(&mut self, vm: &Vm, name: &Name) -> JsResult<bool> {
        Ok(!matches!(self.place(vm, name)?, Place::Unknown) || vm.object.has(&name.key, self)?)
    }

    #[inline]
    fn place(&mut self, vm: &Vm, name: &Name) -> JsResult<Place> {
        self.rt.memo.places.about_shape(&vm.object, name.id, self, |cx| {
            let Found::Getter(getter) = find(&vm.object, &name.key) else { return Ok(Place::Unknown) };
            let is_inherited =
                |key: &PropertyKey| *key == name.key && !vm.object.borrow().properties().contains_key(key);
            Ok(match cx.rt.getters.table.borrow().get(&address_of(&getter)) {
                Some(Direct::Prop(key, index)) if is_inherited(key) => Place::Prop(*index),
                Some(Direct::Computed(key, index)) if is_inherited(key) => Place::Computed(*index),
                _ => Place::Unknown,
            })
        })
    }

    /// [`Self::read`] for a template, which reads the same few properties again and again.
    #[inline]
    pub(crate) fn read_name(&mut self, object: &JsObject, name: &Name, vm: Option<&Vm>) -> JsResult<JsValue> {
        let Some(run) = self.rt.target.borrow().as_ref().map(Watcher::run_id) else {
            return self.read(object, &name.key, vm);
        };
        let place = &self.rt.getters.recent[name.id as usize % RECENT];
        let is_known = |it: &&Recent| it.run == run && it.name == name.id && it.object == *object;
        let known = place.borrow().as_ref().filter(is_known).map(|it| it.reactive.clone());
        if let Some(reactive) = known {
            return reactive.get(self);
        }
        match self.source(object, &name.key, vm)? {
            Source::Value(value) => Ok(value),
            Source::Reactive(reactive) => {
                place.replace(Some(Recent { run, name: name.id, object: object.clone(), reactive: reactive.clone() }));
                reactive.get(self)
            }
        }
    }

    fn source(&mut self, object: &JsObject, key: &PropertyKey, vm: Option<&Vm>) -> JsResult<Source> {
        let getter = match find(object, key) {
            Found::Value(value) => return Ok(Source::Value(value)),
            Found::Getter(getter) => getter,
            Found::Nothing => return Ok(Source::Value(undefined())),
            Found::Unknown => return object.at(key, self).map(Source::Value),
        };
        let direct = self.rt.getters.table.borrow().get(&address_of(&getter)).cloned();
        Ok(match (direct, vm) {
            (Some(Direct::Reactive(it)), _) if let Some(reactive) = it.upgrade() => Source::Reactive(reactive),
            (Some(Direct::Data(key)), Some(vm)) if let Some(data) = vm.data.get().as_object() => {
                self.source(&data, &key, None)?
            }
            (Some(Direct::Prop(key, index)), Some(vm)) if let Some(prop) = vm.prop(&key, index) => {
                Source::Reactive(prop)
            }
            (Some(Direct::Computed(key, index)), Some(vm)) => Source::Value(vm.read_computed(&key, index, self)?),
            _ => Source::Value(getter.call(&object.clone().into(), &[], self)?),
        })
    }
}
