//! Writing a tree as HTML: <https://html.spec.whatwg.org/#serialising-html-fragments>.

use boa_string::JsString;

use crate::text::TextBuilder;
use crate::{Dom, Element, NodeData, NodeId, Tag};

impl Dom {
    /// The node and its content as HTML.
    pub fn outer_html(&self, id: NodeId) -> JsString {
        let mut out = TextBuilder::default();
        self.write_html(id, &mut out);
        out.finish()
    }

    /// The node's content as HTML.
    pub fn inner_html(&self, id: NodeId) -> JsString {
        let mut out = TextBuilder::default();
        if !self.tag(id).is_void() {
            self.children(self.template_content(id).unwrap_or(id)).for_each(|child| self.write_html(child, &mut out));
        }
        out.finish()
    }

    fn write_html(&self, root: NodeId, out: &mut TextBuilder) {
        // The elements whose end tags are still to come, each with the node that follows it.
        let mut open: Vec<(Option<&Element>, Option<NodeId>)> = Vec::new();
        let mut current = Some(root);
        loop {
            let Some(id) = current else {
                let Some((element, next)) = open.pop() else { return };
                if let Some(element) = element {
                    out.push_ascii("</");
                    write_name(element, out);
                    out.push_ascii(">");
                }
                current = next;
                continue;
            };
            let node = self.node(id);
            current = node.next.filter(|_| id != root);
            match &node.data {
                NodeData::Element(element) => {
                    write_start_tag(element, out);
                    if !element.tag.is_void() {
                        open.push((Some(element), current));
                        current =
                            element.template_content().map_or(node.first_child, |content| self.first_child(content));
                    }
                }
                NodeData::Text(text) | NodeData::CData(text) => {
                    if node.parent.is_some_and(|parent| holds_raw_text(self.tag(parent))) {
                        out.push(text);
                    } else {
                        out.push_escaped(text, escape_text);
                    }
                }
                NodeData::Comment(text) => write_between("<!--", text, "-->", out),
                NodeData::ProcessingInstruction { target, data } => {
                    write_between("<?", target, " ", out);
                    write_between("", data, ">", out);
                }
                NodeData::Doctype(doctype) => write_between("<!DOCTYPE ", &doctype.name, ">", out),
                NodeData::Document(_) | NodeData::Fragment { .. } | NodeData::ShadowRoot { .. } => {
                    open.push((None, current));
                    current = node.first_child;
                }
            }
        }
    }
}

pub(crate) fn write_between(start: &str, text: &JsString, end: &str, out: &mut TextBuilder) {
    out.push_ascii(start);
    out.push(text);
    out.push_ascii(end);
}

#[inline]
fn write_name(element: &Element, out: &mut TextBuilder) {
    if let Some(prefix) = element.prefix() {
        write_between("", prefix, ":", out);
    }
    out.push(&element.local_name);
}

#[inline]
fn write_start_tag(element: &Element, out: &mut TextBuilder) {
    out.push_ascii("<");
    write_name(element, out);
    for attribute in &element.attributes {
        out.push_ascii(" ");
        out.push(&attribute.name);
        out.push_ascii("=\"");
        out.push_escaped(&attribute.value, escape_attribute);
        out.push_ascii("\"");
    }
    out.push_ascii(">");
}

fn holds_raw_text(parent: Tag) -> bool {
    use Tag::*;
    matches!(parent, Style | Script | Xmp | Iframe | Noembed | Noframes | Plaintext | Noscript)
}

#[inline]
fn escape_text(byte: u8) -> Option<&'static str> {
    match byte {
        b'&' => Some("&amp;"),
        b'<' => Some("&lt;"),
        b'>' => Some("&gt;"),
        0xA0 => Some("&nbsp;"),
        _ => None,
    }
}

#[inline]
fn escape_attribute(byte: u8) -> Option<&'static str> {
    match byte {
        b'&' => Some("&amp;"),
        b'"' => Some("&quot;"),
        0xA0 => Some("&nbsp;"),
        _ => None,
    }
}
