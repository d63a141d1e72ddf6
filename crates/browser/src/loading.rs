//! Loading a page: its markup, its scripts, and the events that end it.

use std::cell::{Cell, RefCell};

use boa_engine::{Context, JsResult};
use vuelet_dom::{Dom, NodeId, Tag};
use vuelet_engine::{eval_script, js, report_uncaught};

use crate::bindings::{Args, Error, Fallible, Members};
use crate::events::{EVENT, Target};
use crate::{Browser, Event, Node, nodes, window};

/// A `<script>` that holds JavaScript.
#[derive(Clone, Debug)]
pub struct Script {
    /// The element, for [`set_current_script`].
    pub element: Node,
    /// Its `src` attribute, as written.
    pub src: Option<String>,
    /// Its own text.
    pub text: String,
    /// Whether its type is `module`.
    pub is_module: bool,
}

#[derive(Clone, Copy, Default)]
enum ReadyState {
    Loading,
    Interactive,
    #[default]
    Complete,
}

#[derive(Default)]
struct State {
    ready: Cell<ReadyState>,
    current_script: RefCell<Option<Node>>,
}

/// Set on a `<script>` that a script has made, until it runs. Those from `innerHTML` never run.
const MAY_RUN: &str = "script may run";
/// What `document.write` has been given since the document was opened.
const WRITTEN: &str = "written";
/// On a `<script>`, the last node that it has written.
const LAST_WRITTEN: &str = "last written";

/// Makes `html` the document, and returns its scripts in the order in which a browser runs them. The whole page is
/// parsed first. Run the scripts, then call [`finish_loading`].
pub fn load_page(cx: &mut Context, html: &str) -> JsResult<Vec<Script>> {
    let document = Browser::of(cx).document();
    replace_content(&document, html).map_err(|error| error.into_js_error(cx))?;
    js::state::<State>(cx).ready.set(ReadyState::Loading);
    window::expose_named_elements(&document, cx);
    let dom = document.dom();
    let ids = dom.descendants(document.id()).filter(|&id| dom.tag(id) == Tag::Script && !dom.has_attr(id, "nomodule"));
    let mut scripts: Vec<Script> = ids.filter_map(|id| script(&document.browser().node(id))).collect();
    scripts.sort_by_key(|it| it.is_module || it.src.is_some() && dom.has_attr(it.element.id(), "defer"));
    Ok(scripts)
}

/// Sets `document.currentScript`, which is also where `document.write` writes.
pub fn set_current_script(cx: &mut Context, element: Option<&Node>) {
    js::state::<State>(cx).current_script.replace(element.cloned());
}

/// Fires `DOMContentLoaded` and `load`, with the microtasks that each gives rise to.
pub fn finish_loading(cx: &mut Context) -> JsResult<()> {
    let document = Browser::of(cx).document();
    let state = js::state::<State>(cx);
    state.current_script.take();
    state.ready.set(ReadyState::Interactive);
    Event::new(&EVENT, "readystatechange", cx).dispatch(&document, cx)?;
    Event::new(&EVENT, "DOMContentLoaded", cx).bubbles().dispatch(&document, cx)?;
    vuelet_engine::event_loop::run_microtasks(cx);
    state.ready.set(ReadyState::Complete);
    Event::new(&EVENT, "readystatechange", cx).dispatch(&document, cx)?;
    Event::new(&EVENT, "load", cx).dispatch_as(Target::window(cx), Target::from(&document), cx)?;
    vuelet_engine::event_loop::run_microtasks(cx);
    Ok(())
}

fn replace_content(document: &Node, html: &str) -> Fallible<()> {
    let mut dom = document.dom_mut();
    dom.replace_all(document.id(), None);
    Ok(dom.parse_document(document.id(), html, document.is_page())?)
}

