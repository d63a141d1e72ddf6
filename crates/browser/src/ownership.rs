//! How long nodes, and the JavaScript values attached to them, live.
//!
//! A tree lives while it is the document's, or while a [`Node`] that points into it is reachable. A wrapper holds a
//! `Node`, and the page's table holds wrappers and listeners, so counting references cannot decide this alone. Two
//! steps share the work:
//!
//! 1. Boa's collector takes the wrappers and listeners away from unreachable trees. Tracing a `Node` traces those of
//!    its whole tree. A `Node` that the collector never meets is held by Rust, and the [`Anchor`] traces its tree.
//!    Boa has no hook for the end of marking, so we leave it a piece of garbage, the [`Reaper`], whose finalizer runs
//!    then. In a collection without a reaper the table's values are plain roots, which is always safe.
//! 2. [`Browser::reclaim`] frees the trees into which no `Node` points, whenever the arena has doubled. A tree that no
//!    script has seen goes this way without any collection.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::fmt;
use std::rc::Rc;

use boa_engine::{JsObject, JsValue};
use boa_gc::{Finalize, Gc, Trace, Tracer};
use rustc_hash::FxHashSet;
use vuelet_dom::{Dom, NodeId};

use crate::Browser;
use crate::events::Listeners;

/// How many dead nodes may wait beyond the number of live ones.
const RECLAIM_SLACK: usize = 4096;
/// Boa does not see the size of a tree, so this many more surviving nodes force a collection.
const COLLECT_SLACK: usize = 50_000;

/// A node. It keeps its whole tree alive, and costs the collector nothing until a script asks for its wrapper.
#[derive(Clone)]
pub struct Node(Rc<Entry>);

/// The table holds one reference to an entry; every other one is a [`Node`].
struct Entry {
    id: NodeId,
    browser: Browser,
    /// How many of its handles this collection has met in the heap.
    in_heap: Cell<u32>,
    /// The last collection that found its tree reachable.
    marked: Cell<u32>,
    attached: RefCell<Option<Box<Attached>>>,
}

/// The JavaScript values that live as long as a node does.
#[derive(Default, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) struct Attached {
    pub(crate) wrapper: Option<JsObject>,
    /// `__vue__`, until there is a wrapper to put it on.
    pub(crate) instance: Option<JsValue>,
    pub(crate) listeners: Listeners,
    pub(crate) slots: Vec<(&'static str, JsValue)>,
}

#[derive(Default)]
pub(crate) struct Table {
    /// Indexed by `NodeId::index`.
    entries: RefCell<Vec<Option<Rc<Entry>>>>,
    collection: Cell<u32>,
    /// Whether a reaper waits for the next collection.
    armed: Cell<bool>,
    /// Whether the reaper has declared the attached values to be held by the heap.
    reaping: Cell<bool>,
    nodes_after_reclaim: Cell<usize>,
    nodes_after_collect: Cell<usize>,
}

impl Node {
    /// The node's id in [`Node::dom`].
    #[inline]
    pub fn id(&self) -> NodeId {
        self.0.id
    }

    /// The page that the node belongs to.
    #[inline]
    pub fn browser(&self) -> &Browser {
        &self.0.browser
    }

    /// See [`Browser::dom`].
    #[inline]
    pub fn dom(&self) -> Ref<'_, Dom> {
        self.browser().dom()
    }

    /// See [`Browser::dom_mut`].
    #[inline]
    pub fn dom_mut(&self) -> RefMut<'_, Dom> {
        self.browser().dom_mut()
    }

    /// The node that `find` reaches from this one, as in `node.related(Dom::parent)`.
    #[inline]
    pub fn related(&self, find: impl FnOnce(&Dom, NodeId) -> Option<NodeId>) -> Option<Node> {
        let id = find(&self.dom(), self.id())?;
        Some(self.browser().node(id))
    }

    #[inline]
    pub(crate) fn attached<R>(&self, read: impl FnOnce(&Attached) -> R) -> Option<R> {
        self.0.attached.borrow().as_deref().map(read)
    }

    /// `change` must not allocate on Boa's heap.
    #[inline]
    pub(crate) fn attach<R>(&self, change: impl FnOnce(&mut Attached) -> R) -> R {
        self.browser().arm();
        change(self.0.attached.borrow_mut().get_or_insert_default())
    }
}

