//! `Attr` and `NamedNodeMap`. The tree keeps attributes as plain values, so an `Attr` is a view of one.

use boa_engine::{Context, JsData, JsObject, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_dom::{Attribute, QualifiedName};
use vuelet_engine::js;

use super::NODE;
use super::element::attribute_names;
use crate::Node;
use crate::bindings::exotic::{self, Exotic};
use crate::bindings::{Args, Builder, Error, Fallible, Interface, IntoJs, Members, nullable_string};

pub(super) static ATTR: Interface = Interface::new("Attr", Some(&NODE), attr_members);
pub(super) static NAMED_NODE_MAP: Interface = Interface::new("NamedNodeMap", None, map_members);

#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct View {
    /// Its element or, if it never had one, its document.
    holder: Node,
    /// As it was when last seen, which is what remains once it is removed.
    #[unsafe_ignore_trace]
    attribute: Attribute,
}

type Attr = JsObject<View>;

/// The `Attr`s of an element that scripts have been given.
#[derive(Default, Trace, Finalize, JsData)]
struct Views(Vec<Attr>);

#[derive(Clone, Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct AttributeMap(Node);

fn is_same(a: &Attribute, b: &Attribute) -> bool {
    a.name == b.name && a.namespace == b.namespace
}

/// An `Attr` of `holder`, which is a document if it belongs to no element.
pub(super) fn create(holder: &Node, attribute: Attribute, cx: &mut Context) -> JsObject {
    ATTR.instance(View { holder: holder.clone(), attribute }, cx)
}

fn views(element: &Node, cx: &Context) -> JsObject<Views> {
    element.data("attribute nodes", cx)
}

fn view(element: &Node, attribute: Attribute, cx: &mut Context) -> JsObject {
    let views = views(element, cx);
    let known = views.borrow().data().0.iter().find(|it| is_same(&it.borrow().data().attribute, &attribute)).cloned();
    if let Some(attr) = known {
        attr.borrow_mut().data_mut().attribute = attribute;
        return attr.upcast();
    }
    let attr = create(element, attribute, cx);
    views.borrow_mut().data_mut().0.extend(attr.clone().downcast().ok());
    attr
}

/// The attribute as it is now, and its element if it still has one.
fn read(attr: &Attr) -> (Attribute, Option<Node>) {
    let object = attr.borrow();
    let View { holder, attribute } = object.data();
    let current = holder.dom().attributes(holder.id()).iter().find(|other| is_same(other, attribute)).cloned();
    current.map_or_else(|| (attribute.clone(), None), |current| (current, Some(holder.clone())))
}

fn write(element: &Node, attribute: Attribute) {
    let name = QualifiedName {
        prefix: attribute.prefix(),
        local_name: attribute.local_name(),
        namespace: attribute.namespace,
    };
    element.dom_mut().set_attribute_ns(element.id(), name, attribute.value);
}

fn find(element: &Node, name: &JsString) -> Option<Attribute> {
    let dom = element.dom();
    dom.attribute_index(element.id(), name).map(|index| dom.attributes(element.id())[index].clone())
}

/// The attribute that the arguments name by namespace and local name.
pub(super) fn find_ns(element: &Node, args: Args<'_>, cx: &mut Context) -> Fallible<Option<Attribute>> {
    let (namespace, name) = (args.namespace(0, cx)?, args.string(1, cx)?);
    Ok(element.dom().element(element.id()).and_then(|it| it.attribute_ns(&namespace, &name)).cloned())
}

fn get_node(element: &Node, args: Args<'_>, cx: &mut Context) -> Fallible<Option<JsObject>> {
    Ok(find(element, &args.string(0, cx)?).map(|attribute| view(element, attribute, cx)))
}

fn get_node_ns(element: &Node, args: Args<'_>, cx: &mut Context) -> Fallible<Option<JsObject>> {
    Ok(find_ns(element, args, cx)?.map(|attribute| view(element, attribute, cx)))
}

fn set_node(element: &Node, args: Args<'_>, cx: &mut Context) -> Fallible<Option<JsObject>> {
    let attr: Attr = args.instance(0, &ATTR, cx)?;
    let (attribute, owner) = read(&attr);
    match owner {
        Some(owner) if owner == *element => return Ok(Some(attr.upcast())),
        Some(_) => return Err(Error::dom("InUseAttributeError", "The attribute is in use.")),
        None => {}
    }
    let old = element.dom().attributes(element.id()).iter().find(|other| is_same(other, &attribute)).cloned();
    let old = old.map(|old| release(element, old, cx));
    attr.borrow_mut().data_mut().holder = element.clone();
    views(element, cx).borrow_mut().data_mut().0.insert(0, attr);
    write(element, attribute);
    Ok(old)
}

/// The attribute's `Attr`, cut loose from the element.
fn release(element: &Node, attribute: Attribute, cx: &mut Context) -> JsObject {
    let released = view(element, attribute, cx);
    views(element, cx).borrow_mut().data_mut().0.retain(|attr| attr.clone().upcast() != released);
    if let Some(mut view) = released.downcast_mut::<View>() {
        view.holder = document_of(element);
    }
    released
}

