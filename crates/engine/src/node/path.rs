//! `path`, with POSIX rules.

use boa_engine::{Context, JsObject, JsResult, JsValue};

use super::{process, strict_string, text_of, with_functions, with_values};
use crate::js::{self, Native};

const FUNCTIONS: &[(&str, Native)] = &[
    ("normalize", |_, args, cx| Ok(js::string(&normalize(&path(args, 0, cx)?)))),
    ("join", join),
    ("resolve", |_, args, cx| Ok(js::string(&resolve(args, cx)?))),
    ("relative", relative),
    ("isAbsolute", |_, args, cx| Ok(path(args, 0, cx)?.starts_with('/').into())),
    ("dirname", |_, args, cx| {
        Ok(js::string(Some(split(&path(args, 0, cx)?).0).filter(|it| !it.is_empty()).unwrap_or(".")))
    }),
    ("basename", basename),
    ("extname", |_, args, cx| Ok(js::string(split_extension(split(&path(args, 0, cx)?).1).1))),
    ("parse", parse),
    ("format", format),
    ("toNamespacedPath", |_, args, _| Ok(js::arg(args, 0).clone())),
];

pub(super) fn build(cx: &mut Context) -> JsResult<JsObject> {
    let path = with_functions(js::object(cx), FUNCTIONS, cx);
    Ok(with_values(path.clone(), [("sep", js::string("/")), ("delimiter", js::string(":")), ("posix", path.into())]))
}

fn path(args: &[JsValue], index: usize, cx: &mut Context) -> JsResult<String> {
    strict_string(args, index, "path", cx)
}

/// The parts of `path`, with `.` and `..` worked out.
fn segments(path: &str) -> Vec<&str> {
    let mut kept = Vec::new();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." if path.starts_with('/') || kept.last().is_some_and(|last| *last != "..") => drop(kept.pop()),
            _ => kept.push(segment),
        }
    }
    kept
}

fn normalize(path: &str) -> String {
    let (middle, end) = (segments(path).join("/"), if path.ends_with('/') { "/" } else { "" });
    match (path.starts_with('/'), middle.is_empty()) {
        (true, true) => "/".to_owned(),
        (true, false) => format!("/{middle}{end}"),
        (false, true) => format!(".{end}"),
        (false, false) => middle + end,
    }
}

fn join(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let mut parts = (0..args.len()).map(|index| path(args, index, cx)).collect::<JsResult<Vec<_>>>()?;
    parts.retain(|part| !part.is_empty());
    Ok(js::string(&normalize(&parts.join("/"))))
}

pub(super) fn resolve(args: &[JsValue], cx: &mut Context) -> JsResult<String> {
    let mut whole = process::cwd(cx)?;
    for index in 0..args.len() {
        let part = path(args, index, cx)?;
        whole = if part.starts_with('/') { part } else { format!("{whole}/{part}") };
    }
    Ok(format!("/{}", segments(&whole).join("/")))
}

fn relative(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (from, to) = (resolve(&[js::arg(args, 0).clone()], cx)?, resolve(&[js::arg(args, 1).clone()], cx)?);
    let (from, to) = (segments(&from), segments(&to));
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    Ok(js::string(&[&vec![".."; from.len() - shared], &to[shared..]].concat().join("/")))
}

/// The folder and the last part.
fn split(path: &str) -> (&str, &str) {
    let root = &path[..usize::from(path.starts_with('/'))];
    let trimmed = path.trim_end_matches('/');
    trimmed
        .rsplit_once('/')
        .map_or((root, trimmed), |(folder, base)| (if folder.is_empty() { root } else { folder }, base))
}

fn split_extension(base: &str) -> (&str, &str) {
    base.split_at(base.rfind('.').filter(|dot| *dot > 0 && base != "..").unwrap_or(base.len()))
}

fn basename(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (whole, suffix) =
        (path(args, 0, cx)?, js::arg(args, 1).as_string().map(|it| js::text(&it)).unwrap_or_default());
    let base = split(&whole).1;
    Ok(js::string(base.strip_suffix(&suffix).filter(|name| !name.is_empty()).unwrap_or(base)))
}

fn parse(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let whole = path(args, 0, cx)?;
    let (dir, base) = split(&whole);
    let (name, ext) = split_extension(base);
    let root = if whole.starts_with('/') { "/" } else { "" };
    let parts = [("root", root), ("dir", dir), ("base", base), ("ext", ext), ("name", name)];
    Ok(js::object_from(parts.map(|(key, part)| (key, js::string(part))), cx).into())
}

fn format(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let mut part = |key| text_of(js::arg(args, 0), key, cx);
    let root = part("root")?.unwrap_or_default();
    let folder = part("dir")?.filter(|dir| *dir != root).map_or(root, |dir| dir + "/");
    let extension = part("ext")?.map_or(String::new(), |it| format!(".{}", it.strip_prefix('.').unwrap_or(&it)));
    let base = part("base")?.unwrap_or(part("name")?.unwrap_or_default() + &extension);
    Ok(js::string(&(folder + &base)))
}
