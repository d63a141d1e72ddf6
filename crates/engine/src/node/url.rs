//! `url`: the page's `URL`, file URLs, and the older `parse`, `format` and `resolve`.

use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};
use url::Url;

use super::{path, querystring, strict_string, text_of, with_functions, with_globals};
use crate::js::{self, Native};

const FUNCTIONS: &[(&str, Native)] = &[
    ("parse", parse),
    ("format", format),
    ("resolve", resolve),
    ("fileURLToPath", |_, args, cx| Ok(js::string(&file_path(js::arg(args, 0), cx)?))),
    ("pathToFileURL", |_, args, cx| {
        let url = Url::from_file_path(path::resolve(args, cx)?).map(String::from).unwrap_or_default();
        Ok(js::intrinsic("URL", cx)?.construct(&[js::string(&url)], None, cx)?.into())
    }),
];

pub(super) fn build(cx: &mut Context) -> JsResult<JsObject> {
    Ok(with_globals(with_functions(js::object(cx), FUNCTIONS, cx), &["URL", "URLSearchParams"], cx))
}

pub(super) fn file_path(url: &JsValue, cx: &mut Context) -> JsResult<String> {
    let url = Url::parse(&js::to_text(url, cx)?).ok().filter(|url| url.scheme() == "file");
    let path =
        url.and_then(|url| url.to_file_path().ok()).ok_or_else(|| js::type_error("The URL must be of scheme file"))?;
    Ok(path.to_string_lossy().into_owned())
}

/// `text` before the first of `marks`, and from there on.
fn cut<'t>(text: &'t str, marks: &[char]) -> (&'t str, &'t str) {
    text.split_at(text.find(marks).unwrap_or(text.len()))
}

fn parse(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let text = strict_string(args, 0, "url", cx)?.trim().replace(' ', "%20");
    let (rest, hash) = cut(&text, &['#']);
    let (rest, search) = cut(rest, &['?']);
    let is_scheme = |it: &str| it.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
    let (protocol, rest) = rest.split_at(rest.find(':').filter(|at| is_scheme(&rest[..*at])).map_or(0, |at| at + 1));
    let after_slashes = rest.strip_prefix("//").filter(|_| !protocol.is_empty() || js::arg(args, 2).to_boolean());
    let (authority, pathname) = after_slashes.map_or(("", rest), |rest| cut(rest, &['/']));
    let pathname = if pathname.is_empty() && !authority.is_empty() { "/" } else { pathname };
    let (auth, host) = authority.rsplit_once('@').unwrap_or(("", authority));
    let host = host.to_lowercase();
    let (hostname, port) = host.rsplit_once(':').filter(|(_, port)| !port.contains(']')).unwrap_or((&host, ""));
    let part = |text: &str| if text.is_empty() { JsValue::null() } else { js::string(text) };
    let query = part(search.get(1..).unwrap_or_default());
    let query = if js::arg(args, 1).to_boolean() { querystring::parse(this, &[query], cx)? } else { query };
    let parts = [
        ("protocol", part(&protocol.to_lowercase())),
        ("slashes", after_slashes.map_or(JsValue::null(), |_| true.into())),
        ("auth", part(auth)),
        ("host", part(&host)),
        ("port", part(port)),
        ("hostname", part(hostname.trim_matches(['[', ']']))),
        ("hash", part(hash)),
        ("search", part(search)),
        ("query", query),
        ("pathname", part(pathname)),
        ("path", part(&format!("{pathname}{search}"))),
    ];
    let parsed = js::object_from(parts, cx);
    js::put(&parsed, js_string!("href"), format(this, &[parsed.clone().into()], cx)?);
    Ok(parsed.into())
}

fn format(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let url = js::arg(args, 0);
    if url.is_string() || js::get_value(url, js_string!("searchParams"), cx)?.is_object() {
        return Ok(url.to_string(cx)?.into());
    }
    let query = querystring::stringify(this, &[js::get_value(url, js_string!("query"), cx)?], cx)?;
    let query = js::to_text(&query, cx)?;
    let mut part = |key| text_of(url, key, cx);
    let marked = |mark: char, text: Option<String>| match text.filter(|text| !text.is_empty()) {
        Some(text) if !text.starts_with(mark) => format!("{mark}{text}"),
        text => text.unwrap_or_default(),
    };
    let protocol = part("protocol")?.map_or(String::new(), |it| format!("{}:", it.trim_end_matches(':')));
    let port = marked(':', part("port")?);
    let host = part("host")?.or(part("hostname")?.map(|name| name + &port)).unwrap_or_default();
    let is_web = ["http:", "https:", "ftp:", "ws:", "wss:"].contains(&protocol.as_str()) && !host.is_empty();
    let slashes = if part("slashes")?.is_some() || is_web || protocol == "file:" { "//" } else { "" };
    let auth = part("auth")?.map_or(String::new(), |auth| auth + "@");
    let pathname =
        if slashes.is_empty() { part("pathname")?.unwrap_or_default() } else { marked('/', part("pathname")?) };
    let (search, hash) = (marked('?', part("search")?.or(Some(query))), marked('#', part("hash")?));
    Ok(js::string(&format!("{protocol}{slashes}{auth}{host}{pathname}{search}{hash}")))
}

fn resolve(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    // A base without an origin gets this one, which is then taken off again.
    const ORIGIN: &str = "resolve://";
    let (from, to) = (strict_string(args, 0, "url", cx)?, strict_string(args, 1, "url", cx)?);
    let url = Url::parse(&format!("{ORIGIN}/")).and_then(|base| base.join(&from)?.join(&to));
    let url = url.map_err(|error| js::type_error(format!("Invalid URL: {error}")))?;
    let is_rooted = from.starts_with('/') || to.starts_with('/');
    let local = url.as_str().strip_prefix(ORIGIN).map(|it| if is_rooted { it } else { it.trim_start_matches('/') });
    Ok(js::string(local.unwrap_or(url.as_str())))
}
