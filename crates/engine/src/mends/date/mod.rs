//! `Date`: V8's parser, local times that are right near a change of offset, and zone names.

mod parse;
pub(crate) mod zone;

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::object::builtins::JsDate;
use boa_engine::property::Attribute;
use boa_engine::value::PreferredType;
use boa_engine::{Context, JsObject, JsResult, JsValue, NativeFunction, js_string};

use super::{builtin, replace, wrap};
use crate::js;
use zone::LocalZone;

pub(super) fn install(cx: &mut Context) {
    let date = cx.intrinsics().constructors().date();
    let (original, prototype) = (date.constructor(), date.prototype());
    let builder = FunctionObjectBuilder::new(cx.realm(), NativeFunction::from_fn_ptr(construct));
    let constructor: JsObject = builder.name(js_string!("Date")).length(7).constructor(true).build().into();
    js::define(&constructor, js_string!("prototype"), prototype.clone(), Attribute::empty());
    for name in ["now", "parse", "UTC"] {
        js::hidden(&constructor, name, builtin(&original, name));
    }
    replace(&constructor, "parse", |_, args, cx| Ok(parse_value(js::arg(args, 0), cx)?.into()), cx);
    js::hidden(&prototype, js_string!("constructor"), constructor.clone());
    js::global("Date", constructor, cx);

    for (name, utc_name, length) in [
        ("setFullYear", "setUTCFullYear", 3),
        ("setMonth", "setUTCMonth", 2),
        ("setDate", "setUTCDate", 1),
        ("setHours", "setUTCHours", 4),
        ("setMinutes", "setUTCMinutes", 3),
        ("setSeconds", "setUTCSeconds", 2),
        ("setMilliseconds", "setUTCMilliseconds", 1),
    ] {
        js::hidden(&prototype, name, js::closure(name, length, builtin(&prototype, utc_name), set_local, cx));
    }
    wrap(&prototype, "toString", with_zone_name, cx);
    wrap(&prototype, "toTimeString", with_zone_name, cx);
    wrap(&prototype, "toISOString", to_iso_string, cx);
}

/// `new Date(ms)`.
pub(crate) fn date_at(ms: f64, cx: &mut Context) -> JsResult<JsObject> {
    cx.intrinsics().constructors().date().constructor().construct(&[ms.into()], None, cx)
}

pub(crate) fn this_time(this: &JsValue, cx: &mut Context) -> JsResult<f64> {
    this.as_object().and_then(|it| js::date_time(&it, cx)).ok_or_else(|| js::type_error("this is not a Date object."))
}

fn construct(new_target: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let Some(new_target) = new_target.as_object() else {
        let now = date_at(cx.clock().system_time_millis() as f64, cx)?;
        return js::call_method(&now.into(), js_string!("toString"), &[], cx);
    };
    let time = match args {
        [] => cx.clock().system_time_millis() as f64,
        [value] => match value.as_object().and_then(|date| js::date_time(&date, cx)) {
            Some(time) => time,
            None => match value.to_primitive(cx, PreferredType::Default)? {
                text if text.is_string() => parse_value(&text, cx)?,
                number => number.to_number(cx)?,
            },
        },
        _ => LocalZone::of(cx).to_utc(JsDate::utc(args, cx)?.to_number(cx)?),
    };
    Ok(cx.intrinsics().constructors().date().constructor().construct(&[time.into()], Some(&new_target), cx)?.into())
}

fn parse_value(text: &JsValue, cx: &mut Context) -> JsResult<f64> {
    let Some(parsed) = parse::parse(&js::to_text(text, cx)?) else { return Ok(f64::NAN) };
    let time = match parsed.offset_minutes {
        Some(minutes) => parsed.reading - minutes as f64 * 60_000.0,
        None => LocalZone::of(cx).to_utc(parsed.reading),
    };
    Ok(if time.abs() <= 8.64e15 { time } else { f64::NAN })
}

/// A local setter: the UTC one, applied to what clocks read.
fn set_local(this: &JsValue, args: &[JsValue], set_utc: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let zone = LocalZone::of(cx);
    let reading = date_at(zone.to_local(this_time(this, cx)?), cx)?;
    let changed = set_utc.call(&reading.into(), args, cx)?.to_number(cx)?;
    JsDate::from_object(this.to_object(cx)?)?.set_time(zone.to_utc(changed), cx)
}

fn with_zone_name(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let time = this_time(this, cx)?;
    let text = original.call(this, args, cx)?;
    if time.is_nan() {
        return Ok(text);
    }
    let name = crate::intl::long_zone_name(&LocalZone::of(cx).get(), time);
    Ok(js::string(&format!("{} ({name})", js::to_text(&text, cx)?)))
}

fn to_iso_string(this: &JsValue, args: &[JsValue], original: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    if this_time(this, cx)?.is_nan() {
        Err(js::range_error("Invalid time value"))
    } else {
        original.call(this, args, cx)
    }
}
