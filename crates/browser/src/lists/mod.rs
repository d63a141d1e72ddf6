//! `NodeList`, `HTMLCollection` and `DOMTokenList`.

mod tokens;

use std::cell::{Ref, RefCell};
use std::iter::successors;
use std::rc::Rc;

use boa_engine::{Context, JsData, JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_dom::{Dom, NodeId};
use vuelet_engine::js;

pub(crate) use self::tokens::tokens;
use crate::bindings::exotic::{self, Exotic};
use crate::bindings::{Builder, Interface, IntoJs, This};
use crate::{Browser, Node};

/// The interfaces that become globals.
pub(crate) static INTERFACES: &[&Interface] = &[&NODE_LIST, &HTML_COLLECTION, &tokens::DOM_TOKEN_LIST];

pub(crate) static NODE_LIST: Interface = Interface::new("NodeList", None, |builder| {
    indexed_members(builder);
    builder.iterable(&["keys", "values", "entries", "forEach"]);
});

pub(crate) static HTML_COLLECTION: Interface = Interface::new("HTMLCollection", None, |builder| {
    indexed_members(builder);
    builder.of::<LiveList>().method("namedItem", 1, |list, args, cx| Ok(list.named_item(&args.string(0, cx)?)));
    builder.iterable(&[]);
});

/// A list that follows the tree.
#[derive(Clone, Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct LiveList {
    owner: Node,
    has_names: bool,
    /// Set for `childNodes` and `children`, which loops read between changes.
    #[unsafe_ignore_trace]
    children: Option<Children>,
    interface: &'static Interface,
    #[unsafe_ignore_trace]
    query: Rc<Query<Find>>,
}

/// Which of a node's children a list holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Children {
    Nodes,
    Elements,
}

impl Children {
    fn includes(self, dom: &Dom, id: NodeId) -> bool {
        self == Self::Nodes || dom.is_element(id)
    }

    fn count(self, dom: &Dom, parent: NodeId) -> usize {
        let census = dom.census(parent);
        (if self == Self::Nodes { census.nodes } else { census.elements }) as usize
    }

    /// The child at `index`, if it is a few steps from either end.
    fn near_an_end(self, dom: &Dom, parent: NodeId, index: usize) -> Option<NodeId> {
        const STEPS: usize = 4;
        let includes = |id: &NodeId| self.includes(dom, *id);
        let from_last = self.count(dom, parent).checked_sub(index + 1)?;
        let backwards = || successors(dom.last_child(parent), |&id| dom.previous_sibling(id));
        let near_first = dom.children(parent).take(STEPS).filter(includes).nth(index);
        near_first.or_else(|| backwards().take(STEPS).filter(includes).nth(from_last))
    }
}

type Find = dyn Fn(&Dom, NodeId) -> Vec<NodeId>;

struct Query<F: ?Sized> {
    /// The last result, with the version of the tree that it is for.
    found: RefCell<(Option<u64>, Vec<NodeId>)>,
    find: F,
}

/// A live list of what `find` gives for `owner`. `find` must hold no JavaScript object.
pub(crate) fn live(
    interface: &'static Interface,
    owner: &Node,
    find: impl Fn(&Dom, NodeId) -> Vec<NodeId> + 'static,
    cx: &mut Context,
) -> JsResult<JsObject> {
    exotic::instance(interface, LiveList::new(interface, owner, None, find), cx)
}

/// `childNodes` or `children`.
pub(crate) fn children(owner: &Node, kind: Children, cx: &mut Context) -> JsResult<JsObject> {
    let interface = if kind == Children::Nodes { &NODE_LIST } else { &HTML_COLLECTION };
    let find = move |dom: &Dom, parent| dom.children(parent).filter(|&id| kind.includes(dom, id)).collect();
    exotic::instance(interface, LiveList::new(interface, owner, Some(kind), find), cx)
}

impl LiveList {
    fn new(
        interface: &'static Interface,
        owner: &Node,
        children: Option<Children>,
        find: impl Fn(&Dom, NodeId) -> Vec<NodeId> + 'static,
    ) -> Self {
        let query = Rc::new(Query { found: RefCell::default(), find });
        Self { owner: owner.clone(), interface, has_names: interface.inherits(&HTML_COLLECTION), children, query }
    }

