//! The `module` and `require` that each CommonJS module is handed.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};

use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};
use vuelet_loader::Target;

use super::{folders, registry};
use crate::js;

pub(super) fn new(path: &Path, parent: JsValue, cx: &mut Context) -> JsObject {
    let filename = js::string(&path.to_string_lossy());
    let entries = [
        (js_string!("id"), filename.clone()),
        (js_string!("path"), js::string(&path.parent().unwrap_or(path).to_string_lossy())),
        (js_string!("exports"), js::object(cx).into()),
        (js_string!("filename"), filename),
        (js_string!("loaded"), false.into()),
        (js_string!("children"), js::array::<JsValue>([], cx).into()),
    ];
    let module = js::object_from(entries, cx);
    js::hidden(&module, js_string!("parent"), parent);
    module
}

#[derive(Default)]
struct Accessors(OnceCell<[JsObject; 2]>);

#[derive(Default)]
struct Extras(RefCell<Vec<(&'static str, JsValue)>>);

/// Gives a further member to the `require` of each module that loads from now on.
pub fn extend_require(cx: &mut Context, name: &'static str, value: JsValue) {
    js::state::<Extras>(cx).0.borrow_mut().push((name, value));
}

/// `require` for the file `path`.
pub(super) fn require_function(path: &Path, cx: &mut Context) -> JsObject {
    type Body = fn(&mut Context, &Path, &[JsValue]) -> JsResult<JsValue>;
    let bound = |name: &str, body: Body, cx: &Context| {
        js::closure(name, 1, path.to_owned(), move |_, args, from: &PathBuf, cx| body(cx, from, args), cx)
    };
    let require = bound("require", require, cx);
    js::put(&require, js_string!("resolve"), bound("resolve", resolve, cx));
    js::put(&require, js_string!("context"), bound("context", folders::context, cx));
    js::state::<Extras>(cx).0.borrow().iter().for_each(|(name, value)| js::put(&require, *name, value.clone()));
    let accessors = js::state::<Accessors>(cx);
    let [cache, main] = accessors.0.get_or_init(|| {
        [
            js::function("cache", 0, |_, _, cx| Ok(registry::cache(cx).into()), cx),
            js::function("main", 0, |_, _, cx| registry::main(cx), cx),
        ]
    });
    js::define_accessor(&require, js_string!("cache"), Some(cache.clone()), None, js::PLAIN);
    js::define_accessor(&require, js_string!("main"), Some(main.clone()), None, js::PLAIN);
    require
}

fn specifier(args: &[JsValue]) -> JsResult<String> {
    let specifier = js::arg(args, 0).as_string().map(|specifier| js::text(&specifier));
    specifier.ok_or_else(|| js::type_error("The \"id\" argument must be of type string"))
}

fn require(cx: &mut Context, from: &Path, args: &[JsValue]) -> JsResult<JsValue> {
    // webpack's `require(['./page'], done)`, the lazy routes of older apps.
    if let Some(list) = js::arg(args, 0).as_object().filter(JsObject::is_array) {
        let specifiers = js::elements(&list, cx)?.iter().map(|it| js::to_text(it, cx)).collect::<JsResult<Vec<_>>>()?;
        let (from, done) = (from.to_owned(), js::arg(args, 1).clone());
        crate::event_loop::queue_microtask(cx, move |cx| {
            let loaded = specifiers.iter().map(|it| registry::require(cx, &from, it)).collect::<JsResult<Vec<_>>>()?;
            done.as_callable().map_or(Ok(()), |done| done.call(&JsValue::undefined(), &loaded, cx).map(drop))
        });
        return Ok(JsValue::undefined());
    }
    registry::require(cx, from, &specifier(args)?)
}

fn resolve(cx: &mut Context, from: &Path, args: &[JsValue]) -> JsResult<JsValue> {
    Ok(match registry::resolve(cx, from, &specifier(args)?)?.target {
        Target::Builtin(name) => js::string(&name),
        Target::File(path) => js::string(&path.to_string_lossy()),
    })
}
