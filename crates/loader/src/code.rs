//! A source file on its way to the engine, and the way back for errors and `toString`.

use std::rc::Rc;

use oxc::span::Span;

use crate::{
    Location, SyntaxError,
    error::Fault,
    explain,
    render::TemplateSource,
    text::{self, Map},
};

#[derive(Debug)]
struct Step {
    text: String,
    map: Map,
}

/// JavaScript that Boa can run, with every form that it had since the user wrote it.
#[derive(Clone, Debug, Default)]
pub struct Code {
    file: String,
    pub(crate) original: Rc<str>,
    /// In finished code, the last steps are the mends and `derived_steps` more.
    steps: Vec<Rc<Step>>,
    derived_steps: usize,
    /// The name and text of each class, from before the mends.
    pub(crate) classes: Rc<[(String, Span)]>,
    /// The template of a `.vue` file.
    pub(crate) template: Option<Rc<TemplateSource>>,
    /// The template that the original was compiled from, if it is render code.
    made_from: Option<Rc<TemplateSource>>,
    /// Messages and `toString` give the original, not the text before the mends.
    shows_original: bool,
}

impl Code {
    pub(crate) fn new(source: &str, file: &str) -> Self {
        let original = source.strip_prefix('\u{feff}').unwrap_or(source).replace("\r\n", "\n");
        Self { file: file.to_owned(), original: original.into(), ..Self::default() }
    }

    pub(crate) fn of_render(original: Rc<str>, made_from: Option<Rc<TemplateSource>>, shows_original: bool) -> Self {
        let file = made_from.as_ref().map_or("<template>", |template| &template.file).to_owned();
        Self { file, original, made_from, shows_original, ..Self::default() }
    }

    /// The template, if this is a `.vue` file that has one.
    pub fn template(&self) -> Option<Rc<TemplateSource>> {
        self.template.clone()
    }

    pub(crate) fn push(&mut self, (text, map): (String, Map)) {
        self.steps.push(Rc::new(Step { text, map }));
    }

    /// Finished code after one further step, which scripts are not shown either.
    pub(crate) fn derive(&self, step: (String, Map)) -> Self {
        let mut derived = Self { derived_steps: self.derived_steps + 1, ..self.clone() };
        derived.push(step);
        derived
    }

    /// How many of the last steps serve the engine alone.
    fn hidden_steps(&self) -> usize {
        1 + self.derived_steps
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The same for all code that was made from one source.
    pub fn source_id(&self) -> usize {
        self.original.as_ptr().addr()
    }

    /// The text to run.
    pub fn text(&self) -> &str {
        self.steps.last().map_or(&*self.original, |step| &step.text)
    }

    fn unmended(&self) -> &str {
        self.steps.iter().nth_back(self.hidden_steps()).map_or(&*self.original, |step| &step.text)
    }

    /// The text that scripts are shown, and the steps that lead from it, last first.
    fn shown(&self) -> (&str, impl Iterator<Item = &Map>) {
        let (text, steps) = if self.shows_original {
            (&*self.original, self.steps.len())
        } else {
            (self.unmended(), self.hidden_steps())
        };
        (text, self.steps.iter().rev().take(steps).map(|step| &step.map))
    }

    fn location(&self, offset: u32) -> Location {
        match &self.made_from {
            Some(template) => template.locate(&self.original, offset),
            None => Location::at(&self.file, &self.original, offset),
        }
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
        let location = self.location(self.origin(fault.offset));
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
        // A call is reported at its parenthesis, where V8 points at the name before that.
        let before = self.original.get(..offset as usize).filter(|_| rest.starts_with('(')).unwrap_or_default();
        let name =
            before.len() - before.trim_end_matches(|c: char| c.is_alphanumeric() || matches!(c, '_' | '$')).len();
        self.location(offset + gap as u32 - name as u32)
    }

    /// Where the user next wrote the variable `name`, from a position of [`Code::text`] on.
    pub fn locate_reference(&self, line: u32, column: u32, name: &str) -> Option<Location> {
        let offset = explain::next_reference(self.text(), text::offset_at(self.text(), line, column), name)?;
        Some(Location::at(&self.file, &self.original, self.origin(offset)))
    }

    /// The user's lines around `location`, with the place marked.
    pub fn frame(&self, location: &Location) -> String {
        let text = self.made_from.as_ref().map_or(&self.original, |template| &template.text);
        text::code_frame(text, location.line, location.column)
    }

    /// Rewords one of Boa's type errors, thrown at a position of [`Code::text`], to name the expression that failed.
    pub fn explain(&self, line: u32, column: u32, message: &str) -> Option<String> {
        let (shown, maps) = self.shown();
        let offset = maps.fold(text::offset_at(self.text(), line, column), |offset, map| map.origin(offset));
        explain::explain(shown, offset, message)
    }

    /// The text that a function had before the mends, given its text in [`Code::text`].
    pub fn function_source(&self, mended: &str) -> Option<&str> {
        let step = self.steps.last().filter(|_| !mended.is_empty())?;
        let start = memchr::memmem::find(step.text.as_bytes(), mended.as_bytes())?;
        let (shown, maps) = self.shown();
        let span = maps.fold(Span::sized(start as u32, mended.len() as u32), |span, map| map.origin_of(span));
        shown.get(span.start as usize..span.end as usize)
    }

    /// The text of the first class called `name`, or else of the first class without a name.
    pub fn class_source(&self, name: &str) -> Option<&str> {
        let called = |name: &str| self.classes.iter().find(|(found, _)| found == name);
        called(name).or_else(|| called("")).map(|(_, span)| span.source_text(self.unmended()))
    }
}
