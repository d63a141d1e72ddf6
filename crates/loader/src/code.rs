//! A source file on its way to the engine, and the way back for errors and `toString`.

use oxc::span::Span;

use crate::{
    Location, SyntaxError,
    error::Fault,
    explain,
    text::{self, Map},
};

#[derive(Debug)]
struct Step {
    text: String,
    map: Map,
}

/// JavaScript that Boa can run, with every form that it had since the user wrote it.
#[derive(Debug)]
pub struct Code {
    file: String,
    original: String,
    /// In finished code, the last step is the mends.
    steps: Vec<Step>,
    /// The name and text of each class, from before the mends.
    pub(crate) classes: Vec<(String, Span)>,
}

impl Code {
    pub(crate) fn new(source: &str, file: &str) -> Self {
        let original = source.strip_prefix('\u{feff}').unwrap_or(source).replace("\r\n", "\n");
        Self { file: file.to_owned(), original, steps: Vec::new(), classes: Vec::new() }
    }

    pub(crate) fn push(&mut self, (text, map): (String, Map)) {
        self.steps.push(Step { text, map });
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The text to run.
    pub fn text(&self) -> &str {
        self.steps.last().map_or(&self.original, |step| &step.text)
    }

    fn unmended(&self) -> &str {
        self.steps.iter().nth_back(1).map_or(&self.original, |step| &step.text)
    }

    /// Where the user wrote the byte at `offset` of the latest text.
    pub(crate) fn origin(&self, offset: u32) -> u32 {
        self.steps.iter().rev().fold(offset, |offset, step| step.map.origin(offset))
    }

    /// Where the user wrote `span` of the latest text, unless a step generated its start.
    pub(crate) fn written(&self, span: Span) -> Option<Span> {
        let mut steps = self.steps.iter().rev();
        let start = steps.try_fold(span.start, |at, step| step.map.is_copied(at).then(|| step.map.origin(at)))?;
        Some(Span::new(start, (self.origin(span.end - 1) + 1).max(start)))
    }

    pub(crate) fn error(&self, fault: Fault) -> SyntaxError {
        let location = Location::at(&self.file, &self.original, self.origin(fault.offset));
        SyntaxError { frame: self.frame(&location), location, message: fault.message }
    }

    /// A syntax error that the engine found at a position of [`Code::text`].
    pub fn error_at(&self, line: u32, column: u32, message: &str) -> SyntaxError {
        self.error(Fault::new(text::offset_at(self.text(), line, column), message))
    }

    /// The user's position for a position of [`Code::text`].
    pub fn locate(&self, line: u32, column: u32) -> Location {
        let offset = self.origin(text::offset_at(self.text(), line, column));
        // A property read is reported at the end of its object, which may be on the line before.
        let rest = self.original.get(offset as usize..).unwrap_or_default();
        let gap = rest.len() - rest.trim_start_matches(|c: char| c.is_whitespace() || c == '.').len();
        Location::at(&self.file, &self.original, offset + gap as u32)
    }

    /// Where the user next wrote the variable `name`, from a position of [`Code::text`] on.
    pub fn locate_reference(&self, line: u32, column: u32, name: &str) -> Option<Location> {
        let offset = explain::next_reference(self.text(), text::offset_at(self.text(), line, column), name)?;
        Some(Location::at(&self.file, &self.original, self.origin(offset)))
    }

    /// The user's lines around `location`, with the place marked.
    pub fn frame(&self, location: &Location) -> String {
        text::code_frame(&self.original, location.line, location.column)
    }

    /// Rewords one of Boa's type errors, thrown at a position of [`Code::text`], to name the expression that failed.
    pub fn explain(&self, line: u32, column: u32, message: &str) -> Option<String> {
        let offset = self.steps.last()?.map.origin(text::offset_at(self.text(), line, column));
        explain::explain(self.unmended(), offset, message)
    }

    /// The text that a function had before the mends, given its text in [`Code::text`].
    pub fn function_source(&self, mended: &str) -> Option<&str> {
        let step = self.steps.last().filter(|_| !mended.is_empty())?;
        let start = memchr::memmem::find(step.text.as_bytes(), mended.as_bytes())?;
        let span = step.map.origin_of(Span::sized(start as u32, mended.len() as u32));
        self.unmended().get(span.start as usize..span.end as usize)
    }

    /// The text of the first class called `name`, or else of the first class without a name.
    pub fn class_source(&self, name: &str) -> Option<&str> {
        let called = |name: &str| self.classes.iter().find(|(found, _)| found == name);
        called(name).or_else(|| called("")).map(|(_, span)| span.source_text(self.unmended()))
    }
}
