//! `Buffer`: a `Uint8Array` that converts to and from text.

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::object::builtins::{JsArrayBuffer, JsUint8Array};
use boa_engine::{Context, JsObject, JsResult, JsValue, NativeFunction, js_string};

use super::encoding::Encoding;
use super::{with_functions, with_values};
use crate::js::{self, Native};

const STATICS: &[(&str, Native)] = &[
    ("from", from),
    ("alloc", alloc),
    ("allocUnsafe", |this, args, cx| alloc(this, &args[..args.len().min(1)], cx)),
    ("isBuffer", |_, args, cx| Ok(js::arg(args, 0).instance_of(&class(cx)?.into(), cx)?.into())),
    ("isEncoding", |_, args, cx| {
        Ok((js::arg(args, 0).is_string() && Encoding::named(js::arg(args, 0), cx).is_ok()).into())
    }),
    ("byteLength", |_, args, cx| Ok(contents(js::arg(args, 0), js::arg(args, 1), cx)?.len().into())),
    ("compare", |_, args, cx| compare(js::arg(args, 0), js::arg(args, 1), cx).map(JsValue::from)),
    ("concat", concat),
];

const METHODS: &[(&str, Native)] = &[
    ("toString", |this, args, cx| {
        let bytes = own_bytes(&js::call_method(this, js_string!("subarray"), js::rest(args, 1), cx)?, cx)?;
        Ok(Encoding::named(js::arg(args, 0), cx)?.decode(&bytes).into())
    }),
    ("toJSON", |this, _, cx| {
        let data = js::array(own_bytes(this, cx)?, cx);
        Ok(js::object_from([("type", js::string("Buffer")), ("data", data.into())], cx).into())
    }),
    ("slice", |this, args, cx| js::call_method(this, js_string!("subarray"), args, cx)),
    ("equals", |this, args, cx| Ok((compare(this, js::arg(args, 0), cx)? == 0).into())),
    ("compare", |this, args, cx| compare(this, js::arg(args, 0), cx).map(JsValue::from)),
    ("indexOf", |this, args, cx| find(this, args, cx).map(JsValue::from)),
    ("includes", |this, args, cx| Ok((find(this, args, cx)? >= 0).into())),
    ("write", |this, args, cx| {
        let mut bytes = contents(js::arg(args, 0), js::rest(args, 1).last().unwrap_or(&JsValue::undefined()), cx)?;
        bytes.truncate(js::arg(args, 2).as_number().map_or(usize::MAX, |length| length as usize));
        overwrite(this, js::arg(args, 1), &bytes, cx)
    }),
    ("copy", |this, args, cx| {
        let bytes = own_bytes(&js::call_method(this, js_string!("subarray"), js::rest(args, 2), cx)?, cx)?;
        overwrite(js::arg(args, 0), js::arg(args, 1), &bytes, cx)
    }),
];

/// Each number that can be read and written, with its name on a `DataView` and its size.
const NUMBERS: &[(&str, &str, usize)] = &[
    ("UInt8", "Uint8", 1),
    ("Int8", "Int8", 1),
    ("UInt16", "Uint16", 2),
    ("Int16", "Int16", 2),
    ("UInt32", "Uint32", 4),
    ("Int32", "Int32", 4),
    ("Float", "Float32", 4),
    ("Double", "Float64", 8),
];

pub(super) fn build(cx: &mut Context) -> JsResult<JsObject> {
    let construct: Native =
        |this, args, cx| if js::arg(args, 0).is_number() { alloc(this, args, cx) } else { from(this, args, cx) };
    let builder = FunctionObjectBuilder::new(cx.realm(), NativeFunction::from_fn_ptr(construct));
    let class: JsObject = builder.name("Buffer").constructor(true).build().into();
    let parent = cx.intrinsics().constructors().typed_uint8_array();
    let prototype = with_functions(JsObject::with_object_proto(cx.intrinsics()), METHODS, cx);
    prototype.set_prototype(Some(parent.prototype()));
    class.set_prototype(Some(parent.constructor()));
    js::hidden(&prototype, js_string!("constructor"), class.clone());
    js::hidden(&class, js_string!("prototype"), prototype.clone());
    for &(name, kind, size) in NUMBERS {
        for &order in if size == 1 { &[""][..] } else { &["BE", "LE"] } {
            let read = move |this: &JsValue, args: &[JsValue], (): &(), cx: &mut Context| {
                js::call_method(
                    &view(this, cx)?,
                    format!("get{kind}"),
                    &[js::arg(args, 0).clone(), (order == "LE").into()],
                    cx,
                )
            };
            let write = move |this: &JsValue, args: &[JsValue], (): &(), cx: &mut Context| {
                let passed = [js::arg(args, 1).clone(), js::arg(args, 0).clone(), (order == "LE").into()];
                js::call_method(&view(this, cx)?, format!("set{kind}"), &passed, cx)?;
                Ok((passed[0].to_length(cx)? as usize + size).into())
            };
            js::put(&prototype, format!("read{name}{order}"), js::closure("read", 1, (), read, cx));
            js::put(&prototype, format!("write{name}{order}"), js::closure("write", 2, (), write, cx));
        }
    }
    Ok(with_values(js::object(cx), [("Buffer", with_functions(class, STATICS, cx).into())]))
}

