//! `fs`, which reads the project and its packages and writes nothing.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue, js_string};

use super::encoding::Encoding;
use super::{buffer, coded, path, url, with_functions, with_values};
use crate::{event_loop, js, modules};

/// The work of a function, given its path and its options.
type Operation = fn(&Path, &JsValue, &mut Context) -> io::Result<JsResult<JsValue>>;

const ACCESS: Operation = |path, _, _| path.metadata().map(|_| Ok(JsValue::undefined()));

/// Each function, with the system call that its errors name.
const READERS: &[(&str, &str, Operation)] = &[
    ("readFile", "open", |path, options, cx| Ok(file_contents(std::fs::read(path)?, options, cx))),
    ("readdir", "scandir", read_folder),
    ("stat", "stat", |path, _, cx| Ok(Ok(stats(&path.metadata()?, cx).into()))),
    ("lstat", "lstat", |path, _, cx| Ok(Ok(stats(&path.symlink_metadata()?, cx).into()))),
    ("realpath", "realpath", |path, _, _| Ok(Ok(js::string(&path.canonicalize()?.to_string_lossy())))),
    ("access", "access", ACCESS),
];

/// These exist, so that tests can mock them, and fail.
const WRITERS: &[&str] = &["writeFile", "appendFile", "copyFile", "mkdir", "rename", "rm", "rmdir", "unlink"];

pub(super) fn build(cx: &mut Context) -> JsResult<JsObject> {
    let (fs, promises) = (js::object(cx), js::object(cx));
    let refuse: Operation = |_, _, _| Err(ErrorKind::ReadOnlyFilesystem.into());
    for (name, call, operation) in READERS.iter().copied().chain(WRITERS.iter().map(|&name| (name, name, refuse))) {
        let sync = move |_: &JsValue, args: &[JsValue], (): &(), cx: &mut Context| run(call, operation, args, cx);
        let promised = move |_: &JsValue, args: &[JsValue], (): &(), cx: &mut Context| {
            Ok(JsPromise::from_result(run(call, operation, args, cx), cx)?.into())
        };
        let called_back = move |_: &JsValue, args: &[JsValue], (): &(), cx: &mut Context| {
            let done = js::callable_arg(args, args.len().saturating_sub(1))?;
            let outcome = match run(call, operation, &args[..args.len() - 1], cx) {
                Ok(value) => vec![JsValue::null(), value],
                Err(error) => vec![js::error_value(error, cx)],
            };
            event_loop::queue_task(cx, move |cx| done.call(&JsValue::undefined(), &outcome, cx).map(drop));
            Ok(JsValue::undefined())
        };
        js::put(&fs, format!("{name}Sync"), js::closure(name, 1, (), sync, cx));
        js::put(&fs, name, js::closure(name, 2, (), called_back, cx));
        js::put(&promises, name, js::closure(name, 1, (), promised, cx));
    }
    let exists: js::Native = |_, args, cx| Ok(run("access", ACCESS, args, cx).is_ok().into());
    let constants =
        js::object_from([("F_OK", 0), ("X_OK", 1), ("W_OK", 2), ("R_OK", 4)].map(|(key, it)| (key, it.into())), cx);
    Ok(with_values(
        with_functions(fs, &[("existsSync", exists)], cx),
        [("promises", promises.into()), ("constants", constants.into())],
    ))
}

fn run(call: &str, operation: Operation, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let given = js::arg(args, 0);
    let path = PathBuf::from(if given.is_object() {
        url::file_path(given, cx)?
    } else {
        path::resolve(std::slice::from_ref(given), cx)?
    });
    modules::note_input(cx, &path);
    let allowed = if modules::loader(cx)?.may_read(&path) { Ok(()) } else { Err(ErrorKind::PermissionDenied.into()) };
    let outcome = allowed.and_then(|()| operation(&path, js::arg(args, 1), cx));
    outcome.unwrap_or_else(|error| Err(failure(&error, call, &js::to_text(given, cx)?, cx)))
}

fn failure(error: &io::Error, call: &str, path: &str, cx: &mut Context) -> JsError {
    let (code, cause) = match error.kind() {
        ErrorKind::NotFound => ("ENOENT", "no such file or directory"),
        ErrorKind::PermissionDenied => ("EACCES", "permission denied (scripts read only the project and its packages)"),
        ErrorKind::ReadOnlyFilesystem => ("EROFS", "read-only file system"),
        ErrorKind::IsADirectory => ("EISDIR", "illegal operation on a directory"),
        ErrorKind::NotADirectory => ("ENOTDIR", "not a directory"),
        _ => ("EIO", "i/o error"),
    };
    coded(js::error(format!("{code}: {cause}, {call} '{path}'")), code, cx)
}

fn option(options: &JsValue, key: &str, cx: &mut Context) -> JsResult<JsValue> {
    options.as_object().map_or(Ok(JsValue::undefined()), |options| js::get(&options, key, cx))
}

fn file_contents(bytes: Vec<u8>, options: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let encoding = if options.is_string() { options.clone() } else { option(options, "encoding", cx)? };
    if encoding.is_string() { Ok(Encoding::named(&encoding, cx)?.decode(&bytes).into()) } else { buffer::of(bytes, cx) }
}

fn read_folder(path: &Path, options: &JsValue, cx: &mut Context) -> io::Result<JsResult<JsValue>> {
    let has_types = option(options, "withFileTypes", cx).is_ok_and(|it| it.to_boolean());
    let mut entries = path.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    let mut listed = Vec::new();
    for entry in entries {
        let name = js::string(&entry.file_name().to_string_lossy());
        listed.push(if has_types { with_values(kind(entry.file_type()?, cx), [("name", name)]).into() } else { name });
    }
    Ok(Ok(js::array(listed, cx).into()))
}

fn kind(kind: std::fs::FileType, cx: &Context) -> JsObject {
    let object = js::object(cx);
    for (name, holds) in
        [("isFile", kind.is_file()), ("isDirectory", kind.is_dir()), ("isSymbolicLink", kind.is_symlink())]
    {
        js::hidden(&object, name, js::closure(name, 0, (), move |_, _, (), _| Ok(holds.into()), cx));
    }
    object
}

fn stats(metadata: &std::fs::Metadata, cx: &mut Context) -> JsObject {
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    let ms = JsValue::from(modified.as_secs_f64() * 1e3);
    let date = cx.intrinsics().constructors().date().constructor().construct(std::slice::from_ref(&ms), None, cx);
    let stats = with_values(kind(metadata.file_type(), cx), [("size", metadata.len().into()), ("mtimeMs", ms)]);
    js::put(&stats, js_string!("mtime"), date.map(JsValue::from).unwrap_or_default());
    stats
}
