//! The helpers that render code calls: `_s`, `_b`, `_t` and the rest.
//!
//! Their `this` is an instance, or a functional component's render context.

use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsString, JsValue, js_string};
use vuelet_engine::js;
use vuelet_loader::render::Helper;

use super::Previous;
use super::lists::render_list;
use crate::cx::Cx;
use crate::instance::{Vm, list_in};
use crate::options::require_asset;
use crate::util::{
    Js, Known, Traced, is_plain_object, k, known, loose_equal, loose_index_of, text_of, to_display_string, to_number,
    to_string, undefined, warn_js,
};
use crate::value::{Builtin, Fields, List, Record, Value, arg, js_args};
use crate::vdom::VNode;

/// The name of a helper, and the function behind it. `_c` has none, since each instance has its own.
pub(super) fn builtin(helper: Helper) -> Option<(Known, &'static Builtin)> {
    Some(match helper {
        Helper::CreateElement => return None,
        Helper::MarkOnce => (known!("_o"), &MARK_ONCE),
        Helper::ToNumber => (known!("_n"), &TO_NUMBER),
        Helper::ToString => (known!("_s"), &TO_STRING),
        Helper::RenderList => (known!("_l"), &RENDER_LIST),
        Helper::RenderSlot => (known!("_t"), &RENDER_SLOT),
        Helper::LooseEqual => (known!("_q"), &LOOSE_EQUAL),
        Helper::LooseIndexOf => (known!("_i"), &LOOSE_INDEX_OF),
        Helper::RenderStatic => (known!("_m"), &RENDER_STATIC),
        Helper::ResolveFilter => (known!("_f"), &RESOLVE_FILTER),
        Helper::CheckKeyCodes => (known!("_k"), &CHECK_KEY_CODES),
        Helper::BindObjectProps => (known!("_b"), &BIND_OBJECT_PROPS),
        Helper::CreateTextVNode => (known!("_v"), &CREATE_TEXT),
        Helper::CreateEmptyVNode => (known!("_e"), &CREATE_EMPTY),
        Helper::ResolveScopedSlots => (known!("_u"), &RESOLVE_SCOPED_SLOTS),
        Helper::BindObjectListeners => (known!("_g"), &BIND_OBJECT_LISTENERS),
        Helper::BindDynamicKeys => (known!("_d"), &BIND_DYNAMIC_KEYS),
        Helper::PrependModifier => (known!("_p"), &PREPEND_MODIFIER),
    })
}

pub(crate) fn install_helpers(target: &JsObject, cx: &Cx) {
    Helper::ALL.iter().filter_map(|&helper| builtin(helper)).for_each(|(_, helper)| helper.install(target, cx));
}

/// The render function of an instance that has none.
pub(crate) static CREATE_EMPTY_RENDER: Builtin = Builtin::new("createEmptyVNode", 0, |_, _, _| {
    // Vue takes the `h` that it is called with for the comment's text, and users' snapshots have recorded that.
    Ok(VNode::comment(js_string!("(a, b, c, d) => createElement$1(vm, a, b, c, d, true)")).into())
});

static CREATE_EMPTY: Builtin = Builtin::new("_e", 0, |_, args, cx| {
    let [text] = js_args(args, cx)?;
    Ok(VNode::comment(if text.is_undefined() { js_string!() } else { to_string(&text, cx)? }).into())
});

static CREATE_TEXT: Builtin =
    Builtin::new("_v", 1, |_, args, cx| Ok(VNode::text(to_string(&arg(args, 0).to_js(cx)?, cx)?).into()));

static TO_STRING: Builtin =
    Builtin::new("_s", 1, |_, args, cx| to_display_string(&arg(args, 0).to_js(cx)?, cx).map(Into::into));

static TO_NUMBER: Builtin =
    Builtin::new("_n", 1, |_, args, cx| to_number(&arg(args, 0).to_js(cx)?, cx).map(Into::into));

static LOOSE_EQUAL: Builtin = Builtin::new("_q", 2, |_, args, cx| {
    let [a, b] = js_args(args, cx)?;
    loose_equal(&a, &b, cx).map(Into::into)
});

