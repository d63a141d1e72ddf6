//! `window`, `document`, nodes and events as JavaScript objects.
//!
//! [`install`] turns a context's global object into a window. Rust reaches the page through [`Browser`] and [`Node`].

mod bindings;
mod css;
mod custom_elements;
mod events;
mod html;
mod lists;
mod loading;
mod mutations;
mod nodes;
mod ops;
mod ownership;
mod page;
mod ranges;
mod web;
mod window;
mod wrapper;

use boa_engine::{Context, JsResult};

pub use bindings::dom_exception;
pub use events::{Callback, Event, ListenerOptions, NativeListener};
pub use loading::{Script, finish_loading, load_page, set_current_script};
pub use ops::Operation;
pub use ownership::Node;
pub use page::Browser;
pub use web::{Request, Response, add_route};
pub use window::{add_viewport, fire_error, has_error_listener};

/// How a page is set up.
#[derive(Clone, Debug)]
pub struct Options {
    /// What `location` starts as.
    pub url: String,
    /// Behaves as jsdom 20 does, rather than jsdom 24.
    pub legacy_jsdom: bool,
    /// As up to jsdom 15, an element outside the document takes the focus, and a click on it fires `change`.
    pub early_jsdom: bool,
    /// As up to jsdom 14, such an element is also the `activeElement`, and inline styles take fewer values.
    pub earliest_jsdom: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { url: "http://localhost/".into(), legacy_jsdom: false, early_jsdom: false, earliest_jsdom: false }
    }
}

/// Makes the global object of `cx` a window with an empty page. Fails if the URL is not valid.
pub fn install(cx: &mut Context, options: Options) -> JsResult<()> {
    let browser = Browser::open(options, cx);
    let document = browser.document();
    let parsed = browser.dom_mut().parse_document(document.id(), "<!DOCTYPE html>", true);
    parsed.map_err(|error| bindings::Error::from(error).into_js_error(cx))?;
    let groups = [
        &[&bindings::DOM_EXCEPTION],
        events::INTERFACES,
        events::EVENT_CLASSES,
        nodes::INTERFACES,
        lists::INTERFACES,
        mutations::INTERFACES,
        ranges::INTERFACES,
        window::INTERFACES,
        html::INTERFACES,
        css::INTERFACES,
        web::INTERFACES,
    ];
    groups.into_iter().flatten().for_each(|interface| interface.expose(cx));
    window::install(&browser, cx)?;
    html::install(cx);
    css::install(cx);
    web::install(cx);
    Ok(())
}
