//! Snapshots: how values are printed for them, and where they are kept.

mod file;
mod inline;
mod store;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js;

pub(crate) use file::escape;
pub(crate) use inline::dedent;
pub(crate) use store::{Store, Stored};

use crate::pretty::{self, Options, Plugin};
use crate::value::{Inspect, error, string};

#[derive(Default)]
struct Snapshots {
    /// Users' serializers; the last one added is asked first.
    serializers: RefCell<Vec<JsValue>>,
    store: RefCell<Option<Rc<RefCell<Store>>>>,
}

pub(crate) fn add_serializer(serializer: &JsValue, cx: &mut Context) {
    js::state::<Snapshots>(cx).serializers.borrow_mut().push(serializer.clone());
}

/// Jest's defaults for snapshots, under the project's `snapshotFormat`.
pub(crate) fn options(cx: &mut Context) -> JsResult<Options> {
    let serializers = js::state::<Snapshots>(cx).serializers.borrow().clone();
    let built_in = [Plugin::Node, Plugin::Collection, Plugin::Immutable, Plugin::Mock, Plugin::Asymmetric];
    let defaults = Options {
        escape_regex: true,
        escape_string: false,
        plugins: serializers.into_iter().rev().map(Plugin::from_js).chain(built_in).collect(),
        print_basic_prototype: false,
        print_function_name: false,
        ..Options::default()
    };
    let format = serde_json::Value::Object(crate::config(cx).snapshot.format.clone());
    defaults.read(&JsValue::from_json(&format, cx)?, cx)
}

pub(crate) fn print(value: &JsValue, options: &Options, cx: &mut Context) -> JsResult<String> {
    Ok(pretty::format(value, options, cx)?.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads the snapshots of a test file.
pub(crate) fn open(test_path: &Path, cx: &mut Context) -> JsResult<Rc<RefCell<Store>>> {
    let path = path_for(test_path, cx)?;
    let store = Rc::new(RefCell::new(Store::open(path, &crate::config(cx)).map_err(error)?));
    js::state::<Snapshots>(cx).store.replace(Some(store.clone()));
    Ok(store)
}

pub(crate) fn store(cx: &mut Context) -> JsResult<Rc<RefCell<Store>>> {
    js::state::<Snapshots>(cx)
        .store
        .borrow()
        .clone()
        .ok_or_else(|| error("Snapshots cannot be taken in a set-up file."))
}

fn path_for(test_path: &Path, cx: &mut Context) -> JsResult<PathBuf> {
    let Some(resolver) = crate::config(cx).snapshot.resolver.clone() else {
        let name = test_path.file_name().unwrap_or_default();
        return Ok(test_path.with_file_name("__snapshots__").join(name).with_added_extension("snap"));
    };
    let mut resolver = vuelet_engine::modules::load_file(cx, &resolver)?;
    if resolver.prop("__esModule", cx)?.to_boolean() {
        resolver = resolver.prop("default", cx)?;
    }
    let args = [string(&test_path.to_string_lossy()), string(".snap")];
    Ok(crate::config(cx).root_dir.join(resolver.invoke("resolveSnapshotPath", &args, cx)?.text(cx)?))
}
