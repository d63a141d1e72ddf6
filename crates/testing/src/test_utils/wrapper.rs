//! `Wrapper` and `VueWrapper`: what they hold, and the methods that search from them.

use boa_engine::object::IntegrityLevel;
use boa_engine::property::Attribute;
use boa_engine::{Context, JsData, JsObject, JsResult, JsValue, js_string};
use boa_gc::{Finalize, Trace};
use vuelet_engine::js;

use super::find::{Kind, Selector};
use super::values::{error, is_instance, items, warn};
use super::{Utils, element, events, instance, overview, wrapper_array};

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
enum Target {
    /// Its vnode and element are read anew each time.
    Instance(JsValue),
    /// `vnode` is null for an element that Vue did not render.
    Node { vnode: JsValue, element: JsValue },
}

#[derive(Clone, Trace, Finalize, JsData)]
struct Data {
    utils: Utils,
    target: Target,
    options: JsValue,
}

/// The receiver of a method.
pub(super) struct Wrapper {
    pub(super) this: JsValue,
    data: Data,
}

/// A method of `Wrapper`.
pub(super) type Method = fn(&Wrapper, &[JsValue], &mut Context) -> JsResult<JsValue>;

impl Wrapper {
    fn of(this: &JsValue) -> JsResult<Self> {
        let data = std::iter::successors(this.as_object(), JsObject::prototype)
            .find_map(|object| object.downcast_ref::<Data>().map(|data| Data::clone(&data)));
        Ok(Self { this: this.clone(), data: data.ok_or_else(|| js::type_error("this is not a Wrapper"))? })
    }

    pub(super) fn utils(&self) -> &Utils {
        &self.data.utils
    }

    pub(super) fn vm(&self) -> Option<&JsValue> {
        match &self.data.target {
            Target::Instance(vm) => Some(vm),
            Target::Node { .. } => None,
        }
    }

    pub(super) fn element(&self, cx: &mut Context) -> JsResult<JsValue> {
        Ok(match &self.data.target {
            Target::Instance(vm) => get!(cx, vm, "$el"),
            Target::Node { element, .. } => element.clone(),
        })
    }

    pub(super) fn vnode(&self, cx: &mut Context) -> JsResult<JsValue> {
        Ok(match &self.data.target {
            Target::Instance(vm) => get!(cx, vm, "_vnode"),
            Target::Node { vnode, .. } => vnode.clone(),
        })
    }

    /// Where searches start, so that they can find the wrapped component itself.
    fn root(&self, cx: &mut Context) -> JsResult<JsValue> {
        Ok(match &self.data.target {
            Target::Instance(vm) => match truthy!(cx, vm, "$vnode") {
                Some(placeholder) => placeholder,
                None => object!(cx, "child": vm.clone()),
            },
            Target::Node { vnode, element } => if vnode.is_null() { element } else { vnode }.clone(),
        })
    }

    pub(super) fn is_functional(&self, cx: &mut Context) -> JsResult<bool> {
        Ok(has!(cx, self.this, "isFunctionalComponent"))
    }

    fn exists(&self, cx: &mut Context) -> JsResult<bool> {
        self.vm().map_or(Ok(true), |vm| Ok(!has!(cx, vm, "_isDestroyed")))
    }

    pub(super) fn warn_if_destroyed(&self, cx: &mut Context) -> JsResult<()> {
        if self.exists(cx)? { Ok(()) } else { warn("Operations on destroyed component are discouraged", cx) }
    }

    /// A wrapper for another node of the same mount.
    pub(super) fn wrap(&self, node: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
        create(self.utils(), node, &self.data.options, cx)
    }

    fn search(&self, selector: &Selector, limit: usize, cx: &mut Context) -> JsResult<Vec<JsValue>> {
        selector.find(&self.root(cx)?, self.vm(), limit, cx)
    }

