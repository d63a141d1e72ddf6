//! Between text and bytes: `Buffer`'s encodings, `TextEncoder` and `TextDecoder`.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::object::builtins::JsUint8Array;
use boa_engine::{Context, JsResult, JsString, JsValue, js_string};

use super::coded;
use crate::js::{self, Class, ClassBuilder};

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Utf8,
    Utf16,
    Latin1,
    Ascii,
    Hex,
    Base64,
    Base64Url,
}

impl Encoding {
    /// The encoding that `name` names. Anything but a string means UTF-8.
    pub(super) fn named(name: &JsValue, cx: &mut Context) -> JsResult<Self> {
        Ok(match name.as_string().map(|name| js::text(&name).to_lowercase()).as_deref() {
            None | Some("utf8" | "utf-8") => Self::Utf8,
            Some("utf16le" | "utf-16le" | "ucs2" | "ucs-2") => Self::Utf16,
            Some("latin1" | "binary") => Self::Latin1,
            Some("ascii") => Self::Ascii,
            Some("hex") => Self::Hex,
            Some("base64") => Self::Base64,
            Some("base64url") => Self::Base64Url,
            Some(other) => {
                return Err(coded(js::type_error(format!("Unknown encoding: {other}")), "ERR_UNKNOWN_ENCODING", cx));
            }
        })
    }

    pub(super) fn encode(self, text: &JsString) -> Vec<u8> {
        match self {
            Self::Utf8 => js::text(text).into_bytes(),
            Self::Utf16 => text.iter().flat_map(u16::to_le_bytes).collect(),
            Self::Latin1 | Self::Ascii => text.iter().map(|unit| unit as u8).collect(),
            Self::Hex => {
                let digits: Vec<u32> = js::text(text).chars().map_while(|digit| digit.to_digit(16)).collect();
                digits.chunks_exact(2).map(|pair| (pair[0] * 16 + pair[1]) as u8).collect()
            }
            // Node takes both alphabets, and skips what is in neither.
            Self::Base64 | Self::Base64Url => {
                let text = js::text(text).replace('-', "+").replace('_', "/");
                let digits = text.bytes().take_while(|digit| *digit != b'=');
                let mut digits: Vec<u8> =
                    digits.filter(|it| it.is_ascii_alphanumeric() || b"+/".contains(it)).collect();
                digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
                let lenient = GeneralPurposeConfig::new()
                    .with_decode_allow_trailing_bits(true)
                    .with_decode_padding_mode(base64::engine::DecodePaddingMode::Indifferent);
                GeneralPurpose::new(&base64::alphabet::STANDARD, lenient).decode(digits).unwrap_or_default()
            }
        }
    }

    pub(super) fn decode(self, bytes: &[u8]) -> JsString {
        let units = |units: Vec<u16>| JsString::from(&units[..]);
        match self {
            Self::Utf8 => JsString::from(&*String::from_utf8_lossy(bytes)),
            Self::Utf16 => units(bytes.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]])).collect()),
            Self::Latin1 => units(bytes.iter().map(|&byte| byte.into()).collect()),
            Self::Ascii => units(bytes.iter().map(|&byte| (byte & 0x7f).into()).collect()),
            Self::Hex => bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>().into(),
            Self::Base64 => STANDARD.encode(bytes).into(),
            Self::Base64Url => URL_SAFE_NO_PAD.encode(bytes).into(),
        }
    }
}

pub(super) fn encoder_class(cx: &Context) -> Class {
    let construct: js::Native = |new_target, _, cx| Ok(js::instance_for(new_target, OrdinaryObject, cx)?.into());
    let encode: js::Native = |_, args, cx| {
        let text = args.first().map_or(Ok(String::new()), |text| js::to_text(text, cx))?;
        Ok(JsUint8Array::from_iter(text.into_bytes(), cx)?.into())
    };
    ClassBuilder::new("TextEncoder", 0, construct, cx)
        .value("encoding", js_string!("utf-8"))
        .method("encode", 0, encode)
        .build()
}

pub(super) fn decoder_class(cx: &Context) -> Class {
    let construct: js::Native = |new_target, args, cx| {
        Encoding::named(js::arg(args, 0), cx)?;
        let decoder = js::instance_for(new_target, OrdinaryObject, cx)?;
        js::hidden(&decoder, js_string!("encoding"), js::arg(args, 0).as_string().unwrap_or(js_string!("utf-8")));
        Ok(decoder.into())
    };
    let decode: js::Native = |this, args, cx| {
        let bytes = js::arg(args, 0).as_object().map_or(Ok(Vec::new()), |it| js::bytes_of(&it, cx))?;
        let encoding = Encoding::named(&js::get_value(this, js_string!("encoding"), cx)?, cx)?;
        Ok(encoding.decode(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).into())
    };
    ClassBuilder::new("TextDecoder", 0, construct, cx).method("decode", 0, decode).build()
}
