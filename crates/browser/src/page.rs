//! The handle through which Rust reaches a page's DOM.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;

use boa_engine::Context;
use boa_gc::{Finalize, Trace};
use vuelet_dom::{Dom, NodeId, Profile};

use crate::ops::{Spies, Trail};
use crate::ownership::{Node, Owner, Table};
use crate::{Options, mutations};

/// A page's DOM. Cloning is cheap, so keep one instead of calling [`Browser::of`] in a loop.
#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub struct Browser(#[unsafe_ignore_trace] pub(crate) Rc<Page>);

pub(crate) struct Page {
    pub(crate) dom: RefCell<Dom>,
    pub(crate) document: NodeId,
    pub(crate) table: Table,
    pub(crate) spies: Spies,
    pub(crate) trail: Trail,
    pub(crate) options: Options,
    stamp: Cell<u64>,
}

impl Browser {
    /// Gives `cx` a page whose document is empty.
    pub(crate) fn open(options: Options, cx: &mut Context) -> Self {
        let mut dom = Dom::with_profile(match (options.earliest_jsdom, options.legacy_jsdom) {
            (true, _) => Profile::Jsdom14,
            (_, true) => Profile::Jsdom20,
            _ => Profile::Jsdom24,
        });
        let document = dom.create_document(true);
        let browser = Self(Rc::new(Page {
            dom: RefCell::new(dom),
            document,
            table: Table::default(),
            spies: Spies::default(),
            trail: Trail::default(),
            options,
            stamp: Cell::new(0),
        }));
        cx.insert_data(Owner::new(browser.clone()));
        browser
    }

    /// The page of a context that [`crate::install`] has prepared.
    pub fn of(cx: &Context) -> Self {
        cx.get_data::<Owner>().expect("the browser is installed before it is used").browser().clone()
    }

    /// What the page was installed with.
    pub fn options(&self) -> &Options {
        &self.0.options
    }

    /// The tree. Do not hold it, or a bare `NodeId`, across a call into JavaScript: hold a [`Node`].
    #[inline]
    pub fn dom(&self) -> Ref<'_, Dom> {
        self.0.dom.borrow()
    }

    /// The tree, for a change. Outside a member of an interface, follow it with [`Browser::after_change`].
    #[inline]
    pub fn dom_mut(&self) -> RefMut<'_, Dom> {
        self.0.dom.borrow_mut()
    }

    /// `window.document`.
    pub fn document(&self) -> Node {
        self.node(self.0.document)
    }

    /// A handle to the node that `create` makes.
    pub(crate) fn create(&self, create: impl FnOnce(&mut Dom) -> NodeId) -> Node {
        let id = create(&mut self.dom_mut());
        self.node(id)
    }

    /// Tells observers and custom elements what has changed, and now and then frees the trees that nothing holds.
    #[inline]
    pub fn after_change(&self, cx: &mut Context) {
        let (has_records, has_toggles, node_count) = {
            let dom = self.dom();
            (dom.has_records(), dom.has_toggled_details(), dom.node_count())
        };
        if has_toggles {
            crate::html::queue_toggle_events(self, cx);
        }
        if has_records {
            mutations::collect_records(self, cx);
        } else if self.0.table.is_due(node_count) {
            self.reclaim();
        }
    }

    /// A number above all earlier ones. Taken when a listener is attached, it tells whether an event is older: see
    /// [`crate::Event::stamp`].
    #[inline]
    pub fn stamp(&self) -> u64 {
        self.0.stamp.update(|stamp| stamp + 1);
        self.0.stamp.get()
    }
}
