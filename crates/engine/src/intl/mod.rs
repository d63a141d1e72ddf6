//! `Intl` and the `toLocale…` methods, as Node 20 has them.
//!
//! Boa's `Collator`, `ListFormat`, `Locale`, `PluralRules` and `Segmenter` are kept, with Node's default locale.
//! The formats of numbers, dates and relative times are built here on ICU4X.

mod date_time;
mod number;
mod options;
mod parts;
mod relative_time;
mod zone;

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::Attribute;
use boa_engine::{Context, JsData, JsObject, JsResult, JsValue, NativeFunction};
use boa_gc::{Finalize, Trace};
use icu_experimental::provider::Baked;
use icu_locale::Locale;
use icu_provider::prelude::*;
use rustc_hash::FxHashMap;

use crate::js::{self, ClassBuilder};
use crate::mends::{builtin, replace};
pub(crate) use zone::long_zone_name;

pub(crate) fn install(cx: &mut Context) {
    let intl = builtin(&cx.global_object(), "Intl");
    js::lazy_global("Intl", move |cx| complete(&intl, cx), cx);
    let constructors = cx.intrinsics().constructors();
    replace(&constructors.string().prototype(), "localeCompare", locale_compare, cx);
    replace(&constructors.array().prototype(), "toLocaleString", list_to_locale_string, cx);
    number::install(cx);
    date_time::install(cx);
}

fn complete(intl: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    for name in ["Collator", "ListFormat", "PluralRules", "Segmenter"] {
        js::hidden(intl, name, with_default_locale(name, builtin(intl, name), cx)?);
    }
    js::hidden(intl, "NumberFormat", number::class(cx));
    js::hidden(intl, "DateTimeFormat", date_time::class(cx));
    js::hidden(intl, "RelativeTimeFormat", relative_time::class(cx));
    Ok(intl.clone().into())
}

/// Boa falls back to the root locale, which has no plurals and no words.
fn with_default_locale(name: &str, original: JsObject, cx: &mut Context) -> JsResult<JsObject> {
    let construct = |new_target: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context| {
        let locale = js::string(&options::resolve_locale(js::arg(args, 0), cx)?.to_string());
        Ok(original.construct(&[locale, js::arg(args, 1).clone()], new_target.as_object().as_ref(), cx)?.into())
    };
    let prototype = builtin(&original, "prototype");
    let constructor =
        constructor(name, &prototype, NativeFunction::from_copy_closure_with_captures(construct, original), cx);
    Ok(constructor)
}

fn constructor(name: &str, prototype: &JsObject, body: NativeFunction, cx: &Context) -> JsObject {
    let constructor: JsObject =
        FunctionObjectBuilder::new(cx.realm(), body).name(name).constructor(true).build().into();
    js::define(&constructor, "prototype", prototype.clone(), Attribute::empty());
    js::hidden(prototype, "constructor", constructor.clone());
    js::method(&constructor, "supportedLocalesOf", 1, options::supported_locales_of, js::HIDDEN, cx);
    constructor
}

/// What one of our `Intl` classes does.
trait Format: Sized + 'static {
    const NAME: &str;

    /// From the arguments of the constructor.
    fn new(args: &[JsValue], cx: &mut Context) -> JsResult<Self>;

    /// From the arguments of `format`.
    fn parts(&self, args: &[JsValue], cx: &mut Context) -> JsResult<parts::Parts>;

    /// What `format` gives.
    fn text(&self, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        Ok(js::string(&self.parts(args, cx)?.text()))
    }

    fn resolved_options(&self) -> &options::Resolved;
}

#[derive(Trace, Finalize, JsData)]
struct Instance<F: 'static> {
    #[unsafe_ignore_trace]
    format: Rc<F>,
    bound: Option<JsObject>,
}

fn this_format<F: Format>(this: &JsValue) -> JsResult<Rc<F>> {
    Ok(js::this_data::<Instance<F>>(this)?.borrow().data().format.clone())
}

fn format<F: Format>(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    this_format::<F>(this)?.text(args, cx)
}

/// `format` as a getter of a bound function, so that it can be passed to `map`.
fn bound_format<F: Format>(this: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let instance = js::this_data::<Instance<F>>(this)?;
    let known = instance.borrow().data().bound.clone();
    let bound =
        known.unwrap_or_else(|| js::closure("", 1, this.clone(), |_, args, this, cx| format::<F>(this, args, cx), cx));
    instance.borrow_mut().data_mut().bound = Some(bound.clone());
    Ok(bound.into())
}

