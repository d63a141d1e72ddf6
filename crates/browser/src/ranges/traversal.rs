//! `NodeIterator`, `TreeWalker` and `NodeFilter`: <https://dom.spec.whatwg.org/#traversal>.

use std::cell::Cell;
use std::rc::Rc;

use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_dom::{Dom, IteratorPlace, NodeId};
use vuelet_engine::js::{self, ClassBuilder};

use crate::Node;
use crate::bindings::{Args, Builder, Fallible, Interface, IntoJs, This};

pub(super) static NODE_ITERATOR: Interface = Interface::new("NodeIterator", None, iterator_members);
pub(super) static TREE_WALKER: Interface = Interface::new("TreeWalker", None, walker_members);

const ACCEPT: u32 = 1;
const REJECT: u32 = 2;
const SKIP: u32 = 3;

type Step = fn(&Dom, NodeId) -> Option<NodeId>;

/// The global `NodeFilter`.
pub(crate) fn node_filter(cx: &mut Context) -> JsResult<JsValue> {
    const KINDS: &str = "ELEMENT ATTRIBUTE TEXT CDATA_SECTION ENTITY_REFERENCE ENTITY PROCESSING_INSTRUCTION COMMENT \
        DOCUMENT DOCUMENT_TYPE DOCUMENT_FRAGMENT NOTATION";
    let verdicts =
        [("FILTER_ACCEPT", ACCEPT), ("FILTER_REJECT", REJECT), ("FILTER_SKIP", SKIP), ("SHOW_ALL", u32::MAX)];
    let class = verdicts
        .into_iter()
        .fold(ClassBuilder::illegal("NodeFilter", cx), |it, (name, value)| it.constant(name, value));
    let class = KINDS.split(' ').zip(0..).fold(class, |it, (kind, bit)| it.constant(&format!("SHOW_{kind}"), 1 << bit));
    Ok(class.build().into())
}

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
struct Filter {
    root: Node,
    what_to_show: u32,
    callback: Option<JsObject>,
}

impl Filter {
    fn new(args: Args<'_>, cx: &mut Context) -> JsResult<Self> {
        let root = args.node(0, cx)?;
        Ok(Self {
            root,
            what_to_show: args.given(1).map_or(Ok(u32::MAX), |it| it.to_u32(cx))?,
            callback: args.at(2).as_object(),
        })
    }

    fn judge(&self, node: &Node, cx: &mut Context) -> JsResult<u32> {
        if self.what_to_show & (1 << (node.dom().node_type(node.id()) - 1)) == 0 {
            return Ok(SKIP);
        }
        let Some(callback) = &self.callback else { return Ok(ACCEPT) };
        let args = [node.clone().into_js(cx)];
        match callback.is_callable() {
            true => callback.call(&JsValue::undefined(), &args, cx)?.to_u32(cx),
            false => js::call_method(&callback.clone().into(), "acceptNode", &args, cx)?.to_u32(cx),
        }
    }
}

fn filter_members<T: This>(builder: &Builder<'_>, filter: fn(&T) -> Filter) {
    let m = builder.of::<T>();
    m.getter("root", move |this, _| Ok(filter(this).root));
    m.getter("whatToShow", move |this, _| Ok(filter(this).what_to_show));
    m.getter("filter", move |this, _| Ok(filter(this).callback));
}

#[derive(Trace, Finalize, JsData)]
struct NodeIterator {
    filter: Filter,
    #[unsafe_ignore_trace]
    place: Rc<Cell<IteratorPlace>>,
}

pub(super) fn create_node_iterator(args: Args<'_>, cx: &mut Context) -> Fallible<JsObject> {
    let filter = Filter::new(args, cx)?;
    let place = filter.root.dom_mut().track_iterator(filter.root.id());
    Ok(NODE_ITERATOR.instance(NodeIterator { filter, place }, cx))
}

fn iterator_members(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<NodeIterator>>();
    m.method("nextNode", 0, |iterator, _, cx| iterate(iterator, true, cx));
    m.method("previousNode", 0, |iterator, _, cx| iterate(iterator, false, cx));
    m.method("detach", 0, |_, _, _| Ok(()));
    m.getter("referenceNode", |iterator, _| Ok(iterator.borrow().data().place.get().reference));
    m.getter("pointerBeforeReferenceNode", |iterator, _| Ok(iterator.borrow().data().place.get().is_before));
    filter_members(builder, |iterator: &JsObject<NodeIterator>| iterator.borrow().data().filter.clone());
}

fn iterate(iterator: &JsObject<NodeIterator>, forward: bool, cx: &mut Context) -> Fallible<Option<Node>> {
    let (filter, place) = (iterator.borrow().data().filter.clone(), iterator.borrow().data().place.clone());
    let IteratorPlace { root, reference, is_before } = place.get();
    let step =
        |node: &Node| node.related(|dom, id| if forward { dom.following(id, root) } else { dom.preceding(id, root) });
    let reference = filter.root.browser().node(reference);
    let mut next = if is_before == forward { Some(reference) } else { step(&reference) };
    while let Some(node) = next {
        if filter.judge(&node, cx)? == ACCEPT {
            // A filter that takes the node out of the tree leaves the iterator where it was.
            if node.dom().contains(root, node.id()) {
                place.set(IteratorPlace { root, reference: node.id(), is_before: !forward });
            }
            return Ok(Some(node));
        }
        next = step(&node);
    }
    Ok(None)
}

