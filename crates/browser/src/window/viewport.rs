//! What apps take for granted in a browser and jsdom lacks: media queries, resize observers and scrolling.

use std::cmp::Ordering;

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{Context, JsResult, JsString, JsValue};
use vuelet_engine::js;

use crate::Browser;
use crate::bindings::Interface;
use crate::events::{EVENT_TARGET, handlers};
use crate::nodes::ELEMENT;

/// The viewport never changes, so nothing is ever announced.
static MEDIA_QUERY_LIST: Interface = Interface::new("MediaQueryList", Some(&EVENT_TARGET), |builder| {
    for name in ["addListener", "removeListener"] {
        builder.of::<Browser>().method(name, 1, |_, _, _| Ok(()));
    }
    handlers::define(&builder.class.prototype, &["onchange"], builder.cx);
});

/// No element has a size, so none is ever resized.
static RESIZE_OBSERVER: Interface = Interface::new("ResizeObserver", None, |builder| {
    for (name, length) in [("observe", 1), ("unobserve", 1), ("disconnect", 0)] {
        builder.of::<Browser>().method(name, length, |_, _, _| Ok(()));
    }
})
.constructor(1, |new_target, _, cx| js::instance_for(new_target, OrdinaryObject, cx).map(Into::into));

/// Gives the page a viewport, for an app that was written for a browser and not for jsdom.
pub fn add_viewport(cx: &mut Context) {
    let (window, element) = (cx.global_object(), ELEMENT.class(cx).prototype);
    [&MEDIA_QUERY_LIST, &RESIZE_OBSERVER].into_iter().for_each(|interface| interface.expose(cx));
    js::method(&window, "matchMedia", 1, match_media, js::PLAIN, cx);
    let stay_put = |_: &JsValue, _: &[JsValue], _: &mut Context| Ok(JsValue::undefined());
    for name in ["scroll", "scrollBy", "scrollTo"] {
        [&window, &element].into_iter().for_each(|owner| js::method(owner, name, 0, stay_put, js::PLAIN, cx));
    }
    js::method(&element, "scrollIntoView", 0, stay_put, js::PLAIN, cx);
}

fn match_media(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (queries, window) = (js::string_arg(args, 0, cx)?, cx.global_object());
    let viewport = Viewport {
        width: js::get(&window, "innerWidth", cx)?.to_number(cx)?,
        height: js::get(&window, "innerHeight", cx)?.to_number(cx)?,
    };
    let list = MEDIA_QUERY_LIST.instance(OrdinaryObject, cx);
    js::put(&list, "media", JsString::from(queries.trim()));
    js::put(&list, "matches", queries.to_lowercase().split(',').any(|query| viewport.matches(query.trim())));
    Ok(list.into())
}

/// A desktop screen with a mouse, and no preferences set.
struct Viewport {
    width: f64,
    height: f64,
}

impl Viewport {
    fn matches(&self, query: &str) -> bool {
        if let Some(negated) = query.strip_prefix("not ") {
            return !self.matches(negated);
        }
        query.trim_start_matches("only ").split(" and ").map(str::trim).all(|part| {
            let feature = part.strip_prefix('(').and_then(|part| part.strip_suffix(')'));
            feature.map_or(matches!(part, "" | "all" | "screen"), |feature| self.has(feature).unwrap_or(false))
        })
    }

    fn has(&self, feature: &str) -> Option<bool> {
        let (name, rest) = feature.split_at(feature.find([':', '<', '>', '=']).unwrap_or(feature.len()));
        let value = rest.trim_start_matches([':', '<', '>', '=']);
        let (name, operator, value) = (name.trim(), &rest[..rest.len() - value.len()], value.trim());
        let (operator, name) = match name.split_once('-') {
            Some(("min", name)) => (">=", name),
            Some(("max", name)) => ("<=", name),
            _ => (operator, name),
        };
        let actual = match name {
            "width" | "device-width" => self.width,
            "height" | "device-height" => self.height,
            "orientation" => return Some((value == "portrait") == (self.height >= self.width)),
            "prefers-color-scheme" => return Some(matches!(value, "" | "light")),
            "hover" | "any-hover" => return Some(matches!(value, "" | "hover")),
            "pointer" | "any-pointer" => return Some(matches!(value, "" | "fine")),
            _ => return Some(name.starts_with("prefers-") && value == "no-preference"),
        };
        let (number, unit) = value.split_at(value.find(char::is_alphabetic).unwrap_or(value.len()));
        let wanted = number.parse::<f64>().ok()? * if matches!(unit, "em" | "rem") { 16.0 } else { 1.0 };
        Some(match actual.partial_cmp(&wanted)? {
            Ordering::Less => operator.contains('<'),
            Ordering::Equal => operator.contains(['=', ':']),
            Ordering::Greater => operator.contains('>'),
        })
    }
}
