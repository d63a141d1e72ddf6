//! What a window tells of the machine: `navigator`, `screen`, `performance`, `crypto` and the like.

use boa_engine::object::builtins::JsTypedArray;
use boa_engine::{Context, JsValue};
use vuelet_engine::{event_loop, js};

use super::{plain_singleton, singleton};
use crate::Browser;
use crate::bindings::{Args, Builder, Error, Fallible, Interface};
use crate::events::EVENT_TARGET;

pub(super) static NAVIGATOR: Interface = Interface::new("Navigator", None, navigator_members);
pub(super) static PLUGIN_ARRAY: Interface = Interface::new("PluginArray", None, empty_list_members);
pub(super) static MIME_TYPE_ARRAY: Interface = Interface::new("MimeTypeArray", None, empty_list_members);
pub(super) static BAR_PROP: Interface =
    Interface::new("BarProp", None, |it| it.of::<Browser>().fixed(&["visible"], true));

pub(super) static EXTERNAL: Interface = Interface::new("External", None, |builder| {
    for name in ["AddSearchProvider", "IsSearchProviderInstalled"] {
        builder.of::<Browser>().method(name, 0, |_, _, _| Ok(()));
    }
});

pub(super) static SCREEN: Interface = Interface::new("Screen", None, |builder| {
    let m = builder.of::<Browser>();
    m.fixed(&["availWidth", "availHeight", "width", "height"], 0);
    m.fixed(&["colorDepth", "pixelDepth"], 24);
});

pub(super) static PERFORMANCE: Interface = Interface::new("Performance", Some(&EVENT_TARGET), |builder| {
    let m = builder.of::<Browser>();
    m.method("now", 0, |_, _, cx| Ok(event_loop::now(cx)));
    m.method("toJSON", 0, |_, _, cx| Ok(js::object_from([("timeOrigin", event_loop::time_origin(cx).into())], cx)));
    m.getter("timeOrigin", |_, cx| Ok(event_loop::time_origin(cx)));
});

pub(super) static CRYPTO: Interface = Interface::new("Crypto", None, |builder| {
    let m = builder.of::<Browser>();
    m.method("getRandomValues", 1, |_, args, cx| random_values(args, cx));
    if !Browser::of(builder.cx).options().legacy_jsdom {
        m.method("randomUUID", 0, |_, _, _| {
            let mut bytes = [0; 16];
            fill_randomly(&mut bytes)?;
            (bytes[6], bytes[8]) = (bytes[6] & 0x0f | 0x40, bytes[8] & 0x3f | 0x80);
            let hex = format!("{:032x}", u128::from_be_bytes(bytes));
            Ok([&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-"))
        });
    }
});

/// Asks the system each time, so that forked workers share no state.
fn fill_randomly(bytes: &mut [u8]) -> Fallible<()> {
    getrandom::fill(bytes).map_err(|error| Error::dom("OperationError", error.to_string()))
}

fn random_values(args: Args<'_>, cx: &mut Context) -> Fallible<JsValue> {
    let array = args.at(0).as_object().and_then(|object| JsTypedArray::from_object(object).ok());
    let array = array.ok_or_else(|| args.error("parameter 1 is not a view on an ArrayBuffer object."))?;
    if js::to_text(&array.to_string_tag(cx)?, cx)?.starts_with("Float") {
        return Err(Error::dom("TypeMismatchError", "getRandomValues() only accepts integer typed arrays"));
    }
    let (offset, length) = (array.byte_offset(cx)?, array.byte_length(cx)?);
    if length > 65536 {
        let message = format!(
            "getRandomValues() cannot generate more than 65536 bytes of random values; {length} bytes were requested"
        );
        return Err(Error::dom("QuotaExceededError", message));
    }
    let buffer = boa_engine::object::builtins::JsArrayBuffer::from_object(array.buffer(cx)?.to_object(cx)?)?;
    if let Some(mut bytes) = buffer.data_mut() {
        fill_randomly(&mut bytes[offset..offset + length])?;
    }
    Ok(args.at(0).clone())
}

fn navigator_members(builder: &Builder<'_>) {
    let m = builder.of::<Browser>();
    m.method("javaEnabled", 0, |_, _, _| Ok(false));
    for (name, value) in [
        ("appCodeName", "Mozilla"),
        ("appName", "Netscape"),
        ("appVersion", "4.0"),
        ("platform", ""),
        ("product", "Gecko"),
        ("productSub", "20030107"),
        ("vendor", "Apple Computer, Inc."),
        ("vendorSub", ""),
        ("language", "en-US"),
    ] {
        m.fixed(&[name], value);
    }
    m.getter("userAgent", |browser, _| {
        let system = match std::env::consts::OS {
            "macos" => "darwin",
            "windows" => "win32",
            other => other,
        };
        let version = if browser.options().legacy_jsdom { "20.0.3" } else { "24.1.3" };
        Ok(format!("Mozilla/5.0 ({system}) AppleWebKit/537.36 (KHTML, like Gecko) jsdom/{version}"))
    });
    m.getter("languages", |_, cx| Ok(singleton("languages", cx, |cx| js::array(["en-US", "en"].map(js::string), cx))));
    m.fixed(&["onLine", "cookieEnabled"], true);
    m.getter("plugins", |_, cx| Ok(plain_singleton("plugins", &PLUGIN_ARRAY, cx)));
    m.getter("mimeTypes", |_, cx| Ok(plain_singleton("mimeTypes", &MIME_TYPE_ARRAY, cx)));
    m.getter("hardwareConcurrency", |_, _| Ok(std::thread::available_parallelism().map_or(1, usize::from)));
}

fn empty_list_members(builder: &Builder<'_>) {
    let m = builder.of::<Browser>();
    for name in ["item", "namedItem"] {
        m.method(name, 1, |_, _, _| Ok(JsValue::null()));
    }
    m.fixed(&["length"], 0);
    builder.iterable(&[]);
}