static LOOSE_INDEX_OF: Builtin = Builtin::new("_i", 2, |_, args, cx| {
    let [array, value] = js_args(args, cx)?;
    Ok(loose_index_of(&array, &value, cx)?.map_or(JsValue::from(-1), JsValue::from).into())
});

static RENDER_LIST: Builtin = Builtin::new("_l", 2, |_, args, cx| {
    let (source, render, mut nodes) = (arg(args, 0).to_js(cx)?, arg(args, 1), Vec::new());
    render_list(&source, cx, |args, cx| render.call(&undefined(), args, cx).map(|node| nodes.push(node)))?;
    Ok(List::of_v_for(nodes).into())
});

static RESOLVE_FILTER: Builtin = Builtin::new("_f", 1, |this, args, cx| {
    let filters = match Vm::of(this, cx)? {
        Some(vm) => vm.option(known!("filters"), cx)?,
        None => this.at(k!("$options"), cx)?.at(k!("filters"), cx)?,
    };
    let filter = Value::Js(require_asset(&filters, "filter", &arg(args, 0).to_js(cx)?, cx)?);
    Ok(filter.truthy().unwrap_or(Value::Builtin(&IDENTITY)))
});

static IDENTITY: Builtin = Builtin::new("identity", 1, |_, args, _| Ok(arg(args, 0)));

static RENDER_SLOT: Builtin =
    Builtin::new("_t", 4, |this, args, cx| render_slot(this, args, &mut Previous::default(), cx));

/// `_t(name, fallback, props, bound)`. A slot from a template may keep its `previous` nodes.
pub(super) fn render_slot(this: &JsValue, args: &[Value], previous: &mut Previous<'_>, cx: &mut Cx) -> JsResult<Value> {
    let (name, fallback) = (arg(args, 0).to_js(cx)?.to_property_key(cx)?, arg(args, 1));
    let mut props = arg(args, 2);
    // Content that may be passed on to another component is always new.
    let is_shown_here = !props.known_fields().is_some_and(|it| it.has(Fields::SLOT)) && !arg(args, 3).is_def();
    let previous = if is_shown_here { previous } else { &mut Previous::default() };
    let mut scoped_props = |cx: &mut Cx| {
        if let Some(bound) = arg(args, 3).truthy() {
            if !bound.is_object() {
                warn_js("slot v-bind without argument expects an Object", this, cx)?;
            }
            let own = std::mem::replace(&mut props, bound.copy(cx)?);
            props.extend(&own, cx)?;
        }
        Ok(props.make_mut().clone())
    };
    let nodes = match Vm::of(this, cx)? {
        Some(vm) => match vm
            .scoped_slots
            .get()
            .map(|slots| slots.call(&name, scoped_props, previous, cx))
            .transpose()?
            .flatten()
        {
            Some(nodes) => nodes,
            None => vm.slots.get().get(&name, cx)?,
        },
        None => match js::get_value(&this.at(k!("$scopedSlots"), cx)?, &name, cx)? {
            slot if slot.to_boolean() => Value::Js(slot).call(&undefined(), &[scoped_props(cx)?], cx)?,
            _ => this.at(k!("$slots"), cx)?.at(&name, cx)?.into(),
        },
    };
    let nodes = match nodes.truthy() {
        Some(nodes) => nodes,
        None if fallback.is_function() => fallback.render(&undefined(), &[], previous, cx)?,
        None => fallback,
    };
    // `<slot slot="x">` passes the content on to a slot of the next component.
    let Some(target) = props.field(Fields::SLOT, cx)?.truthy() else { return Ok(nodes) };
    let args = [js_string!("template").into(), Record::of([(k!("slot"), target)]).into(), nodes];
    Value::Js(this.at(k!("$createElement"), cx)?).call(this, &args, cx)
}

