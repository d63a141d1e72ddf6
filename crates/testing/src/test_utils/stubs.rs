//! Stubs: those that the `stubs` option names, and under `shallowMount` one for every child component.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{Context, JsResult, JsString, JsValue, js_string};
use boa_gc::{Finalize, GcRefCell, Trace};
use vuelet_compiler::capitalize;
use vuelet_engine::js;

use super::component::{self, camelize, is_async, is_component, is_constructor, options_of};
use super::values::{assign, closure, entries, error, is_plain_object, is_text, items, merged};
use super::{Utils, is_before};

/// The options that a stub takes over from its component.
const KEPT_OPTIONS: [&str; 15] = [
    "attrs",
    "name",
    "model",
    "props",
    "on",
    "key",
    "domProps",
    "class",
    "staticClass",
    "staticStyle",
    "style",
    "normalizedStyle",
    "nativeOn",
    "functional",
    "abstract",
];

/// The stubs of one mount.
#[derive(Clone, Trace, Finalize)]
pub(super) struct Stubs {
    utils: Utils,
    /// The mount's local Vue.
    vue: JsValue,
    named: JsValue,
    shallow: bool,
}

/// What one instance's `createElement` looks at.
#[derive(Trace, Finalize)]
struct Interceptor {
    stubs: Stubs,
    registry: JsValue,
    /// The names whose entry in `registry` this instance has already replaced.
    replaced: GcRefCell<Vec<JsString>>,
}

impl Stubs {
    pub(super) fn new(
        utils: &Utils,
        vue: &JsValue,
        component: &JsValue,
        options: &JsValue,
        cx: &mut Context,
    ) -> JsResult<Self> {
        let registered = js::object_with(get!(cx, vue, "options", "components").as_object(), OrdinaryObject, cx);
        let registered = assign(&[registered.into(), get!(cx, component, "components")], cx)?;
        let named = js::object(cx);
        let shallow = has!(cx, options, "shouldProxy");
        let stubs = Self { utils: utils.clone(), vue: vue.clone(), named: named.clone().into(), shallow };
        for (key, stub) in entries(&get!(cx, options, "stubs"), cx)? {
            if stub.as_boolean() != Some(false) {
                let name = js::text(&js::key_string(&key));
                let original = original_of(&name, &registered, cx)?;
                js::put(&named, key, stubs.named_stub(&name, stub, &original, cx)?);
            }
        }
        Ok(stubs)
    }

    fn named_stub(&self, name: &str, mut stub: JsValue, original: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
        if stub.is_boolean() {
            return self.stub_of(original, &js::string(name), cx);
        }
        if let Some(template) = stub.as_string().filter(|template| !template.is_empty()) {
            self.utils.warn_deprecated("Using a string for stubs", "", cx)?;
            if mentions(&js::text(&template), name) {
                return Err(error("options.stub cannot contain a circular reference"));
            }
            stub = object!(cx, "template": template, "$_doNotStubChildren": true);
        } else if !has!(cx, stub, "template") && !is_component(&stub, cx)? {
            return Err(error("options.stub values must be passed a string or component"));
        }
        if !has!(cx, stub, "name") {
            let name = truthy!(cx, self.merged_options(original, cx)?, "name");
            set!(cx, stub, "name", name.unwrap_or_default());
        }
        component::compile_if_needed(&stub, cx)?;
        set!(cx, stub, "_Ctor", object!(cx));
        Ok(stub)
    }

    /// A component's options with its mixins folded in.
    fn merged_options(&self, component: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
        if is_async(component, cx)? {
            return Ok(object!(cx));
        }
        let constructor =
            if component.is_callable() { component.clone() } else { call!(cx, self.vue, "extend", component.clone()) };
        Ok(get!(cx, constructor, "options"))
    }

    /// A component with the props of `original`, which renders them on a `<name-stub>` around its children.
    fn stub_of(&self, original: &JsValue, name: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
        let options = self.merged_options(original, cx)?;
        let name = if name.to_boolean() { name.clone() } else { js_string!("anonymous").into() };
        let tag = JsValue::from(js_string!(&name.to_string(cx)?, &js_string!("-stub")));
        if let Some(ignored) = truthy!(cx, self.utils.vue, "config", "ignoredElements")
            && !items(&ignored, cx)?.contains(&tag)
        {
            call!(cx, ignored, "push", tag.clone());
        }
        let stub = js::object(cx);
        for key in KEPT_OPTIONS {
            let value = js::get_value(&options, key, cx)?;
            let lacks_name = key == "name" && !value.to_boolean() && !is_before([1, 3, 4], cx);
            js::put(&stub, key, if lacks_name { name.clone() } else { value });
        }
        js::put(&stub, js_string!("$_vueTestUtils_original"), original.clone());
        js::put(&stub, js_string!("$_doNotStubChildren"), true);
        let render = if has!(cx, options, "functional") { render_functional } else { render };
        js::put(&stub, js_string!("render"), closure("render", tag, render, cx));
        Ok(stub.into())
    }

