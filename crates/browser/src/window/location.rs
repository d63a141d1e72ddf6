//! `location`.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{Context, JsObject, JsValue};
use url::{Url, quirks};
use vuelet_engine::js;

use super::history::{base_url, navigate, navigate_to, reload, url};
use crate::Browser;
use crate::bindings::{Error, Fallible, Interface, Members};

pub(super) static LOCATION: Interface = Interface::new("Location", None, |_| {});

/// `window.location`.
pub(crate) fn location(cx: &mut Context) -> JsObject {
    super::singleton("location", cx, |cx| {
        let location = LOCATION.instance(OrdinaryObject, cx);
        members(&Members::on(&location, &LOCATION, cx).unforgeable());
        location
    })
}

/// `location.href = href`.
pub(crate) fn set_href(href: &JsValue, cx: &mut Context) -> Fallible<()> {
    let href = js::to_text(href, cx)?;
    let target =
        base_url(cx).join(&href).map_err(|_| js::type_error(format!("Could not parse \"{href}\" as a URL")))?;
    Ok(navigate(target, cx)?)
}

fn members(m: &Members<'_, Browser>) {
    for (name, replaces) in [("assign", false), ("replace", true)] {
        m.method(name, 1, move |_, args, cx| {
            let (given, base) = (args.text(0, cx)?, base_url(cx));
            let problem =
                || format!("Could not resolve the given string \"{given}\" relative to the base URL \"{base}\"");
            Ok(navigate_to(base.join(&given).map_err(|_| Error::dom("SyntaxError", problem()))?, replaces, cx)?)
        });
    }
    m.method("reload", 0, |_, _, cx| Ok(reload(cx)?));
    m.accessor("href", |_, cx| Ok(String::from(url(cx))), |_, href, cx| set_href(href, cx));
    m.method("toString", 0, |_, _, cx| Ok(String::from(url(cx))));
    m.getter("origin", |_, cx| Ok(quirks::origin(&url(cx))));
    // A value that cannot be parsed leaves the URL as it is.
    let part = |name, get: GetPart, set: SetPart| {
        m.accessor(
            name,
            move |_, cx| Ok(js::string(get(&url(cx)))),
            move |_, value, cx| {
                let (value, mut target) = (js::to_text(value, cx)?, url(cx));
                Ok(set(&mut target, &value).map_or(Ok(()), |()| navigate(target, cx))?)
            },
        );
    };
    let is_plain = |name| !matches!(name, "username" | "password" | "hash");
    URL_PARTS.into_iter().filter(|(name, ..)| is_plain(*name)).for_each(|(name, get, set)| part(name, get, set));
    part("hash", quirks::hash, |url, hash| {
        url.set_fragment(Some(hash.strip_prefix('#').unwrap_or(hash)));
        Ok(())
    });
}

type GetPart = fn(&Url) -> &str;
type SetPart = fn(&mut Url, &str) -> Result<(), ()>;

/// The parts of a URL that scripts read and assign by name.
pub(crate) const URL_PARTS: [(&str, GetPart, SetPart); 9] = [
    ("protocol", quirks::protocol, quirks::set_protocol),
    ("username", quirks::username, quirks::set_username),
    ("password", quirks::password, quirks::set_password),
    ("host", quirks::host, quirks::set_host),
    ("hostname", quirks::hostname, quirks::set_hostname),
    ("port", quirks::port, quirks::set_port),
    ("pathname", quirks::pathname, |url, path| {
        quirks::set_pathname(url, path);
        Ok(())
    }),
    ("search", quirks::search, |url, search| {
        quirks::set_search(url, search);
        Ok(())
    }),
    ("hash", quirks::hash, |url, hash| {
        quirks::set_hash(url, hash);
        Ok(())
    }),
];
