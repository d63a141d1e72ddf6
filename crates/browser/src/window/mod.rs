//! The global object, as a window.

pub(crate) mod cookies;
mod errors;
mod history;
mod location;
mod platform;
mod rect;
mod storage;
mod viewport;

use std::cell::RefCell;

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::property::Attribute;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction};
use rustc_hash::FxHashMap;
use url::Url;
use vuelet_engine::{event_loop, js};

pub(crate) use self::errors::not_implemented;
pub use self::errors::{fire_error, has_error_listener};
pub(crate) use self::history::{base_url, navigate, url};
pub(crate) use self::location::URL_PARTS;
pub(crate) use self::location::{location, set_href};
pub use self::viewport::add_viewport;
use crate::bindings::{Args, Error, Fallible, Interface, IntoJs, Members};
use crate::events::{EVENT_TARGET, MESSAGE_EVENT, Target, handlers};
use crate::{Browser, Event, Node, custom_elements, nodes, ranges};

static WINDOW: Interface = Interface::new("Window", Some(&EVENT_TARGET), |_| {});

/// The interfaces that become globals.
pub(crate) static INTERFACES: &[&Interface] = &[
    &WINDOW,
    &history::HISTORY,
    &location::LOCATION,
    &storage::STORAGE,
    &custom_elements::REGISTRY,
    &platform::BAR_PROP,
    &platform::CRYPTO,
    &platform::EXTERNAL,
    &platform::MIME_TYPE_ARRAY,
    &platform::NAVIGATOR,
    &platform::PERFORMANCE,
    &platform::PLUGIN_ARRAY,
    &platform::SCREEN,
];

#[rustfmt::skip]
const NUMBERS: &[(&str, i32)] = &[
    ("devicePixelRatio", 1), ("innerWidth", 1024), ("innerHeight", 768), ("outerWidth", 1024), ("outerHeight", 768),
    ("pageXOffset", 0), ("pageYOffset", 0), ("screenX", 0), ("screenLeft", 0), ("screenY", 0), ("screenTop", 0),
    ("scrollX", 0), ("scrollY", 0),
];

#[rustfmt::skip]
const NOT_IMPLEMENTED: &[&str] = &[
    "alert", "blur", "confirm", "focus", "moveBy", "moveTo", "open", "print", "prompt", "resizeBy", "resizeTo",
    "scroll", "scrollBy", "scrollTo",
];

/// What assigning to an attribute of the window does.
#[derive(Clone, Copy, PartialEq)]
enum Assignment {
    Ignored,
    Replaces,
    Navigates,
}

pub(crate) fn install(browser: &Browser, cx: &mut Context) -> JsResult<()> {
    let address = &browser.options().url;
    history::start(
        Url::parse(address).map_err(|error| js::type_error(format!("Invalid URL {address:?}: {error}")))?,
        cx,
    );
    errors::install(cx);
    let window = cx.global_object();
    window.set_prototype(Some(WINDOW.class(cx).prototype));
    define_attributes(browser, cx);
    define_methods(&Members::on(&window, &WINDOW, cx));
    NUMBERS.iter().for_each(|&(name, value)| js::put(&window, name, value));
    ["name", "status"].into_iter().for_each(|name| js::put(&window, name, JsString::default()));
    handlers::define_global(&window, cx);
    handlers::define(&window, handlers::WINDOW, cx);
    js::lazy_global("HTMLDocument", |cx| Ok(nodes::DOCUMENT.class(cx).into()), cx);
    js::lazy_global("NodeFilter", ranges::node_filter, cx);
    if !browser.options().legacy_jsdom {
        rect::INTERFACES.iter().for_each(|interface| interface.expose(cx));
    }
    Ok(())
}

