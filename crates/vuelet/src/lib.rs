//! Vue 2.7, headless: mount a page, a `.vue` file or a template, drive it, and read its HTML.
//!
//! ```
//! use serde_json::json;
//!
//! let counter = vuelet::mount_template(r#"<button @click="count++">{{ count }}</button>"#, json!({ "count": 0 }))?;
//! counter.find("button")?.click()?;
//! assert_eq!(counter.html()?, "<button>1</button>");
//! assert_eq!(counter.get::<u32>("count")?, 1);
//! # Ok::<(), vuelet::Error>(())
//! ```
//!
//! A [`Page`] is one window with its own JavaScript realm, Vue and clock. It loads [`Component`]s, which mount as
//! [`Instance`]s; both find [`Element`]s. Every call that runs JavaScript waits for the updates that it causes, and
//! fails with [`Error::Script`] if anything threw that the app did not handle.
//!
//! Scripts run in this process, on this thread, and cannot be interrupted: an endless loop never returns, and
//! memory has no limit. Endless recursion and too deep a template are errors.

mod actions;
mod component;
mod data;
mod document;
mod element;
mod error;
mod options;
mod page;
mod script_tags;
mod steps;
mod trace;
mod vnodes;

use std::path::Path;

use serde::Serialize;

pub use component::{Component, Instance};
pub use element::Element;
pub use error::{Error, Position, Result, ScriptError, ScriptErrorKind};
pub use options::Options;
pub use page::{ConsoleLevel, ConsoleMessage, Page, SETTLE_TIME};
pub use trace::{Update, UpdateStep};
pub use vuelet_browser::{Request, Response};
/// The template compiler, which can also be used alone as the `vuelet-compiler` crate.
pub use vuelet_compiler as compiler;

/// Opens a page (`.html`), an entry script or a `.vue` file in a new [`Page`], within the project that it belongs to.
pub fn open(path: impl AsRef<Path>) -> Result<Page> {
    let page = Page::new(Options::for_entry(&path))?;
    page.open(path)?;
    Ok(page)
}

/// Mounts the component that a file exports, in a new [`Page`].
pub fn mount(path: impl AsRef<Path>, props: impl Serialize) -> Result<Instance> {
    Page::new(Options::for_entry(&path))?.component(path)?.mount(props)
}

/// Mounts a template with `data` as its state, in a new [`Page`].
pub fn mount_template(template: &str, data: impl Serialize) -> Result<Instance> {
    Page::new(Options::new())?.template(template)?.mount(data)
}

#[cfg(doctest)]
#[doc = include_str!("../manual.md")]
struct Manual;
