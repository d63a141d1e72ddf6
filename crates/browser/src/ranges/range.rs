//! `Range` and `StaticRange`. The tree itself keeps a live range up to date.

use std::cell::Cell;
use std::cmp::Ordering;
use std::rc::Rc;

use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_dom::{Boundary, Dom, NodeData, Span};
use vuelet_engine::js;

use crate::bindings::{Args, Builder, Error, Fallible, Interface, Members, This, member};
use crate::{Browser, Node, nodes};

pub(super) static ABSTRACT_RANGE: Interface = Interface::new("AbstractRange", None, |builder| {
    let m = builder.of::<Range>();
    m.getter("startContainer", |range, _| Ok(range.span().start.node));
    m.getter("startOffset", |range, _| Ok(range.span().start.offset));
    m.getter("endContainer", |range, _| Ok(range.span().end.node));
    m.getter("endOffset", |range, _| Ok(range.span().end.offset));
    m.getter("collapsed", |range, _| Ok(range.span().start == range.span().end));
});

pub(super) static RANGE: Interface =
    Interface::new("Range", Some(&ABSTRACT_RANGE), members).constructor(0, |new_target, _, cx| {
        js::instance_for(new_target, Range::at_start_of(&Browser::of(cx).document()), cx).map(Into::into)
    });

pub(super) static STATIC_RANGE: Interface =
    Interface::new("StaticRange", Some(&ABSTRACT_RANGE), |_| {}).constructor(1, construct_static);

#[derive(Clone, Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
pub(super) struct Range {
    browser: Browser,
    #[unsafe_ignore_trace]
    span: Rc<Cell<Span>>,
    /// The containers of a static range. The tree holds those of a live one.
    containers: Vec<Node>,
}

impl This for Range {
    fn from_this(this: &JsValue, interface: &'static Interface, _: &mut Context) -> Option<Self> {
        let range = this.as_object()?.downcast_ref::<Self>()?.clone();
        (range.containers.is_empty() || !interface.inherits(&RANGE)).then_some(range)
    }
}

impl Range {
    pub(super) fn new(browser: &Browser, span: Span) -> Self {
        Self { browser: browser.clone(), span: browser.dom_mut().track_span(span), containers: Vec::new() }
    }

    pub(super) fn at_start_of(node: &Node) -> Self {
        Self::new(node.browser(), Span::at(Boundary { node: node.id(), offset: 0 }))
    }

    pub(super) fn into_object(self, cx: &mut Context) -> JsObject {
        RANGE.instance(self, cx)
    }

    pub(super) fn span(&self) -> Span {
        self.span.get()
    }

    pub(super) fn delete_contents(&self) -> Fallible<()> {
        let rest = self.browser.dom_mut().delete_span(self.span())?;
        self.span.set(Span::at(rest));
        Ok(())
    }

    fn extract_contents(&self) -> Fallible<Node> {
        let (fragment, rest) = self.browser.dom_mut().extract_span(self.span())?;
        self.span.set(Span::at(rest));
        Ok(self.browser.node(fragment))
    }

    /// Moves the start, or else the end. The other follows if it would be on the wrong side, or in another tree.
    fn set(&self, is_start: bool, point: Boundary) {
        let Span { start, end } = self.span();
        let span = if is_start { Span { start: point, end } } else { Span { start, end: point } };
        let is_ordered = self.browser.dom().compare_boundaries(span.start, span.end).is_some_and(Ordering::is_le);
        self.span.set(if is_ordered { span } else { Span::at(point) });
    }

    fn select(&self, node: &Node) -> Fallible<()> {
        self.span.set(Span { start: beside(node, 0)?, end: beside(node, 1)? });
        Ok(())
    }

    fn insert(&self, node: &Node) -> Fallible<()> {
        let was_collapsed = self.span().start == self.span().end;
        let end = self.browser.dom_mut().insert_at(self.span().start, node.id())?;
        if was_collapsed {
            self.set(false, end);
        }
        Ok(())
    }

    /// Where a point lies against the range; `None` if it is in another tree.
    fn locate(&self, point: Boundary) -> Option<i32> {
        let dom = self.browser.dom();
        let is_before = dom.compare_boundaries(point, self.span().start)?.is_lt();
        Some(if is_before { -1 } else { dom.compare_boundaries(point, self.span().end)?.is_gt().into() })
    }
}

/// A boundary that the DOM allows.
pub(super) fn boundary(node: &Node, offset: usize) -> Fallible<Boundary> {
    if matches!(node.dom().data(node.id()), NodeData::Doctype(_)) {
        return Err(Error::dom("InvalidNodeTypeError", "DocumentType Node can't be used as boundary point."));
    }
    if offset > node.dom().node_length(node.id()) {
        return Err(Error::dom("IndexSizeError", "Offset out of bound."));
    }
    Ok(Boundary { node: node.id(), offset })
}

/// The boundary that the arguments at `index` and after it give.
pub(super) fn boundary_arg(args: Args<'_>, index: usize, cx: &mut Context) -> Fallible<Boundary> {
    boundary(&args.node(index, cx)?, args.index(index + 1, cx)?)
}

/// All of the node's content.
pub(super) fn contents(node: &Node) -> Fallible<Span> {
    let length = node.dom().node_length(node.id());
    Ok(Span { start: boundary(node, 0)?, end: boundary(node, length)? })
}

/// The point before the node, or with a `step` of 1, after it.
fn beside(node: &Node, step: usize) -> Fallible<Boundary> {
    let dom = node.dom();
    let parent =
        dom.parent(node.id()).ok_or_else(|| Error::dom("InvalidNodeTypeError", "The given Node has no parent."))?;
    Ok(Boundary { node: parent, offset: dom.child_index(node.id()) + step })
}

