//! `initState`: methods, data and watchers.

use boa_engine::builtins::function::BoundFunction;
use boa_engine::property::{Attribute, PropertyKey};
use boa_engine::{JsObject, JsResult, JsValue, js_string};
use vuelet_engine::js;
use vuelet_loader::render::Helper;

use super::members::Member;
use super::{Vm, computed, props};
use crate::composition::init_setup;
use crate::cx::Cx;
use crate::observer::{Watcher, observe};
use crate::util::{
    Direct, Js, Traced, accessor, for_in, handle_error, invoke_with_error_handling, is_missing, is_plain_object,
    is_reserved, k, known, own_keys, undefined, warn,
};
use crate::value::{Builtin, Value, js_args};

pub(super) fn init_state(vm: &Vm, cx: &mut Cx) -> JsResult<()> {
    let props = vm.option(known!("props"), cx)?;
    if props.to_boolean() {
        props::init_props(vm, &props, cx)?;
    }
    init_setup(vm, cx)?;
    let methods = vm.option(known!("methods"), cx)?;
    init_methods(vm, &methods, &props, cx)?;
    init_data(vm, &methods, &props, cx)?;
    if let Some(computed) = Some(vm.option(known!("computed"), cx)?).filter(JsValue::to_boolean) {
        computed::init_computed(vm, &computed, cx)?;
    }
    let watch = vm.option(known!("watch"), cx)?;
    for key in for_in(&watch, cx)?.iter() {
        for handler in Value::Js(watch.at(key, cx)?).spread(cx)? {
            create_watcher(vm, key.into(), handler.to_js(cx)?, undefined(), cx)?;
        }
    }
    Ok(())
}

fn init_methods(vm: &Vm, methods: &JsValue, props: &JsValue, cx: &mut Cx) -> JsResult<()> {
    for key in for_in(methods, cx)?.iter() {
        let method = methods.at(key, cx)?;
        if !method.is_callable() {
            let message = format!(
                "Method \"{key}\" has type \"{}\" in the component definition. Did you reference the function correctly?",
                method.type_of()
            );
            warn(&message, Some(vm), cx)?;
        }
        if props.owns(key, cx)? {
            warn(&format!("Method \"{key}\" has already been defined as a prop."), Some(vm), cx)?;
        }
        if is_reserved(key) && vm.object.has(key, cx)? {
            let message = format!(
                "Method \"{key}\" conflicts with an existing Vue instance method. Avoid defining component methods that \
                 start with _ or $."
            );
            warn(&message, None, cx)?;
            vm.has_custom_helpers.set(vm.has_custom_helpers.get() || Helper::named(&key.to_string()).is_some());
        }
        let bound = match method.as_callable() {
            Some(method) => bind(&method, vm, cx)?,
            None => cx.singleton(|cx| Ok(cx.function("noop", 3, |_, _, _| Ok(undefined()))))?.into(),
        };
        // Assignment is slow to find that there is no setter.
        if is_missing(&vm.object, key) && vm.object.is_extensible(cx)? {
            js::put(&vm.object, key, bound);
        } else {
            vm.object.assign(key, bound, cx)?;
        }
    }
    Ok(())
}

/// `method.bind(vm)`.
fn bind(method: &JsObject, vm: &Vm, cx: &mut Cx) -> JsResult<JsValue> {
    let (length, name) = (method.at(k!("length"), cx)?, method.at(k!("name"), cx)?.as_string().unwrap_or_default());
    let bound = BoundFunction::create(method.clone(), vm.value(), Vec::new(), cx)?;
    js::define(&bound, k!("length"), length, Attribute::CONFIGURABLE);
    js::define(&bound, k!("name"), js_string!(&js_string!("bound "), &name), Attribute::CONFIGURABLE);
    Ok(bound.into())
}

