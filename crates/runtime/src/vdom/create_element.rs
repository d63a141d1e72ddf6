//! `createElement`, where both templates and `h()` end.

use std::rc::Rc;

use boa_engine::{JsResult, JsString, JsValue, js_string};
use vuelet_engine::js;
use vuelet_vnode::Fields as NodeFields;

use super::create_component::create_component;
use super::view::replace_children;
use super::{Node, NodeData, Normalization, Normalizer, RenderContext, VNode};
use crate::cx::Cx;
use crate::observer::traverse;
use crate::util::{Name, is_primitive, k, stringify, undefined, warn_js};
use crate::value::{Fields, Record, Value, arg};

pub(crate) enum Tag<'a> {
    /// Written out in a template.
    Name(&'a Rc<Name>),
    Value(Value),
}

pub(crate) enum Children {
    Normalized(Vec<VNode>),
    Raw(Value, Normalization),
}

/// `h(tag, data?, children?)`, or with `least` as `None`, `_c(tag, data?, children?, normalization?)`.
pub(crate) fn create_from_args(
    context: &RenderContext,
    args: &[Value],
    least: Normalization,
    cx: &mut Cx,
) -> JsResult<Value> {
    let second = arg(args, 1);
    let has_data = !second.is_array(cx) && !second.as_js().is_some_and(is_primitive);
    let (data, rest) = if has_data { (second, 2) } else { (Value::UNDEFINED, 1) };
    let always = context.is_intercepted() || arg(args, rest + 1).same(&2_usize.into());
    let children = Children::Raw(arg(args, rest), if always { Normalization::Always } else { least });
    create_element(context, Tag::Value(arg(args, 0)), data, children, cx)
}

impl RenderContext {
    /// Whether test utils choose the components here. They also have every list of children normalized.
    #[inline]
    pub(crate) fn is_intercepted(&self) -> bool {
        self.is_instance() && self.vm.rare(|rare| rare.interceptor.as_ref().map(drop)).is_some()
    }
}

fn nothing() -> Value {
    VNode::comment(js_string!()).into()
}

/// Makes a node, or the several that a functional component may render.
pub(crate) fn create_element(
    context: &RenderContext,
    mut tag: Tag<'_>,
    mut data: Value,
    children: Children,
    cx: &mut Cx,
) -> JsResult<Value> {
    if context.is_intercepted() {
        tag = intercept(context, tag, cx)?;
    }
    if let Some(object) = data.as_js().filter(|data| data.is_object())
        && data.field(Fields::OBSERVER, cx)?.is_def()
    {
        let shown = js::text(&stringify(std::slice::from_ref(object), cx)?);
        let message = format!(
            "Avoid using observed data object as vnode data: {shown}\nAlways create fresh vnode data objects in each render!"
        );
        return warn_js(&message, &context.to_js(), cx).map(|()| nothing());
    }
    let fields = data.fields(cx)?;
    if fields.has(Fields::IS)
        && let Some(is) = Some(data.field(Fields::IS, cx)?).filter(Value::is_def)
    {
        tag = Tag::Value(is);
    }
    if matches!(&tag, Tag::Value(tag) if !tag.is_truthy()) {
        return Ok(nothing());
    }
    let key = if fields.has(Fields::KEY) { data.field(Fields::KEY, cx)?.into_js(cx)? } else { undefined() };
    if !key.is_null_or_undefined() && !is_primitive(&key) {
        warn_js("Avoid using non-primitive value as key, use string/number value instead.", &context.to_js(), cx)?;
    }
    let given = if let Children::Raw(list, Normalization::None) = &children { Some(list.clone()) } else { None };
    let children = match children {
        Children::Normalized(nodes) => Some(nodes),
        Children::Raw(children, _) if !children.is_def() => None,
        Children::Raw(children, mode) => match leading_function(&children, cx)? {
            Some(slot) => {
                data.set(&k!("scopedSlots"), Record::of([(k!("default"), slot)]), cx)?;
                Some(Vec::new())
            }
            None => Normalizer::all(&children, mode, cx)?,
        },
    };

    let named;
    let name = match tag {
        Tag::Name(name) => name,
        Tag::Value(tag) if let Some(name) = tag.as_string() => {
            named = cx.rt.names.get(&name);
            &named
        }
        Tag::Value(definition) => {
            let created = create_component(definition.to_js(cx)?, data.clone(), context, children, None, cx)?;
            return finish(created, None, &data, fields, cx);
        }
    };
    if name.is_reserved_tag() {
        if fields.has(Fields::NATIVE_ON) {
            warn_of_native(name, &data, context, cx)?;
        }
    } else if !(fields.has(Fields::PRE) && data.field(Fields::PRE, cx)?.is_truthy()) {
        let definition = context.vm.component(name, cx)?;
        if !definition.is_null_or_undefined() {
            let created = create_component(definition, data.clone(), context, children, Some(name), cx)?;
            return finish(created, namespace(context, name), &data, fields, cx);
        }
    }
    register_deep_bindings(&data, fields, cx)?;
    // Vue writes `data && data.key`, so `null` data gives a `null` key.
    let key = if data.as_js().is_some_and(JsValue::is_null) { JsValue::null() } else { key };
    let vnode = plain_element(context, name, data, key, children, cx)?;
    given.map_or(Ok(()), |list| share_static_list(&vnode, &list, cx)).map(|()| vnode.into())
}