impl PartialEq for Node {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Node {}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id().fmt(f)
    }
}

impl Table {
    #[inline]
    pub(crate) fn is_due(&self, node_count: usize) -> bool {
        node_count > 2 * self.nodes_after_reclaim.get() + RECLAIM_SLACK
    }
}

impl Browser {
    /// A handle to the node.
    #[inline]
    pub fn node(&self, id: NodeId) -> Node {
        let mut entries = self.0.table.entries.borrow_mut();
        if entries.len() <= id.index() {
            entries.resize(id.index() + 1, None);
        }
        let entry = entries[id.index()].get_or_insert_with(|| {
            let (in_heap, marked, attached) = Default::default();
            Rc::new(Entry { id, browser: self.clone(), in_heap, marked, attached })
        });
        Node(entry.clone())
    }

    #[inline]
    fn arm(&self) {
        if !self.0.table.armed.get() {
            drop(Gc::new(Reaper { browser: self.clone(), reaped: RefCell::default() }));
            self.0.table.armed.set(true);
        }
    }

    /// Frees what nothing holds, with a collection if too much survives.
    #[cold]
    pub(crate) fn reclaim(&self) {
        let table = &self.0.table;
        let mut survivors = self.free_unheld_trees();
        table.nodes_after_collect.update(|count| count.min(survivors));
        if survivors > 3 * table.nodes_after_collect.get() + COLLECT_SLACK {
            self.arm();
            boa_gc::force_collect();
            survivors = self.free_unheld_trees();
            table.nodes_after_collect.set(survivors);
        }
        table.nodes_after_reclaim.set(survivors);
    }

    /// Returns how many nodes are left.
    fn free_unheld_trees(&self) -> usize {
        let mut dom = self.dom_mut();
        let mut entries = self.0.table.entries.borrow_mut();
        let is_held = |id: NodeId| matches!(entries.get(id.index()), Some(Some(entry)) if Rc::strong_count(entry) > 1);
        let kept: FxHashSet<NodeId> =
            dom.tracked_nodes().chain([self.0.document]).map(|id| dom.owning_root(id)).collect();
        let (live, dead): (Vec<_>, Vec<_>) =
            dom.roots().partition(|&root| kept.contains(&root) || dom.owned_subtree(root).any(is_held));
        let mut documents = FxHashSet::default();
        for document in live.into_iter().map(|root| dom.owner_document(root)) {
            documents.insert(document);
            documents.extend(dom.document(document).and_then(|it| it.template_document));
        }
        for root in dead.into_iter().filter(|root| !documents.contains(root)) {
            dom.free(root, |id| drop(entries.get_mut(id.index()).and_then(Option::take)));
        }
        dom.node_count()
    }

    /// Traces what is attached to the tree of `id` and to that of its document.
    ///
    /// # Safety
    ///
    /// Only while the collector marks and the table is `reaping`.
    unsafe fn mark_tree(&self, id: NodeId, tracer: &mut Tracer) {
        let table = &self.0.table;
        let (dom, entries, collection) = (self.dom(), table.entries.borrow(), table.collection.get());
        let entry = |id: NodeId| entries.get(id.index()).and_then(Option::as_ref);
        let root = dom.owning_root(id);
        for root in [root, dom.owner_document(root)] {
            if entry(root).is_some_and(|entry| entry.marked.get() == collection) {
                continue;
            }
            for entry in dom.owned_subtree(root).filter_map(entry) {
                entry.marked.set(collection);
                // SAFETY: the collector is marking. Attached values are `Gc` pointers, so this only fills its queue.
                unsafe { entry.attached.borrow().trace(tracer) };
            }
        }
    }
}

