//! Reading and writing XML, for `DOMParser` and `XMLSerializer`.

use std::rc::Rc;

use boa_string::JsString;
use quick_xml::events::{BytesStart, Event};

use crate::names::split_prefix;
use crate::serialize::write_between;
use crate::text::{JsText, TextBuilder};
use crate::{Doctype, Dom, DomError, DomResult, Element, Namespace, NodeData, NodeId, QualifiedName};

/// The prefixes in force, innermost last; `None` stands for the default namespace.
#[derive(Clone, Default)]
struct Bindings(Rc<Vec<(Option<JsString>, Namespace)>>);

impl Bindings {
    fn bind(&mut self, prefix: Option<JsString>, namespace: Namespace) {
        let bindings = Rc::make_mut(&mut self.0);
        bindings.retain(|(other, _)| *other != prefix);
        bindings.push((prefix, namespace));
    }

    /// Takes note of an `xmlns` or `xmlns:prefix` attribute, and ignores any other.
    fn declare(&mut self, name: &JsString, uri: &JsString) {
        let (prefix, local_name) = split_prefix(name);
        if prefix.as_ref().unwrap_or(&local_name).is("xmlns") {
            self.bind(prefix.map(|_| local_name), Namespace::from_uri(&uri.utf8()));
        }
    }

    fn lookup(&self, prefix: Option<&JsString>) -> Namespace {
        match prefix {
            Some(prefix) if prefix.is("xml") => Namespace::Xml,
            Some(prefix) if prefix.is("xmlns") => Namespace::Xmlns,
            _ => {
                self.0.iter().find(|(other, _)| other.as_ref() == prefix).map_or(Namespace::None, |(_, it)| it.clone())
            }
        }
    }

    /// Writes a declaration for `prefix` unless it already means `namespace`.
    fn require(&mut self, prefix: Option<&JsString>, namespace: &Namespace, out: &mut TextBuilder) {
        if self.lookup(prefix) != *namespace {
            let name = prefix.map_or("xmlns".into(), |prefix| format!("xmlns:{}", prefix.utf8()));
            write_attribute(&name.into(), &namespace.uri().unwrap_or_default(), out);
            self.bind(prefix.cloned(), namespace.clone());
        }
    }
}

fn syntax(error: impl ToString) -> DomError {
    DomError::new("SyntaxError", error.to_string())
}

fn unescape(text: &str) -> DomResult<JsString> {
    quick_xml::escape::unescape(text).map(JsString::from).map_err(syntax)
}

impl Dom {
    /// Parses XML into `document`, which must be empty. After an error it holds what came before the fault.
    pub fn parse_xml(&mut self, document: NodeId, xml: &str) -> DomResult<()> {
        let xml = xml.replace("\r\n", "\n");
        let mut reader = quick_xml::Reader::from_str(&xml);
        reader.config_mut().expand_empty_elements = true;
        let mut open = vec![(document, Bindings::default())];
        let mut text = String::new();
        while let Some((parent, mut bindings)) = open.last().cloned() {
            let event = reader.read_event().map_err(syntax)?;
            match &event {
                Event::Text(part) => text.push_str(&utf8(&**part)),
                Event::GeneralRef(name) => text.push_str(&format!("&{};", utf8(&**name))),
                _ if parent == document && !text.trim_ascii().is_empty() => {
                    return Err(syntax("text data outside of root node."));
                }
                _ if parent == document || text.is_empty() => text.clear(),
                _ => {
                    let node = self.create_text(document, unescape(&std::mem::take(&mut text))?);
                    self.insert(parent, node, None);
                }
            }
            let node = match event {
                Event::Start(tag) => {
                    let element = self.create_xml_element(document, &tag, &mut bindings)?;
                    open.push((element, bindings));
                    element
                }
                Event::CData(data) => self.create_cdata(document, utf8(&*data).into()),
                Event::Comment(data) => self.create_comment(document, utf8(&*data).into()),
                Event::PI(it) => self.create_processing_instruction(
                    document,
                    utf8(it.target()).into(),
                    utf8(it.content()).trim_start().into(),
                ),
                Event::DocType(data) => self.create_doctype(document, parse_doctype(&utf8(&*data))),
                Event::End(_) => {
                    open.pop();
                    continue;
                }
                Event::Eof if parent != document => {
                    return Err(syntax(format!("unclosed tag: {}", self.node_name(parent).utf8())));
                }
                Event::Eof => break,
                _ => continue,
            };
            self.insert_before(parent, node, None).map_err(|error| syntax(error.message))?;
        }
        self.document_element(document).map(drop).ok_or_else(|| syntax("document must contain a root element."))
    }

