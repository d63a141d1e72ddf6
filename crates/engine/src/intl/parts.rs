//! Formatted text, in the pieces that `formatToParts` gives.

use std::fmt;

use boa_engine::{Context, JsObject};
use writeable::{PartsWrite, Writeable};

use crate::js;

pub(super) const LITERAL: &str = "literal";

#[derive(Clone, Default, PartialEq)]
pub(super) struct Parts {
    pub(super) pieces: Vec<(&'static str, String)>,
    /// The `unit` that each piece other than a literal carries, in a relative time.
    pub(super) unit: Option<&'static str>,
}

impl Parts {
    pub(super) fn single(kind: &'static str, text: &str) -> Self {
        let mut parts = Self::default();
        parts.push(kind, text);
        parts
    }

    /// The parts that ICU marks in `text`.
    pub(super) fn of(text: &impl Writeable) -> Self {
        let mut collector = Collector { parts: Self::default(), kind: LITERAL };
        text.write_to_parts(&mut collector).expect("the collector never fails");
        collector.parts
    }

    pub(super) fn push(&mut self, kind: &'static str, text: &str) {
        match self.pieces.last_mut() {
            Some((last, earlier)) if *last == kind => *earlier += text,
            _ if text.is_empty() => {}
            _ => self.pieces.push((kind, text.to_owned())),
        }
    }

    pub(super) fn append(&mut self, other: &Self) {
        other.pieces.iter().for_each(|(kind, text)| self.push(kind, text));
    }

    /// Adds `text` as a `kind`, except for the spaces and direction marks around it.
    pub(super) fn push_affix(&mut self, kind: &'static str, text: &str) {
        let is_spacing = |it: char| it.is_whitespace() || matches!(it, '\u{200e}' | '\u{200f}' | '\u{61c}');
        let rest = text.trim_start_matches(is_spacing);
        let core = rest.trim_end_matches(is_spacing);
        self.push(LITERAL, &text[..text.len() - rest.len()]);
        self.push(kind, core);
        self.push(LITERAL, &rest[core.len()..]);
    }

    /// `phrase`, in which these parts appear as text, with the words around them marked as `kind`.
    pub(super) fn within(&self, phrase: &str, kind: &'static str) -> Self {
        let Some((before, after)) = phrase.split_once(&self.text()) else { return Self::single(kind, phrase) };
        let mut parts = Self::default();
        parts.push_affix(kind, before);
        parts.append(self);
        parts.push_affix(kind, after);
        parts
    }

    pub(super) fn text(&self) -> String {
        self.pieces.iter().map(|(_, text)| text.as_str()).collect()
    }

    pub(super) fn to_array(&self, cx: &mut Context) -> JsObject {
        let object = |(kind, text): &(&str, String)| {
            let unit = self.unit.filter(|_| *kind != LITERAL).map(|unit| ("unit", js::string(unit)));
            js::object_from([("type", js::string(kind)), ("value", js::string(text))].into_iter().chain(unit), cx)
        };
        js::array(self.pieces.iter().map(object).collect::<Vec<_>>(), cx)
    }
}

struct Collector {
    parts: Parts,
    kind: &'static str,
}

impl fmt::Write for Collector {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        match self.kind {
            "minusSign" | "plusSign" => self.parts.push_affix(self.kind, text),
            kind => self.parts.push(kind, text),
        }
        Ok(())
    }
}

impl PartsWrite for Collector {
    type SubPartsWrite = Self;

    fn with_part(&mut self, part: writeable::Part, mut write: impl FnMut(&mut Self) -> fmt::Result) -> fmt::Result {
        let outer = std::mem::replace(&mut self.kind, part.value);
        write(self)?;
        self.kind = outer;
        Ok(())
    }
}
