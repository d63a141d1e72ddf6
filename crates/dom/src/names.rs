//! Namespaces, and the rules for the names of elements and attributes.

use boa_string::{JsStrVariant, JsString};

use crate::text::JsText;
use crate::{DomError, DomResult};

/// The namespace of an element or attribute. The well-known ones are never held as `Other`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Namespace {
    None,
    Html,
    Svg,
    MathMl,
    XLink,
    Xml,
    Xmlns,
    Other(JsString),
}

const WELL_KNOWN: [(&str, &Namespace); 7] = [
    ("", &Namespace::None),
    ("http://www.w3.org/1999/xhtml", &Namespace::Html),
    ("http://www.w3.org/2000/svg", &Namespace::Svg),
    ("http://www.w3.org/1998/Math/MathML", &Namespace::MathMl),
    ("http://www.w3.org/1999/xlink", &Namespace::XLink),
    ("http://www.w3.org/XML/1998/namespace", &Namespace::Xml),
    ("http://www.w3.org/2000/xmlns/", &Namespace::Xmlns),
];

impl Namespace {
    /// The namespace with this URI; the empty string is no namespace.
    pub fn from_uri(uri: &str) -> Self {
        let known = WELL_KNOWN.iter().find(|(known, _)| *known == uri);
        known.map_or_else(|| Self::Other(uri.into()), |&(_, namespace)| namespace.clone())
    }

    /// The URI, as `namespaceURI` gives it.
    pub fn uri(&self) -> Option<JsString> {
        match self {
            Self::None => None,
            Self::Other(uri) => Some(uri.clone()),
            _ => WELL_KNOWN.iter().find(|(_, known)| *known == self).map(|&(uri, _)| uri.into()),
        }
    }
}

/// The name of an element or attribute, in its parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QualifiedName {
    pub namespace: Namespace,
    pub prefix: Option<JsString>,
    pub local_name: JsString,
}

impl QualifiedName {
    /// A name without a prefix.
    pub fn new(namespace: Namespace, local_name: JsString) -> Self {
        Self { namespace, prefix: None, local_name }
    }

    /// Checks and splits `prefix:local`, as `createElementNS` and `setAttributeNS` do.
    pub fn parse(namespace: Namespace, name: &JsString) -> DomResult<Self> {
        validate_qualified_name(name)?;
        let (prefix, local_name) = split_prefix(name);
        let has_prefix = |text| prefix.as_ref().is_some_and(|prefix| prefix.is(text));
        let is_xmlns = name.is("xmlns") || has_prefix("xmlns");
        let problem = if prefix.is_some() && namespace == Namespace::None {
            "A name with a prefix needs a namespace."
        } else if has_prefix("xml") && namespace != Namespace::Xml {
            "The prefix \"xml\" belongs to the XML namespace."
        } else if is_xmlns != (namespace == Namespace::Xmlns) {
            "The name or prefix \"xmlns\" and the XMLNS namespace can only be used together."
        } else {
            return Ok(Self { namespace, prefix, local_name });
        };
        Err(DomError::new("NamespaceError", problem))
    }
}

pub(crate) fn split_prefix(name: &JsString) -> (Option<JsString>, JsString) {
    match name.iter().position(|unit| unit == u16::from(b':')) {
        Some(colon) => (Some(name.slice(0, colon)), name.slice(colon + 1, name.len())),
        None => (None, name.clone()),
    }
}

pub(crate) fn join_prefix(prefix: Option<&JsString>, local_name: &JsString) -> JsString {
    prefix
        .map_or_else(|| local_name.clone(), |prefix| JsString::from(&[prefix.clone(), ":".into(), local_name.clone()]))
}

/// Refuses what XML's `Name` production does not allow, as `createElement` and `setAttribute` do.
#[inline]
pub fn validate_name(name: &JsString) -> DomResult<()> {
    if let JsStrVariant::Latin1([first, rest @ ..]) = name.variant()
        && first.is_ascii_alphabetic()
        && rest.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'-')
    {
        return Ok(());
    }
    if name.to_std_string().is_ok_and(|name| is_name(&name)) { Ok(()) } else { Err(invalid(name, "Name")) }
}

/// Refuses what XML's `QName` production does not allow.
pub fn validate_qualified_name(name: &JsString) -> DomResult<()> {
    let valid = name.to_std_string().is_ok_and(|name| name.split(':').count() <= 2 && name.split(':').all(is_name));
    if valid { Ok(()) } else { Err(invalid(name, "QName")) }
}

fn invalid(name: &JsString, production: &str) -> DomError {
    DomError::new("InvalidCharacterError", format!("\"{}\" did not match the {production} production", name.utf8()))
}

pub(crate) fn is_name(name: &str) -> bool {
    let mut chars = name.chars();
    chars.next().is_some_and(is_name_start)
        && chars.all(|c| {
            is_name_start(c)
                || matches!(c, '-' | '.' | '0'..='9' | '\u{B7}' | '\u{300}'..='\u{36F}' | '\u{203F}' | '\u{2040}')
        })
}

fn is_name_start(c: char) -> bool {
    matches!(c, ':' | '_' | 'A'..='Z' | 'a'..='z' | '\u{C0}'..='\u{D6}' | '\u{D8}'..='\u{F6}' | '\u{F8}'..='\u{2FF}'
        | '\u{370}'..='\u{37D}' | '\u{37F}'..='\u{1FFF}' | '\u{200C}' | '\u{200D}' | '\u{2070}'..='\u{218F}'
        | '\u{2C00}'..='\u{2FEF}' | '\u{3001}'..='\u{D7FF}' | '\u{F900}'..='\u{FDCF}' | '\u{FDF0}'..='\u{FFFD}'
        | '\u{10000}'..='\u{EFFFF}')
}
