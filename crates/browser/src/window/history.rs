//! The page's address, and `history`. Only the fragment can be navigated, as in jsdom.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use boa_engine::{Context, JsResult, JsValue};
use url::{Position, Url};
use vuelet_dom::Tag;
use vuelet_engine::event_loop::{self, TimerId};
use vuelet_engine::js;

use super::not_implemented;
use crate::bindings::{Args, Builder, Error, Fallible, Interface, nullable_string};
use crate::events::{HASH_CHANGE_EVENT, POP_STATE_EVENT, Target};
use crate::{Browser, Event};

pub(super) static HISTORY: Interface = Interface::new("History", None, members);

#[derive(Clone)]
struct Entry {
    url: Url,
    state: JsValue,
}

#[derive(Default)]
struct Session {
    entries: Vec<Entry>,
    index: usize,
    /// Calls of `go` that are still to take effect.
    traversals: Vec<TimerId>,
}

fn with_session<R>(cx: &mut Context, work: impl FnOnce(RefMut<'_, Session>) -> R) -> R {
    let session: Rc<RefCell<Session>> = js::state(cx);
    work(session.borrow_mut())
}

fn current(cx: &mut Context) -> Entry {
    with_session(cx, |session| session.entries[session.index].clone())
}

pub(super) fn start(url: Url, cx: &mut Context) {
    with_session(cx, |mut session| session.entries.push(Entry { url, state: JsValue::null() }));
    update_target(cx);
}

/// `location.href`.
pub(crate) fn url(cx: &mut Context) -> Url {
    current(cx).url
}

/// What relative URLs are resolved against.
pub(crate) fn base_url(cx: &mut Context) -> Url {
    let (url, document) = (url(cx), Browser::of(cx).document());
    let dom = document.dom();
    let mut in_head = dom.head(document.id()).into_iter().flat_map(|head| dom.children(head));
    let href = in_head.find_map(|id| dom.attr(id, "href").filter(|_| dom.tag(id) == Tag::Base));
    href.and_then(|href| url.join(&js::text(href)).ok()).unwrap_or(url)
}

fn update_target(cx: &mut Context) {
    let fragment = url(cx).fragment().unwrap_or_default().into();
    Browser::of(cx).dom_mut().set_target_fragment(fragment);
}

fn add_entry(entry: Entry, replaces: bool, cx: &mut Context) {
    with_session(cx, |mut session| {
        let index = session.index;
        if replaces {
            session.entries[index] = entry;
        } else {
            session.entries.splice(index + 1.., [entry]);
            session.index += 1;
        }
    });
    update_target(cx);
}

fn cancel_traversals(cx: &mut Context) {
    for timer in with_session(cx, |mut session| std::mem::take(&mut session.traversals)) {
        event_loop::clear_timer(cx, timer);
    }
}

/// Follows a link.
pub(crate) fn navigate(target: Url, cx: &mut Context) -> JsResult<()> {
    navigate_to(target, false, cx)
}

pub(super) fn navigate_to(target: Url, replaces: bool, cx: &mut Context) -> JsResult<()> {
    let old = url(cx);
    if target.scheme() == "javascript" {
        let source =
            percent_encoding::percent_decode_str(&target[Position::BeforePath..]).decode_utf8_lossy().into_owned();
        event_loop::set_timeout(cx, 1.0, move |cx| {
            vuelet_engine::eval_script(cx, &source, "javascript: URL").map(drop)
        });
    } else if target[..Position::AfterQuery] != old[..Position::AfterQuery] {
        return reload(cx);
    } else if target != old {
        cancel_traversals(cx);
        let entry = Entry { url: target, state: JsValue::null() };
        add_entry(entry.clone(), replaces, cx);
        event_loop::set_timeout(cx, 1.0, move |cx| announce(&old, entry, cx));
    }
    Ok(())
}

pub(super) fn reload(cx: &mut Context) -> JsResult<()> {
    not_implemented("navigation (except hash changes)", cx)
}

fn announce(old: &Url, entry: Entry, cx: &mut Context) -> JsResult<()> {
    Event::new(&POP_STATE_EVENT, "popstate", cx).with("state", entry.state).dispatch(Target::window(cx), cx)?;
    if old.fragment() != entry.url.fragment() {
        let event = Event::new(&HASH_CHANGE_EVENT, "hashchange", cx).with("oldURL", js::string(old.as_str()));
        event.with("newURL", js::string(entry.url.as_str())).dispatch(Target::window(cx), cx)?;
    }
    Ok(())
}

fn queue_traversal(cx: &mut Context, step: impl FnOnce(&mut Context) -> JsResult<()> + 'static) {
    let timer = event_loop::set_timeout(cx, 1.0, |cx| {
        with_session(cx, |mut session| session.traversals.remove(0));
        step(cx)
    });
    with_session(cx, |mut session| session.traversals.push(timer));
}

/// Takes two timers, as it does in jsdom.
fn go(delta: i32, cx: &mut Context) -> Fallible<()> {
    if delta == 0 {
        return Ok(reload(cx)?);
    }
    queue_traversal(cx, move |cx| {
        let index = with_session(cx, |it| {
            it.index.checked_add_signed(delta as isize).filter(|&index| index < it.entries.len())
        });
        if let Some(index) = index {
            queue_traversal(cx, move |cx| traverse(index, cx));
        }
        Ok(())
    });
    Ok(())
}

fn traverse(index: usize, cx: &mut Context) -> JsResult<()> {
    let old = url(cx);
    if with_session(cx, |mut session| std::mem::replace(&mut session.index, index)) == index {
        return Ok(());
    }
    update_target(cx);
    announce(&old, current(cx), cx)
}

fn change_state(method: &str, args: Args<'_>, cx: &mut Context) -> Fallible<()> {
    let mut target = url(cx);
    if let Some(given) = nullable_string(args.at(2), cx)?.map(|it| js::text(&it)).filter(|it| !it.is_empty()) {
        let (old, base) = (target, base_url(cx));
        let refuse = |message| Error::dom("SecurityError", message);
        target = base.join(&given).map_err(|_| {
            refuse(format!("Could not parse url argument \"{given}\" to {method}() against base URL \"{base}\"."))
        })?;
        let fixed = if old.scheme().starts_with("http") { Position::AfterPort } else { Position::AfterPath };
        if target[..fixed] != old[..fixed] {
            return Err(refuse(format!("{method}() cannot update history to the URL {target}.")));
        }
    }
    let replaces = method == "replaceState";
    if !replaces {
        cancel_traversals(cx);
    }
    add_entry(Entry { url: target, state: args.at(0).clone() }, replaces, cx);
    Ok(())
}

fn members(builder: &Builder<'_>) {
    let m = builder.of::<Browser>();
    m.method("go", 0, |_, args, cx| go(args.at(0).to_i32(cx)?, cx));
    m.method("back", 0, |_, _, cx| go(-1, cx));
    m.method("forward", 0, |_, _, cx| go(1, cx));
    for name in ["pushState", "replaceState"] {
        m.method(name, 2, move |_, args, cx| change_state(name, args, cx));
    }
    m.getter("length", |_, cx| Ok(with_session(cx, |session| session.entries.len())));
    m.getter("state", |_, cx| Ok(current(cx).state));
}