    fn create_xml_element(&mut self, document: NodeId, tag: &BytesStart, bindings: &mut Bindings) -> DomResult<NodeId> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(syntax)?;
            let name = JsString::from(utf8(attribute.key.0));
            let value = unescape(&utf8(&*attribute.value).replace(['\n', '\t'], " "))?;
            bindings.declare(&name, &value);
            attributes.push((name, value));
        }
        let resolve = |name: &JsString, default: Namespace| {
            let namespace = split_prefix(name).0.map_or(default, |prefix| bindings.lookup(Some(&prefix)));
            QualifiedName::parse(namespace, name).map_err(|error| syntax(error.message))
        };
        let element = self.create_element_ns(document, resolve(&utf8(tag.name().0).into(), bindings.lookup(None))?);
        for (name, value) in attributes {
            self.set_attribute_ns(
                element,
                resolve(&name, if name.is("xmlns") { Namespace::Xmlns } else { Namespace::None })?,
                value,
            );
        }
        Ok(element)
    }

    /// The node and its content as XML.
    pub fn outer_xml(&self, root: NodeId) -> JsString {
        let mut out = TextBuilder::default();
        // Nodes to write, and with no bindings, elements to close.
        let mut pending = vec![(root, Some(Bindings::default()))];
        while let Some((id, bindings)) = pending.pop() {
            let Some(mut bindings) = bindings else {
                write_between("</", &self.element(id).map(Element::qualified_name).unwrap_or_default(), ">", &mut out);
                continue;
            };
            pending.extend(self.next_sibling(id).filter(|_| id != root).map(|next| (next, Some(bindings.clone()))));
            let first_child = self.first_child(self.template_content(id).unwrap_or(id));
            match self.data(id) {
                NodeData::Element(element) => {
                    write_start_tag(element, &mut bindings, &mut out);
                    if first_child.is_some() || element.is_html() && !element.tag.is_void() {
                        out.push_ascii(">");
                        pending.push((id, None));
                    } else {
                        out.push_ascii(if element.is_html() { " />" } else { "/>" });
                    }
                }
                NodeData::Text(text) => out.push_escaped(text, escape_text),
                NodeData::CData(text) => write_between("<![CDATA[", text, "]]>", &mut out),
                NodeData::Comment(text) => write_between("<!--", text, "-->", &mut out),
                NodeData::ProcessingInstruction { target, data } => {
                    write_between("<?", target, " ", &mut out);
                    write_between("", data, "?>", &mut out);
                }
                NodeData::Doctype(doctype) => write_doctype(doctype, &mut out),
                NodeData::Document(_) | NodeData::Fragment { .. } | NodeData::ShadowRoot { .. } => {}
            }
            pending.extend(first_child.map(|child| (child, Some(bindings))));
        }
        out.finish()
    }
}

fn utf8(bytes: &(impl AsRef<[u8]> + ?Sized)) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(bytes.as_ref())
}

fn parse_doctype(text: &str) -> Doctype {
    let text = text.split('[').next().unwrap_or(text);
    let mut words = text.split_ascii_whitespace();
    let mut ids = text.split(['"', '\'']).skip(1).step_by(2);
    let name = words.next().unwrap_or_default().into();
    let public_id = if words.next() == Some("PUBLIC") { ids.next() } else { None };
    Doctype { name, public_id: public_id.unwrap_or_default().into(), system_id: ids.next().unwrap_or_default().into() }
}

fn write_doctype(doctype: &Doctype, out: &mut TextBuilder) {
    write_between("<!DOCTYPE ", &doctype.name, "", out);
    if !doctype.public_id.is_empty() {
        write_between(" PUBLIC \"", &doctype.public_id, "\"", out);
    }
    if !doctype.system_id.is_empty() {
        write_between(if doctype.public_id.is_empty() { " SYSTEM \"" } else { " \"" }, &doctype.system_id, "\"", out);
    }
    out.push_ascii(">");
}

fn write_start_tag(element: &Element, bindings: &mut Bindings, out: &mut TextBuilder) {
    write_between("<", &element.qualified_name(), "", out);
    element.attributes.iter().for_each(|attribute| bindings.declare(&attribute.name, &attribute.value));
    // A declaration that contradicts the element's own namespace is written over.
    let overridden = element.prefix().is_none() && bindings.lookup(None) != element.namespace;
    bindings.require(element.prefix(), &element.namespace, out);
    for attribute in element.attributes.iter().filter(|attribute| !(overridden && attribute.name.is("xmlns"))) {
        let mut name = attribute.name.clone();
        if !matches!(attribute.namespace, Namespace::None | Namespace::Xmlns) {
            let prefix = attribute.prefix().unwrap_or_else(|| format!("ns{}", bindings.0.len().max(1)).into());
            bindings.require(Some(&prefix), &attribute.namespace, out);
            name = crate::names::join_prefix(Some(&prefix), &attribute.local_name());
        }
        write_attribute(&name, &attribute.value, out);
    }
}

fn write_attribute(name: &JsString, value: &JsString, out: &mut TextBuilder) {
    write_between(" ", name, "=\"", out);
    out.push_escaped(value, |byte| match byte {
        b'"' => Some("&quot;"),
        b'\t' => Some("&#x9;"),
        b'\n' => Some("&#xA;"),
        b'\r' => Some("&#xD;"),
        _ => escape_text(byte),
    });
    out.push_ascii("\"");
}

fn escape_text(byte: u8) -> Option<&'static str> {
    match byte {
        b'&' => Some("&amp;"),
        b'<' => Some("&lt;"),
        b'>' => Some("&gt;"),
        _ => None,
    }
}
