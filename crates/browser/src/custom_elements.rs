//! `customElements`. Once an element is defined, an observer of our own reports the changes that call for a reaction.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::builtins::promise::ResolvingFunctions;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue};
use vuelet_dom::text::JsText;
use vuelet_dom::{Mutation, MutationRecord, NodeId, ObserveOptions, ObserverId};
use vuelet_engine::{js, report_uncaught};

use crate::bindings::{Args, Builder, Error, Fallible, Interface, IntoJs, member};
use crate::{Browser, Node};

pub(crate) static REGISTRY: Interface = Interface::new("CustomElementRegistry", None, members);

/// Scripts' observers are numbered from 1.
pub(crate) const OBSERVER: ObserverId = ObserverId(0);

/// Set on an element once it is constructed, to whether it was last told that it is connected.
const CONNECTED: &str = "custom element is connected";

struct Definition {
    name: JsString,
    /// Differs from `name` for one that `extends` a built-in element.
    local_name: JsString,
    constructor: JsObject,
    observed: Vec<JsString>,
}

#[derive(Default)]
struct Registry {
    definitions: RefCell<Vec<Rc<Definition>>>,
    /// The elements whose constructors are running, and have yet to call `super()`.
    upgrading: RefCell<Vec<Node>>,
    awaited: RefCell<Vec<(JsString, ResolvingFunctions)>>,
}

fn find(cx: &mut Context, test: impl Fn(&Definition) -> bool) -> Option<Rc<Definition>> {
    js::state::<Registry>(cx).definitions.borrow().iter().find(|definition| test(definition)).cloned()
}

pub(crate) fn any_defined(cx: &mut Context) -> bool {
    find(cx, |_| true).is_some()
}

fn definition_of(element: &Node, cx: &mut Context) -> Option<Rc<Definition>> {
    let dom = element.dom();
    let data = dom.element(element.id()).filter(|it| it.is_html())?;
    let is_in_page = dom.owner_document(element.id()) == element.browser().0.document;
    find(cx, |it| {
        is_in_page
            && it.local_name == *data.local_name()
            && (it.name == it.local_name || data.attr("is") == Some(&it.name))
    })
}

/// The constructor of `HTMLElement`, which only a custom element's `super()` may call.
pub(crate) fn construct(new_target: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let definition = find(cx, |it| new_target.as_object().as_ref() == Some(&it.constructor)).ok_or_else(|| {
        js::type_error("Invalid constructor, the constructor is not part of the custom element registry")
    })?;
    let upgrading = js::state::<Registry>(cx).upgrading.borrow_mut().pop();
    let element = match upgrading {
        Some(element) => element,
        None => {
            let browser = Browser::of(cx);
            let name = vuelet_dom::QualifiedName::new(vuelet_dom::Namespace::Html, definition.local_name.clone());
            let element = browser.create(|dom| dom.create_element_ns(browser.0.document, name));
            adopt(&element, &definition);
            element
        }
    };
    element.constructed_by(new_target, cx)
}

/// Marks the element as custom, and starts to watch its attributes.
fn adopt(element: &Node, definition: &Definition) {
    element.set_slot(CONNECTED, false.into());
    let attribute_filter = Some(definition.observed.clone());
    let options =
        ObserveOptions { attributes: true, attribute_old_value: true, attribute_filter, ..Default::default() };
    element.dom_mut().observe(OBSERVER, element.id(), options);
}

/// Starts to watch what enters and leaves a document or shadow root.
pub(crate) fn watch_tree(root: &Node, cx: &mut Context) {
    if any_defined(cx) {
        root.dom_mut().observe(
            OBSERVER,
            root.id(),
            ObserveOptions { child_list: true, subtree: true, ..Default::default() },
        );
    }
}

/// `root` and the elements below it, shadow trees included, in tree order.
fn elements(root: &Node) -> Vec<Node> {
    let (dom, mut found) = (root.dom(), Vec::new());
    let mut pending = vec![root.id()];
    while let Some(id) = pending.pop() {
        let shadow_root = dom.element(id).and_then(|element| element.shadow_root());
        pending.extend(shadow_root.into_iter().chain(dom.child_elements(id)).collect::<Vec<NodeId>>().iter().rev());
        found.extend(dom.is_element(id).then(|| root.browser().node(id)));
    }
    found
}

/// Constructs the defined elements in the tree, and tells those that are in the document so.
pub(crate) fn upgrade_tree(root: &Node, cx: &mut Context) {
    if !any_defined(cx) {
        return;
    }
    for element in elements(root) {
        let Some(definition) = definition_of(&element, cx) else { continue };
        if element.slot(CONNECTED).is_none() {
            upgrade(&element, &definition, cx);
        }
        if element.dom().is_connected(element.id()) {
            set_connected(&element, true, cx);
        }
    }
}

fn upgrade(element: &Node, definition: &Definition, cx: &mut Context) {
    let attributes = element.dom().attributes(element.id()).to_vec();
    adopt(element, definition);
    let registry = js::state::<Registry>(cx);
    registry.upgrading.borrow_mut().push(element.clone());
    let constructed = definition.constructor.construct(&[], None, cx);
    registry.upgrading.borrow_mut().retain(|other| other != element);
    if let Err(error) = constructed {
        return report_uncaught(cx, error);
    }
    for attribute in attributes.into_iter().filter(|it| definition.observed.contains(&it.local_name())) {
        let args = [Some(attribute.local_name()), None, Some(attribute.value), attribute.namespace.uri()];
        call(element, "attributeChangedCallback", &args.map(|arg| arg.into_js(cx)), cx);
    }
}