    /// A constructor brings its own Vue, which lacks this mount's mocks and stubs: derive it from ours.
    fn rebased(&self, component: &JsValue, cx: &mut Context) -> JsResult<Option<JsValue>> {
        if !is_constructor(component, cx)? && !has!(cx, component, "extends") {
            return Ok(None);
        }
        let options = truthy!(cx, component, "options").unwrap_or_else(|| component.clone());
        let constructor = call!(cx, self.vue, "extend", options);
        let options = get!(cx, constructor, "options");
        set!(cx, options, "$_vueTestUtils_original", component.clone());
        set!(cx, options, "_base", self.vue.clone());
        Ok(Some(constructor))
    }

    /// Makes a new instance render stubs in place of its children.
    pub(super) fn apply(&self, vm: &JsValue, cx: &mut Context) -> JsResult<()> {
        let options = get!(cx, vm, "$options");
        let registry = assign(&[get!(cx, options, "components"), self.named.clone()], cx)?;
        if !has!(cx, options, "$_doNotStubChildren") && !has!(cx, options, "_isFunctionalContainer") {
            let interceptor = Interceptor { stubs: self.clone(), registry, replaced: GcRefCell::default() };
            vuelet_runtime::intercept_components(&vm.to_object(cx)?, closure("", interceptor, intercept, cx), cx)?;
        }
        Ok(())
    }
}

/// What to render in place of a tag; `undefined` keeps it.
fn intercept(_: &JsValue, args: &[JsValue], interceptor: &Interceptor, cx: &mut Context) -> JsResult<JsValue> {
    let (tag, stubs) = (js::arg(args, 0), &interceptor.stubs);
    if let Some(name) = tag.as_string() {
        if !interceptor.replaced.borrow().contains(&name)
            && !vuelet_compiler::is_reserved_tag(&js::text(&name))
            && component::resolve(tag, &stubs.named, cx)?.is_none()
            && let Some(original) = component::resolve(tag, &interceptor.registry, cx)?
            && !is_async(&original, cx)?
            && let Some(replacement) =
                if stubs.shallow { Some(stubs.stub_of(&original, tag, cx)?) } else { stubs.rebased(&original, cx)? }
        {
            js::set(&interceptor.registry.to_object(cx)?, &name, replacement, cx)?;
            interceptor.replaced.borrow_mut().push(name);
        }
        return Ok(JsValue::undefined());
    }
    if !is_constructor(tag, cx)?
        && !((has!(cx, tag, "render") || has!(cx, tag, "template")) && is_plain_object(tag, cx)?)
    {
        return Ok(JsValue::undefined());
    }
    let is_early = is_before([1, 3, 4], cx);
    let name = if is_early { get!(cx, tag, "name") } else { get!(cx, options_of(tag, cx)?, "name") };
    match component::resolve(&name, &stubs.named, cx)?.filter(|_| !is_early) {
        Some(stub) => Ok(stub),
        None if stubs.shallow => stubs.stub_of(tag, &name, cx),
        None => Ok(stubs.rebased(tag, cx)?.unwrap_or_default()),
    }
}

/// The component that a named stub stands for, or an empty one.
fn original_of(name: &str, registered: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let camel = camelize(name);
    for spelling in [name, &vuelet_compiler::hyphenate(name), &camel, &capitalize(&camel), &capitalize(name)] {
        if let Some(found) = truthy!(cx, js::get_value(registered, spelling, cx)?) {
            return Ok(found);
        }
    }
    Ok(object!(cx))
}

/// Whether `template` has a tag for the component `name`.
fn mentions(template: &str, name: &str) -> bool {
    let spellings = [capitalize(name), camelize(name), vuelet_compiler::hyphenate(name).to_string()];
    template.split('<').skip(1).any(|tag| {
        let mut ends = spellings.iter().filter_map(|spelling| tag.strip_prefix(spelling));
        ends.any(|end| end.starts_with(char::is_whitespace) || end.starts_with('>') || end.starts_with("/>"))
    })
}