    /// Warns if `method` is given anything but CSS.
    fn selector<'a>(&self, raw: &'a JsValue, method: &str, cx: &mut Context) -> JsResult<Selector<'a>> {
        self.warn_if_destroyed(cx)?;
        let selector = Selector::new(raw, if method == "findAllComponents" { "findAll" } else { method }, cx)?;
        let (what, advice) = match (method, selector.kind == Kind::Css) {
            ("find", false) => {
                ("finding components with `find` or `get`", "Use `findComponent` and `getComponent` instead")
            }
            ("findAll", false) => ("finding components with `findAll`", "Use `findAllComponents` instead"),
            ("is", true) => ("checking tag name with `is`", "Use `element.tagName` instead"),
            _ => return Ok(selector),
        };
        self.utils().warn_deprecated(what, advice, cx)?;
        Ok(selector)
    }

    fn find_one(&self, raw: &JsValue, method: &str, cx: &mut Context) -> JsResult<JsValue> {
        let selector = self.selector(raw, method, cx)?;
        let Some(node) = self.search(&selector, 1, cx)?.into_iter().next().filter(JsValue::to_boolean) else {
            return Ok(wrapper_array::error_wrapper(self.utils(), raw, cx).into());
        };
        let found = self.wrap(&node, cx)?;
        set!(cx, found, "selector", raw.clone());
        Ok(found)
    }

    fn find_all(&self, raw: &JsValue, method: &str, cx: &mut Context) -> JsResult<JsValue> {
        let selector = self.selector(raw, method, cx)?;
        let mut wrappers = Vec::new();
        for node in self.search(&selector, usize::MAX, cx)? {
            let found = self.wrap(&node, cx)?;
            set!(cx, found, "selector", raw.clone());
            if method == "findAll" || is_of_component(&found, cx)? {
                wrappers.push(found);
            }
        }
        let array = wrapper_array::create(self.utils(), js::array(wrappers, cx).into(), cx)?;
        js::put(&array, js_string!("selector"), raw.clone());
        Ok(array.into())
    }

    /// Calls the method `finder`, and throws if it finds nothing.
    fn get(&self, raw: &JsValue, finder: &str, verb: &str, cx: &mut Context) -> JsResult<JsValue> {
        self.warn_if_destroyed(cx)?;
        let found = js::call_method(&self.this, finder, std::slice::from_ref(raw), cx)?;
        if found.as_object().and_then(|found| found.prototype()).as_ref()
            != Some(&self.utils().prototypes.error_wrapper)
        {
            return Ok(found);
        }
        let (raw, html) = (js::to_text(raw, cx)?, js::to_text(&call!(cx, self.this, "html"), cx)?);
        Err(js::error(format!("Unable to {verb} {raw} within: {html}")))
    }
}

fn is_of_component(wrapper: &JsValue, cx: &mut Context) -> JsResult<bool> {
    Ok(has!(cx, wrapper, "vm") || has!(cx, wrapper, "isFunctionalComponent"))
}

/// `createWrapper`, for a vnode, an instance or an element.
pub(super) fn create(utils: &Utils, node: &JsValue, options: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let options = if options.is_undefined() { object!(cx) } else { options.clone() };
    let wrapper = JsValue::from(match truthy!(cx, get!(cx, node, "child")) {
        Some(vm) => of_instance(utils, &vm, &options, cx)?,
        None if node.instance_of(&utils.vue, cx)? => of_instance(utils, node, &options, cx)?,
        None => of_node(utils, node, &options, cx)?,
    });
    if utils.tracked.borrow().is_some() && is_of_component(&wrapper, cx)? {
        utils.tracked.borrow_mut().iter_mut().for_each(|tracked| tracked.push(wrapper.clone()));
    }
    Ok(wrapper)
}

fn allocate(
    utils: &Utils,
    prototype: &JsObject,
    target: Target,
    options: &JsValue,
    cx: &mut Context,
) -> JsResult<JsObject> {
    if let Some(options) = options.as_object() {
        options.set_integrity_level(IntegrityLevel::Frozen, cx)?;
    }
    Ok(js::object_with(prototype.clone(), Data { utils: utils.clone(), target, options: options.clone() }, cx))
}

