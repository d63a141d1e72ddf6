//! `localStorage` and `sessionStorage`. Both last as long as the page.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::{Context, JsData, JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use indexmap::IndexMap;
use vuelet_engine::js;

use super::Singletons;
use crate::bindings::exotic::{self, Exotic};
use crate::bindings::{Builder, Error, Fallible, Interface};

pub(super) static STORAGE: Interface = Interface::new("Storage", None, members);

/// In UTF-16 code units, keys included.
const QUOTA: usize = 5_000_000;

#[derive(Clone, Default, Trace, Finalize, JsData)]
struct Storage(#[unsafe_ignore_trace] Rc<Area>);

#[derive(Default)]
struct Area {
    items: RefCell<IndexMap<JsString, JsString>>,
    size: Cell<usize>,
}

/// The storage that the window has under `name`.
pub(super) fn storage(name: &'static str, cx: &mut Context) -> JsResult<JsObject> {
    if let Some(storage) = js::state::<Singletons>(cx).0.borrow().get(name) {
        return Ok(storage.clone());
    }
    let storage = exotic::instance(&STORAGE, Storage::default(), cx)?;
    Ok(super::singleton(name, cx, |_| storage))
}

impl Area {
    fn size_without(&self, key: &JsString) -> usize {
        self.size.get() - self.items.borrow().get(key).map_or(0, |value| key.len() + value.len())
    }
}

impl Exotic for Storage {
    const NAMES_ARE_DATA: bool = true;

    fn names(&self, _: &mut Context) -> Vec<JsString> {
        self.0.items.borrow().keys().cloned().collect()
    }

    fn named(&self, name: &JsString, _: &mut Context) -> Option<JsValue> {
        self.0.items.borrow().get(name).map(|value| value.clone().into())
    }

    fn set_named(&self, name: JsString, value: &JsValue, cx: &mut Context) -> Fallible<()> {
        let value = value.to_string(cx)?;
        let size = self.0.size_without(&name) + name.len() + value.len();
        if size > QUOTA {
            return Err(Error::dom(
                "QuotaExceededError",
                format!("The {QUOTA}-code unit storage quota has been exceeded."),
            ));
        }
        self.0.size.set(size);
        self.0.items.borrow_mut().insert(name, value);
        Ok(())
    }

    fn delete_named(&self, name: &JsString, _: &mut Context) {
        self.0.size.set(self.0.size_without(name));
        self.0.items.borrow_mut().shift_remove(name);
    }
}

fn members(builder: &Builder<'_>) {
    let m = builder.of::<Storage>();
    m.method("key", 1, |storage, args, cx| {
        let index = args.index(0, cx)?;
        Ok(storage.0.items.borrow().get_index(index).map(|(key, _)| key.clone()))
    });
    m.method("getItem", 1, |storage, args, cx| Ok(storage.named(&args.string(0, cx)?, cx)));
    m.method("setItem", 2, |storage, args, cx| storage.set_named(args.string(0, cx)?, args.at(1), cx));
    m.method("removeItem", 1, |storage, args, cx| Ok(args.string(0, cx).map(|key| storage.delete_named(&key, cx))?));
    m.method("clear", 0, |storage, _, _| {
        storage.0.items.take();
        storage.0.size.set(0);
        Ok(())
    });
    m.getter("length", |storage, _| Ok(storage.0.items.borrow().len()));
}
