//! `document.cookie`: <https://www.rfc-editor.org/rfc/rfc6265#section-5>.

use std::cell::RefCell;
use std::cmp::Reverse;

use boa_engine::Context;
use vuelet_engine::{event_loop, js};

use super::url;
use crate::bindings::Fallible;

struct Cookie {
    name: String,
    value: String,
    path: String,
    /// In milliseconds since 1970.
    expires: f64,
    is_secure: bool,
}

#[derive(Default)]
struct Jar(RefCell<Vec<Cookie>>);

fn now(cx: &Context) -> f64 {
    event_loop::time_origin(cx) + event_loop::now(cx)
}

pub(crate) fn read(cx: &mut Context) -> String {
    let (url, now, jar) = (url(cx), now(cx), js::state::<Jar>(cx));
    let is_on_path = |path: &str| {
        url.path()
            .strip_prefix(path)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || path.ends_with('/'))
    };
    let cookies = jar.0.borrow();
    let mut visible: Vec<&Cookie> = cookies
        .iter()
        .filter(|it| it.expires > now && is_on_path(&it.path) && (!it.is_secure || url.scheme() == "https"))
        .collect();
    visible.sort_by_key(|cookie| Reverse(cookie.path.len()));
    let show = |it: &&Cookie| if it.name.is_empty() { it.value.clone() } else { format!("{}={}", it.name, it.value) };
    visible.iter().map(show).collect::<Vec<_>>().join("; ")
}

/// A cookie that a script may not set is ignored.
pub(crate) fn write(text: &str, cx: &mut Context) -> Fallible<()> {
    let url = url(cx);
    let mut parts = text.split(';');
    let pair = parts.next().unwrap_or_default();
    let (name, value) = pair.split_once('=').unwrap_or(("", pair));
    let folder = url.path().rsplit_once('/').map(|(folder, _)| folder).filter(|folder| !folder.is_empty());
    let mut cookie = Cookie {
        name: name.trim().into(),
        value: value.trim().into(),
        path: folder.unwrap_or("/").into(),
        expires: f64::INFINITY,
        is_secure: false,
    };
    let mut max_age = None;
    for (key, value) in parts.map(|part| part.split_once('=').unwrap_or((part, ""))) {
        let value = value.trim();
        match key.trim().to_ascii_lowercase().as_str() {
            "path" if value.starts_with('/') => cookie.path = value.into(),
            "max-age" => max_age = value.parse::<i64>().ok(),
            "expires" => {
                let date = cx.intrinsics().constructors().date().constructor().into();
                // `min` passes over NaN, so a date that cannot be read is ignored.
                cookie.expires =
                    js::call_method(&date, "parse", &[js::string(value)], cx)?.to_number(cx)?.min(f64::INFINITY);
            }
            "secure" => cookie.is_secure = true,
            "httponly" => return Ok(()),
            "domain" if !value.is_empty() => {
                let domain = format!(".{}", value.trim_start_matches('.').to_ascii_lowercase());
                if !format!(".{}", url.host_str().unwrap_or_default()).ends_with(&domain) {
                    return Ok(());
                }
            }
            _ => {}
        }
    }
    let now = now(cx);
    cookie.expires = max_age.map_or(cookie.expires, |seconds| now + 1000.0 * seconds as f64);
    let jar = js::state::<Jar>(cx);
    let mut cookies = jar.0.borrow_mut();
    match cookies.iter_mut().find(|other| other.name == cookie.name && other.path == cookie.path) {
        Some(other) => *other = cookie,
        None => cookies.push(cookie),
    }
    cookies.retain(|cookie| cookie.expires > now && !(cookie.name.is_empty() && cookie.value.is_empty()));
    Ok(())
}