static RENDER_STATIC: Builtin = Builtin::new("_m", 2, |this, args, cx| {
    let (index, vm) = (arg(args, 0).to_js(cx)?.to_index(cx)? as usize, Vm::of(this, cx)?);
    let cache = match &vm {
        Some(vm) => list_in(&vm.static_trees),
        None => this.ensure(k!("_staticTrees"), |cx| js::array::<JsValue>([], cx), cx)?.into(),
    };
    // Inside `v-for`, each row needs a tree of its own.
    if let Some(tree) = cache.item(index, cx)?.truthy().filter(|_| !arg(args, 1).is_truthy()) {
        return Ok(tree);
    }
    let tree = match &vm {
        Some(vm) => {
            vm.render_static(&js::get_value(&vm.render_option(known!("staticRenderFns"), cx)?, index, cx)?, cx)?
        }
        None => {
            let render = js::get_value(&this.at(k!("$options"), cx)?.at(k!("staticRenderFns"), cx)?, index, cx)?;
            js::call(&render, &this.at(k!("_renderProxy"), cx)?, &[this.at(k!("_c"), cx)?, this.clone()], cx)?.into()
        }
    };
    cache.set_item(index, tree.clone(), cx)?;
    mark_static(&tree, &format!("__static__{index}"), false, cx).map(|()| tree)
});

static MARK_ONCE: Builtin = Builtin::new("_o", 3, |_, args, cx| {
    let mut key = format!("__once__{}", text_of(&arg(args, 1).to_js(cx)?, cx)?);
    if let Some(row) = arg(args, 2).truthy() {
        key = format!("{key}_{}", text_of(&row.to_js(cx)?, cx)?);
    }
    mark_static(&arg(args, 0), &key, true, cx).map(|()| arg(args, 0))
});

fn mark_static(tree: &Value, key: &str, is_once: bool, cx: &mut Cx) -> JsResult<()> {
    let mark = |node: &Value, key: &str| {
        if let Some(vnode) = node.as_vnode() {
            let mut fields = vnode.get_mut();
            (fields.is_static, fields.is_once, fields.data.key) = (true, is_once, js::string(key));
        }
    };
    if tree.is_array(cx) {
        tree.items(cx)?.iter().enumerate().for_each(|(index, node)| mark(node, &format!("{key}_{index}")));
    } else {
        mark(tree, key);
    }
    Ok(())
}

/// True where the event's key is *not* the one that a modifier names.
static CHECK_KEY_CODES: Builtin = Builtin::new("_k", 5, |_, args, cx| {
    let [code, modifier, built_in_code, name, built_in_name] = js_args(args, cx)?;
    let custom = cx.rt.config.at(k!("keyCodes"), cx)?.truthy(modifier.to_property_key(cx)?, cx)?;
    let (expected, actual) = match custom {
        None if built_in_name.to_boolean() && name.to_boolean() => (built_in_name, name),
        Some(codes) => (codes, code),
        None if built_in_code.to_boolean() => (built_in_code, code),
        None if name.to_boolean() => (modifier, cx.rt.names.get(&name.to_string(cx)?).hyphenated().into()),
        None => return Ok(code.is_undefined().into()),
    };
    Ok((!Value::Js(expected).spread(cx)?.iter().any(|it| it.same(&actual.clone().into()))).into())
});

/// `v-bind="object"`. What the element binds by name wins.
static BIND_OBJECT_PROPS: Builtin = Builtin::new("_b", 5, |this, args, cx| {
    let (mut data, mut source) = (arg(args, 0), arg(args, 2));
    if source.is_truthy() && !source.is_object() {
        warn_js("v-bind without argument expects an Object or Array value", this, cx)?;
    }
    if !source.is_object() {
        return Ok(data);
    }
    if source.is_array(cx) {
        std::mem::take(&mut source).items(cx)?.iter().try_for_each(|item| source.extend(item, cx))?;
    }
    let tag = text_of(&arg(args, 1).to_js(cx)?, cx)?;
    for key in source.keys(cx)? {
        let name = cx.rt.names.of_key(&key);
        let mut target = if name.is_reserved_attribute() {
            data.make_mut().clone()
        } else {
            let kind = data.field(Fields::ATTRS, cx)?.get(&k!("type"), cx)?.as_string().map(|kind| js::text(&kind));
            let is_prop = arg(args, 3).is_truthy() || vuelet_compiler::must_use_prop(&tag, kind.as_deref(), &name.text);
            data.child_mut(&if is_prop { k!("domProps") } else { k!("attrs") }, cx)?
        };
        if target.has(name.camel(), cx)? || target.has(name.hyphenated(), cx)? {
            continue;
        }
        target.set(&key, source.get(&key, cx)?, cx)?;
        if arg(args, 4).is_truthy() {
            let update = cx.closure(1, (source.clone(), Traced(key)), |_, args, (source, Traced(key)), cx| {
                source.clone().set(key, js::arg(args, 0).clone(), cx).map(|()| undefined())
            });
            let event = PropertyKey::from(JsString::from(format!("update:{}", name.text)));
            data.child_mut(&k!("on"), cx)?.set(&event, update, cx)?;
        }
    }
    Ok(data)
});