fn of_instance(utils: &Utils, vm: &JsValue, options: &JsValue, cx: &mut Context) -> JsResult<JsObject> {
    // An instance that is not mounted has nothing to wrap, and throws here.
    get!(cx, vm, "_vnode", "elm");
    let wrapper = allocate(utils, &utils.prototypes.vue_wrapper, Target::Instance(vm.clone()), options, cx)?;
    js::put(&wrapper, js_string!("isFunctionalComponent"), get!(cx, vm, "$options", "_isFunctionalContainer"));
    js::put(&wrapper, js_string!("_emitted"), get!(cx, vm, "__emitted"));
    js::put(&wrapper, js_string!("_emittedByOrder"), get!(cx, vm, "__emittedByOrder"));
    Ok(wrapper)
}

fn of_node(utils: &Utils, node: &JsValue, options: &JsValue, cx: &mut Context) -> JsResult<JsObject> {
    let (vnode, element) = match is_instance(node, "Element", cx)? {
        true => (JsValue::null(), node.clone()),
        false => (node.clone(), get!(cx, node, "elm")),
    };
    let is_functional = has!(cx, vnode, "fnOptions");
    let wrapper = allocate(utils, &utils.prototypes.wrapper, Target::Node { vnode, element }, options, cx)?;
    if is_functional {
        js::put(&wrapper, js_string!("isFunctionalComponent"), true);
    }
    Ok(wrapper)
}

/// Makes a constructor for `prototype`. `build` gets the arguments; subclasses get their own prototype.
pub(super) fn constructor(
    name: &str,
    prototype: &JsObject,
    utils: &Utils,
    build: fn(&Utils, &[JsValue], &mut Context) -> JsResult<JsObject>,
    cx: &mut Context,
) -> JsResult<JsObject> {
    let body = move |this: &JsValue, _: &JsValue, args: &[JsValue], utils: &Utils, cx: &mut Context| {
        let object = build(utils, args, cx)?;
        object.set_prototype(this.to_object(cx)?.prototype());
        Ok(object.into())
    };
    let constructor = js::constructible(name, 1, utils.clone(), body, cx)?;
    js::set(&constructor, js_string!("prototype"), prototype.clone(), cx)?;
    js::hidden(prototype, js_string!("constructor"), constructor.clone());
    Ok(constructor)
}

/// Defines a property whose setter throws; `path` names it in that error.
pub(super) fn read_only(prototype: &JsObject, name: &str, path: &'static str, getter: JsObject, cx: &Context) {
    let setter = js::closure("set", 1, (), move |_, _, (), _| Err(error(&format!("{path} is read-only"))), cx);
    js::define_accessor(prototype, name, Some(getter), Some(setter), Attribute::CONFIGURABLE);
}

fn native(name: &str, method: Method, cx: &Context) -> JsObject {
    js::closure(name, 0, (), move |this, args, (), cx| method(&Wrapper::of(this)?, args, cx), cx)
}

const PROPERTIES: [(&str, Method); 5] = [
    ("wrapper.rootNode", |wrapper, _, cx| wrapper.root(cx)),
    ("wrapper.vnode", |wrapper, _, cx| wrapper.vnode(cx)),
    ("wrapper.element", |wrapper, _, cx| wrapper.element(cx)),
    ("wrapper.vm", |wrapper, _, _| Ok(wrapper.vm().cloned().unwrap_or_default())),
    ("wrapper.options", |wrapper, _, _| Ok(wrapper.data.options.clone())),
];

