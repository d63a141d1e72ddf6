//! Loaded components, and their mounted instances.

use std::fmt;
use std::path::Path;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use serde::Serialize;
use serde::de::DeserializeOwned;
use vuelet_browser::Node;
use vuelet_engine::{js, modules};

use crate::{Element, Error, Page, Result, data};

/// The hidden property of an instance that holds the arguments of its events, by name.
const EMITTED: &str = "__emitted";

impl Page {
    /// Loads the component that a file exports by default.
    pub fn component(&self, path: impl AsRef<Path>) -> Result<Component> {
        let (full, _) = self.source(path.as_ref())?;
        Component::new(self, |cx| {
            let exports = modules::load_file(cx, &full)?;
            let options = Some(modules::default_export(&exports, cx)?).filter(JsValue::is_object);
            options.ok_or_else(|| js::type_error(format!("{} exports no component", path.as_ref().display())))
        })
    }

    /// Makes a component of a template alone. What it is mounted with becomes its data, not its props.
    pub fn template(&self, template: &str) -> Result<Component> {
        let component = Component::new(self, |cx| Ok(js::object_from([("template", js::string(template))], cx).into()));
        Ok(Component { takes_data: true, ..component? })
    }
}

/// A component that is loaded and compiled once, and can be mounted any number of times.
///
/// ```
/// use serde_json::json;
///
/// let source = "<template><p>Hello, {{ name }}</p></template><script setup>defineProps(['name'])</script>";
/// let greeting = vuelet::Page::new(vuelet::Options::new().source("Hello.vue", source))?.component("Hello.vue")?;
/// assert_eq!(greeting.render(json!({ "name": "Ada" }))?, "<p>Hello, Ada</p>");
/// assert_eq!(greeting.render(json!({ "name": "<b>" }))?, "<p>Hello, &lt;b&gt;</p>");
/// # Ok::<(), vuelet::Error>(())
/// ```
#[derive(Clone)]
pub struct Component {
    constructor: JsObject,
    takes_data: bool,
    page: Page,
}

impl fmt::Debug for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Component").finish_non_exhaustive()
    }
}

impl Component {
    pub(crate) fn new(page: &Page, load: impl FnOnce(&mut Context) -> JsResult<JsValue>) -> Result<Self> {
        let constructor = page.enter(|cx| {
            let mut base = load(cx)?;
            if !base.is_callable() {
                base = js::call_method(&vuelet_runtime::vue(cx)?.into(), "extend", &[base], cx)?;
            }
            let recorder = js::object_from([("beforeCreate", js::function("", 0, record_events, cx).into())], cx);
            js::call_method(&base, "extend", &[recorder.into()], cx)?.to_object(cx)
        })?;
        Ok(Self { constructor, takes_data: false, page: page.clone() })
    }

    /// Mounts an instance at the end of the page's body. `props` is a struct or a map, or `()` for none.
    pub fn mount(&self, props: impl Serialize) -> Result<Instance> {
        let props = data::object_json(props)?;
        self.page.enter(|cx| self.create(&props, cx))
    }

    /// Mounts an instance, lets the page [settle](Page::settle), destroys the instance and gives the HTML that it had.
    pub fn render(&self, props: impl Serialize) -> Result<String> {
        let props = data::object_json(props)?;
        self.page.enter(|cx| {
            let instance = self.create(&props, cx)?;
            vuelet_engine::event_loop::advance(cx, crate::page::milliseconds(crate::SETTLE_TIME));
            let node = instance.node(cx)?;
            let html = js::text(&node.dom().outer_html(node.id()));
            instance.remove(cx).map(|()| html)
        })
    }

    fn create(&self, props: &str, cx: &mut Context) -> JsResult<Instance> {
        let props = data::parse(props, cx)?;
        let root = if self.takes_data {
            self.constructor.construct(&[js::object_from([("data", props)], cx).into()], None, cx)?
        } else {
            let render = js::closure("render", 1, self.constructor.clone(), render_child, cx);
            let options = [("data", js::object_from([("props", props)], cx).into()), ("render", render.into())];
            vuelet_runtime::vue(cx)?.construct(&[js::object_from(options, cx).into()], None, cx)?
        };
        let document = self.page.0.document.wrapper(cx);
        let place = js::call_method(&document.clone().into(), "createElement", &[js::string("div")], cx)?;
        js::call_method(&js::get(&document, "body", cx)?, "appendChild", std::slice::from_ref(&place), cx)?;
        js::call_method(&root.clone().into(), "$mount", &[place], cx)?;

        // A functional component has no instance of its own.
        let child = js::get_value(&js::get(&root, "$children", cx)?, "0", cx)?.as_object();
        let vm = child.filter(|_| !self.takes_data).unwrap_or_else(|| root.clone());
        Ok(Instance { root, vm, takes_data: self.takes_data, page: self.page.clone() })
    }
}

/// Hands the props down as a template's attributes would be, so those that are not declared end up on the element.
fn render_child(this: &JsValue, args: &[JsValue], child: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let props = js::get_value(this, "props", cx)?.to_object(cx)?;
    let attrs = js::object_from(js::entries(&props, cx)?, cx);
    js::call(js::arg(args, 0), this, &[child.clone().into(), js::object_from([("attrs", attrs.into())], cx).into()], cx)
}

