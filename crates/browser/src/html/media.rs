//! Audio and video, which keep their settings and, as in jsdom, play nothing.

use boa_engine::{Context, JsResult, JsValue};
use vuelet_engine::js;

use super::reflect::{UNSIGNED, finite, index_size_error};
use super::{HTML_ELEMENT, construct, event};
use crate::bindings::{Builder, Fallible, Interface, Members};
use crate::{Node, window};

pub(super) static MEDIA: Interface = Interface::new("HTMLMediaElement", Some(&HTML_ELEMENT), members);
pub(super) static AUDIO: Interface = Interface::new("HTMLAudioElement", Some(&MEDIA), |_| {});
pub(super) static VIDEO: Interface = Interface::new("HTMLVideoElement", Some(&MEDIA), |builder| {
    let members = builder.of::<Node>();
    members.integers("width height", 0, UNSIGNED).urls("poster").flags("playsInline");
    members.fixed(&["videoWidth", "videoHeight"], 0);
});

fn members(builder: &Builder<'_>) {
    builder.constants(["NETWORK_EMPTY", "NETWORK_IDLE", "NETWORK_LOADING", "NETWORK_NO_SOURCE"].into_iter().zip(0..));
    builder.constants(
        ["HAVE_NOTHING", "HAVE_METADATA", "HAVE_CURRENT_DATA", "HAVE_FUTURE_DATA", "HAVE_ENOUGH_DATA"]
            .into_iter()
            .zip(0..),
    );
    let members = builder.of::<Node>();
    members
        .urls("src")
        .nullable_strings("crossOrigin")
        .strings("preload")
        .flags("autoplay loop controls defaultMuted=muted");
    members.fixed(&["networkState", "readyState"], 0);
    members.fixed(&["seeking", "ended"], false);
    members.fixed(&["paused"], true);
    members.fixed(&["duration"], f64::NAN);
    members.fixed(&["currentSrc"], "");
    for name in ["audioTracks", "videoTracks", "textTracks"] {
        members.getter(name, move |node, cx| node.cached(name, || Ok(js::array(Vec::<JsValue>::new(), cx))));
    }
    for name in ["buffered", "played", "seekable"] {
        members.getter(name, |_, cx| {
            let edge = |name| (name, js::function(name, 0, |_, _, _| Ok(0.into()), cx).into());
            Ok(js::object_from([("length", 0.into()), edge("start"), edge("end")], cx))
        });
    }
    for name in ["load", "play", "pause", "addTextTrack"] {
        members.method(name, 0, move |_, _, cx| {
            Ok(window::not_implemented(&format!("HTMLMediaElement.prototype.{name}"), cx)?)
        });
    }
    members.method("canPlayType", 1, |_, _, _| Ok(""));
    members.accessor(
        "muted",
        |node, _| Ok(setting(node, "muted", false)),
        |node, value, cx| change(node, "muted", false, value.to_boolean(), "volumechange", cx),
    );
    for (name, default, kind) in [
        ("currentTime", 0.0, ""),
        ("volume", 1.0, "volumechange"),
        ("playbackRate", 1.0, "ratechange"),
        ("defaultPlaybackRate", 1.0, "ratechange"),
    ] {
        members.accessor(
            name,
            move |node, _| Ok(setting(node, name, default)),
            move |node, value, cx| match finite(value, "HTMLMediaElement", name, cx)? {
                volume if name == "volume" && !(0.0..=1.0).contains(&volume) => Err(index_size_error()),
                number => change(node, name, default, number, kind, cx),
            },
        );
    }
}

fn setting(node: &Node, name: &str, default: impl Into<JsValue>) -> JsValue {
    node.slot(name).unwrap_or_else(|| default.into())
}

/// Stores a setting, and if it is a new one, fires the event `kind`, if there is one.
fn change<T: Into<JsValue>>(
    node: &Node,
    name: &'static str,
    default: T,
    value: T,
    kind: &str,
    cx: &mut Context,
) -> Fallible<()> {
    let value = value.into();
    let is_new = !setting(node, name, default).strict_equals(&value);
    node.set_slot(name, value);
    if is_new && !kind.is_empty() {
        event(kind, cx).dispatch(node, cx)?;
    }
    Ok(())
}

pub(super) fn track(members: &Members<'_, Node>) {
    members.strings("kind srclang label").urls("src").flags("default").fixed(&["readyState"], 0);
}

/// `new Audio(src)`.
pub(super) fn construct_audio(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let values = [js::string("auto"), js::arg(args, 0).clone()];
    Ok(construct("audio", &["preload", "src"], &values, cx)?.wrapper(cx).into())
}