fn class(cx: &mut Context) -> JsResult<JsObject> {
    js::intrinsic("Buffer", cx)
}

/// `new Uint8Array(...args)`, as a `Buffer`.
fn construct(args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let class = class(cx)?;
    Ok(cx.intrinsics().constructors().typed_uint8_array().constructor().construct(args, Some(&class), cx)?.into())
}

pub(super) fn of(bytes: Vec<u8>, cx: &mut Context) -> JsResult<JsValue> {
    let array = JsUint8Array::from_iter(bytes, cx)?.buffer(cx)?;
    construct(&[array], cx)
}

fn view(this: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    let args = ["buffer", "byteOffset", "byteLength"]
        .map(|key| js::get_value(this, key, cx))
        .into_iter()
        .collect::<JsResult<Vec<_>>>()?;
    Ok(cx.intrinsics().constructors().data_view().constructor().construct(&args, None, cx)?.into())
}

fn own_bytes(this: &JsValue, cx: &mut Context) -> JsResult<Vec<u8>> {
    js::bytes_of(&this.to_object(cx)?, cx)
}

/// The bytes that a string, a byte or a buffer stands for.
fn contents(value: &JsValue, encoding: &JsValue, cx: &mut Context) -> JsResult<Vec<u8>> {
    match value.as_string() {
        Some(text) => Ok(Encoding::named(encoding, cx)?.encode(&text)),
        None if value.is_number() => Ok(vec![value.to_u32(cx)? as u8]),
        None => own_bytes(value, cx),
    }
}

fn from(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let value = js::arg(args, 0);
    match value.as_object() {
        Some(object) if JsArrayBuffer::from_object(object.clone()).is_ok() => construct(args, cx),
        Some(object) if object.has_property(js_string!("length"), cx)? => construct(&args[..1], cx),
        Some(object) if js::is_array(&js::get(&object, js_string!("data"), cx)?, cx) => {
            construct(&[js::get(&object, js_string!("data"), cx)?], cx)
        }
        _ if value.is_string() => of(contents(value, js::arg(args, 1), cx)?, cx),
        _ => Err(js::type_error(
            "The first argument must be of type string or an instance of Buffer, ArrayBuffer, or Array",
        )),
    }
}

fn alloc(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let buffer = construct(&[js::arg(args, 0).to_number(cx)?.into()], cx)?;
    if !js::arg(args, 1).is_undefined() {
        let length = js::length(&buffer.to_object(cx)?, cx)?;
        let bytes: Vec<u8> =
            contents(js::arg(args, 1), js::arg(args, 2), cx)?.into_iter().cycle().take(length).collect();
        overwrite(&buffer, &JsValue::undefined(), &bytes, cx)?;
    }
    Ok(buffer)
}

fn concat(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let parts = js::elements(&js::arg(args, 0).to_object(cx)?, cx)?;
    let bytes = parts.iter().map(|part| own_bytes(part, cx)).collect::<JsResult<Vec<_>>>()?.concat();
    let buffer = construct(&[js::arg(args, 1).as_number().unwrap_or(bytes.len() as f64).into()], cx)?;
    overwrite(&buffer, &JsValue::undefined(), &bytes, cx).map(|_| buffer)
}

fn compare(a: &JsValue, b: &JsValue, cx: &mut Context) -> JsResult<i32> {
    Ok(own_bytes(a, cx)?.cmp(&own_bytes(b, cx)?) as i32)
}

fn find(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<i64> {
    let (bytes, wanted) = (own_bytes(this, cx)?, contents(js::arg(args, 0), js::arg(args, 2), cx)?);
    let from = js::arg(args, 1).as_number().unwrap_or(0.0);
    let start = if from < 0.0 { from + bytes.len() as f64 } else { from } as usize;
    Ok((start..=bytes.len()).find(|at| bytes[*at..].starts_with(&wanted)).map_or(-1, |at| at as i64))
}

/// Writes as many of `bytes` as fit, and tells how many did.
fn overwrite(target: &JsValue, offset: &JsValue, bytes: &[u8], cx: &mut Context) -> JsResult<JsValue> {
    let offset = offset.as_number().unwrap_or(0.0) as usize;
    let count = bytes.len().min(js::length(&target.to_object(cx)?, cx)?.saturating_sub(offset));
    let source = JsUint8Array::from_iter(bytes[..count].iter().copied(), cx)?;
    js::call_method(target, js_string!("set"), &[source.into(), offset.into()], cx)?;
    Ok(count.into())
}
