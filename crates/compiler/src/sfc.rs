//! The blocks of a `.vue` file, as vue-template-compiler's `parseComponent` finds them.

use std::borrow::Cow;

use crate::ast::{RawAttr, Span};
use crate::js;
use crate::message::Message;
use crate::parser::html::{Sink, parse_html};
use crate::util::split_lines;

/// A `.vue` file, in blocks.
#[derive(Debug, Default)]
pub struct Descriptor<'a> {
    /// The last `<template>`.
    pub template: Option<Block<'a>>,
    /// The last `<script>` without `setup`.
    pub script: Option<Block<'a>>,
    /// The last `<script setup>`.
    pub script_setup: Option<Block<'a>>,
    /// Each `<style>`.
    pub styles: Vec<Block<'a>>,
    /// The other blocks, such as `<i18n>`.
    pub custom_blocks: Vec<Block<'a>>,
    /// Tags that were left open. As in Vue, that includes void elements like `<br>`, so builds ignore these.
    pub errors: Vec<Message>,
}

/// A top-level element of a `.vue` file.
#[derive(Debug)]
pub struct Block<'a> {
    /// The tag name, which Vue calls the block's `type`.
    pub tag: &'a str,
    /// The attributes. One without a value has an empty one, where Vue has `true`.
    pub attrs: Vec<(&'a str, Cow<'a, str>)>,
    /// The text as Vue hands it on: de-indented and padded, as the options say.
    pub content: Cow<'a, str>,
    /// The text as it stands in the file.
    pub raw: &'a str,
    /// The byte offset of `raw` in the file.
    pub start: usize,
    /// The byte offset of its end.
    pub end: usize,
}

impl Block<'_> {
    /// The value of an attribute.
    pub fn attr(&self, name: &str) -> Option<&str> {
        self.attrs.iter().rfind(|(candidate, _)| *candidate == name).map(|(_, value)| &**value)
    }

    /// The language that the block says it is in.
    pub fn lang(&self) -> Option<&str> {
        self.attr("lang").filter(|lang| !lang.is_empty())
    }

    /// The file that holds the block's text instead.
    pub fn src(&self) -> Option<&str> {
        self.attr("src").filter(|src| !src.is_empty())
    }

    /// Converts a byte offset in `content`, if that is not padded, to one in the file.
    pub fn source_offset(&self, offset: usize) -> usize {
        let before = &self.content[..self.content.floor_char_boundary(offset)];
        let line = before.matches('\n').count();
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let raw_start: usize = self.raw.split_inclusive('\n').take(line).map(str::len).sum();
        let length = |text: &str| text.lines().next().map_or(0, str::len);
        let indent = length(&self.raw[raw_start..]).saturating_sub(length(&self.content[line_start..]));
        self.start + raw_start + indent + before.len() - line_start
    }
}

/// The options of `parseComponent`.
#[derive(Debug, Clone, Copy, Default)]
pub struct SfcOptions {
    /// What is put before each block but the template, so that its line numbers are those of the file.
    pub pad: Option<Pad>,
    /// Whether common indentation is removed. By default it is, except from JavaScript and TypeScript.
    pub deindent: Option<bool>,
}

/// How a block is padded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pad {
    /// With one empty line for each line before it.
    Line,
    /// With one space for each character before it.
    Space,
}

/// Splits a `.vue` file into its blocks.
pub fn parse_component(source: &str) -> Descriptor<'_> {
    parse_component_with(source, SfcOptions::default())
}

/// Splits a `.vue` file into its blocks, de-indented and padded as `options` say.
pub fn parse_component_with(source: &str, options: SfcOptions) -> Descriptor<'_> {
    let mut splitter = Splitter { source, options, descriptor: Descriptor::default(), open: None, depth: 0 };
    let outcome = parse_html(source, 0, None, &mut splitter);
    splitter.descriptor.errors.extend(outcome.err());
    splitter.descriptor
}

struct Splitter<'a> {
    source: &'a str,
    options: SfcOptions,
    descriptor: Descriptor<'a>,
    open: Option<Block<'a>>,
    depth: usize,
}

impl<'a> Sink<'a> for Splitter<'a> {
    fn start(&mut self, tag: &'a str, attrs: Vec<RawAttr<'a>>, unary: bool, span: Span) -> Result<(), Message> {
        if self.depth == 0 {
            let attrs = attrs.into_iter().map(|attr| (attr.name, attr.value.code)).collect();
            let block = Block { tag, attrs, content: "".into(), raw: "", start: span.end, end: span.end };
            if unary { self.add(block) } else { self.open = Some(block) }
        }
        self.depth += usize::from(!unary);
        Ok(())
    }

    fn end(&mut self, span: Span) {
        self.depth -= 1;
        let Some(mut block) = self.open.take_if(|_| self.depth == 0) else { return };
        block.end = span.start.max(block.start);
        block.raw = &self.source[block.start..block.end];
        let is_script = block.tag == "script" && matches!(block.lang(), None | Some("js" | "jsx" | "ts" | "tsx"));
        block.content =
            if self.options.deindent.unwrap_or(!is_script) { deindent(block.raw) } else { block.raw.into() };
        if let Some(pad) = self.options.pad.filter(|_| block.tag != "template") {
            block.content = (padding(&self.source[..block.start], &block, pad) + &block.content).into();
        }
        self.add(block);
    }

    fn chars(&mut self, _: Span, _: bool) -> Result<(), Message> {
        Ok(())
    }

    fn comment(&mut self, _: &'a str, _: Span) {}

    fn warn(&mut self, message: Message) {
        self.descriptor.errors.push(message);
    }
}

impl<'a> Splitter<'a> {
    fn add(&mut self, block: Block<'a>) {
        let descriptor = &mut self.descriptor;
        match block.tag {
            "template" => descriptor.template = Some(block),
            "script" if block.attr("setup").is_some() => descriptor.script_setup = Some(block),
            "script" => descriptor.script = Some(block),
            "style" => descriptor.styles.push(block),
            _ => descriptor.custom_blocks.push(block),
        }
    }
}

fn padding(before: &str, block: &Block, pad: Pad) -> String {
    match pad {
        Pad::Space => {
            let blank = |c: char| std::iter::repeat_n(if js::is_line_terminator(c) { c } else { ' ' }, c.len_utf16());
            before.chars().flat_map(blank).collect()
        }
        Pad::Line => {
            let line = if block.tag == "script" && block.lang().is_none() { "//\n" } else { "\n" };
            line.repeat(before.matches('\n').count())
        }
    }
}

/// Removes the indentation that all lines share, in the character that the first one is indented with.
fn deindent(text: &str) -> Cow<'_, str> {
    let mut lines = split_lines(text).filter(|line| !js::trim_start(line).is_empty()).peekable();
    let indent = match lines.peek().and_then(|line| line.bytes().next()) {
        _ if !text.starts_with(js::is_space) => return text.into(),
        Some(unit @ (b' ' | b'\t')) => lines.map(|line| js::split_while(line, |byte| byte == unit).0.len()).min(),
        Some(_) => return text.into(),
        None => None,
    };
    let cut = |line: &str| indent.and_then(|indent| line.char_indices().nth(indent)).map_or(line.len(), |(at, _)| at);
    split_lines(text).map(|line| &line[cut(line)..]).collect::<Vec<_>>().join("\n").into()
}