fn render(vm: &JsValue, args: &[JsValue], tag: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let data = object!(cx, "attrs": as_attributes(&get!(cx, vm, "$props"), cx)?);
    let mut children = get!(cx, vm, "$options", "_renderChildren");
    if !children.to_boolean() {
        // These were once the slots of the parent's root, whichever stub asked.
        let is_early = is_before([1, 3, 6], cx);
        let vnode = if is_early { truthy!(cx, vm, "$options", "parent", "_vnode") } else { truthy!(cx, vm, "$vnode") };
        let slots = truthy!(cx, vnode.unwrap_or_default(), "data", "scopedSlots").unwrap_or_default();
        let mut rendered = Vec::new();
        for (name, slot) in entries(&slots, cx)? {
            if !["_normalized", "$stable", "$key"].iter().any(|flag| is_text(&name.clone().into(), flag)) {
                // A slot that needs its props throws without them, and is left out.
                match js::call(&slot, &slots, &[object!(cx)], cx) {
                    Err(error) if is_early => return Err(error),
                    nodes => rendered.extend(nodes.ok().filter(JsValue::to_boolean)),
                }
            }
        }
        children = js::array(rendered, cx).into();
    }
    js::call(js::arg(args, 0), &JsValue::undefined(), &[tag.clone(), data, children], cx)
}

fn render_functional(_: &JsValue, args: &[JsValue], tag: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let context = js::arg(args, 1);
    let data = get!(cx, context, "data");
    let attrs = assign(&[as_attributes(&get!(cx, context, "props"), cx)?, get!(cx, data, "attrs")], cx)?;
    let data = if is_before([1, 1, 2], cx) {
        set!(cx, attrs, "class", class_text(&data, cx)?);
        let properties = if is_before([1, 1, 1], cx) { JsValue::undefined() } else { get!(cx, data, "domProps") };
        object!(cx, "ref": get!(cx, data, "ref"), "domProps": properties, "attrs": attrs)
    } else {
        merged(&[&data, &object!(cx, "attrs": attrs)], cx)?
    };
    js::call(js::arg(args, 0), &JsValue::undefined(), &[tag.clone(), data, get!(cx, context, "children")], cx)
}

/// The classes of a functional stub, as they were joined before Vue was left to do it.
fn class_text(data: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let (fixed, mut bound) = (get!(cx, data, "staticClass"), get!(cx, data, "class"));
    if bound.is_object() {
        let chosen = entries(&bound, cx)?.into_iter().filter(|(_, on)| on.to_boolean());
        bound = js::string(&chosen.map(|(name, _)| format!(" {name}")).collect::<String>());
    }
    Ok(match (fixed.to_boolean(), bound.to_boolean()) {
        (true, true) => js::string(&format!("{} {}", js::to_text(&fixed, cx)?, js::to_text(&bound, cx)?)),
        (true, false) => fixed,
        (false, _) => bound,
    })
}

/// Props with a placeholder for each function, whose source would make snapshots brittle.
fn as_attributes(props: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let hides = !is_before([1, 2, 0], cx);
    let shown = |value: JsValue| if hides && value.is_callable() { js_string!("[Function]").into() } else { value };
    let attributes = js::object(cx);
    if let Some(props) = props.as_object() {
        for key in js::for_in_keys(&props, cx)? {
            let mut value = shown(js::get(&props, &key, cx)?);
            if js::is_array(&value, cx) {
                value = js::array(items(&value, cx)?.into_iter().map(shown), cx).into();
            }
            js::put(&attributes, key, value);
        }
    }
    Ok(attributes.into())
}

/// `RouterLinkStub`.
pub(super) fn router_link_stub(cx: &mut Context) -> JsValue {
    let types = cx.intrinsics().constructors();
    let [string, boolean, object, array] =
        [types.string(), types.boolean(), types.object(), types.array()].map(|it| it.constructor());
    let props = object!(cx,
        "to": object!(cx, "type": js::array([string.clone(), object], cx), "required": true),
        "tag": object!(cx, "type": string.clone(), "default": js_string!("a")),
        "exact": boolean.clone(),
        "exactPath": boolean.clone(),
        "append": boolean.clone(),
        "replace": boolean,
        "activeClass": string.clone(),
        "exactActiveClass": string.clone(),
        "exactPathActiveClass": string.clone(),
        "event": object!(cx, "type": js::array([string, array], cx), "default": js_string!("click")),
    );
    let render: js::Native = |vm, args, cx| {
        let arguments = [get!(cx, vm, "tag"), JsValue::undefined(), get!(cx, vm, "$slots", "default")];
        js::call(js::arg(args, 0), &JsValue::undefined(), &arguments, cx)
    };
    object!(cx, "name": js_string!("RouterLinkStub"), "props": props, "render": js::function("render", 1, render, cx))
}