fn script(element: &Node) -> Option<Script> {
    let (dom, id) = (element.dom(), element.id());
    let kind = dom.attr(id, "type").map(js::text).unwrap_or_default().trim().to_ascii_lowercase();
    let language =
        kind.strip_prefix("text/").or(kind.strip_prefix("application/")).map(|it| it.trim_start_matches("x-"));
    let is_module = kind == "module";
    (is_module || kind.is_empty() || matches!(language, Some("javascript" | "ecmascript"))).then(|| Script {
        element: element.clone(),
        src: dom.attr(id, "src").map(js::text),
        text: js::text(&dom.child_text(id)),
        is_module,
    })
}

pub(crate) fn note_if_script(element: &Node) {
    if element.dom().tag(element.id()) == Tag::Script {
        element.set_slot(MAY_RUN, true.into());
    }
}

/// Runs an inline script that a script has just put into the page.
pub(crate) fn run_if_new_script(node: &Node, cx: &mut Context) {
    let is_in_page =
        |dom: &Dom, id: NodeId| dom.tag(id) == Tag::Script && dom.composed_root(id) == node.browser().0.document;
    if !is_in_page(&node.dom(), node.id()) || !node.slot(MAY_RUN).is_some_and(|may_run| may_run.to_boolean()) {
        return;
    }
    let Some(script) = script(node).filter(|it| it.src.is_none() && !it.is_module && !it.text.is_empty()) else {
        return;
    };
    node.set_slot(MAY_RUN, false.into());
    let state = js::state::<State>(cx);
    let outer = state.current_script.replace(Some(script.element));
    if let Err(error) = eval_script(cx, &script.text, "inserted script") {
        report_uncaught(cx, error);
    }
    state.current_script.replace(outer);
}

pub(crate) fn document_members(m: &Members<'_, Node>) {
    m.getter("readyState", |document, cx| {
        Ok(match js::state::<State>(cx).ready.get() {
            ReadyState::Loading if document.is_page() => "loading",
            ReadyState::Interactive if document.is_page() => "interactive",
            _ => "complete",
        })
    });
    m.getter("currentScript", |document, cx| Ok(current_script(document, cx)));
    m.method("open", 0, |document, _, _| {
        document.dom_mut().replace_all(document.id(), None);
        document.set_slot(WRITTEN, js::string(""));
        Ok(document.clone())
    });
    m.method("close", 0, |document, _, _| {
        document.set_slot(WRITTEN, js::string(""));
        Ok(())
    });
    m.method("write", 0, |document, args, cx| write(document, args, "", cx));
    m.method("writeln", 0, |document, args, cx| write(document, args, "\n", cx));
}

fn current_script(document: &Node, cx: &mut Context) -> Option<Node> {
    js::state::<State>(cx).current_script.borrow().clone().filter(|_| document.is_page())
}

fn write(document: &Node, args: Args<'_>, end: &str, cx: &mut Context) -> Fallible<()> {
    if !document.dom().in_html_document(document.id()) {
        return Err(Error::dom("InvalidStateError", "Cannot use document.write on XML documents"));
    }
    let html = args.iter().map(|value| js::to_text(value, cx)).collect::<JsResult<String>>()? + end;
    let Some(script) = current_script(document, cx) else {
        let earlier = document.slot(WRITTEN).and_then(|value| value.as_string()).unwrap_or_default();
        let html = js::text(&earlier) + &html;
        document.set_slot(WRITTEN, js::string(&html));
        return replace_content(document, &html);
    };
    let last = script.slot(LAST_WRITTEN).and_then(|value| Node::from_value(&value)).unwrap_or(script.clone());
    let Some(parent) = last.related(Dom::parent) else { return Ok(()) };
    let fragment = nodes::parse_fragment(&parent, &html)?;
    if let Some(last) = fragment.related(Dom::last_child) {
        script.set_slot(LAST_WRITTEN, last.wrapper(cx).into());
    }
    let next = last.dom().next_sibling(last.id());
    Ok(parent.dom_mut().insert_before(parent.id(), fragment.id(), next)?)
}
