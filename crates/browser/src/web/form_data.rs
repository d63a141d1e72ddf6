//! `FormData`, and its multipart encoding.

use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_dom::Tag;
use vuelet_engine::js;

use super::blob::Blob;
use super::pairs::{self, Pair, Pairs};
use crate::Node;
use crate::bindings::{Args, Interface};

#[derive(Trace, Finalize, JsData)]
pub(super) struct FormData {
    pub(super) list: Vec<Pair>,
    /// Sets the parts apart. It is random, so that no contents can hold it.
    boundary: String,
}

pub(super) static FORM_DATA: Interface = Interface::new("FormData", None, |builder| {
    pairs::members::<FormData>(builder);
    builder.of::<JsObject<FormData>>().method("getAll", 1, |this, args, cx| Ok(pairs::values_of(this, args, cx)?));
})
.constructor(0, |new_target, args, cx| {
    let args = Args::new(args, &FORM_DATA, "");
    let list = match args.given(0).map(Node::from_value) {
        None => Vec::new(),
        Some(Some(form)) if form.dom().tag(form.id()) == Tag::Form => entries_of(&form, args.at(1), cx)?,
        Some(_) => return Err(args.error("parameter 1 is not of type 'HTMLFormElement'.")),
    };
    Ok(js::instance_for(new_target, FormData::new(list), cx)?.into())
});

impl Pairs for FormData {
    fn list(&mut self) -> &mut Vec<Pair> {
        &mut self.list
    }

    fn value(args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        let (value, name) = (js::arg(args, 0), js::arg(args, 1));
        Ok(match Blob::of(value) {
            None => js::string(&js::to_text(value, cx)?),
            Some(blob) if !name.is_undefined() => blob.named(js::to_text(name, cx)?, cx).into_value(cx),
            Some(blob) if blob.file.is_none() => blob.named("blob".to_owned(), cx).into_value(cx),
            Some(_) => value.clone(),
        })
    }
}

/// What submitting `form` would send. Controls are read as scripts see them, since tests define their `files`.
fn entries_of(form: &Node, submitter: &JsValue, cx: &mut Context) -> JsResult<Vec<Pair>> {
    let mut list = Vec::new();
    let ids = form.dom().form_controls(form.id());
    let controls: Vec<Node> = ids.into_iter().map(|id| form.browser().node(id)).collect();
    for node in controls.iter().filter(|node| !node.dom().is_disabled(node.id())) {
        let control = JsValue::from(node.wrapper(cx));
        let name = js::to_text(&js::get_value(&control, "name", cx)?, cx)?;
        let kind = js::to_text(&js::get_value(&control, "type", cx)?, cx)?;
        let tag = node.dom().tag(node.id());
        let mut items = |list: &str| js::elements(&js::get_value(&control, list, cx)?.to_object(cx)?, cx);
        let holders = match (tag, kind.as_str()) {
            _ if name.is_empty() => continue,
            (Tag::Select, _) => items("selectedOptions")?,
            (Tag::Input, "file") => {
                let mut files = items("files")?;
                if files.is_empty() {
                    files.push(Blob::new(&[], "application/octet-stream").named(String::new(), cx).into_value(cx));
                }
                list.extend(files.into_iter().map(|file| (name.clone(), file)));
                continue;
            }
            (_, "submit" | "image" | "button" | "reset") if control != *submitter => continue,
            (_, "checkbox" | "radio") if !node.dom().is_checked(node.id()) => continue,
            (Tag::Input | Tag::Textarea | Tag::Button, _) => vec![control],
            _ => continue,
        };
        for holder in holders {
            if !js::get_value(&holder, "disabled", cx)?.to_boolean() {
                list.push((name.clone(), js::get_value(&holder, "value", cx)?));
            }
        }
    }
    Ok(list)
}

impl FormData {
    pub(super) fn new(list: Vec<Pair>) -> Self {
        Self { list, boundary: format!("----formdata{:016x}", getrandom::u64().unwrap_or_default()) }
    }

    /// The body that sends it, and that body's content type.
    pub(super) fn multipart(&self) -> (Vec<u8>, String) {
        let escape = |name: &str| name.replace('\n', "%0A").replace('\r', "%0D").replace('"', "%22");
        let (mut body, boundary) = (Vec::new(), &self.boundary);
        for (name, value) in &self.list {
            body.extend(format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{}\"", escape(name)).bytes());
            if let Some(blob) = Blob::of(value) {
                let file = escape(blob.file.as_ref().map_or("blob", |file| &file.0));
                let kind = if blob.kind.is_empty() { "application/octet-stream" } else { &blob.kind };
                body.extend(format!("; filename=\"{file}\"\r\nContent-Type: {kind}\r\n\r\n").bytes());
                body.extend_from_slice(&blob.bytes);
            } else {
                body.extend(format!("\r\n\r\n{}", pairs::text(value)).bytes());
            }
            body.extend(b"\r\n");
        }
        body.extend(format!("--{boundary}--\r\n").bytes());
        (body, format!("multipart/form-data; boundary={boundary}"))
    }

    /// Reads a multipart body; `None` if it is not well-formed.
    pub(super) fn parse(body: &[u8], boundary: &str, cx: &mut Context) -> Option<Self> {
        let body = [b"\r\n", body].concat();
        let delimiter = format!("\r\n--{boundary}");
        let starts: Vec<usize> = memchr::memmem::find_iter(&body, &delimiter).collect();
        let mut list = Vec::new();
        for span in starts.windows(2) {
            let part = &body[span[0] + delimiter.len()..span[1]];
            let (head, contents) = part.split_at(memchr::memmem::find(part, b"\r\n\r\n")? + 4);
            let head = String::from_utf8_lossy(head);
            let field = |start: &str, end: char| head.split_once(start)?.1.split(end).next();
            let unescape = |name: &str| name.replace("%0A", "\n").replace("%0D", "\r").replace("%22", "\"");
            let value = match field("; filename=\"", '"') {
                Some(file) => {
                    let blob = Blob::new(contents, field("Content-Type: ", '\r').unwrap_or("text/plain"));
                    blob.named(unescape(file), cx).into_value(cx)
                }
                None => js::string(&String::from_utf8_lossy(contents)),
            };
            list.push((unescape(field("; name=\"", '"')?), value));
        }
        (!starts.is_empty()).then(|| Self::new(list))
    }
}
