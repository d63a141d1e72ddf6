//! What transformed modules call at run time, in place of the helpers that Babel would put in each file.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use boa_engine::property::Attribute;
use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};

use super::{component, decorators, folders, jsx, registry};
use crate::js::{self, Native};
use crate::node;

const HELPERS: &[(&str, Native)] = &[
    ("esModule", es_module),
    ("forward", forward),
    ("forwardAll", forward_all),
    ("interopDefault", interop_default),
    ("interopWildcard", |_, args, cx| wildcard(js::arg(args, 0), cx)),
    ("readOnly", |_, args, cx| Err(js::error(format!("\"{}\" is read-only.", js::string_arg(args, 0, cx)?)))),
    ("importMeta", import_meta),
    ("component", component::attach),
    ("mergeJsxProps", jsx::merge_props),
    ("decorate", decorators::decorate),
    ("decorateParam", decorators::decorate_parameter),
];

#[derive(Default)]
struct Helpers(OnceCell<JsObject>);

pub(super) fn helpers(cx: &mut Context) -> JsObject {
    let build = |cx: &Context| {
        js::object_from(HELPERS.iter().map(|(name, body)| (*name, js::function(name, 0, *body, cx).into())), cx)
    };
    js::state::<Helpers>(cx).0.get_or_init(|| build(cx)).clone()
}

fn es_module(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    js::define(&js::arg(args, 0).to_object(cx)?, js_string!("__esModule"), true, Attribute::empty());
    Ok(JsValue::undefined())
}

fn is_es_module(exports: &JsValue, cx: &mut Context) -> JsResult<bool> {
    exports.as_object().map_or(Ok(false), |exports| Ok(js::get(&exports, js_string!("__esModule"), cx)?.to_boolean()))
}

/// `(exports, name, getter)`
fn forward(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (exports, key) = (js::arg(args, 0).to_object(cx)?, js::arg(args, 1).to_property_key(cx)?);
    js::define_accessor(&exports, key, js::arg(args, 2).as_object(), None, Attribute::ENUMERABLE);
    Ok(JsValue::undefined())
}

/// `(exports, source)`, for `export * from`.
fn forward_all(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (exports, source) = (js::arg(args, 0).to_object(cx)?, js::arg(args, 1).to_object(cx)?);
    for name in js::keys(&source, cx)?.iter().map(js::key_string) {
        if !js::eq(&name, "default") && !js::eq(&name, "__esModule") && !exports.has_own_property(name.clone(), cx)? {
            let get =
                js::closure("get", 0, (source.clone(), name.clone()), |_, _, it, cx| js::get(&it.0, &it.1, cx), cx);
            js::define_accessor(&exports, name, Some(get), None, Attribute::ENUMERABLE);
        }
    }
    Ok(JsValue::undefined())
}

fn interop_default(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let exports = js::arg(args, 0).clone();
    Ok(if is_es_module(&exports, cx)? {
        exports
    } else {
        js::object_from([(js_string!("default"), exports)], cx).into()
    })
}

/// What `import x from` gives for a module with these exports.
pub fn default_export(exports: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    if is_es_module(exports, cx)? { js::get_value(exports, js_string!("default"), cx) } else { Ok(exports.clone()) }
}

/// What `import * as x from` gives: for CommonJS, a copy of the exports with the original as its `default`.
pub(super) fn wildcard(exports: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    if is_es_module(exports, cx)? {
        return Ok(exports.clone());
    }
    let namespace = JsObject::with_null_proto();
    js::put(&namespace, js_string!("default"), exports.clone());
    let Some(source) = exports.as_object() else { return Ok(namespace.into()) };
    for key in js::keys(&source, cx)?.into_iter().filter(|key| !js::eq(&js::key_string(key), "default")) {
        match js::own_property(&source, &key, cx)? {
            Some(accessor) if accessor.is_accessor_descriptor() => drop(namespace.insert_property(key, accessor)),
            _ => js::put(&namespace, &key, js::get(&source, &key, cx)?),
        }
    }
    Ok(namespace.into())
}

/// `Promise.resolve().then(work)`.
pub(super) fn soon(work: JsValue, cx: &mut Context) -> JsResult<JsValue> {
    js::when_settled(JsValue::undefined(), &[work], cx)
}

/// `import(specifier)` in the file `from`.
pub(super) fn import(cx: &mut Context, from: &Path, specifier: &str) -> JsResult<JsValue> {
    let load = js::closure(
        "",
        0,
        (from.to_owned(), specifier.to_owned()),
        |_, _, (from, specifier), cx| wildcard(&registry::require(cx, from, specifier)?, cx),
        cx,
    );
    soon(load.into(), cx)
}

pub(super) fn dynamic_import(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (from, specifier) = (js::string_arg(args, 0, cx)?, js::string_arg(args, 1, cx)?);
    import(cx, from.as_ref(), &specifier)
}

pub(super) fn require_from(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (from, specifier) = (js::string_arg(args, 0, cx)?, js::string_arg(args, 1, cx)?);
    registry::require(cx, from.as_ref(), &specifier)
}

/// `(module)`: its `import.meta`, made on first use.
fn import_meta(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let module = js::arg(args, 0).to_object(cx)?;
    if let Some(meta) = js::get(&module, js_string!("meta"), cx)?.as_object() {
        return Ok(meta.into());
    }
    let (filename, dirname) =
        (js::get(&module, js_string!("filename"), cx)?, js::get(&module, js_string!("path"), cx)?);
    let path = PathBuf::from(js::to_text(&filename, cx)?);
    let url = url::Url::from_file_path(&path).map(String::from).unwrap_or_default();
    let glob =
        |eager| js::closure("glob", 1, path.clone(), move |_, args, from, cx| folders::glob(cx, from, args, eager), cx);
    let (glob, glob_eager) = (glob(false), glob(true));
    let entries = [
        ("url", js::string(&url)),
        ("filename", filename),
        ("dirname", dirname),
        ("env", meta_env(cx)?.into()),
        ("glob", glob.into()),
        ("globEager", glob_eager.into()),
    ];
    let meta = js::object_from(entries, cx);
    js::hidden(&module, js_string!("meta"), meta.clone());
    Ok(meta.into())
}

#[derive(Default)]
struct MetaEnv(OnceCell<JsObject>);

/// Vite's constants, and the variables that start with `VITE_`. All modules share one object.
fn meta_env(cx: &mut Context) -> JsResult<JsObject> {
    let state = js::state::<MetaEnv>(cx);
    if let Some(env) = state.0.get() {
        return Ok(env.clone());
    }
    let mode = registry::loader(cx)?.config().mode.clone();
    let is_production = mode == "production";
    let flags = [("DEV", !is_production), ("PROD", is_production), ("SSR", false)].map(|(name, it)| (name, it.into()));
    let env =
        js::object_from([("BASE_URL", js::string("/")), ("MODE", js::string(&mode))].into_iter().chain(flags), cx);
    for (key, value) in js::entries(&node::env(cx)?, cx)? {
        if key.to_string().starts_with("VITE_") {
            js::put(&env, key, value);
        }
    }
    Ok(state.0.get_or_init(|| env).clone())
}