fn init_data(vm: &Vm, methods: &JsValue, props: &JsValue, cx: &mut Cx) -> JsResult<()> {
    let mut data = vm.option(known!("data"), cx)?;
    if data.is_callable() {
        let this = vm.value();
        data = cx.untracked(|cx| {
            cx.contained(|cx| js::call(&data, &this, std::slice::from_ref(&this), cx))
                .or_else(|error| handle_error(error, &this, "data()", cx).map(|()| js::object(cx).into()))
        })?;
    } else if !data.to_boolean() {
        data = js::object(cx).into();
    }
    vm.data.set(data.clone());
    Member::Data.define(&vm.object, cx);
    if !is_plain_object(&data, cx)? {
        let message = "data functions should return an object:\n\
                       https://v2.vuejs.org/v2/guide/components.html#data-Must-Be-a-Function";
        return warn(message, Some(vm), cx);
    }
    for key in own_keys(&data.to_object(cx)?, cx)?.iter().rev() {
        if methods.owns(key, cx)? {
            warn(&format!("Method \"{key}\" has already been defined as a data property."), Some(vm), cx)?;
        }
        if props.owns(key, cx)? {
            let message =
                format!("The data property \"{key}\" is already declared as a prop. Use prop default value instead.");
            warn(&message, Some(vm), cx)?;
        } else if !is_reserved(key) {
            accessor(&vm.object, key, data_accessor(key, cx));
        }
    }
    observe(&data, false, cx)?.inspect(|observer| observer.count_vm(1));
    Ok(())
}

impl Vm {
    fn read_data(&self, key: &PropertyKey, cx: &mut Cx) -> JsResult<JsValue> {
        let data = self.data.get();
        match data.as_object() {
            Some(object) => cx.read(&object, key, None),
            None => js::get_value(&data, key, cx),
        }
    }
}

/// The accessor of `this._data[key]`, which all instances share.
fn data_accessor(key: &PropertyKey, cx: &Cx) -> JsObject {
    let make = || {
        cx.getter(Direct::Data(key.clone()), Traced(key.clone()), |this, args, Traced(key), cx| {
            match (args.first(), Vm::of(this, cx)?) {
                (None, Some(vm)) => vm.read_data(key, cx),
                (None, None) => js::get_value(&this.at(k!("_data"), cx)?, key, cx),
                (Some(value), _) => this.at(k!("_data"), cx)?.assign(key, value.clone(), cx).map(|()| undefined()),
            }
        })
    };
    cx.rt.data_accessors.borrow_mut().entry(key.clone()).or_insert_with(make).clone()
}

fn create_watcher(
    vm: &Vm,
    source: JsValue,
    mut handler: JsValue,
    mut options: JsValue,
    cx: &mut Cx,
) -> JsResult<Value> {
    if is_plain_object(&handler, cx)? {
        options = handler;
        handler = options.at(k!("handler"), cx)?;
    }
    if let Some(method) = handler.as_string() {
        handler = vm.object.at(method, cx)?;
    }
    vm.call(known!("$watch"), &[source, handler, options].map(Value::Js), cx)
}

pub(super) static WATCH: Builtin = Builtin::new("$watch", 3, |this, args, cx| {
    let vm = Vm::this(this, cx)?;
    let [source, callback, given] = js_args(args, cx)?;
    if is_plain_object(&callback, cx)? {
        return create_watcher(&vm, source, callback, given, cx);
    }
    if given.is_object() {
        given.assign(k!("user"), true, cx)?;
    }
    let watcher = Watcher::start(Some(&vm), &source, &callback, &given, true, cx)?;
    if given.flag(k!("immediate"), cx)? {
        let info = |cx: &mut Cx| Ok(format!("callback for immediate watcher \"{}\"", watcher.expression(cx)?));
        let args = [watcher.value.get().into()];
        cx.untracked(|cx| invoke_with_error_handling(&callback.into(), this, &args, this, info, cx))?;
    }
    Ok(watcher.to_stopper(cx).into())
});