const METHODS: &[(&str, Method)] = &[
    ("at", |_, _, _| Err(error("at() must be called on a WrapperArray"))),
    ("attributes", element::attributes),
    ("classes", element::classes),
    ("contains", contains),
    ("destroy", instance::destroy),
    ("emitted", instance::emitted),
    ("emittedByOrder", instance::emitted_by_order),
    ("exists", |wrapper, _, cx| Ok(wrapper.exists(cx)?.into())),
    ("filter", |_, _, _| Err(error("filter() must be called on a WrapperArray"))),
    ("find", |wrapper, args, cx| wrapper.find_one(js::arg(args, 0), "find", cx)),
    ("findAll", |wrapper, args, cx| wrapper.find_all(js::arg(args, 0), "findAll", cx)),
    ("findAllComponents", |wrapper, args, cx| wrapper.find_all(js::arg(args, 0), "findAllComponents", cx)),
    ("findComponent", |wrapper, args, cx| wrapper.find_one(js::arg(args, 0), "findComponent", cx)),
    ("get", |wrapper, args, cx| wrapper.get(js::arg(args, 0), "find", "find", cx)),
    ("getComponent", |wrapper, args, cx| wrapper.get(js::arg(args, 0), "findComponent", "get", cx)),
    ("html", element::html),
    ("is", is),
    ("isEmpty", is_empty),
    ("isVisible", element::is_visible),
    ("isVueInstance", instance::is_vue_instance),
    ("name", instance::name),
    ("overview", overview::overview),
    ("props", instance::props),
    ("setChecked", element::set_checked),
    ("setData", instance::set_data),
    ("setMethods", instance::set_methods),
    ("setProps", instance::set_props),
    ("setSelected", element::set_selected),
    ("setValue", element::set_value),
    ("text", element::text),
    ("trigger", events::trigger),
];

/// Fills the prototypes of both kinds of wrapper, and returns `Wrapper`.
pub(super) fn class(utils: &Utils, cx: &mut Context) -> JsResult<JsObject> {
    let (base, derived) = (&utils.prototypes.wrapper, &utils.prototypes.vue_wrapper);
    for (path, getter) in PROPERTIES {
        read_only(base, &path["wrapper.".len()..], path, native("get", getter, cx), cx);
    }
    for &(name, method) in METHODS {
        js::put(base, name, native(name, method, cx));
    }
    derived.set_prototype(Some(base.clone()));
    constructor(
        "VueWrapper",
        derived,
        utils,
        |utils, args, cx| of_instance(utils, js::arg(args, 0), js::arg(args, 1), cx),
        cx,
    )?;
    constructor("Wrapper", base, utils, |utils, args, cx| of_node(utils, js::arg(args, 0), js::arg(args, 1), cx), cx)
}

fn contains(wrapper: &Wrapper, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    wrapper.utils().warn_deprecated(
        "contains",
        "Use `wrapper.find`, `wrapper.findComponent` or `wrapper.get` instead",
        cx,
    )?;
    let selector = wrapper.selector(js::arg(args, 0), "contains", cx)?;
    Ok((!wrapper.search(&selector, 1, cx)?.is_empty()).into())
}

fn is(wrapper: &Wrapper, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let selector = wrapper.selector(js::arg(args, 0), "is", cx)?;
    if selector.kind == Kind::Ref {
        return Err(error("$ref selectors can not be used with wrapper.is()"));
    }
    Ok(selector.matches(&wrapper.root(cx)?, cx)?.into())
}

fn is_empty(wrapper: &Wrapper, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let advice = "Consider a custom matcher such as those provided in jest-dom: \
                  https://github.com/testing-library/jest-dom#tobeempty. When using with findComponent, access the DOM \
                  element with findComponent(Comp).element";
    wrapper.utils().warn_deprecated("isEmpty", advice, cx)?;
    wrapper.warn_if_destroyed(cx)?;
    let Some(root) = truthy!(cx, wrapper.vnode(cx)?) else {
        return Ok((!has!(cx, wrapper.element(cx)?, "innerHTML")).into());
    };
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        for below in items(&get!(cx, node, "children"), cx)?.into_iter().chain(truthy!(cx, node, "child", "_vnode")) {
            if !has!(cx, below, "isComment") && !has!(cx, below, "child") {
                return Ok(false.into());
            }
            pending.push(below);
        }
    }
    Ok(true.into())
}