/// The class of `F`, which can be called without `new`. `members` adds what only it has.
fn class<F: Format>(members: fn(ClassBuilder<'_>) -> ClassBuilder<'_>, cx: &Context) -> JsObject {
    let builder = ClassBuilder::illegal(&format!("Intl.{}", F::NAME), cx)
        .hide_members()
        .method("resolvedOptions", 0, |this, _, cx| Ok(this_format::<F>(this)?.resolved_options().to_object(cx).into()))
        .method("formatToParts", 1, |this, args, cx| Ok(this_format::<F>(this)?.parts(args, cx)?.to_array(cx).into()));
    let prototype = members(builder).build().prototype;
    let construct = |new_target: &JsValue, args: &[JsValue], prototype: &JsObject, cx: &mut Context| {
        let instance = Instance { format: Rc::new(F::new(args, cx)?), bound: None };
        Ok(match new_target.is_undefined() {
            true => js::object_with(prototype.clone(), instance, cx).into(),
            false => js::instance_for(new_target, instance, cx)?.into(),
        })
    };
    constructor(F::NAME, &prototype, NativeFunction::from_copy_closure_with_captures(construct, prototype.clone()), cx)
}

struct Reusable<T>(RefCell<FxHashMap<String, T>>);

impl<T> Default for Reusable<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

/// What `make` gives, kept under `kind` if `args` holds no options and at most the name of a locale.
fn reused<T: Clone + 'static>(
    kind: &str,
    args: &[JsValue],
    cx: &mut Context,
    make: impl FnOnce(&mut Context) -> JsResult<T>,
) -> JsResult<T> {
    let locale = js::arg(args, 0);
    if !js::arg(args, 1).is_undefined() || !(locale.is_undefined() || locale.is_string()) {
        return make(cx);
    }
    let (made, key) = (js::state::<Reusable<T>>(cx), format!("{kind} {}", locale.display()));
    if let Some(known) = made.0.borrow().get(&key) {
        return Ok(known.clone());
    }
    let new = make(cx)?;
    made.0.borrow_mut().insert(key, new.clone());
    Ok(new)
}

fn request<M: DataMarker>(locale: &Locale, attributes: &str) -> Option<DataResponse<M>>
where
    Baked: DataProvider<M>,
{
    let locale = if M::INFO.is_singleton { DataLocale::default() } else { M::INFO.make_locale(locale.into()) };
    let attributes = DataMarkerAttributes::try_from_str(attributes).ok()?;
    let id = DataIdentifierBorrowed::for_marker_attributes_and_locale(attributes, &locale);
    Baked.load(DataRequest { id, ..Default::default() }).ok()
}

/// ICU's built-in data of kind `M`, if there is any for `attributes`.
fn load<M: DataMarker>(locale: &Locale, attributes: &str) -> Option<DataPayload<M>>
where
    Baked: DataProvider<M>,
{
    request(locale, attributes).map(|response| response.payload)
}

/// Like `load`, without falling back to the root locale.
fn load_localized<M: DataMarker>(locale: &Locale, attributes: &str) -> Option<DataPayload<M>>
where
    Baked: DataProvider<M>,
{
    let response = request(locale, attributes)?;
    let is_root = response.metadata.locale.map_or(locale.id.is_unknown(), |used| used.is_unknown());
    (!is_root).then_some(response.payload)
}

fn missing_data(error: impl std::fmt::Display) -> boa_engine::JsError {
    js::range_error(format!("No locale data for these options: {error}"))
}

fn locale_compare(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let pair = [this.require_object_coercible()?.to_string(cx)?.into(), js::arg(args, 0).clone()];
    let compare = reused("compare", js::rest(args, 1), cx, |cx| {
        let locale = js::string(&options::resolve_locale(js::arg(args, 1), cx)?.to_string());
        let class = cx.intrinsics().constructors().collator().constructor();
        js::get(&class.construct(&[locale, js::arg(args, 2).clone()], None, cx)?, "compare", cx)
    })?;
    js::call(&compare, &JsValue::undefined(), &pair, cx)
}

fn list_to_locale_string(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let mut texts = Vec::new();
    for item in js::elements(&this.to_object(cx)?, cx)? {
        texts.push(match item.is_null_or_undefined() {
            true => String::new(),
            false => js::to_text(&js::call_method(&item, "toLocaleString", args, cx)?, cx)?,
        });
    }
    Ok(js::string(&texts.join(",")))
}
