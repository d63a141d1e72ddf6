//! What `URLSearchParams`, `FormData` and `Headers` share: each is a list of names and values.

use boa_engine::object::NativeObject;
use boa_engine::{Context, JsObject, JsResult, JsSymbol, JsValue};
use vuelet_engine::js;

use super::sequence;
use crate::bindings::{Args, Builder};

pub(super) type Pair = (String, JsValue);

pub(super) trait Pairs: NativeObject + Sized {
    fn list(&mut self) -> &mut Vec<Pair>;

    /// The pairs as scripts read them.
    fn visible(&mut self) -> Vec<Pair> {
        self.list().clone()
    }

    fn name(name: &JsValue, cx: &mut Context) -> JsResult<String> {
        js::to_text(name, cx)
    }

    /// The value to store, from the arguments after the name.
    fn value(args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        Ok(js::string(&js::string_arg(args, 0, cx)?))
    }

    fn changed(&mut self) {}
}

pub(super) fn change<T: Pairs>(this: &JsObject<T>, change: impl FnOnce(&mut Vec<Pair>)) {
    let mut this = this.borrow_mut();
    change(this.data_mut().list());
    this.data_mut().changed();
}

pub(super) fn visible<T: Pairs>(this: &JsObject<T>) -> Vec<Pair> {
    this.borrow_mut().data_mut().visible()
}

/// The text of a value that is known to be a string.
pub(super) fn text(value: &JsValue) -> String {
    value.as_string().map(|string| js::text(&string)).unwrap_or_default()
}

pub(super) fn values_of<T: Pairs>(this: &JsObject<T>, args: Args<'_>, cx: &mut Context) -> JsResult<Vec<JsValue>> {
    let name = T::name(args.at(0), cx)?;
    Ok(visible(this).into_iter().filter(|pair| pair.0 == name).map(|pair| pair.1).collect())
}

fn read_pair<T: Pairs>(args: &[JsValue], cx: &mut Context) -> JsResult<Pair> {
    Ok((T::name(js::arg(args, 0), cx)?, T::value(js::rest(args, 1), cx)?))
}

/// The pairs of a constructor's argument: a list of pairs, or an object's properties.
pub(super) fn from_init<T: Pairs>(init: &JsObject, cx: &mut Context) -> JsResult<Vec<Pair>> {
    let Some(items) = sequence(&init.clone().into(), cx)? else {
        let entries = js::entries(init, cx)?.into_iter();
        return entries.map(|(key, value)| read_pair::<T>(&[js::key_string(&key).into(), value], cx)).collect();
    };
    let read = |item: &JsValue| match sequence(item, cx)? {
        Some(pair) if pair.len() == 2 => read_pair::<T>(&pair, cx),
        _ => Err(js::type_error("Each pair must be an iterable [name, value] tuple")),
    };
    items.iter().map(read).collect()
}

fn iterate<T: Pairs>(
    this: &JsObject<T>,
    item: fn(Pair, &mut Context) -> JsValue,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let items: Vec<JsValue> = visible(this).into_iter().map(|pair| item(pair, cx)).collect();
    js::call_method(&js::array(items, cx).into(), "values", &[], cx)
}

pub(super) fn members<T: Pairs>(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<T>>();
    m.method("append", 2, |this, args, cx| {
        let pair = read_pair::<T>(&args, cx)?;
        change(this, |list| list.push(pair));
        Ok(())
    });
    m.method("set", 2, |this, args, cx| {
        let pair = read_pair::<T>(&args, cx)?;
        change(this, |list| {
            let first = list.iter().position(|old| old.0 == pair.0);
            list.retain(|old| old.0 != pair.0);
            list.insert(first.unwrap_or(list.len()), pair);
        });
        Ok(())
    });
    m.method("delete", 1, |this, args, cx| {
        let (name, only) = (T::name(args.at(0), cx)?, args.given(1).map(|_| T::value(&args[1..], cx)).transpose()?);
        change(this, |list| list.retain(|pair| pair.0 != name || only.as_ref().is_some_and(|only| *only != pair.1)));
        Ok(())
    });
    m.method("get", 1, |this, args, cx| Ok(values_of(this, args, cx)?.into_iter().next()));
    m.method("has", 1, |this, args, cx| {
        let only = args.given(1).map(|_| T::value(&args[1..], cx)).transpose()?;
        Ok(values_of(this, args, cx)?.iter().any(|value| only.as_ref().is_none_or(|only| only == value)))
    });
    m.method("forEach", 1, |this, args, cx| {
        for (name, value) in visible(this) {
            js::call(args.at(0), args.at(1), &[value, js::string(&name), this.clone().upcast().into()], cx)?;
        }
        Ok(())
    });
    m.method("keys", 0, |this, _, cx| Ok(iterate(this, |pair, _| js::string(&pair.0), cx)?));
    m.method("values", 0, |this, _, cx| Ok(iterate(this, |pair, _| pair.1, cx)?));
    m.method("entries", 0, |this, _, cx| {
        Ok(iterate(this, |pair, cx| js::array([js::string(&pair.0), pair.1], cx).into(), cx)?)
    });
    let prototype = &builder.class.prototype;
    let entries = prototype.borrow().properties().get(&js::Key::into_key("entries")).and_then(|it| it.value().cloned());
    js::hidden(prototype, JsSymbol::iterator(), entries.unwrap_or_default());
}