impl Finalize for Node {}

// SAFETY: a node owns no `Gc` pointer. It traces the values of its tree on behalf of the reaper, which counts and
// finalizes each of them once.
unsafe impl Trace for Node {
    #[inline]
    unsafe fn trace(&self, tracer: &mut Tracer) {
        let table = &self.browser().0.table;
        if table.reaping.get() && self.0.marked.get() != table.collection.get() {
            // SAFETY: the collector is marking, and the table is reaping.
            unsafe { self.browser().mark_tree(self.id(), tracer) };
        }
    }

    #[inline]
    unsafe fn trace_non_roots(&self) {
        self.0.in_heap.update(|count| count + u32::from(self.browser().0.table.armed.get()));
    }

    fn run_finalizer(&self) {}
}

/// Held by the context. When that goes, it breaks the cycles that run through the table.
pub(crate) struct Owner(Gc<Anchor>);

impl Owner {
    pub(crate) fn new(browser: Browser) -> Self {
        Self(Gc::new(Anchor(browser)))
    }

    pub(crate) fn browser(&self) -> &Browser {
        &self.0.0
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        for entry in self.browser().0.table.entries.take().into_iter().flatten() {
            entry.attached.take();
        }
    }
}

/// A root of the heap that stands for the document and for every handle that Rust holds.
struct Anchor(Browser);

impl Finalize for Anchor {}

// SAFETY: as for `Node`.
unsafe impl Trace for Anchor {
    unsafe fn trace(&self, tracer: &mut Tracer) {
        let Self(browser) = self;
        let table = &browser.0.table;
        if !table.armed.get() {
            return;
        }
        for entry in table.entries.borrow().iter().flatten() {
            let held_by_rust = Rc::strong_count(entry) - 1 > entry.in_heap.take() as usize;
            let is_root = held_by_rust || entry.id == browser.0.document;
            if is_root && table.reaping.get() && entry.marked.get() != table.collection.get() {
                // SAFETY: the collector is marking, and the table is reaping.
                unsafe { browser.mark_tree(entry.id, tracer) };
            }
        }
    }

    unsafe fn trace_non_roots(&self) {}

    fn run_finalizer(&self) {}
}

/// Garbage from birth, so that one collection counts it, finalizes it after marking and drops it while sweeping.
struct Reaper {
    browser: Browser,
    /// Boa requires that what was finalized is dropped during the sweep.
    reaped: RefCell<Vec<Attached>>,
}

impl Finalize for Reaper {}

// SAFETY: each attached value that `trace_non_roots` declares to be in the heap is then either traced by `mark_tree`,
// or taken out of the table and finalized by `run_finalizer`. No script runs in between.
unsafe impl Trace for Reaper {
    unsafe fn trace(&self, _: &mut Tracer) {}

    unsafe fn trace_non_roots(&self) {
        let page = &self.browser.0;
        // In the middle of a change the tree cannot be walked, and waiting records hold nodes by their ids alone.
        if !page.dom.try_borrow().is_ok_and(|dom| !dom.has_records()) {
            return;
        }
        page.table.reaping.set(true);
        page.table.collection.update(|collection| collection + 1);
        for entry in page.table.entries.borrow().iter().flatten() {
            // SAFETY: the collector is counting, and reaches these values by no other way.
            unsafe { entry.attached.borrow().trace_non_roots() };
        }
    }

    fn run_finalizer(&self) {
        let table = &self.browser.0.table;
        table.armed.set(false);
        if !table.reaping.replace(false) {
            return;
        }
        let entries = table.entries.borrow();
        let unmarked = entries.iter().flatten().filter(|entry| entry.marked.get() != table.collection.get());
        let reaped: Vec<Attached> = unmarked.filter_map(|entry| Some(*entry.attached.take()?)).collect();
        reaped.run_finalizer();
        self.reaped.replace(reaped);
    }
}
