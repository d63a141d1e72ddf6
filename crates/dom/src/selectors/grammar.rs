//! Which selectors exist, and the types that a parsed one holds.

use std::fmt::{self, Write};

use boa_string::JsString;
use cssparser::{ParseError, ToCss};
use precomputed_hash::PrecomputedHash;
use selectors::parser::{NonTSPseudoClass, ParseRelative, Parser, PseudoElement, SelectorParseErrorKind};
use selectors::{SelectorImpl, SelectorList};

use super::states::State;

/// Parsing and matching recurse once for each bracket and combinator, so a longer chain is refused.
const MAX_PARTS: usize = 256;

pub(super) fn parse(text: &str) -> Option<SelectorList<Grammar>> {
    let (mut depth, mut chain) = (0_usize, 0);
    for byte in text.bytes() {
        match byte {
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            b',' if depth == 0 => chain = 0,
            b'>' | b'+' | b'~' | b' ' | b'\t' | b'\n' | b'\r' | b'\x0c' => chain += 1,
            _ => {}
        }
        if depth * 8 + chain / 4 > MAX_PARTS {
            return None;
        }
    }
    SelectorList::parse(&Grammar, &mut cssparser::Parser::new(&tighten(text)), ParseRelative::No).ok()
}

/// Rewrites what jsdom accepts and CSS does not: `[tabindex=-1]` gets quotes, and `[xlink:href]` a backslash.
fn tighten(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let (mut quote, mut in_brackets) = (None, false);
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        out.extend((c == ':' && in_brackets && quote.is_none()).then_some('\\').into_iter().chain([c]));
        match (c, quote) {
            ('\\', _) => out.extend(chars.next()),
            (_, Some(open)) => quote = (c != open).then_some(open),
            ('"' | '\'', _) => quote = Some(c),
            ('[' | ']', _) => in_brackets = c == '[',
            ('=', _) if in_brackets => {
                let value = chars.as_str().trim_start();
                let (word, rest) = value.split_at(value.find([']', ' ']).unwrap_or(value.len()));
                if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_')) {
                    out.extend(["\"", word, "\""]);
                    chars = rest.chars();
                } else if !word.starts_with(['"', '\'']) {
                    in_brackets = false;
                }
            }
            _ => {}
        }
    }
    out
}

#[derive(Clone, Debug)]
pub(super) struct Grammar;

impl SelectorImpl for Grammar {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = Name;
    type BorrowedLocalName = Name;
    type NonTSPseudoClass = PseudoClass;
    type PseudoElement = Name;
}

type Parsed<T> = Result<T, ParseError<SelectorParseErrorKind>>;

fn unsupported() -> ParseError<SelectorParseErrorKind> {
    ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement)
}

impl<'i> Parser<'i> for Grammar {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn is_is_alias(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case("matches")
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Parsed<PseudoClass> {
        let state = State::from_name(&name.to_ascii_lowercase()).ok_or_else(unsupported)?;
        Ok(PseudoClass { name: name.into(), state })
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: &str,
        input: &mut cssparser::Parser<'i>,
        _: bool,
    ) -> Parsed<PseudoClass> {
        let argument = input.expect_ident_or_string()?.to_ascii_lowercase();
        let name = format!("{}({argument})", name.to_ascii_lowercase());
        let state = match name.split_once('(') {
            Some(("lang", _)) => State::Lang(argument),
            Some(("dir", _)) => State::Dir(argument),
            _ => return Err(unsupported()),
        };
        Ok(PseudoClass { name, state })
    }

    fn parse_pseudo_element(&self, name: &str) -> Parsed<Name> {
        let lower = name.to_ascii_lowercase();
        let known = ["after", "before", "first-letter", "first-line", "selection", "placeholder", "marker", "backdrop"];
        if known.contains(&&*lower) || lower.starts_with("-webkit-") { Ok(name.into()) } else { Err(unsupported()) }
    }
}

/// Text from a selector, in both of the forms that it is compared in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Name {
    pub(super) text: String,
    pub(super) string: JsString,
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self { text: text.into(), string: text.into() }
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl ToCss for Name {
    fn to_css<W: Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.text, out)
    }
}

impl PrecomputedHash for Name {
    // Only Bloom filters use the hash, and matching is given none.
    fn precomputed_hash(&self) -> u32 {
        self.text.len() as u32
    }
}

impl PseudoElement for Name {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PseudoClass {
    name: String,
    pub(super) state: State,
}

impl ToCss for PseudoClass {
    fn to_css<W: Write>(&self, out: &mut W) -> fmt::Result {
        write!(out, ":{}", self.name)
    }
}

impl NonTSPseudoClass for PseudoClass {
    // True would switch on the quirk by which these two match only links.
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        matches!(self.state, State::Active | State::Focus | State::FocusWithin)
    }
}