/// The rows of a `v-for` with `v-once` are cached as one array, which Vue makes the `children` of every render's node.
/// So a clone that one patch puts there is in the old tree too.
fn share_static_list(vnode: &VNode, list: &Value, cx: &mut Cx) -> JsResult<()> {
    let is_cached = |row: &VNode| row.get().is_static && !row.get().is_once;
    let has_cached = vnode.get().children.as_ref().and_then(|rows| rows.first()).is_some_and(is_cached);
    // Flattening a nested list makes a new array.
    if !has_cached || !list.items(cx)?.iter().all(|row| row.as_vnode().is_some()) {
        return Ok(());
    }
    replace_children(vnode, &list.to_js(cx)?, cx)
}

/// The last step of [`create_element`], for a tag that names no component.
#[inline]
pub(crate) fn plain_element(
    context: &RenderContext,
    name: &Name,
    data: Value,
    key: JsValue,
    children: Option<Vec<VNode>>,
    cx: &mut Cx,
) -> JsResult<VNode> {
    let data = NodeData { data, key, context: Some(context.clone()), ..NodeData::default() };
    let vnode = VNode::new(NodeFields { tag: Some(name.string.clone()), children, data, ..NodeFields::default() });
    namespace(context, name).map_or(Ok(()), |ns| apply_ns(&vnode, Some(&ns), false, cx)).map(|()| vnode)
}

#[inline]
fn namespace(context: &RenderContext, name: &Name) -> Option<JsString> {
    let inherited = context.vm.placeholder.borrow().as_ref().and_then(|it| it.get().data.ns.clone());
    inherited.or_else(|| name.namespace().cloned())
}

fn intercept<'a>(context: &RenderContext, tag: Tag<'a>, cx: &mut Cx) -> JsResult<Tag<'a>> {
    let asked = match &tag {
        Tag::Name(name) => Some(name.string.clone().into()).filter(|_| !name.is_reserved_tag()),
        Tag::Value(tag) if tag.as_string().is_some_and(|tag| cx.rt.names.get(&tag).is_reserved_tag()) => None,
        Tag::Value(tag) => Some(tag.to_js(cx)?),
    };
    let (Some(asked), Some(hook)) = (asked, context.vm.rare(|rare| rare.interceptor.clone())) else { return Ok(tag) };
    let answer = hook.call(&context.vm.value(), &[asked], cx)?;
    Ok(if answer.is_undefined() { tag } else { Tag::Value(answer.into()) })
}

/// A function as the first child is the default scoped slot.
fn leading_function(children: &Value, cx: &mut Cx) -> JsResult<Option<Value>> {
    Ok(if children.is_array(cx) { Some(children.item(0, cx)?).filter(Value::is_function) } else { None })
}

fn warn_of_native(name: &Name, data: &Value, context: &RenderContext, cx: &mut Cx) -> JsResult<()> {
    if !data.field(Fields::NATIVE_ON, cx)?.is_def()
        || data.field(Fields::TAG, cx)?.same(&js_string!("component").into())
    {
        return Ok(());
    }
    let message =
        format!("The .native modifier for v-on is only valid on components but it was used on <{}>.", name.text);
    warn_js(&message, &context.to_js(), cx)
}

fn finish(created: Value, ns: Option<JsString>, data: &Value, fields: Fields, cx: &mut Cx) -> JsResult<Value> {
    let Value::VNode(vnode) = &created else { return Ok(created.truthy().unwrap_or_else(nothing)) };
    if ns.is_some() {
        apply_ns(vnode, ns.as_ref(), false, cx)?;
    }
    register_deep_bindings(data, fields, cx).map(|()| created)
}

fn apply_ns(vnode: &VNode, ns: Option<&JsString>, force: bool, cx: &mut Cx) -> JsResult<()> {
    let _level = js::descend()?;
    vnode.get_mut().data.ns = ns.cloned();
    let is_foreign = vnode.tag() == Some(js_string!("foreignObject"));
    let (ns, force) = if is_foreign { (None, true) } else { (ns, force) };
    for child in vnode.children(cx)? {
        if child.tag().is_some_and(|tag| child.get().data.ns.is_none() || (force && tag != js_string!("svg"))) {
            apply_ns(&child, ns, force, cx)?;
        }
    }
    Ok(())
}

/// A slot's node is patched by the child, so the parent has to depend on the insides of its class and style now.
#[inline]
fn register_deep_bindings(data: &Value, fields: Fields, cx: &mut Cx) -> JsResult<()> {
    for field in [Fields::STYLE, Fields::CLASS] {
        if fields.has(field) {
            traverse_binding(&data.field(field, cx)?, cx)?;
        }
    }
    Ok(())
}

/// Depends on all that a `class` or `style` holds.
pub(crate) fn traverse_binding(binding: &Value, cx: &mut Cx) -> JsResult<()> {
    match binding {
        Value::Js(value) if value.is_object() => traverse(value, cx),
        Value::Record(_) => binding.for_each(cx, |_, value, cx| traverse_binding(&value, cx)),
        Value::List(_) => binding.items(cx)?.iter().try_for_each(|item| traverse_binding(item, cx)),
        _ => Ok(()),
    }
}
