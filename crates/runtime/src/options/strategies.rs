//! `config.optionMergeStrategies`. Each takes the parent's value, the child's, the instance and the option's name.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::js;

use super::normalize::warn_of_type;
use crate::cx::Cx;
use crate::instance::Hook;
use crate::observer::set;
use crate::util::{Js, extend, for_in, is_plain_object, k, text_of, warn, warn_js};
use crate::value::{Builtin, js_args};

macro_rules! strategy {
    ($name:ident = $body:expr) => {
        static $name: Builtin = Builtin::new("", 4, |_, args, cx| {
            let [parent, child, vm, key] = js_args(args, cx)?;
            let merge: fn(JsValue, JsValue, &JsValue, &JsValue, &mut Cx) -> JsResult<JsValue> = $body;
            merge(parent, child, &vm, &key, cx).map(Into::into)
        });
    };
}

strategy!(INSTANCE_ONLY = merge_instance_only);
strategy!(DATA = merge_data_option);
strategy!(HOOKS = |parent, child, _, _, cx| merge_hooks(parent, child, cx));
strategy!(ASSETS = merge_assets);
strategy!(WATCH = merge_watch);
strategy!(MEMBERS = merge_members);
strategy!(PROVIDE = |parent, child, _, _, cx| Ok(merge_provide(parent, child, cx)));

