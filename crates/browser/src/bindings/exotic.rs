//! Objects whose indexed and named properties are computed, such as live lists and `localStorage`.
//!
//! Boa allows that only to proxies. The Rust data sits on the proxy's target, and one handler serves each type.

use std::cell::OnceCell;
use std::marker::PhantomData;

use boa_engine::builtins::proxy::Proxy;
use boa_engine::object::NativeObject;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue, js_string};
use vuelet_engine::js;

use super::{Fallible, Interface, This};

/// The computed properties of an object. It is cloned for each use, so mutable state goes behind a pointer.
pub(crate) trait Exotic: NativeObject + Clone {
    /// Whether named properties show in `Object.keys`, and take assignments.
    const NAMES_ARE_DATA: bool = false;

    /// How many indexed properties there are; `None` if an index is a name like any other.
    fn length(&self) -> Option<usize> {
        None
    }

    fn item(&self, _index: usize, _cx: &mut Context) -> Option<JsValue> {
        None
    }

    fn names(&self, _cx: &mut Context) -> Vec<JsString> {
        Vec::new()
    }

    /// Asked only for names that neither the object nor its prototypes have.
    fn named(&self, _name: &JsString, _cx: &mut Context) -> Option<JsValue> {
        None
    }

    /// [`Exotic::NAMES_ARE_DATA`] for one name.
    fn is_data(&self, _name: &JsString) -> bool {
        Self::NAMES_ARE_DATA
    }

    fn set_named(&self, _name: JsString, _value: &JsValue, _cx: &mut Context) -> Fallible<()> {
        Ok(())
    }

    fn delete_named(&self, _name: &JsString, _cx: &mut Context) {}
}

impl<T: Exotic> This for T {
    fn from_this(this: &JsValue, _: &'static Interface, cx: &mut Context) -> Option<Self> {
        let mut object = this.as_object()?;
        if object.is::<Proxy>() {
            object = object.get(target_key(cx), cx).ok()?.as_object()?;
        }
        object.downcast_ref::<T>().map(|data| data.clone())
    }
}

#[derive(Default)]
struct TargetKey(OnceCell<JsSymbol>);

/// The key under which a proxy gives away its target.
fn target_key(cx: &mut Context) -> JsSymbol {
    js::state::<TargetKey>(cx).0.get_or_init(|| JsSymbol::new(None).expect("symbols do not run out")).clone()
}

struct Handler<T>(OnceCell<JsObject>, PhantomData<T>);

impl<T> Default for Handler<T> {
    fn default() -> Self {
        Self(OnceCell::new(), PhantomData)
    }
}

/// An instance of `interface` with the properties of `data`.
pub(crate) fn instance<T: Exotic>(interface: &'static Interface, data: T, cx: &mut Context) -> JsResult<JsObject> {
    let target = interface.instance(data, cx);
    let handler = js::state::<Handler<T>>(cx).0.get_or_init(|| handler::<T>(cx)).clone();
    js::proxy(&target, &handler, cx)
}

fn handler<T: Exotic>(cx: &Context) -> JsObject {
    let traps: [(&str, js::Native); 6] = [
        ("get", get::<T>),
        ("has", has::<T>),
        ("set", set::<T>),
        ("deleteProperty", delete::<T>),
        ("ownKeys", own_keys::<T>),
        ("getOwnPropertyDescriptor", describe::<T>),
    ];
    js::object_from(traps.map(|(name, trap)| (name, js::function(name, 0, trap, cx).into())), cx)
}

/// The arguments that all traps start with.
struct Access<T> {
    target: JsObject,
    data: T,
    key: PropertyKey,
}

impl<T: Exotic> Access<T> {
    fn new(args: &[JsValue], cx: &mut Context) -> JsResult<Self> {
        let target = js::this_data::<T>(js::arg(args, 0))?;
        let data = target.borrow().data().clone();
        Ok(Self { target: target.upcast(), data, key: js::arg(args, 1).to_property_key(cx)? })
    }

    fn index(&self) -> Option<usize> {
        let PropertyKey::Index(index) = &self.key else { return None };
        self.data.length().map(|_| index.get() as usize)
    }

    fn name(&self) -> Option<JsString> {
        (!matches!(self.key, PropertyKey::Symbol(_))).then(|| js::key_string(&self.key))
    }

    /// The name, if it takes assignments and no script has defined a property over it.
    fn data_name(&self) -> Option<JsString> {
        self.name().filter(|name| self.data.is_data(name) && !self.target.borrow().properties().contains_key(&self.key))
    }

    fn computed(&self, cx: &mut Context) -> JsResult<Option<JsValue>> {
        Ok(match self.index() {
            Some(index) => self.data.item(index, cx),
            None if self.target.has_property(self.key.clone(), cx)? => None,
            None => self.name().and_then(|name| self.data.named(&name, cx)),
        })
    }
}

/// Does what the trap's absence would.
fn reflect(trap: &str, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    js::call_method(&cx.intrinsics().objects().reflect().into(), trap, args, cx)
}

fn get<T: Exotic>(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let access = Access::<T>::new(args, cx)?;
    if matches!(&access.key, PropertyKey::Symbol(symbol) if *symbol == target_key(cx)) {
        return Ok(access.target.into());
    }
    match access.computed(cx)? {
        Some(value) => Ok(value),
        None => access.target.get(access.key, cx),
    }
}

fn has<T: Exotic>(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let access = Access::<T>::new(args, cx)?;
    Ok((access.computed(cx)?.is_some() || access.target.has_property(access.key, cx)?).into())
}

fn set<T: Exotic>(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let access = Access::<T>::new(args, cx)?;
    match access.data_name() {
        Some(name) => access.data.set_named(name, js::arg(args, 2), cx).map_err(|error| error.into_js_error(cx))?,
        None if access.index().is_some() => return Ok(false.into()),
        None => return Ok(access.target.set(access.key, js::arg(args, 2).clone(), false, cx)?.into()),
    }
    crate::Browser::of(cx).after_change(cx);
    Ok(true.into())
}

fn delete<T: Exotic>(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let access = Access::<T>::new(args, cx)?;
    if access.computed(cx)?.is_none() {
        return reflect("deleteProperty", args, cx);
    }
    let Some(name) = access.name().filter(|_| T::NAMES_ARE_DATA) else { return Ok(false.into()) };
    access.data.delete_named(&name, cx);
    crate::Browser::of(cx).after_change(cx);
    Ok(true.into())
}

fn own_keys<T: Exotic>(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let Access { target, data, .. } = Access::<T>::new(args, cx)?;
    let mut keys: Vec<JsValue> = (0..data.length().unwrap_or(0)).map(|index| js::string(&index.to_string())).collect();
    for name in data.names(cx) {
        let key = PropertyKey::from(name.clone());
        let is_index = matches!(key, PropertyKey::Index(_)) && data.length().is_some();
        if !is_index && !target.has_property(key, cx)? {
            keys.push(name.into());
        }
    }
    keys.extend(target.own_property_keys(cx)?.into_iter().map(JsValue::from));
    Ok(js::array(keys, cx).into())
}

fn describe<T: Exotic>(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let access = Access::<T>::new(args, cx)?;
    let Some(value) = access.computed(cx)? else { return reflect("getOwnPropertyDescriptor", args, cx) };
    let descriptor = [
        (js_string!("value"), value),
        (js_string!("writable"), access.data_name().is_some().into()),
        (js_string!("enumerable"), (access.data_name().is_some() || access.index().is_some()).into()),
        (js_string!("configurable"), true.into()),
    ];
    Ok(js::object_from(descriptor, cx).into())
}
