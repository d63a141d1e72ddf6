//! Importing by pattern: webpack's `require.context` and Vite's `import.meta.glob`.

use std::path::{Path, PathBuf};

use boa_engine::{Context, JsResult, JsValue, js_string};
use globset::{GlobBuilder, GlobMatcher};
use walkdir::WalkDir;

use super::{interop, registry};
use crate::{js, node};

/// The files in a folder, sorted, each with its path from the folder.
fn list(cx: &mut Context, from: &Path, folder: &str, depth: usize) -> JsResult<Vec<(String, PathBuf)>> {
    let loader = registry::loader(cx)?;
    let folder = loader.resolve_folder(from, folder).map_err(|error| registry::to_js(&error, cx))?;
    let entries = WalkDir::new(&folder).min_depth(1).max_depth(depth).follow_links(true).into_iter();
    let visible = entries.filter_entry(|entry| {
        let is_hidden = entry.file_name() == "node_modules" || entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && (!entry.path_is_symlink() || loader.may_read(entry.path()))
    });
    let files = visible.flatten().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    let mut files: Vec<_> =
        files.filter_map(|path| Some((path.strip_prefix(&folder).ok()?.to_str()?.to_owned(), path.clone()))).collect();
    files.sort();
    Ok(files)
}

/// `require.context(folder, deep, pattern, mode)`.
pub(super) fn context(cx: &mut Context, from: &Path, args: &[JsValue]) -> JsResult<JsValue> {
    let folder = js::string_arg(args, 0, cx)?;
    let is_deep = js::arg(args, 1).is_undefined() || js::arg(args, 1).to_boolean();
    let is_lazy = js::arg(args, 3).as_string().is_some_and(|mode| !js::eq(&mode, "sync") && !js::eq(&mode, "weak"));
    let extensions = registry::loader(cx)?.config().extensions.clone();
    let mut files: Vec<(String, String)> = Vec::new();
    for (name, path) in list(cx, from, &folder, if is_deep { usize::MAX } else { 1 })? {
        let stem = name.rsplit_once('.').filter(|(_, extension)| extensions.iter().any(|it| it == extension));
        for key in stem.map(|(stem, _)| stem).into_iter().chain([name.as_str()]).map(|name| format!("./{name}")) {
            let pattern = js::arg(args, 2);
            if pattern.is_undefined()
                || js::call_method(pattern, js_string!("test"), &[js::string(&key)], cx)?.to_boolean()
            {
                files.push((key, path.to_string_lossy().into_owned()));
            }
        }
    }
    let load = js::closure(
        "context",
        1,
        (from.to_owned(), files.clone()),
        move |_, args, (from, files), cx| {
            let path = find(files, args, cx)?;
            if is_lazy { interop::import(cx, from, path) } else { registry::require(cx, from, path) }
        },
        cx,
    );
    let resolve =
        js::closure("resolve", 1, files.clone(), |_, args, files, cx| find(files, args, cx).map(js::string), cx);
    let keys = js::closure(
        "keys",
        0,
        files,
        |_, _, files, cx| Ok(js::array(files.iter().map(|(key, _)| js::string(key)), cx).into()),
        cx,
    );
    js::put(&load, js_string!("keys"), keys);
    js::put(&load, js_string!("resolve"), resolve);
    js::put(&load, js_string!("id"), js::string(&folder));
    Ok(load.into())
}

fn find<'f>(files: &'f [(String, String)], args: &[JsValue], cx: &mut Context) -> JsResult<&'f str> {
    let wanted = js::string_arg(args, 0, cx)?;
    let found = files.iter().find(|(key, _)| *key == wanted).map(|(_, path)| path.as_str());
    found.ok_or_else(|| node::coded(js::error(format!("Cannot find module '{wanted}'")), "MODULE_NOT_FOUND", cx))
}

fn matcher(pattern: &str) -> JsResult<GlobMatcher> {
    let glob = GlobBuilder::new(pattern).literal_separator(true).build();
    glob.map(|glob| glob.compile_matcher()).map_err(|error| js::error(error.to_string()))
}

/// `import.meta.glob(patterns, { eager, import })`.
pub(super) fn glob(cx: &mut Context, from: &Path, args: &[JsValue], is_eager: bool) -> JsResult<JsValue> {
    let patterns = match js::arg(args, 0).as_object() {
        Some(list) => js::elements(&list, cx)?.iter().map(|it| js::to_text(it, cx)).collect::<JsResult<_>>()?,
        None => vec![js::string_arg(args, 0, cx)?],
    };
    let options = js::arg(args, 1).as_object().unwrap_or_else(|| js::object(cx));
    let is_eager = is_eager || js::get(&options, js_string!("eager"), cx)?.to_boolean();
    let member = js::get(&options, js_string!("import"), cx)?;
    let excluded = patterns.iter().filter_map(|it| it.strip_prefix('!')).map(matcher).collect::<JsResult<Vec<_>>>()?;
    let root = registry::loader(cx)?.config().root.clone();
    let found = js::object(cx);
    for pattern in patterns.iter().filter(|pattern| !pattern.starts_with('!')) {
        let fixed = &pattern[..pattern.find(['*', '?', '[', '{']).unwrap_or(pattern.len())];
        let (folder, rest) = pattern.split_at(fixed.rfind('/').map_or(0, |slash| slash + 1));
        let included = matcher(rest)?;
        for (name, path) in list(cx, from, folder, usize::MAX).unwrap_or_default() {
            let key = match path.strip_prefix(&root) {
                Ok(inside) if !folder.starts_with('.') => format!("/{}", inside.display()),
                _ => format!("{folder}{name}"),
            };
            if path != from && included.is_match(&name) && !excluded.iter().any(|it| it.is_match(&key)) {
                let load = js::closure("", 0, (from.to_owned(), path, member.clone()), load_member, cx).into();
                let entry = if is_eager { js::call(&load, &JsValue::undefined(), &[], cx)? } else { lazy(load, cx) };
                js::put(&found, key, entry);
            }
        }
    }
    Ok(found.into())
}

fn load_member(_: &JsValue, _: &[JsValue], file: &(PathBuf, PathBuf, JsValue), cx: &mut Context) -> JsResult<JsValue> {
    let (from, path, member) = file;
    let namespace = interop::wildcard(&registry::require(cx, from, &path.to_string_lossy())?, cx)?;
    member.as_string().map_or(Ok(namespace.clone()), |member| js::get_value(&namespace, member, cx))
}

fn lazy(load: JsValue, cx: &Context) -> JsValue {
    js::closure("", 0, load, |_, _, load, cx| interop::soon(load.clone(), cx), cx).into()
}
