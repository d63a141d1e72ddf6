//! Images, canvases, objects and frames. As in jsdom, nothing is loaded or drawn.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::js;

use super::reflect::{UNSIGNED, attr};
use crate::bindings::{Error, Members};
use crate::events::EVENT_TARGET;
use crate::{Node, window};

pub(super) fn image(members: &Members<'_, Node>) {
    members.strings("alt srcset sizes useMap name align").urls("src lowsrc longDesc").flags("isMap");
    members.nullable_strings("crossOrigin").legacy_strings("border").integers(
        "width height hspace vspace",
        0,
        UNSIGNED,
    );
    members.fixed(&["naturalWidth", "naturalHeight"], 0);
    members.fixed(&["currentSrc"], "");
    members.getter("complete", |image, _| {
        Ok(!image.browser().options().early_jsdom && attr(image, "src").is_none_or(|source| source.is_empty()))
    });
}

pub(super) fn canvas(members: &Members<'_, Node>) {
    members.integers("width", 300, UNSIGNED).integers("height", 150, UNSIGNED);
    for (name, length) in [("getContext", 1), ("toDataURL", 0), ("toBlob", 1)] {
        members.method(name, length, move |_, _, cx| {
            window::not_implemented(
                &format!("HTMLCanvasElement.prototype.{name} (without installing the canvas npm package)"),
                cx,
            )?;
            Ok(if name == "toBlob" { JsValue::undefined() } else { JsValue::null() })
        });
    }
}

pub(super) fn object(members: &Members<'_, Node>) {
    members.listed().strings("type useMap width height align archive code standby codeType").urls("data codeBase");
    members.flags("declare").integers("hspace vspace", 0, UNSIGNED).legacy_strings("border");
    members.fixed(&["contentDocument"], None::<bool>);
}

pub(super) fn frame(members: &Members<'_, Node>) {
    members.flags("noResize");
    define_frame(members);
}

pub(super) fn iframe(members: &Members<'_, Node>) {
    members.strings("srcdoc width height align").flags("allowFullscreen");
    members.method("getSVGDocument", 0, |_, _, _| Ok(JsValue::null()));
    define_frame(members);
}

fn define_frame(members: &Members<'_, Node>) {
    members.strings("name scrolling frameBorder").urls("src longDesc").legacy_strings("marginHeight marginWidth");
    members.getter("contentWindow", |frame, cx| Ok(content_window(frame, cx)?));
    members.getter("contentDocument", |frame, cx| {
        Ok(content_window(frame, cx)?.map(|window| js::get(&window, "document", cx)).transpose()?)
    });
}

/// An event target that holds a blank document. It is no global object, and runs no scripts of its own.
fn content_window(frame: &Node, cx: &mut Context) -> JsResult<Option<JsObject>> {
    if !frame.dom().is_connected(frame.id()) {
        return Ok(None);
    }
    let make = || {
        let id = frame.dom_mut().create_document(true);
        let document = frame.browser().node(id);
        let parsed = frame.dom_mut().parse_document(id, "", true);
        parsed.map_err(|error| Error::from(error).into_js_error(cx))?;
        let window = EVENT_TARGET.class(cx).constructor.construct(&[], None, cx)?;
        let outer = cx.global_object();
        let links = [("window", &window), ("self", &window), ("parent", &outer), ("top", &outer)];
        links.into_iter().for_each(|(name, value)| js::put(&window, name, value.clone()));
        js::put(&window, "document", document.wrapper(cx));
        js::put(&window, "frameElement", frame.wrapper(cx));
        js::put(&window, "getComputedStyle", js::get(&outer, "getComputedStyle", cx)?);
        Ok(window)
    };
    frame.cached("contentWindow", make).map(Some)
}
