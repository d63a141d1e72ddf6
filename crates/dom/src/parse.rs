//! Parsing HTML. html5ever builds an `RcDom`, which is copied into the arena and dropped.

use boa_string::JsString;
use html5ever::tendril::{StrTendril, TendrilSink};
use html5ever::tree_builder::QuirksMode;
use html5ever::{LocalName, ParseOpts, Parser, QualName, ns};
use markup5ever_rcdom::{Handle, NodeData as Parsed, RcDom};

use crate::text::JsText;
use crate::{Doctype, Dom, DomError, DomResult, Namespace, NodeId, QualifiedName};

/// How deeply parsed markup may nest. The HTML algorithm takes time quadratic in the depth.
pub const MAX_PARSE_DEPTH: usize = 2048;

/// How much input is parsed between two checks of the depth.
const CHUNK: usize = 8192;

impl Dom {
    /// Parses a page into `document`, which must be empty. With `scripting`, `<noscript>` holds plain text.
    pub fn parse_document(&mut self, document: NodeId, html: &str, scripting: bool) -> DomResult<()> {
        let parsed = feed(html5ever::parse_document(RcDom::default(), options(scripting)), html)?;
        self.set_quirks(document, parsed.quirks_mode.get() == QuirksMode::Quirks);
        self.adopt_parsed(&parsed.document, document)
    }

    /// Parses `html` as the content of `context` (as `<body>` if that is no element) into a new fragment.
    pub fn parse_fragment(&mut self, context: NodeId, html: &str) -> DomResult<NodeId> {
        let name = self.element(context).map_or(QualName::new(None, ns!(html), "body".into()), |element| {
            let namespace = element.namespace.uri().unwrap_or_default();
            QualName::new(None, (*namespace.utf8()).into(), LocalName::from(element.local_name.utf8()))
        });
        let mut options = options(true);
        options.tokenizer.discard_bom = false;
        let parsed = feed(html5ever::parse_fragment(RcDom::default(), options, name, Vec::new(), true), html)?;
        let fragment = self.create_fragment(self.owner_document(self.template_content(context).unwrap_or(context)));
        let root = parsed.document.children.borrow().first().cloned();
        if let Err(error) = root.map_or(Ok(()), |root| self.adopt_parsed(&root, fragment)) {
            self.free(fragment, drop);
            return Err(error);
        }
        Ok(fragment)
    }

    /// Sets `innerHTML`, and returns the former children.
    pub fn set_inner_html(&mut self, id: NodeId, html: &JsString) -> DomResult<Vec<NodeId>> {
        let context = if self.is_fragment(id) { self.parent_or_host(id).unwrap_or(id) } else { id };
        let parent = self.template_content(id).unwrap_or(id);
        if html.is_empty() && self.tag(context) != crate::Tag::Html {
            return Ok(self.replace_all(parent, None));
        }
        let fragment = self.parse_fragment(context, &html.utf8())?;
        let removed = self.replace_all(parent, Some(fragment));
        self.free(fragment, drop);
        Ok(removed)
    }

    /// Copies the children of `source` into `target`, in tree order.
    fn adopt_parsed(&mut self, source: &Handle, target: NodeId) -> DomResult<()> {
        let mut open = vec![(source.children.take().into_iter(), target)];
        while let Some((children, parent)) = open.last_mut() {
            let parent = *parent;
            let Some(child) = children.next() else {
                open.pop();
                continue;
            };
            let Some(id) = self.create_parsed(self.owner_document(parent), &child.data) else { continue };
            self.insert(parent, id, None);
            if let Parsed::Element { template_contents, .. } = &child.data {
                let source = template_contents.take().unwrap_or_else(|| child.clone());
                open.push((source.children.take().into_iter(), self.template_content(id).unwrap_or(id)));
            }
            if open.len() > MAX_PARSE_DEPTH + 1 {
                return Err(too_deep());
            }
        }
        Ok(())
    }

    fn create_parsed(&mut self, document: NodeId, data: &Parsed) -> Option<NodeId> {
        let string = |text: &str| JsString::from(text);
        Some(match data {
            Parsed::Document => return None,
            Parsed::Text { contents } => self.create_text(document, string(&contents.borrow())),
            Parsed::Comment { contents } => self.create_comment(document, string(contents)),
            Parsed::ProcessingInstruction { target, contents } => {
                self.create_processing_instruction(document, string(target), string(contents))
            }
            Parsed::Doctype { name, public_id, system_id } => {
                let doctype =
                    Doctype { name: string(name), public_id: string(public_id), system_id: string(system_id) };
                self.create_doctype(document, doctype)
            }
            Parsed::Element { name, attrs, .. } => {
                let id = self.create_element_ns(document, qualified_name(name));
                for attribute in attrs.borrow().iter() {
                    self.set_attribute_ns(id, qualified_name(&attribute.name), string(&attribute.value));
                }
                id
            }
        })
    }
}

fn qualified_name(name: &QualName) -> QualifiedName {
    let prefix = name.prefix.as_deref().filter(|prefix| !prefix.is_empty()).map(JsString::from);
    QualifiedName { namespace: Namespace::from_uri(&name.ns), prefix, local_name: JsString::from(&*name.local) }
}

fn options(scripting: bool) -> ParseOpts {
    let mut options = ParseOpts::default();
    options.tree_builder.scripting_enabled = scripting;
    options
}

fn feed(mut parser: Parser<RcDom>, mut html: &str) -> DomResult<RcDom> {
    while !html.is_empty() {
        let (chunk, rest) = html.split_at(html.ceil_char_boundary(CHUNK));
        parser.process(StrTendril::from(chunk));
        html = rest;
        if std::iter::successors(Some(parser.tokenizer.sink.sink.document.clone()), last_child).count()
            > MAX_PARSE_DEPTH + 3
        {
            return Err(too_deep());
        }
    }
    Ok(parser.finish())
}

fn last_child(node: &Handle) -> Option<Handle> {
    let content = if let Parsed::Element { template_contents, .. } = &node.data {
        template_contents.borrow().clone()
    } else {
        None
    };
    content.as_ref().unwrap_or(node).children.borrow().last().cloned()
}

fn too_deep() -> DomError {
    DomError::new("NotSupportedError", format!("The markup nests more than {MAX_PARSE_DEPTH} elements deep."))
}
