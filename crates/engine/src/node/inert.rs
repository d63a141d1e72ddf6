//! Node's modules for the network, streams and processes. Packages load them for work that a test never asks for, so
//! under `vuelet test` they can be loaded, extended and mocked, and fail only when they are used.

use std::hash::{BuildHasher, RandomState};

use boa_engine::{Context, JsObject, JsResult, JsValue};

use super::{buffer, with_functions};
use crate::{js, modules};

/// Each module, with its functions and classes.
const MODULES: [(&str, &str); 13] = [
    ("child_process", "exec execFile execFileSync execSync fork spawn spawnSync"),
    ("crypto", "createCipheriv createDecipheriv createHash createHmac createSign createVerify pbkdf2 pbkdf2Sync"),
    ("dns", "lookup resolve"),
    ("http", "Agent ClientRequest IncomingMessage Server ServerResponse createServer get request"),
    ("http2", "connect createServer"),
    ("https", "Agent Server createServer get request"),
    ("module", "Module createRequire"),
    ("net", "Server Socket connect createConnection createServer isIP"),
    ("readline", "createInterface"),
    ("stream", "Duplex PassThrough Readable Transform Writable finished pipeline"),
    ("tls", "TLSSocket connect"),
    ("vm", "Script createContext runInContext runInNewContext runInThisContext"),
    ("zlib", "createBrotliDecompress createGunzip createGzip createInflate createUnzip gunzip gzip gzipSync inflate"),
];

/// Lets scripts load these modules.
pub fn register_inert_modules(cx: &mut Context) {
    for (name, members) in MODULES.into_iter().filter(|(name, _)| !super::has_module(name)) {
        modules::register_builtin(cx, name, move |cx| build(name, members, cx).map(JsValue::from));
    }
}

fn build(name: &'static str, members: &'static str, cx: &mut Context) -> JsResult<JsObject> {
    let exports = if name == "stream" { stream(cx)? } else { js::object(cx) };
    for member in members.split(' ') {
        let refuse = move |_: &JsValue, _: &JsValue, _: &[JsValue], (): &(), _: &mut Context| {
            Err(js::error(format!("Node's `{name}.{member}` is not available in vuelet")))
        };
        js::put(&exports, member, js::constructible(member, 0, (), refuse, cx)?);
    }
    match name {
        "crypto" => return Ok(with_functions(exports, RANDOM, cx)),
        "http" => js::put(&exports, "STATUS_CODES", js::object_from([("200", js::string("OK"))], cx)),
        "zlib" => js::put(&exports, "constants", js::object(cx)),
        _ => {}
    }
    Ok(exports)
}

/// The base class, which is only an emitter.
fn stream(cx: &mut Context) -> JsResult<JsObject> {
    let class = js::constructible("Stream", 0, (), |_, _, _, (), _| Ok(JsValue::undefined()), cx)?;
    let emitter = super::member("events", "prototype", cx)?;
    js::get(&class, "prototype", cx)?.to_object(cx)?.set_prototype(Some(emitter));
    js::put(&class, "Stream", class.clone());
    Ok(class)
}

/// These work, since ids are made from them. They do not use `window.crypto`, which tests build from them.
const RANDOM: &[(&str, js::Native)] = &[
    ("randomBytes", |_, args, cx| {
        let size = js::arg(args, 0).to_uint16(cx)?;
        if f64::from(size) != js::arg(args, 0).to_number(cx)? {
            return Err(js::range_error("vuelet makes from 0 to 65535 random bytes at a time"));
        }
        let bytes = buffer::of((0..size).map(|_| random() as u8).collect(), cx)?;
        if let Some(done) = js::arg(args, 1).as_callable() {
            let outcome = [JsValue::null(), bytes.clone()];
            crate::event_loop::queue_task(cx, move |cx| done.call(&JsValue::undefined(), &outcome, cx).map(drop));
        }
        Ok(bytes)
    }),
    ("randomFillSync", |_, args, cx| {
        let (array, start) = (js::arg(args, 0).to_object(cx)?, js::arg(args, 1).to_u32(cx)? as usize);
        let size = args.get(2).map(|size| size.to_u32(cx)).transpose()?.unwrap_or(u32::MAX);
        for index in (start..js::length(&array, cx)?).take(size as usize) {
            js::set(&array, index, random() as u32, cx)?;
        }
        Ok(array.into())
    }),
    ("randomUUID", |_, _, _| {
        let digit = |place: char| match place {
            'x' => format!("{:x}", random() % 16),
            'y' => format!("{:x}", 8 + random() % 4),
            fixed => fixed.to_string(),
        };
        Ok(js::string(&"xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".chars().map(digit).collect::<String>()))
    }),
];

fn random() -> u64 {
    RandomState::new().hash_one(std::process::id())
}
