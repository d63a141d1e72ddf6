//! Globals that are built on first use.
//!
//! Each is an accessor until something assigns it or asks for its descriptor. Its getter must not replace it,
//! because Boa would go on to cache the old slot under the new shape.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction};
use rustc_hash::FxHashMap;

use super::{HIDDEN, define_accessor, hidden, native_function, reference_error, state};

type Build = Rc<dyn Fn(&mut Context) -> JsResult<JsValue>>;

struct Lazy {
    accessor: JsObject,
    build: Build,
    value: Option<JsValue>,
}

#[derive(Default)]
struct LazyGlobals(RefCell<FxHashMap<JsString, Lazy>>);

/// Defines a global that `build` makes on first use. Scripts see a writable, configurable data property.
pub fn lazy_global(name: &str, build: impl Fn(&mut Context) -> JsResult<JsValue> + 'static, cx: &mut Context) {
    let name = JsString::from(name);
    let body = NativeFunction::from_copy_closure_with_captures(
        |this, args, name, cx| match args.first() {
            None => value_of(name, cx),
            Some(value) => {
                let global = cx.global_object();
                match this.as_object().filter(|receiver| *receiver != global) {
                    Some(heir) => drop(heir.create_data_property(name.clone(), value.clone(), cx)?),
                    None => hidden(&global, name, value.clone()),
                }
                Ok(JsValue::undefined())
            }
        },
        name.clone(),
    );
    let accessor = native_function(name.clone(), 0, body, cx);
    define_accessor(&cx.global_object(), &name, Some(accessor.clone()), Some(accessor.clone()), HIDDEN);
    state::<LazyGlobals>(cx).0.borrow_mut().insert(name, Lazy { accessor, build: Rc::new(build), value: None });
}

/// What the lazy global `name` was built as, whatever scripts have put in its place since.
pub fn intrinsic(name: &str, cx: &mut Context) -> JsResult<JsObject> {
    value_of(&name.into(), cx)?.to_object(cx)
}

fn value_of(name: &JsString, cx: &mut Context) -> JsResult<JsValue> {
    let globals = state::<LazyGlobals>(cx);
    let build = match globals.0.borrow().get(name) {
        Some(Lazy { value: Some(value), .. }) => return Ok(value.clone()),
        Some(lazy) => lazy.build.clone(),
        None => return Err(reference_error(format!("{} is not defined", name.display_lossy()))),
    };
    let value = build(cx)?;
    if let Some(lazy) = globals.0.borrow_mut().get_mut(name) {
        lazy.value = Some(value.clone());
    }
    Ok(value)
}

/// If `object[key]` is a lazy global, turns it into the data property that it stands for.
pub(crate) fn settle_lazy_global(object: &JsObject, key: &PropertyKey, cx: &mut Context) -> JsResult<()> {
    let PropertyKey::String(name) = key else { return Ok(()) };
    if *object != cx.global_object() {
        return Ok(());
    }
    let getter = object.borrow().properties().get(key).and_then(|it| it.get()?.as_object());
    let is_lazy = state::<LazyGlobals>(cx).0.borrow().get(name).is_some_and(|it| getter.as_ref() == Some(&it.accessor));
    if is_lazy {
        hidden(object, key, value_of(name, cx)?);
    }
    Ok(())
}
