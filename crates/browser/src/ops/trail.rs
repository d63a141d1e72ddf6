//! A record of what patch does to the DOM.

use std::cell::{Cell, RefCell};
use std::fmt;

use boa_engine::JsString;
use rustc_hash::FxHashMap;
use vuelet_dom::NodeId;
use vuelet_engine::js;

use super::Member;
use crate::{Browser, Node};

/// One change that patch made. A node reads `div#3`, numbered in order of first mention.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    /// The member of the DOM, such as `appendChild`.
    pub name: String,
    /// The node that was made or changed.
    pub target: String,
    /// The nodes and the quoted strings that it was given.
    pub arguments: Vec<String>,
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.target)?;
        self.arguments.iter().try_for_each(|argument| write!(f, " {argument}"))
    }
}

#[derive(Default)]
pub(crate) struct Trail {
    recording: Cell<bool>,
    numbers: RefCell<FxHashMap<NodeId, usize>>,
    operations: RefCell<Vec<Operation>>,
}

impl Browser {
    /// Starts to record operations.
    pub fn record_operations(&self) {
        self.0.trail.recording.set(true);
    }

    /// Hands over the operations recorded since the last call.
    pub fn take_operations(&self) -> Vec<Operation> {
        self.0.trail.operations.take()
    }

    #[inline]
    pub(super) fn record(&self, member: Member, target: &Node, nodes: &[&Node], strings: &[&JsString]) {
        if self.0.trail.recording.get() {
            self.0.trail.push(member, target, nodes, strings);
        }
    }
}

impl Trail {
    #[cold]
    fn push(&self, member: Member, target: &Node, nodes: &[&Node], strings: &[&JsString]) {
        let target = self.label(target);
        let strings = strings.iter().map(|string| format!("{:?}", js::text(string)));
        let arguments = nodes.iter().map(|node| self.label(node)).chain(strings).collect();
        self.operations.borrow_mut().push(Operation { name: js::text(&member.name()), target, arguments });
    }

    fn label(&self, node: &Node) -> String {
        let mut numbers = self.numbers.borrow_mut();
        let next = numbers.len() + 1;
        let name = js::text(&node.dom().node_name(node.id())).to_lowercase();
        format!("{}#{}", name.trim_start_matches('#'), numbers.entry(node.id()).or_insert(next))
    }
}