    fn len(&self) -> usize {
        self.children.map_or_else(|| self.ids().len(), |kind| kind.count(&self.owner.dom(), self.owner.id()))
    }

    /// The node that the list was asked of.
    pub(crate) fn owner(&self) -> &Node {
        &self.owner
    }

    /// What is in the list now.
    pub(crate) fn ids(&self) -> Ref<'_, [NodeId]> {
        let dom = self.owner().dom();
        let version = if self.children.is_some() { dom.census(self.owner.id()).version.into() } else { dom.version() };
        if self.query.found.borrow().0 != Some(version) {
            self.query.found.replace((Some(version), (self.query.find)(&dom, self.owner.id())));
        }
        Ref::map(self.query.found.borrow(), |found| &found.1[..])
    }

    fn named_item(&self, name: &JsString) -> Option<NodeId> {
        let dom = self.owner.dom();
        self.ids().iter().copied().find(|&id| names_of(&dom, id).any(|other| other == name))
    }
}

fn names_of(dom: &Dom, id: NodeId) -> impl Iterator<Item = &JsString> {
    ["id", "name"].into_iter().filter_map(move |name| dom.attr(id, name)).filter(|name| !name.is_empty())
}

impl Exotic for LiveList {
    fn length(&self) -> Option<usize> {
        Some(self.len())
    }

    fn item(&self, index: usize, cx: &mut Context) -> Option<JsValue> {
        let near = self.children.and_then(|kind| kind.near_an_end(&self.owner.dom(), self.owner.id(), index));
        let id = near.or_else(|| (index < self.len()).then(|| self.ids()[index]))?;
        Some(self.owner.browser().node(id).into_js(cx))
    }

    fn names(&self, _: &mut Context) -> Vec<JsString> {
        let (dom, mut seen) = (self.owner.dom(), rustc_hash::FxHashSet::default());
        let ids = self.ids();
        let names = ids.iter().filter(|_| self.has_names).flat_map(|&id| names_of(&dom, id));
        names.filter(|&name| seen.insert(name)).cloned().collect()
    }

    fn named(&self, name: &JsString, cx: &mut Context) -> Option<JsValue> {
        let first = self.has_names.then(|| self.named_item(name))??;
        if self.interface.inherits(&crate::html::CONTROLS_COLLECTION) {
            return crate::html::named_controls(&self.owner, name.clone(), cx).ok();
        }
        Some(first.into_js(cx))
    }
}

/// The length of a list that never changes, and so can be an ordinary object.
#[derive(Trace, Finalize, JsData)]
struct FixedLength(usize);

/// A `NodeList` that keeps these nodes.
pub(crate) fn fixed(ids: Vec<NodeId>, cx: &mut Context) -> JsObject {
    let browser = Browser::of(cx);
    let nodes: Vec<Node> = ids.into_iter().map(|id| browser.node(id)).collect();
    let list = NODE_LIST.instance(FixedLength(nodes.len()), cx);
    for (index, node) in nodes.iter().enumerate() {
        js::put(&list, boa_engine::property::PropertyKey::from(index), node.wrapper(cx));
    }
    list
}

enum List {
    Fixed(JsObject, usize),
    Live(LiveList),
}

impl This for List {
    fn from_this(this: &JsValue, interface: &'static Interface, cx: &mut Context) -> Option<Self> {
        let object = this.as_object()?;
        let length = object.downcast_ref::<FixedLength>().map(|length| length.0);
        length
            .map(|length| Self::Fixed(object, length))
            .or_else(|| LiveList::from_this(this, interface, cx).map(Self::Live))
    }
}

fn indexed_members(builder: &Builder<'_>) {
    let m = builder.of::<List>();
    m.method("item", 1, |list, args, cx| {
        let index = args.index(0, cx)?;
        Ok(match list {
            List::Fixed(object, length) => (index < *length).then(|| object.get(index, cx)).transpose()?,
            List::Live(list) => list.item(index, cx),
        })
    });
    m.getter("length", |list, _| {
        Ok(match list {
            List::Fixed(_, length) => *length,
            List::Live(list) => list.len(),
        })
    });
}
