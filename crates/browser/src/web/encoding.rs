//! Between text and bytes: `TextEncoder`, `TextDecoder`, `atob` and `btoa`.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::prelude::BASE64_STANDARD;
use boa_engine::object::builtins::{JsArrayBuffer, JsDataView, JsTypedArray, JsUint8Array};
use boa_engine::{Context, JsData, JsObject, JsResult, JsStr, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use encoding_rs::{Decoder, DecoderResult, Encoding};
use vuelet_engine::js;

use crate::bindings::{Builder, Interface, dom_exception, member};

/// A copy of the bytes of an `ArrayBuffer`, or of a view of one; `None` for any other value.
pub(super) fn bytes_of(value: &JsValue, cx: &mut Context) -> JsResult<Option<Vec<u8>>> {
    let holds_bytes = |object: &JsObject| {
        JsArrayBuffer::from_object(object.clone()).is_ok()
            || JsTypedArray::from_object(object.clone()).is_ok()
            || JsDataView::from_object(object.clone()).is_ok()
    };
    value.as_object().filter(holds_bytes).map(|object| js::bytes_of(&object, cx)).transpose()
}

pub(super) fn array_buffer(bytes: &[u8], cx: &mut Context) -> JsResult<JsValue> {
    let buffer = JsArrayBuffer::new(bytes.len(), cx)?;
    if let Some(mut data) = buffer.data_mut() {
        data.copy_from_slice(bytes);
    }
    Ok(buffer.into())
}

/// `bytes` as UTF-8, without a byte-order mark.
pub(super) fn utf8(bytes: &[u8]) -> JsValue {
    js::string(&encoding_rs::UTF_8.decode_with_bom_removal(bytes).0)
}

pub(super) fn btoa(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    match js::arg(args, 0).to_string(cx)?.iter().map(u8::try_from).collect::<Result<Vec<u8>, _>>() {
        Ok(bytes) => Ok(js::string(&BASE64_STANDARD.encode(bytes))),
        Err(_) => {
            Err(dom_exception("InvalidCharacterError", "The string to be encoded contains invalid characters.", cx))
        }
    }
}

pub(super) fn atob(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let text: String = js::string_arg(args, 0, cx)?.split_ascii_whitespace().collect();
    let padding =
        if text.len().is_multiple_of(4) { DecodePaddingMode::RequireCanonical } else { DecodePaddingMode::RequireNone };
    let forgiving = GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true).with_decode_padding_mode(padding);
    match GeneralPurpose::new(&base64::alphabet::STANDARD, forgiving).decode(text) {
        Ok(bytes) => Ok(JsString::from(JsStr::latin1(&bytes)).into()),
        Err(_) => {
            Err(dom_exception("InvalidCharacterError", "The string to be decoded contains invalid characters.", cx))
        }
    }
}

#[derive(Trace, Finalize, JsData)]
struct TextEncoder;

pub(super) static TEXT_ENCODER: Interface = Interface::new("TextEncoder", None, |builder| {
    let m = builder.of::<JsObject<TextEncoder>>();
    m.fixed(&["encoding"], "utf-8");
    m.method("encode", 0, |_, args, cx| {
        let text = args.given(0).map(|text| js::to_text(text, cx)).transpose()?.unwrap_or_default();
        Ok(JsValue::from(JsUint8Array::from_iter(text.bytes(), cx)?))
    });
    m.method("encodeInto", 2, |_, args, cx| {
        let (text, target) = (args.text(0, cx)?, args.at(1).to_object(cx)?);
        let fitting = &text[..text.floor_char_boundary(js::length(&target, cx)?)];
        fitting.bytes().enumerate().try_for_each(|(index, byte)| js::set(&target, index, byte, cx))?;
        Ok(js::object_from([("read", fitting.encode_utf16().count().into()), ("written", fitting.len().into())], cx))
    });
})
.constructor(0, |new_target, _, cx| js::instance_for(new_target, TextEncoder, cx).map(Into::into));

#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_empty_trace)]
struct TextDecoder {
    encoding: &'static Encoding,
    fatal: bool,
    ignores_bom: bool,
    /// Kept from one chunk of a stream to the next.
    decoder: Option<Decoder>,
}

pub(super) static TEXT_DECODER: Interface =
    Interface::new("TextDecoder", None, decoder_members).constructor(0, |new_target, args, cx| {
        let label = if js::arg(args, 0).is_undefined() { "utf-8".to_owned() } else { js::string_arg(args, 0, cx)? };
        let encoding = Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| js::range_error(format!("The \"{label}\" encoding is not supported")))?;
        let (fatal, ignores_bom) = (flag(js::arg(args, 1), "fatal", cx)?, flag(js::arg(args, 1), "ignoreBOM", cx)?);
        Ok(js::instance_for(new_target, TextDecoder { encoding, fatal, ignores_bom, decoder: None }, cx)?.into())
    });

fn flag(options: &JsValue, name: &str, cx: &mut Context) -> JsResult<bool> {
    Ok(member(options, name, cx)?.is_some_and(|value| value.to_boolean()))
}

impl TextDecoder {
    fn decode(&mut self, bytes: &[u8], is_last: bool) -> JsResult<String> {
        let mut decoder = self.decoder.take().unwrap_or_else(|| match self.ignores_bom {
            true => self.encoding.new_decoder_without_bom_handling(),
            false => self.encoding.new_decoder_with_bom_removal(),
        });
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        if !self.fatal {
            let _ = decoder.decode_to_string(bytes, &mut text, is_last);
        } else if decoder.decode_to_string_without_replacement(bytes, &mut text, is_last).0 != DecoderResult::InputEmpty
        {
            let name = self.encoding.name().to_lowercase();
            return Err(js::type_error(format!("The encoded data was not valid for encoding {name}")));
        }
        self.decoder = (!is_last).then_some(decoder);
        Ok(text)
    }
}

fn decoder_members(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<TextDecoder>>();
    m.getter("encoding", |this, _| Ok(this.borrow().data().encoding.name().to_lowercase()));
    m.getter("fatal", |this, _| Ok(this.borrow().data().fatal));
    m.getter("ignoreBOM", |this, _| Ok(this.borrow().data().ignores_bom));
    m.method("decode", 0, |this, args, cx| {
        let bytes = match args.given(0) {
            Some(input) => {
                bytes_of(input, cx)?.ok_or_else(|| args.error("parameter 1 is not of type 'BufferSource'."))?
            }
            None => Vec::new(),
        };
        let is_last = !flag(args.at(1), "stream", cx)?;
        Ok(this.borrow_mut().data_mut().decode(&bytes, is_last)?)
    });
}