fn record_events(this: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (vm, emitted) = (this.to_object(cx)?, JsObject::with_null_proto());
    js::hidden(&vm, EMITTED, emitted.clone());
    let record = |this: &JsValue, args: &[JsValue], (emit, emitted): &(JsValue, JsObject), cx: &mut Context| {
        let name = js::arg(args, 0).to_property_key(cx)?;
        if js::get(emitted, &name, cx)?.is_undefined() {
            js::put(emitted, &name, js::array::<JsValue>([], cx));
        }
        let arguments = js::array(js::rest(args, 1).iter().cloned(), cx);
        js::call_method(&js::get(emitted, &name, cx)?, "push", &[arguments.into()], cx)?;
        js::call(emit, this, args, cx)
    };
    let emit = js::get(&vm, "$emit", cx)?;
    js::hidden(&vm, "$emit", js::closure("$emit", 1, (emit, emitted), record, cx));
    Ok(JsValue::undefined())
}

/// A mounted component. It stays in its page until it is [destroyed](Self::destroy).
///
/// ```
/// use serde_json::json;
///
/// let field = vuelet::mount_template(r#"<input v-model="name" @keyup.enter="$emit('save', name)">"#, json!({ "name": "" }))?;
/// field.find("input")?.type_text("Ada")?;
/// field.find("input")?.press("Enter")?;
/// assert_eq!(field.emitted::<(String,)>("save")?, [("Ada".to_owned(),)]);
/// # Ok::<(), vuelet::Error>(())
/// ```
#[derive(Clone)]
pub struct Instance {
    root: JsObject,
    vm: JsObject,
    takes_data: bool,
    page: Page,
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Instance").field(&self.html().unwrap_or_default()).finish()
    }
}

impl Instance {
    /// The page that it is in, with its clock and warnings.
    pub fn page(&self) -> &Page {
        &self.page
    }

    /// Its root element as it is now; a comment if it renders nothing.
    pub fn element(&self) -> Result<Element> {
        Ok(Element::new(&self.page, self.page.enter(|cx| self.node(cx))?))
    }

    /// The HTML of its root element.
    pub fn html(&self) -> Result<String> {
        Ok(self.element()?.html())
    }

    /// The first of its elements, the root included, that matches a CSS selector.
    pub fn find(&self, selector: &str) -> Result<Element> {
        self.find_all(selector)?.into_iter().next().ok_or_else(|| Error::NoMatch(selector.to_owned()))
    }

    /// All of its elements, the root included, that match a CSS selector.
    pub fn find_all(&self, selector: &str) -> Result<Vec<Element>> {
        let root = self.element()?;
        let inside = root.find_all(selector)?;
        Ok(root.matches(selector)?.then_some(root).into_iter().chain(inside).collect())
    }

    /// Reads a prop, data or computed property. `name` may be a path, such as `user.tags.0`.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.page.read(|cx| self.follow(name.split('.'), cx))
    }

    /// Assigns to a data or computed property. `name` may be a path.
    pub fn set(&self, name: &str, value: impl Serialize) -> Result<()> {
        let value = serde_json::to_string(&value)?;
        self.page.enter(|cx| {
            let mut path = name.split('.');
            let key = js::string(path.next_back().unwrap_or_default());
            let arguments = [self.follow(path, cx)?, key, data::parse(&value, cx)?];
            js::call_method(&self.vm.clone().into(), "$set", &arguments, cx).map(drop)
        })
    }

    /// Changes the given props, as a parent would, and keeps the others.
    pub fn set_props(&self, props: impl Serialize) -> Result<()> {
        let props = data::object_json(props)?;
        self.page.enter(|cx| {
            let target = if self.takes_data { self.vm.clone().into() } else { js::get(&self.root, "props", cx)? };
            for (key, value) in js::entries(&data::parse(&props, cx)?.to_object(cx)?, cx)? {
                js::call_method(&self.root.clone().into(), "$set", &[target.clone(), key.into(), value], cx)?;
            }
            Ok(())
        })
    }

    /// Calls a method with a tuple of arguments, or `()`, and gives its result, awaited if it is a promise.
    pub fn call<T: DeserializeOwned>(&self, method: &str, arguments: impl Serialize) -> Result<T> {
        let arguments = match serde_json::to_value(arguments)? {
            serde_json::Value::Null => "[]".to_owned(),
            list @ serde_json::Value::Array(_) => list.to_string(),
            only => format!("[{only}]"),
        };
        self.page.read(|cx| {
            let arguments = js::elements(&data::parse(&arguments, cx)?.to_object(cx)?, cx)?;
            js::call_method(&self.vm.clone().into(), method, &arguments, cx)
        })
    }

    /// The arguments of each `$emit` of this event so far, as a tuple or a `Vec`.
    pub fn emitted<T: DeserializeOwned>(&self, event: &str) -> Result<Vec<T>> {
        let calls: Option<Vec<T>> = self.page.read(|cx| {
            js::get(&self.vm, EMITTED, cx)?.as_object().map_or(Ok(JsValue::null()), |all| js::get(&all, event, cx))
        })?;
        Ok(calls.unwrap_or_default())
    }

    /// Destroys it, and takes it out of the page.
    pub fn destroy(self) -> Result<()> {
        self.page.enter(|cx| self.remove(cx))
    }

    fn follow<'p>(&self, mut path: impl Iterator<Item = &'p str>, cx: &mut Context) -> JsResult<JsValue> {
        path.try_fold(self.vm.clone().into(), |value, key| js::get_value(&value, key, cx))
    }

    fn node(&self, cx: &mut Context) -> JsResult<Node> {
        Node::from_value(&js::get(&self.root, "$el", cx)?).ok_or_else(|| js::error("The component has no element"))
    }

    fn remove(&self, cx: &mut Context) -> JsResult<()> {
        js::call_method(&self.root.clone().into(), "$destroy", &[], cx)?;
        js::call_method(&js::get(&self.root, "$el", cx)?, "remove", &[], cx).map(drop)
    }
}
