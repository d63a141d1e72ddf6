//! The VNode tree, read as a script would read it.

use boa_engine::{Context, JsResult, JsValue};
use serde_json::{Map, Value, json};
use vuelet_engine::js;

use crate::{Page, Result, data};

/// The fields of a VNode's data whose values are shown. Of the others, such as listeners, only the names are.
const VALUES: [&str; 7] = ["staticClass", "class", "staticStyle", "style", "slot", "attrs", "domProps"];
const NAMES: [&str; 3] = ["on", "nativeOn", "scopedSlots"];

impl Page {
    /// The VNode tree of each root instance in the document. A component's own tree is under `rendered`.
    pub fn vnodes(&self) -> Result<Vec<Value>> {
        self.enter(|cx| {
            let document = &self.0.document;
            let ids = Vec::from_iter(document.dom().descendants(document.id()));
            let wrappers = Vec::from_iter(ids.into_iter().map(|id| document.browser().node(id).wrapper(cx)));
            let mut trees = Vec::new();
            for wrapper in wrappers {
                if let Some(vm) = js::get(&wrapper, "__vue__", cx)?.as_object()
                    && js::get(&vm, "$vnode", cx)?.is_null_or_undefined()
                {
                    trees.push(describe(&js::get(&vm, "_vnode", cx)?, cx)?);
                }
            }
            Ok(trees)
        })
    }
}

fn describe(vnode: &JsValue, cx: &mut Context) -> JsResult<Value> {
    let mut fields = Map::new();
    copy(vnode, &["tag", "key", "text", "isComment", "isStatic"], &mut fields, cx)?;
    if let data = js::get_value(vnode, "data", cx)?
        && data.is_object()
    {
        let mut shown = Map::new();
        copy(&data, &VALUES, &mut shown, cx)?;
        copy_names(&data, &NAMES, &mut shown, cx)?;
        shown.retain(|_, value| !value.as_object().is_some_and(Map::is_empty));
        fields.extend((!shown.is_empty()).then(|| ("data".to_owned(), shown.into())));
    }
    if let Some(instance) = js::get_value(vnode, "componentInstance", cx)?.as_object() {
        let options = js::get_value(vnode, "componentOptions", cx)?;
        copy(&options, &["propsData"], &mut fields, cx)?;
        copy_names(&options, &["listeners"], &mut fields, cx)?;
        fields.insert("rendered".into(), describe(&js::get(&instance, "_vnode", cx)?, cx)?);
    }
    if let Some(children) = js::get_value(vnode, "children", cx)?.as_object() {
        let children = js::elements(&children, cx)?.into_iter().filter(JsValue::is_object);
        fields.insert("children".into(), children.map(|child| describe(&child, cx)).collect::<JsResult<_>>()?);
    }
    Ok(fields.into())
}

fn copy(from: &JsValue, keys: &[&str], to: &mut Map<String, Value>, cx: &mut Context) -> JsResult<()> {
    for &key in keys {
        let value = js::get_value(from, key, cx)?;
        if !value.is_null_or_undefined() && value.as_boolean() != Some(false) {
            let json = data::stringify(value, cx).ok().and_then(|json| serde_json::from_str(&json).ok());
            to.insert(key.into(), json.unwrap_or_else(|| json!("[not JSON]")));
        }
    }
    Ok(())
}

fn copy_names(from: &JsValue, keys: &[&str], to: &mut Map<String, Value>, cx: &mut Context) -> JsResult<()> {
    for &key in keys {
        let Some(object) = js::get_value(from, key, cx)?.as_object() else { continue };
        let names = js::keys(&object, cx)?.iter().map(|name| js::text(&js::key_string(name))).collect::<Vec<_>>();
        to.insert(key.into(), names.into_iter().filter(|name| !name.starts_with('$')).collect());
    }
    Ok(())
}