fn set_connected(element: &Node, connected: bool, cx: &mut Context) {
    if element.slot(CONNECTED).is_some_and(|told| told.to_boolean() != connected) {
        element.set_slot(CONNECTED, connected.into());
        call(element, if connected { "connectedCallback" } else { "disconnectedCallback" }, &[], cx);
    }
}

fn call(element: &Node, name: &str, args: &[JsValue], cx: &mut Context) {
    let this = element.wrapper(cx).into();
    let result = member(&this, name, cx).and_then(|found| found.map(|it| js::call(&it, &this, args, cx)).transpose());
    if let Err(error) = result {
        report_uncaught(cx, error);
    }
}

/// Runs the callbacks for a record of [`OBSERVER`].
pub(crate) fn react(record: &MutationRecord, cx: &mut Context) {
    let browser = Browser::of(cx);
    match &record.mutation {
        Mutation::ChildList { added, removed, .. } => {
            for element in removed.iter().flat_map(|&id| elements(&browser.node(id))) {
                set_connected(&element, false, cx);
            }
            added
                .iter()
                .filter(|&&id| browser.dom().is_connected(id))
                .for_each(|&id| upgrade_tree(&browser.node(id), cx));
        }
        Mutation::Attribute { local_name, namespace } => {
            let element = browser.node(record.target);
            let value = browser.dom().get_attribute(record.target, local_name).cloned();
            let args = [Some(local_name.clone()), record.old_value.clone(), value, namespace.uri()];
            call(&element, "attributeChangedCallback", &args.map(|arg| arg.into_js(cx)), cx);
        }
        Mutation::CharacterData => {}
    }
}

fn valid_name(args: Args<'_>, cx: &mut Context) -> Fallible<JsString> {
    const RESERVED: &str = "annotation-xml color-profile font-face font-face-src font-face-uri font-face-format \
        font-face-name missing-glyph";
    let name = args.string(0, cx)?;
    let text = js::text(&name);
    let is_valid = text.starts_with(|c: char| c.is_ascii_lowercase())
        && text.contains('-')
        && !text.contains(|c: char| c.is_ascii_uppercase() || c == ':')
        && vuelet_dom::validate_name(&name).is_ok()
        && !RESERVED.split(' ').any(|reserved| name.is(reserved));
    if is_valid {
        Ok(name)
    } else {
        Err(Error::dom("SyntaxError", "Name argument is not a valid custom element name."))
    }
}

fn define(browser: &Browser, args: Args<'_>, cx: &mut Context) -> Fallible<()> {
    let constructor =
        args.at(1).as_constructor().ok_or_else(|| js::type_error("Constructor argument is not a constructor."))?;
    let name = valid_name(args, cx)?;
    if let Some(other) = find(cx, |it| it.name == name || it.constructor == constructor) {
        let what = if other.name == name { "name" } else { "constructor" };
        return Err(Error::dom(
            "NotSupportedError",
            format!("This {what} has already been registered in the registry."),
        ));
    }
    let local_name = member(args.at(2), "extends", cx)?.map_or(Ok(name.clone()), |tag| tag.to_string(cx))?;
    let observed = match member(args.at(1), "observedAttributes", cx)? {
        Some(names) => {
            js::elements(&names.to_object(cx)?, cx)?.iter().map(|it| it.to_string(cx)).collect::<JsResult<_>>()?
        }
        None => Vec::new(),
    };
    let registry = js::state::<Registry>(cx);
    registry.definitions.borrow_mut().push(Rc::new(Definition {
        name: name.clone(),
        local_name,
        constructor,
        observed,
    }));
    browser.refresh_spies(cx);
    watch_tree(&browser.document(), cx);
    upgrade_tree(&browser.document(), cx);
    let awaited: Vec<_> = registry.awaited.borrow_mut().extract_if(.., |(other, _)| *other == name).collect();
    for (_, functions) in awaited {
        functions.resolve.call(&JsValue::undefined(), &[args.at(1).clone()], cx)?;
    }
    Ok(())
}

fn members(builder: &Builder<'_>) {
    let m = builder.of::<Browser>();
    m.method("define", 2, define);
    m.method("get", 1, |_, args, cx| {
        let name = args.string(0, cx)?;
        Ok(find(cx, |it| it.name == name).map_or(JsValue::undefined(), |it| it.constructor.clone().into()))
    });
    m.method("whenDefined", 1, |_, args, cx| {
        let (promise, functions) = JsPromise::new_pending(cx);
        match valid_name(args, cx).map(|name| (find(cx, |it| it.name == name), name)) {
            Ok((None, name)) => js::state::<Registry>(cx).awaited.borrow_mut().push((name, functions)),
            Ok((Some(it), _)) => {
                drop(functions.resolve.call(&JsValue::undefined(), &[it.constructor.clone().into()], cx)?)
            }
            Err(error) => {
                let reason = js::error_value(error.into_js_error(cx), cx);
                functions.reject.call(&JsValue::undefined(), &[reason], cx)?;
            }
        }
        Ok(JsObject::from(promise))
    });
    m.method("upgrade", 1, |_, args, cx| Ok(args.node(0, cx).map(|root| upgrade_tree(&root, cx))?));
}