pub(crate) fn install_strategies(cx: &Cx) {
    let hooks = Hook::ALL.map(Hook::name);
    let table: [(&[&str], &'static Builtin); 7] = [
        (&["propsData", "el"], &INSTANCE_ONLY),
        (&["data"], &DATA),
        (&hooks, &HOOKS),
        (&["components", "directives", "filters"], &ASSETS),
        (&["watch"], &WATCH),
        (&["computed", "inject", "methods", "props"], &MEMBERS),
        (&["provide"], &PROVIDE),
    ];
    for (options, strategy) in table {
        options.iter().for_each(|&option| js::put(&cx.rt.strategies, option, strategy.to_function(cx)));
    }
}

fn merge_instance_only(parent: JsValue, child: JsValue, vm: &JsValue, key: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    if !vm.to_boolean() {
        let key = text_of(key, cx)?;
        warn(&format!("option \"{key}\" can only be used during instance creation with the `new` keyword."), None, cx)?;
    }
    Ok(if child.is_undefined() { parent } else { child })
}

fn merge_data(to: &JsValue, from: &JsValue, recursive: bool, cx: &mut Cx) -> JsResult<()> {
    let _level = js::descend()?;
    if !from.to_boolean() {
        return Ok(());
    }
    for key in from.to_object(cx)?.own_property_keys(cx)?.into_iter().filter(|key| *key != k!("__ob__")) {
        let (ours, theirs) = (js::get_value(to, &key, cx)?, from.at(&key, cx)?);
        if !recursive || !to.owns(&key, cx)? {
            set(to, &key.into(), &theirs, cx)?;
        } else if !ours.strict_equals(&theirs) && is_plain_object(&ours, cx)? && is_plain_object(&theirs, cx)? {
            merge_data(&ours, &theirs, true, cx)?;
        }
    }
    Ok(())
}

/// An option that is a value, or a function that makes one.
fn evaluate(option: &JsValue, this: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    if option.is_callable() { js::call(option, this, args, cx) } else { Ok(option.clone()) }
}

fn merge_data_option(parent: JsValue, child: JsValue, vm: &JsValue, _: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    if !vm.to_boolean() {
        if child.to_boolean() && !child.is_callable() {
            let message = "The \"data\" option should be a function that returns a per-instance value in component \
                           definitions.";
            return warn_js(message, vm, cx).map(|()| parent);
        }
        if !child.to_boolean() || !parent.to_boolean() {
            return Ok(if child.to_boolean() { child } else { parent });
        }
    }
    let merged = cx.closure(0, (parent, child, vm.clone()), |this, _, (parent, child, vm), cx| {
        let this = [if vm.to_boolean() { vm.clone() } else { this.clone() }];
        let (ours, theirs) = (evaluate(child, &this[0], &this, cx)?, evaluate(parent, &this[0], &this, cx)?);
        if vm.to_boolean() && !ours.to_boolean() {
            return Ok(theirs);
        }
        merge_data(&ours, &theirs, true, cx).map(|()| ours)
    });
    Ok(merged.into())
}

/// `[].concat(value)`, where nothing gives nothing.
fn list(value: JsValue, cx: &mut Cx) -> JsResult<Vec<JsValue>> {
    match value.as_object() {
        Some(array) if js::is_array(&value, cx) => js::elements(&array, cx),
        _ => Ok(value.to_boolean().then_some(value).into_iter().collect()),
    }
}

/// The parent's hooks and then the child's, each once.
pub(crate) fn merge_hooks(parent: JsValue, child: JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    if !parent.to_boolean() && !child.to_boolean() {
        return Ok(parent);
    }
    let mut hooks: Vec<JsValue> = Vec::new();
    for hook in list(parent, cx)?.into_iter().chain(list(child, cx)?) {
        if !hooks.iter().any(|known| known.strict_equals(&hook)) {
            hooks.push(hook);
        }
    }
    Ok(js::array(hooks, cx).into())
}

fn assert_object(key: &JsValue, value: &JsValue, vm: &JsValue, cx: &mut Cx) -> JsResult<()> {
    if !value.to_boolean() || is_plain_object(value, cx)? {
        return Ok(());
    }
    warn_of_type(&text_of(key, cx)?, "an Object", value, vm, cx)
}

/// `Object.create(parent || null)`. A shared shape would be made for this prototype alone, and never used again.
fn inherit(parent: &JsValue) -> JsValue {
    JsObject::from_proto_and_data(parent.as_object(), OrdinaryObject).into()
}

fn merge_assets(parent: JsValue, child: JsValue, vm: &JsValue, key: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    assert_object(key, &child, vm, cx)?;
    let merged = inherit(&parent);
    extend(&merged, &child, cx).map(|()| merged)
}

fn merge_watch(parent: JsValue, child: JsValue, vm: &JsValue, key: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    if !child.to_boolean() {
        return Ok(inherit(&parent));
    }
    assert_object(key, &child, vm, cx)?;
    if !parent.to_boolean() {
        return Ok(child);
    }
    let merged = JsValue::from(js::object(cx));
    extend(&merged, &parent, cx)?;
    for key in for_in(&child, cx)?.iter() {
        let mut handlers = list(merged.at(key, cx)?, cx)?;
        let added = child.at(key, cx)?;
        handlers.extend(if js::is_array(&added, cx) { list(added, cx)? } else { vec![added] });
        merged.assign(key, js::array(handlers, cx), cx)?;
    }
    Ok(merged)
}

fn merge_members(parent: JsValue, child: JsValue, vm: &JsValue, key: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    assert_object(key, &child, vm, cx)?;
    if !parent.to_boolean() {
        return Ok(child);
    }
    let merged = js::object_with(None, OrdinaryObject, cx);
    for source in [parent, child] {
        for key in for_in(&source, cx)?.iter() {
            js::put(&merged, key, source.at(key, cx)?);
        }
    }
    Ok(merged.into())
}

fn merge_provide(parent: JsValue, child: JsValue, cx: &Cx) -> JsValue {
    if !parent.to_boolean() {
        return child;
    }
    let merged = cx.closure(0, (parent, child), |this, _, (parent, child), cx| {
        let provided = inherit(&JsValue::null());
        merge_data(&provided, &evaluate(parent, this, &[], cx)?, true, cx)?;
        merge_data(&provided, &evaluate(child, this, &[], cx)?, false, cx).map(|()| provided)
    });
    merged.into()
}