/// `v-on="object"`.
static BIND_OBJECT_LISTENERS: Builtin = Builtin::new("_g", 2, |this, args, cx| {
    let (mut data, listeners) = (arg(args, 0), arg(args, 1));
    if !listeners.is_truthy() {
        return Ok(data);
    }
    if !matches!(listeners, Value::Record(_)) && !is_plain_object(&listeners.to_js(cx)?, cx)? {
        return warn_js("v-on without argument expects an Object value", this, cx).map(|()| data);
    }
    let mut on = data.field(Fields::ON, cx)?.copy(cx)?;
    listeners.for_each(cx, |event, added, cx| match on.get(event, cx)?.truthy() {
        Some(own) => on.set(event, List::from_iter(own.spread(cx)?.into_iter().chain(added.spread(cx)?)), cx),
        None => on.set(event, added, cx),
    })?;
    data.set(&k!("on"), on, cx).map(|()| data)
});

/// Dynamic arguments: adds `[key, value, key, value…]` to an object.
static BIND_DYNAMIC_KEYS: Builtin = Builtin::new("_d", 2, |this, args, cx| {
    let mut object = arg(args, 0);
    for pair in arg(args, 1).items(cx)?.chunks(2) {
        match pair[0].as_string() {
            Some(key) if key.is_empty() => {}
            Some(key) => object.set(&key.into(), arg(pair, 1), cx)?,
            None if pair[0].same(&Value::NULL) => {}
            None => {
                let key = text_of(&pair[0].to_js(cx)?, cx)?;
                warn_js(
                    &format!("Invalid value for dynamic directive argument (expected string or null): {key}"),
                    this,
                    cx,
                )?;
            }
        }
    }
    Ok(object)
});

static PREPEND_MODIFIER: Builtin = Builtin::new("_p", 2, |_, args, _| {
    Ok(match (arg(args, 0).as_string(), arg(args, 1).as_string()) {
        (Some(event), Some(prefix)) => js_string!(&prefix, &event).into(),
        _ => arg(args, 0),
    })
});

pub(super) static RESOLVE_SCOPED_SLOTS: Builtin = Builtin::new("_u", 4, |_, args, cx| {
    let stable = Value::from(!arg(args, 2).is_truthy());
    let mut slots = arg(args, 1).truthy().unwrap_or_else(|| Record::of_fields([(Fields::STABLE, stable)]).into());
    add_scoped_slots(&arg(args, 0), &mut slots, cx)?;
    arg(args, 3).truthy().map_or(Ok(()), |hash| slots.set(&k!("$key"), hash, cx)).map(|()| slots)
});

fn add_scoped_slots(entries: &Value, slots: &mut Value, cx: &mut Cx) -> JsResult<()> {
    let _level = js::descend()?;
    for entry in entries.items(cx)? {
        if entry.is_array(cx) {
            add_scoped_slots(&entry, slots, cx)?;
        } else if entry.is_truthy() {
            let mut function = entry.field(Fields::FN, cx)?;
            match (entry.field(Fields::PROXY, cx)?.is_truthy(), &mut function) {
                (true, Value::Closure(closure)) => closure.is_proxy = true,
                (true, _) => function.set(&k!("proxy"), true, cx)?,
                (false, _) => {}
            }
            slots.set(&entry.field(Fields::KEY, cx)?.into_js(cx)?.to_property_key(cx)?, function, cx)?;
        }
    }
    Ok(())
}
