//! `<a>` and `<area>`.

use boa_engine::Context;
use url::Url;
use vuelet_dom::Dom;
use vuelet_dom::text::JsText;
use vuelet_engine::{event_loop, js};

use super::reflect::{attr, resolve, resolved_text, set_attr};
use crate::bindings::Members;
use crate::{Node, window};

pub(super) fn anchor(members: &Members<'_, Node>) {
    members.strings("download hreflang type charset name rev").text("text", Dom::text_content);
    define_link(members);
}

pub(super) fn area(members: &Members<'_, Node>) {
    members.strings("alt").flags("noHref");
    define_link(members);
}

fn define_link(members: &Members<'_, Node>) {
    members.strings("target rel coords shape").tokens("relList", "rel").urls("href");
    members.method("toString", 0, |node, _, cx| {
        Ok(attr(node, "href").map(|href| resolved_text(href, cx)).unwrap_or_default())
    });
    members
        .getter("origin", |node, cx| Ok(link_url(node, cx).map(|url| url::quirks::origin(&url)).unwrap_or_default()));
    for (name, get, set) in window::URL_PARTS {
        members.accessor(
            name,
            move |node, cx| {
                Ok(js::string(link_url(node, cx).as_ref().map_or(if name == "protocol" { ":" } else { "" }, get)))
            },
            move |node, value, cx| {
                let value = js::to_text(value, cx)?;
                let Some(mut url) = link_url(node, cx) else { return Ok(()) };
                set(&mut url, &value).map_or(Ok(()), |()| set_attr(node, "href", &js::string(url.as_str()), cx))
            },
        );
    }
}

fn link_url(link: &Node, cx: &mut Context) -> Option<Url> {
    resolve(&attr(link, "href")?, cx)
}

/// Navigates, in a task of its own, unless the link opens another window.
pub(super) fn follow(link: &Node, cx: &mut Context) {
    let stays = attr(link, "target")
        .is_none_or(|target| ["", "_self", "_parent", "_top"].iter().any(|name| target.is_ignore_case(name)));
    if let Some(url) = link_url(link, cx).filter(|_| stays) {
        event_loop::set_timeout(cx, 1.0, move |cx| window::navigate(url, cx));
    }
}
