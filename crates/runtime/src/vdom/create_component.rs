//! `createComponent`: the placeholder node of a component.

use boa_engine::{JsResult, JsValue, js_string};
use vuelet_vnode::Fields as NodeFields;

use super::async_component::resolve_async_component;
use super::functional::create_functional_component;
use super::hooks::install_component_hooks;
use super::{Class, NodeData, RenderContext, VNode, constructor_of};
use crate::cx::Cx;
use crate::util::{Js, Name, format_component_name, k, known, text_of, tip, warn_js};
use crate::value::{Fields, List, Record, Value};

/// Gives a node, a functional component's list of them, or `undefined`.
pub(super) fn create_component(
    definition: JsValue,
    mut data: Value,
    context: &RenderContext,
    children: Option<Vec<VNode>>,
    written: Option<&Name>,
    cx: &mut Cx,
) -> JsResult<Value> {
    let children = Value::from(children.map(List::from_iter));
    let tag = Value::from(written.map(|name| name.string.clone()));
    let constructor = constructor_of(definition, &context.vm, cx)?;
    if !constructor.is_callable() {
        let message = format!("Invalid Component definition: {}", text_of(&constructor, cx)?);
        return warn_js(&message, &context.to_js(), cx).map(|()| Value::UNDEFINED);
    }
    let (class, factory) = match Class::of(&constructor, cx)? {
        Some(class) => (class, None),
        None => match resolve_async_component(&constructor, &context.vm.option(known!("_base"), cx)?, cx)? {
            waiting if waiting.is_undefined() => {
                return Ok(async_placeholder(constructor, data, context, children, tag));
            }
            resolved => (Class::new(&resolved, cx)?, Some(constructor)),
        },
    };

    let fields = data.make_mut().fields(cx)?;
    if fields.has(Fields::MODEL) {
        transform_model(&class.options, &mut data, cx)?;
    }
    let props = extract_props(&mut data, &class, &tag, cx)?;
    if class.is_functional {
        return create_functional_component(&class.options, &props, data, context, children, cx);
    }

    // `on` is for the component's own events; only `.native` listeners reach its element.
    let listeners = data.field(Fields::ON, cx)?;
    let native = if fields.has(Fields::NATIVE_ON) { data.field(Fields::NATIVE_ON, cx)? } else { Value::UNDEFINED };
    data.set_field(Fields::ON, native, cx)?;
    if class.is_abstract {
        let slot = std::mem::take(&mut data).field(Fields::SLOT, cx)?;
        if slot.is_truthy() {
            data.set_field(Fields::SLOT, slot, cx)?;
        }
    }
    install_component_hooks(&mut data, cx)?;

    let key = data.field(Fields::KEY, cx)?.into_js(cx)?;
    let component_options = Record::of_fields([
        (Fields::CTOR, class.constructor.clone().into()),
        (Fields::PROPS_DATA, props),
        (Fields::LISTENERS, listeners),
        (Fields::TAG, tag),
        (Fields::CHILDREN, children),
    ])
    .into();
    let mut data = NodeData { data, key, context: Some(context.clone()), component_options, ..NodeData::default() };
    if let Some(factory) = factory {
        data.rare_mut().async_factory = factory;
    }
    Ok(VNode::new(NodeFields { tag: Some(class.tag(written, cx)?), data, ..NodeFields::default() }).into())
}

fn async_placeholder(factory: JsValue, data: Value, context: &RenderContext, children: Value, tag: Value) -> Value {
    let meta =
        [(k!("data"), data), (k!("context"), context.to_js().into()), (k!("children"), children), (k!("tag"), tag)];
    let placeholder = VNode::comment(js_string!());
    placeholder.get_mut().data.rare_mut().async_factory = factory;
    placeholder.get_mut().data.rare_mut().async_meta = Record::of(meta).into();
    placeholder.into()
}

/// Turns `v-model` into the prop and event that the component names.
fn transform_model(options: &JsValue, data: &mut Value, cx: &mut Cx) -> JsResult<()> {
    let Some(model) = Some(data.field(Fields::MODEL, cx)?).filter(Value::is_def) else { return Ok(()) };
    let names = options.at(k!("model"), cx)?;
    let prop = names.truthy(k!("prop"), cx)?.map_or(Ok(k!("value")), |prop| prop.to_property_key(cx))?;
    let event = names.truthy(k!("event"), cx)?.map_or(Ok(k!("input")), |event| event.to_property_key(cx))?;
    data.child_mut(&k!("attrs"), cx)?.set(&prop, model.get(&k!("value"), cx)?, cx)?;
    let (mut on, callback) = (data.child_mut(&k!("on"), cx)?, model.get(&k!("callback"), cx)?);
    let existing = on.get(&event, cx)?;
    if !existing.is_def() {
        return on.set(&event, callback, cx);
    }
    let existing = existing.spread(cx)?;
    if existing.iter().any(|handler| handler.same(&callback)) {
        return Ok(());
    }
    on.set(&event, List::from_iter([callback].into_iter().chain(existing)), cx)
}

/// Takes the declared props out of `data.attrs`, and copies them from `data.props`.
fn extract_props(data: &mut Value, class: &Class, tag: &Value, cx: &mut Cx) -> JsResult<Value> {
    let Some(keys) = &class.props else { return Ok(Value::UNDEFINED) };
    let mut extracted = Value::from(Record::default());
    let (props, mut attrs) = (data.field(Fields::PROPS, cx)?, data.field(Fields::ATTRS, cx)?);
    let (has_props, has_attrs) = (props.is_def(), attrs.is_def());
    if !has_props && !has_attrs {
        return Ok(extracted);
    }
    if matches!(attrs, Value::Const(_)) {
        attrs = data.child_mut(&k!("attrs"), cx)?;
    }
    for name in keys.names(cx) {
        let (key, hyphenated) = (&name.key, name.hyphenated());
        if let Some(lower) = name.lower().filter(|_| has_attrs)
            && attrs.owns(lower, cx)?
        {
            let component = tag.as_js().filter(|tag| tag.to_boolean()).unwrap_or(&class.constructor);
            let component = format_component_name(component, cx)?;
            let message = format!(
                "Prop \"{lower}\" is passed to component {component}, but the declared prop name is \"{key}\". Note that \
                 HTML attributes are case-insensitive and camelCased props need to use their kebab-case equivalents when \
                 using in-DOM templates. You should probably use \"{hyphenated}\" instead of \"{key}\"."
            );
            tip(&message, None, cx)?;
        }
        let spellings = [Some(key), name.lower().map(|_| hyphenated)];
        let mut found = None;
        for spelling in spellings.iter().flatten().filter(|_| has_props) {
            found = found.map_or_else(|| props.own(spelling, cx), |found| Ok(Some(found)))?;
        }
        for spelling in spellings.iter().flatten().filter(|_| has_attrs) {
            found = found.map_or_else(|| attrs.take(spelling, cx), |found| Ok(Some(found)))?;
        }
        found.map_or(Ok(()), |value| extracted.set(key, value, cx))?;
    }
    Ok(extracted)
}
