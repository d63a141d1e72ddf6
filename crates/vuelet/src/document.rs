//! Filling a page from a file, and reading back what it shows.

use std::path::Path;

use boa_engine::{Context, JsResult, JsValue};
use serde::Serialize;
use vuelet_dom::Tag;
use vuelet_engine::{js, modules};

use crate::{Component, Error, Page, Result, data};

/// Where Vite and Vue CLI keep the page that an entry script runs in.
const HOST_PAGES: [&str; 2] = ["index.html", "public/index.html"];

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|actual| extensions.iter().any(|extension| actual.eq_ignore_ascii_case(extension)))
}

impl Page {
    /// Opens a page and runs its scripts, runs an entry script, or mounts a component.
    ///
    /// An entry script finds an empty `<div id="app">` to mount on, and an empty `<div>` for every other id in the body
    /// of the project's `index.html`. If the script's default export is a component, that is mounted.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<()> {
        self.open_with(path, ())
    }

    /// [`open`](Self::open), with props for a component.
    pub fn open_with(&self, path: impl AsRef<Path>, props: impl Serialize) -> Result<()> {
        let (path, has_props) = (path.as_ref(), data::object_json(&props)? != "{}");
        let no_component = || Error::Invalid(format!("{} is not a component, so it takes no props", path.display()));
        if has_extension(path, &["html", "htm"]) {
            return if has_props { Err(no_component()) } else { self.open_html(path) };
        }
        let component = if has_extension(path, &["vue"]) { Some(self.component(path)?) } else { self.run_entry(path)? };
        match component {
            Some(component) => component.mount(props).map(drop),
            None if has_props => Err(no_component()),
            None => Ok(()),
        }
    }

    fn run_entry(&self, path: &Path) -> Result<Option<Component>> {
        let (path, _) = self.source(path)?;
        let exported = self.enter(|cx| {
            self.add_mount_points(cx)?;
            let exports = modules::run_file(cx, &path)?;
            vuelet_browser::finish_loading(cx)?;
            let exported = modules::default_export(&exports, cx)?;
            Ok(is_component(&exported, cx)?.then_some(exported))
        })?;
        exported.map(|options| Component::new(self, |_| Ok(options))).transpose()
    }

    fn add_mount_points(&self, cx: &mut Context) -> JsResult<()> {
        let (loader, document) = (modules::loader(cx)?, &self.0.document);
        let host = HOST_PAGES.iter().find_map(|page| loader.read(&loader.config().root.join(page)).ok());
        vuelet_browser::load_page(cx, host.as_deref().unwrap_or("<!DOCTYPE html>"))?;
        let mut dom = document.dom_mut();
        let Some(body) = dom.body(document.id()) else { return Ok(()) };
        let holders = dom.descendants(body).filter(|&element| dom.tag(element) != Tag::Script);
        let mut ids = Vec::from_iter(holders.filter_map(|element| dom.attr(element, "id").cloned()));
        if !ids.iter().any(|id| js::eq(id, "app")) {
            ids.push("app".into());
        }
        let templates = Vec::from_iter(dom.children(body).filter(|&child| dom.tag(child) == Tag::Script));
        dom.replace_all(body, None);
        let mut points = Vec::new();
        for id in ids {
            let Ok(point) = dom.create_element(document.id(), "div".into()) else { continue };
            dom.set_attr(point, "id", Some(id));
            points.push(point);
        }
        for &child in points.iter().chain(&templates) {
            dom.insert_before(body, child, None).map_err(|error| js::error(error.to_string()))?;
        }
        drop(dom);
        self.0.mount_points.replace(points.into_iter().map(|point| document.browser().node(point)).collect());
        document.browser().after_change(cx);
        Ok(())
    }

    /// The HTML of what the page shows: the body's content, less its `<script>`s and any unused mount point.
    pub fn html(&self) -> String {
        let (dom, mount_points) = (self.0.document.dom(), self.0.mount_points.borrow());
        let is_unused =
            |child| dom.first_child(child).is_none() && mount_points.iter().any(|point| point.id() == child);
        let children = dom.body(self.0.document.id()).into_iter().flat_map(|body| dom.children(body));
        let shown = children.filter(|&child| dom.tag(child) != Tag::Script && !is_unused(child));
        String::from_iter(shown.map(|child| js::text(&dom.outer_html(child)))).trim_ascii().to_owned()
    }
}

/// Whether this is a component's options or its constructor, as opposed to an app that is already running.
fn is_component(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    let Some(object) = value.as_object() else { return Ok(false) };
    let marks: &[&str] = if object.is_callable() { &["cid"] } else { &["render", "template", "setup", "extends"] };
    let is_instance = js::get(&object, "_isVue", cx)?.to_boolean();
    marks.iter().try_fold(false, |found, &mark| Ok(found || (!is_instance && js::get(&object, mark, cx)?.to_boolean())))
}