fn remove(element: &Node, attribute: Option<Attribute>, cx: &mut Context) -> Fallible<JsObject> {
    let missing = || Error::dom("NotFoundError", "Tried to remove an attribute that was not present");
    let attribute = attribute.ok_or_else(missing)?;
    element.dom_mut().remove_attribute_ns(element.id(), &attribute.namespace, &attribute.local_name());
    Ok(release(element, attribute, cx))
}

fn document_of(node: &Node) -> Node {
    let document = node.dom().owner_document(node.id());
    node.browser().node(document)
}

pub(super) fn element_members(m: &Members<'_, Node>) {
    m.method("getAttributeNode", 1, get_node);
    m.method("getAttributeNodeNS", 2, get_node_ns);
    m.method("setAttributeNode", 1, set_node);
    m.method("setAttributeNodeNS", 1, set_node);
    m.method("removeAttributeNode", 1, |element, args, cx| {
        let (attribute, owner) = read(&args.instance(0, &ATTR, cx)?);
        remove(element, (owner.as_ref() == Some(element)).then_some(attribute), cx)
    });
    m.getter("attributes", |element, cx| {
        Ok(element.cached("attributes", || exotic::instance(&NAMED_NODE_MAP, AttributeMap(element.clone()), cx))?)
    });
}

fn attr_members(builder: &Builder<'_>) {
    let m = builder.of::<Attr>();
    m.getter("namespaceURI", |attr, _| Ok(attr.borrow().data().attribute.namespace.uri()));
    m.getter("prefix", |attr, _| Ok(attr.borrow().data().attribute.prefix()));
    m.getter("localName", |attr, _| Ok(attr.borrow().data().attribute.local_name()));
    for name in ["name", "nodeName"] {
        m.getter(name, |attr, _| Ok(attr.borrow().data().attribute.name.clone()));
    }
    for name in ["value", "nodeValue", "textContent"] {
        m.accessor(
            name,
            |attr, _| Ok(read(attr).0.value),
            move |attr, value, cx| {
                let value = if name == "value" {
                    value.to_string(cx)?
                } else {
                    nullable_string(value, cx)?.unwrap_or_default()
                };
                attr.borrow_mut().data_mut().attribute.value = value.clone();
                if let (attribute, Some(element)) = read(attr) {
                    write(&element, Attribute { value, ..attribute });
                }
                Ok(())
            },
        );
    }
    m.getter("ownerElement", |attr, _| Ok(read(attr).1));
    m.fixed(&["specified"], true);

    // `Node`'s own members accept only nodes of the tree.
    m.fixed(&["nodeType"], 2);
    m.fixed(&["isConnected"], false);
    m.fixed(
        &["parentNode", "parentElement", "firstChild", "lastChild", "previousSibling", "nextSibling"],
        None::<bool>,
    );
    m.getter("childNodes", |_, cx| Ok(crate::lists::fixed(Vec::new(), cx)));
    m.getter("ownerDocument", |attr, _| Ok(document_of(&attr.borrow().data().holder)));
    m.method("hasChildNodes", 0, |_, _, _| Ok(false));
    m.method("cloneNode", 0, |attr, _, cx| {
        let document = document_of(&attr.borrow().data().holder);
        Ok(create(&document, read(attr).0, cx))
    });
    m.method("isEqualNode", 1, |attr, args, _| {
        Ok(js::this_data::<View>(args.at(0)).is_ok_and(|other| read(&other).0 == read(attr).0))
    });
}

impl Exotic for AttributeMap {
    fn length(&self) -> Option<usize> {
        Some(self.0.dom().attributes(self.0.id()).len())
    }

    fn item(&self, index: usize, cx: &mut Context) -> Option<JsValue> {
        let attribute = self.0.dom().attributes(self.0.id()).get(index)?.clone();
        Some(view(&self.0, attribute, cx).into())
    }

    fn names(&self, _: &mut Context) -> Vec<JsString> {
        let (mut names, mut seen) = (attribute_names(&self.0.dom(), self.0.id()), rustc_hash::FxHashSet::default());
        names.retain(|name| seen.insert(name.clone()));
        names
    }

    fn named(&self, name: &JsString, cx: &mut Context) -> Option<JsValue> {
        Some(view(&self.0, find(&self.0, name)?, cx).into_js(cx))
    }
}

fn map_members(builder: &Builder<'_>) {
    let m = builder.of::<AttributeMap>();
    m.method("item", 1, |map, args, cx| Ok(map.item(args.index(0, cx)?, cx)));
    m.method("getNamedItem", 1, |map, args, cx| get_node(&map.0, args, cx));
    m.method("getNamedItemNS", 2, |map, args, cx| get_node_ns(&map.0, args, cx));
    for name in ["setNamedItem", "setNamedItemNS"] {
        m.method(name, 1, |map, args, cx| set_node(&map.0, args, cx));
    }
    m.method("removeNamedItem", 1, |map, args, cx| remove(&map.0, find(&map.0, &args.string(0, cx)?), cx));
    m.method("removeNamedItemNS", 2, |map, args, cx| remove(&map.0, find_ns(&map.0, args, cx)?, cx));
    m.getter("length", |map, _| Ok(map.length()));
    builder.iterable(&[]);
}