#[derive(Clone, Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct Walker {
    filter: Filter,
    current: Node,
}

pub(super) fn create_tree_walker(args: Args<'_>, cx: &mut Context) -> Fallible<JsObject> {
    let filter = Filter::new(args, cx)?;
    Ok(TREE_WALKER.instance(Walker { current: filter.root.clone(), filter }, cx))
}

fn walker_members(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<Walker>>();
    let walk = |name, find: fn(&Walker, &mut Context) -> JsResult<Option<Node>>| {
        m.method(name, 0, move |this, _, cx| {
            let walker = this.borrow().data().clone();
            Ok(find(&walker, cx)?.inspect(|node| this.borrow_mut().data_mut().current = node.clone()))
        });
    };
    walk("parentNode", Walker::parent);
    walk("firstChild", |walker, cx| walker.child(Dom::first_child, Dom::next_sibling, cx));
    walk("lastChild", |walker, cx| walker.child(Dom::last_child, Dom::previous_sibling, cx));
    walk("previousSibling", |walker, cx| walker.sibling(Dom::last_child, Dom::previous_sibling, cx));
    walk("nextSibling", |walker, cx| walker.sibling(Dom::first_child, Dom::next_sibling, cx));
    walk("previousNode", Walker::previous);
    walk("nextNode", Walker::next);
    filter_members(builder, |walker: &JsObject<Walker>| walker.borrow().data().filter.clone());
    m.accessor(
        "currentNode",
        |walker, _| Ok(walker.borrow().data().current.clone()),
        |walker, value, _| {
            let problem =
                "Failed to set the 'currentNode' property on 'TreeWalker': The provided value is not of type 'Node'.";
            walker.borrow_mut().data_mut().current = Node::from_value(value).ok_or_else(|| js::type_error(problem))?;
            Ok(())
        },
    );
}

impl Walker {
    /// The parent, unless the node is the root.
    fn up(&self, node: &Node) -> Option<Node> {
        node.related(Dom::parent).filter(|_| *node != self.filter.root)
    }

    fn parent(&self, cx: &mut Context) -> JsResult<Option<Node>> {
        for node in std::iter::successors(self.up(&self.current), |node| self.up(node)) {
            if self.filter.judge(&node, cx)? == ACCEPT {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    fn child(&self, inward: Step, onward: Step, cx: &mut Context) -> JsResult<Option<Node>> {
        let mut next = self.current.related(inward);
        while let Some(node) = next {
            let verdict = self.filter.judge(&node, cx)?;
            if verdict == ACCEPT {
                return Ok(Some(node));
            }
            next = node.related(inward).filter(|_| verdict == SKIP).or_else(|| {
                let inside =
                    |node: &Node| node.related(Dom::parent).filter(|it| *it != self.filter.root && *it != self.current);
                std::iter::successors(Some(node), inside).find_map(|node| node.related(onward))
            });
        }
        Ok(None)
    }

    fn sibling(&self, inward: Step, onward: Step, cx: &mut Context) -> JsResult<Option<Node>> {
        let mut node = self.current.clone();
        while node != self.filter.root {
            let mut next = node.related(onward);
            while let Some(candidate) = next {
                node = candidate;
                let verdict = self.filter.judge(&node, cx)?;
                if verdict == ACCEPT {
                    return Ok(Some(node));
                }
                next = node.related(inward).filter(|_| verdict != REJECT).or_else(|| node.related(onward));
            }
            match node.related(Dom::parent) {
                Some(parent) if parent != self.filter.root && self.filter.judge(&parent, cx)? != ACCEPT => {
                    node = parent
                }
                _ => break,
            }
        }
        Ok(None)
    }

    fn previous(&self, cx: &mut Context) -> JsResult<Option<Node>> {
        let mut node = self.current.clone();
        while node != self.filter.root {
            let (sibling, parent) = (node.related(Dom::previous_sibling), node.related(Dom::parent));
            let may_descend = sibling.is_some();
            let Some(candidate) = sibling.or(parent) else { break };
            node = candidate;
            let mut verdict = self.filter.judge(&node, cx)?;
            while let Some(child) = node.related(Dom::last_child).filter(|_| may_descend && verdict != REJECT) {
                node = child;
                verdict = self.filter.judge(&node, cx)?;
            }
            if verdict == ACCEPT {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    fn next(&self, cx: &mut Context) -> JsResult<Option<Node>> {
        let (mut node, mut verdict) = (self.current.clone(), ACCEPT);
        loop {
            let child = node.related(Dom::first_child).filter(|_| verdict != REJECT);
            let Some(next) = child.or_else(|| node.related(|dom, id| dom.following_subtree(id, self.filter.root.id())))
            else {
                return Ok(None);
            };
            (verdict, node) = (self.filter.judge(&next, cx)?, next);
            if verdict == ACCEPT {
                return Ok(Some(node));
            }
        }
    }
}