fn construct_static(new_target: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let args = Args::new(args, &STATIC_RANGE, "").require(1)?;
    let mut read = |side: &str| {
        let container = member(args.at(0), &format!("{side}Container"), cx)?.and_then(|value| Node::from_value(&value));
        let container = container.ok_or_else(|| args.error(&format!("{side}Container is not of type 'Node'.")))?;
        let offset = member(args.at(0), &format!("{side}Offset"), cx)?.unwrap_or_default().to_u32(cx)? as usize;
        JsResult::Ok((Boundary { node: container.id(), offset }, container))
    };
    let ((start, first), (end, last)) = (read("start")?, read("end")?);
    let range = Range {
        browser: Browser::of(cx),
        span: Rc::new(Cell::new(Span { start, end })),
        containers: vec![first, last],
    };
    js::instance_for(new_target, range, cx).map(Into::into)
}

fn members(builder: &Builder<'_>) {
    let m = builder.of::<Range>();
    for (is_start, [at, before, after]) in
        [(true, ["setStart", "setStartBefore", "setStartAfter"]), (false, ["setEnd", "setEndBefore", "setEndAfter"])]
    {
        m.method(at, 2, move |range, args, cx| boundary_arg(args, 0, cx).map(|point| range.set(is_start, point)));
        for (step, name) in [before, after].into_iter().enumerate() {
            m.method(name, 1, move |range, args, cx| {
                beside(&args.node(0, cx)?, step).map(|point| range.set(is_start, point))
            });
        }
    }
    m.method("collapse", 0, |range, args, _| {
        range.span.set(Span::at(if args.at(0).to_boolean() { range.span().start } else { range.span().end }));
        Ok(())
    });
    m.method("selectNode", 1, |range, args, cx| range.select(&args.node(0, cx)?));
    m.method("selectNodeContents", 1, |range, args, cx| contents(&args.node(0, cx)?).map(|span| range.span.set(span)));
    m.method("cloneRange", 0, |range, _, cx| Ok(Range::new(&range.browser, range.span()).into_object(cx)));
    m.method("detach", 0, |_, _, _| Ok(()));
    m.getter("commonAncestorContainer", |range, _| Ok(range.browser.dom().common_ancestor(range.span())));
    comparison_members(&m);
    content_members(&m);
    builder.constants(["START_TO_START", "START_TO_END", "END_TO_END", "END_TO_START"].into_iter().zip(0..));
}

fn comparison_members(m: &Members<'_, Range>) {
    m.method("compareBoundaryPoints", 2, |range, args, cx| {
        let (how, ours, theirs) = (args.index(0, cx)?, range.span(), args.instance::<Range>(1, &RANGE, cx)?.span());
        let pairs =
            [(ours.start, theirs.start), (ours.end, theirs.start), (ours.end, theirs.end), (ours.start, theirs.end)];
        let &(a, b) =
            pairs.get(how).ok_or_else(|| Error::dom("NotSupportedError", "The comparison method is unknown."))?;
        let order = range.browser.dom().compare_boundaries(a, b);
        order
            .map(|order| order as i32)
            .ok_or_else(|| Error::dom("WrongDocumentError", "The two Ranges are not in the same tree."))
    });
    m.method("isPointInRange", 2, |range, args, cx| Ok(range.locate(boundary_arg(args, 0, cx)?) == Some(0)));
    m.method("comparePoint", 2, |range, args, cx| {
        let elsewhere = || Error::dom("WrongDocumentError", "The given Node and the Range are not in the same tree.");
        range.locate(boundary_arg(args, 0, cx)?).ok_or_else(elsewhere)
    });
    m.method("intersectsNode", 1, |range, args, cx| {
        let (node, span) = (args.node(0, cx)?, range.span());
        let dom = node.dom();
        let (Ok(before), Ok(after)) = (beside(&node, 0), beside(&node, 1)) else {
            return Ok(dom.root(span.start.node) == node.id());
        };
        let precedes = |a, b| dom.compare_boundaries(a, b) == Some(Ordering::Less);
        Ok(precedes(before, span.end) && precedes(span.start, after))
    });
}

fn content_members(m: &Members<'_, Range>) {
    m.method("deleteContents", 0, |range, _, _| range.delete_contents());
    m.method("extractContents", 0, |range, _, _| range.extract_contents());
    m.method("cloneContents", 0, |range, _, _| Ok(range.browser.dom_mut().clone_span(range.span())?));
    m.method("insertNode", 1, |range, args, cx| range.insert(&args.node(0, cx)?));
    m.method("surroundContents", 1, |range, args, cx| {
        let (parent, Span { start, end }) = (args.node(0, cx)?, range.span());
        let container = |dom: &Dom, id| if dom.is_text(id) { dom.parent(id) } else { Some(id) };
        if container(&parent.dom(), start.node) != container(&parent.dom(), end.node) {
            return Err(Error::dom("InvalidStateError", "The Range has partially contains a non-Text node."));
        }
        if !parent.dom().is_element(parent.id()) {
            return Err(Error::dom("InvalidNodeTypeError", "Invalid element type."));
        }
        let fragment = range.extract_contents()?;
        parent.dom_mut().replace_all(parent.id(), None);
        range.insert(&parent)?;
        parent.dom_mut().insert_before(parent.id(), fragment.id(), None)?;
        range.select(&parent)
    });
    m.method("toString", 0, |range, _, _| Ok(range.browser.dom().span_text(range.span())));
    m.method("createContextualFragment", 1, |range, args, cx| {
        let html = args.text(0, cx)?;
        let start = range.browser.node(range.span().start.node);
        let parent = start.related(|dom, id| dom.character_data(id).and(dom.parent(id)));
        nodes::parse_fragment(&parent.unwrap_or(start), &html)
    });
}
