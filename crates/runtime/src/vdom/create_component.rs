//! `createComponent`: the placeholder node of a component.

use boa_engine::property::PropertyKey;
use boa_engine::{JsResult, JsString, JsValue, js_string};
use vuelet_vnode::Fields as NodeFields;

use super::async_component::resolve_async_component;
use super::functional::create_functional_component;
use super::hooks::install_component_hooks;
use super::{NodeData, RenderContext, VNode};
use crate::cx::Cx;
use crate::options::resolve_constructor_options;
use crate::util::{
    Js, Name, Question, component_name, for_in, format_component_name, is_object, k, text_of, tip, undefined, warn_js,
};
use crate::value::{Fields, List, Record, Value};

/// Gives a node, a functional component's list of them, or `undefined`.
pub(super) fn create_component(
    definition: JsValue,
    mut data: Value,
    context: &RenderContext,
    children: Option<Vec<VNode>>,
    tag: Option<&Name>,
    cx: &mut Cx,
) -> JsResult<Value> {
    let children = Value::from(children.map(List::from_iter));
    let (written, tag) = (tag.map(|tag| tag.id), Value::from(tag.map(|tag| tag.string.clone())));
    let mut constructor = definition;
    if is_object(&constructor) {
        // Test utils give instances options of their own, and clear the cache of constructors as they go.
        let subject = if context.vm.shared_options().is_object() { constructor.clone() } else { undefined() };
        constructor = cx.remembered(Question::Extended, &subject, |cx| {
            let base = context.vm.option(k!("_base"), cx)?;
            Value::Js(base.at(k!("extend"), cx)?).call(&base, &[constructor.into()], cx)?.to_js(cx)
        })?;
    }
    if !constructor.is_callable() {
        let message = format!("Invalid Component definition: {}", text_of(&constructor, cx)?);
        return warn_js(&message, &context.to_js(), cx).map(|()| Value::UNDEFINED);
    }
    let mut factory = undefined();
    if cx.stable(&constructor, &k!("cid"))?.is_null_or_undefined() {
        factory = constructor;
        constructor = resolve_async_component(&factory, &context.vm.option(k!("_base"), cx)?, cx)?;
        if constructor.is_undefined() {
            let meta = [
                (k!("data"), data),
                (k!("context"), context.to_js().into()),
                (k!("children"), children),
                (k!("tag"), tag),
            ];
            let placeholder = VNode::comment(js_string!());
            placeholder.get_mut().data.rare_mut().async_factory = factory;
            placeholder.get_mut().data.rare_mut().async_meta = Record::of(meta).into();
            return Ok(placeholder.into());
        }
    }

    let options = cx.remembered(Question::Options, &constructor, |cx| resolve_constructor_options(&constructor, cx))?;
    let fields = data.make_mut().fields(cx)?;
    if fields.has(Fields::MODEL) {
        transform_model(&options, &mut data, cx)?;
    }
    let props = extract_props(&mut data, &constructor, &options, &tag, cx)?;
    if cx.stable(&options, &k!("functional"))?.as_boolean() == Some(true) {
        return create_functional_component(&options, &props, data, context, children, cx);
    }

    // `on` is for the component's own events; only `.native` listeners reach its element.
    let listeners = data.field(Fields::ON, cx)?;
    let native = if fields.has(Fields::NATIVE_ON) { data.field(Fields::NATIVE_ON, cx)? } else { Value::UNDEFINED };
    data.set(&k!("on"), native, cx)?;
    if cx.stable(&options, &k!("abstract"))?.as_boolean() == Some(true) {
        let slot = std::mem::take(&mut data).field(Fields::SLOT, cx)?;
        if slot.is_truthy() {
            data.set(&k!("slot"), slot, cx)?;
        }
    }
    install_component_hooks(&mut data, cx)?;

    let make_tag = |cx: &mut Cx| placeholder_tag(&constructor, &options, &tag, cx).map(Into::into);
    let node_tag = cx.remembered(Question::Tag(written), &constructor, make_tag)?.as_string();
    let key = data.field(Fields::KEY, cx)?.to_js(cx)?;
    let component_options = Record::of([
        (k!("Ctor"), constructor.into()),
        (k!("propsData"), props),
        (k!("listeners"), listeners),
        (k!("tag"), tag),
        (k!("children"), children),
    ])
    .into();
    let mut data = NodeData { data, key, context: Some(context.clone()), component_options, ..NodeData::default() };
    if !factory.is_undefined() {
        data.rare_mut().async_factory = factory;
    }
    Ok(VNode::new(NodeFields { tag: node_tag, data, ..NodeFields::default() }).into())
}

/// `vue-component-3-todo-item`.
fn placeholder_tag(constructor: &JsValue, options: &JsValue, tag: &Value, cx: &mut Cx) -> JsResult<JsString> {
    let cid = constructor.at(k!("cid"), cx)?.to_string(cx)?;
    let name = component_name(options, cx)?.map(|name| name.to_string(cx)).transpose()?.or_else(|| tag.as_string());
    let prefix = js_string!("vue-component-");
    Ok(name.map_or_else(|| js_string!(&prefix, &cid), |name| js_string!(&prefix, &cid, &js_string!("-"), &name)))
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
fn extract_props(
    data: &mut Value,
    constructor: &JsValue,
    options: &JsValue,
    tag: &Value,
    cx: &mut Cx,
) -> JsResult<Value> {
    let declared = cx.stable(options, &k!("props"))?;
    if declared.is_null_or_undefined() {
        return Ok(Value::UNDEFINED);
    }
    let mut extracted = Value::from(Record::default());
    let (props, mut attrs) = (data.field(Fields::PROPS, cx)?, data.field(Fields::ATTRS, cx)?);
    let (has_props, has_attrs) = (props.is_def(), attrs.is_def());
    if !has_props && !has_attrs {
        return Ok(extracted);
    }
    if matches!(attrs, Value::Const(_)) {
        attrs = data.child_mut(&k!("attrs"), cx)?;
    }
    let keys = for_in(&declared, cx)?;
    for name in keys.names(cx) {
        let (key, hyphenated) = (&name.key, name.hyphenated());
        if let Some(lower) = name.lower().filter(|_| has_attrs)
            && attrs.owns(lower, cx)?
        {
            let component = tag.as_js().filter(|tag| tag.to_boolean()).unwrap_or(constructor);
            let component = format_component_name(component, cx)?;
            let message = format!(
                "Prop \"{lower}\" is passed to component {component}, but the declared prop name is \"{key}\". Note that \
                 HTML attributes are case-insensitive and camelCased props need to use their kebab-case equivalents when \
                 using in-DOM templates. You should probably use \"{hyphenated}\" instead of \"{key}\"."
            );
            tip(&message, None, cx)?;
        }
        if let Some(found) = spelling_in(&props, name, cx)? {
            extracted.set(key, props.get(found, cx)?, cx)?;
        } else if let Some(found) = spelling_in(&attrs, name, cx)? {
            extracted.set(key, attrs.get(found, cx)?, cx)?;
            attrs.delete(found, cx)?;
        }
    }
    Ok(extracted)
}

/// How `source` spells the prop `name`, if it has it.
fn spelling_in<'a>(source: &Value, name: &'a Name, cx: &mut Cx) -> JsResult<Option<&'a PropertyKey>> {
    if source.owns(&name.key, cx)? {
        return Ok(Some(&name.key));
    }
    Ok((name.lower().is_some() && source.owns(name.hyphenated(), cx)?).then(|| name.hyphenated()))
}