#[derive(Default)]
struct Singletons(RefCell<FxHashMap<&'static str, JsObject>>);

/// The one object called `name`, made on first use.
fn singleton(name: &'static str, cx: &mut Context, make: impl FnOnce(&mut Context) -> JsObject) -> JsObject {
    let singletons = js::state::<Singletons>(cx);
    let known = singletons.0.borrow().get(name).cloned();
    known.unwrap_or_else(|| {
        let object = make(cx);
        singletons.0.borrow_mut().insert(name, object.clone());
        object
    })
}

/// A [`singleton`] whose state is the page's.
fn plain_singleton(name: &'static str, interface: &'static Interface, cx: &mut Context) -> JsObject {
    singleton(name, cx, |cx| interface.instance(OrdinaryObject, cx))
}

fn define_attributes(browser: &Browser, cx: &Context) {
    use Assignment::{Ignored, Navigates, Replaces};
    let legacy = browser.options().legacy_jsdom;
    let replaceable = if legacy { Ignored } else { Replaces };
    // Tests on jsdom 20 rely on `delete window.location`.
    let unforgeable = if legacy { js::PLAIN } else { Attribute::ENUMERABLE };

    let window = |cx: &mut Context| Ok(cx.global_object().into());
    ["window", "top"].into_iter().for_each(|name| attribute(name, unforgeable, Ignored, window, cx));
    ["self", "frames", "parent"].into_iter().for_each(|name| attribute(name, js::PLAIN, replaceable, window, cx));
    attribute("document", unforgeable, Ignored, |cx| Ok(Browser::of(cx).document().into_js(cx)), cx);
    attribute("location", unforgeable, if legacy { Ignored } else { Navigates }, |cx| Ok(location(cx).into()), cx);
    attribute("length", js::PLAIN, replaceable, |_| Ok(0.into()), cx);
    attribute("frameElement", js::PLAIN, Ignored, |_| Ok(JsValue::null()), cx);
    attribute("origin", js::PLAIN, Replaces, |cx| Ok(js::string(&url(cx).origin().ascii_serialization())), cx);
    attribute(
        "event",
        js::PLAIN,
        Replaces,
        |cx| Ok(Event::current(cx).map(|it| it.object().into()).unwrap_or_default()),
        cx,
    );
    for (name, private) in [("localStorage", "_localStorage"), ("sessionStorage", "_sessionStorage")] {
        let storage = move |cx: &mut Context| storage::storage(name, cx).map(JsValue::from);
        if legacy {
            // Mocks replace the member that jsdom reads.
            attribute(private, Attribute::CONFIGURABLE, Replaces, storage, cx);
            attribute(name, js::PLAIN, Ignored, move |cx| js::get(&cx.global_object(), private, cx), cx);
        } else {
            attribute(name, js::PLAIN, Ignored, storage, cx);
        }
    }
    let object = |name, interface: &'static Interface, assignment| {
        attribute(name, js::PLAIN, assignment, move |cx| Ok(plain_singleton(name, interface, cx).into()), cx);
    };
    object("history", &history::HISTORY, Ignored);
    object("navigator", &platform::NAVIGATOR, Ignored);
    object("performance", &platform::PERFORMANCE, Ignored);
    object("crypto", &platform::CRYPTO, Ignored);
    object("customElements", &custom_elements::REGISTRY, Ignored);
    object("screen", &platform::SCREEN, replaceable);
    object("external", &platform::EXTERNAL, replaceable);
    for name in ["locationbar", "menubar", "personalbar", "scrollbars", "statusbar", "toolbar"] {
        object(name, &platform::BAR_PROP, replaceable);
    }
}

fn attribute(
    name: &'static str,
    attributes: Attribute,
    assignment: Assignment,
    get: impl Fn(&mut Context) -> JsResult<JsValue> + Copy + 'static,
    cx: &Context,
) {
    let body = NativeFunction::from_copy_closure(move |_, args, cx| {
        let Some(value) = args.first() else { return get(cx) };
        match assignment {
            Assignment::Ignored => {}
            Assignment::Replaces => js::put(&cx.global_object(), name, value.clone()),
            Assignment::Navigates => set_href(value, cx).map_err(|error| error.into_js_error(cx))?,
        }
        Ok(JsValue::undefined())
    });
    let function = js::native_function(name, 0, body, cx);
    js::define_accessor(&cx.global_object(), name, Some(function.clone()), Some(function), attributes);
}

fn define_methods(m: &Members<'_, Browser>) {
    m.method("getSelection", 0, |_, _, cx| Ok(ranges::selection(cx)));
    m.method("postMessage", 0, |_, args, cx| post_message(args, cx));
    for name in ["stop", "close", "captureEvents", "releaseEvents"] {
        m.method(name, 0, |_, _, _| Ok(()));
    }
    for &name in NOT_IMPLEMENTED {
        m.method(name, 0, move |_, _, cx| Ok(not_implemented(&format!("window.{name}"), cx)?));
    }
}

fn post_message(args: Args<'_>, cx: &mut Context) -> Fallible<()> {
    if args.len() < 2 {
        return Err(js::type_error("'postMessage' requires 2 arguments: 'message' and 'targetOrigin'").into());
    }
    let origin = args.text(1, cx)?;
    let is_for_us = match (origin.as_str(), Url::parse(&origin)) {
        ("*", _) => true,
        ("/", _) => false,
        (_, Ok(target)) => target.origin() == url(cx).origin(),
        (_, Err(_)) => {
            let problem = format!("Invalid target origin '{origin}' in a call to 'postMessage'.");
            return Err(Error::dom("SyntaxError", format!("Failed to execute 'postMessage' on 'Window': {problem}")));
        }
    };
    if is_for_us {
        let event = Event::new(&MESSAGE_EVENT, "message", cx).with("data", args.at(0).clone());
        event_loop::set_timeout(cx, 1.0, move |cx| event.dispatch(Target::window(cx), cx).map(drop));
    }
    Ok(())
}

/// Lets scripts reach the elements of a page by their ids, as variables that any global of that name hides.
pub(crate) fn expose_named_elements(document: &Node, cx: &mut Context) {
    let ids: Vec<JsString> = {
        let dom = document.dom();
        dom.descendants(document.id()).filter_map(|id| dom.attr(id, "id").cloned()).collect()
    };
    let parent = EVENT_TARGET.class(cx).prototype;
    let holder = JsObject::from_proto_and_data(parent.clone(), OrdinaryObject);
    for id in ids {
        if parent.has_property(id.clone(), cx).unwrap_or(true) {
            continue;
        }
        let access = |_: &JsValue, args: &[JsValue], id: &JsString, cx: &mut Context| {
            if let Some(value) = args.first() {
                js::put(&cx.global_object(), id, value.clone());
            }
            let element = Browser::of(cx).document().related(|dom, document| dom.element_by_id(document, id));
            Ok(element.map(|element| element.into_js(cx)).unwrap_or_default())
        };
        let function = js::closure("", 0, id.clone(), access, cx);
        js::define_accessor(&holder, id, Some(function.clone()), Some(function), js::HIDDEN);
    }
    WINDOW.class(cx).prototype.set_prototype(Some(holder));
}
