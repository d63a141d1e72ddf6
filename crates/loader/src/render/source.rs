//! The way back from a place in render code to the template that the user wrote.
//!
//! Nothing is worked out until an error asks: the template is then compiled again, with marks.

use std::rc::Rc;

use vuelet_compiler::{Compiled, Mark, Options, compile, parse_component};

use super::{Dialect, Rewritten};
use crate::{
    Code, Location, SyntaxError, script,
    text::{Map, Writer},
};

/// A template, and the render functions that were made of it.
#[derive(Debug)]
pub struct TemplateSource {
    pub(crate) file: String,
    /// The whole of the file.
    pub(crate) text: Rc<str>,
    /// The file is a `.vue` file, of which the template is one block.
    pub(crate) is_component: bool,
    pub(crate) options: Options,
    /// The render function, then the static ones, each with the maps of what changed it after the compiler.
    pub(crate) functions: Vec<(String, Vec<Map>)>,
}

impl TemplateSource {
    /// A template that was compiled at run time. Errors give `name` as its file.
    pub fn new(name: String, template: &str, options: &Options, compiled: &Compiled<'_>) -> Self {
        let functions = [&compiled.render].into_iter().chain(&compiled.static_render_fns);
        let functions = functions.map(|code| (code.clone(), Vec::new())).collect();
        Self { file: name, text: template.into(), is_component: false, options: options.clone(), functions }
    }

    /// Where the user wrote what became the byte at `offset` of `code`.
    pub(crate) fn locate(&self, code: &str, offset: u32) -> Location {
        let blocks = self.is_component.then(|| parse_component(&self.text));
        let block = blocks.as_ref().and_then(|blocks| blocks.template.as_ref());
        let offset = self.find(block.map_or(&self.text, |block| &block.content), code, offset).unwrap_or(0);
        Location::at(&self.file, &self.text, block.map_or(offset, |block| block.source_offset(offset)) as u32)
    }

    fn find(&self, template: &str, code: &str, offset: u32) -> Option<usize> {
        let index = self.functions.iter().position(|(known, _)| known == code)?;
        let offset = self.functions[index].1.iter().rev().fold(offset, |offset, map| map.origin(offset)) as usize;
        let compiled = compile(template, &Options { marks: true, ..self.options.clone() });
        let function = index.checked_sub(1);
        let code = function.map_or(Some(&compiled.render), |index| compiled.static_render_fns.get(index))?;
        let holds = |mark: &&Mark| mark.function == function && (mark.code.start..mark.code.end).contains(&offset);
        let mark = compiled.marks.iter().find(holds)?;
        let written = template.get(mark.template.start..mark.template.end)?;
        let (before, after) = code[mark.code.start..mark.code.end].split_at_checked(offset - mark.code.start)?;
        Some(mark.template.start + best_match(written, before, after))
    }
}

/// The place in `written` with the most of `before` ahead of it and of `after` behind it. The compiler copies an
/// expression whole or, for filters and `v-model`, in pieces.
fn best_match(written: &str, before: &str, after: &str) -> usize {
    let score = |&at: &usize| {
        let ahead = written[at..].bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
        let behind = written[..at].bytes().rev().zip(before.bytes().rev()).take_while(|(a, b)| a == b).count();
        if ahead == 0 { 0 } else { ahead + behind }
    };
    written.char_indices().map(|(at, _)| at).rev().max_by_key(score).unwrap_or(0)
}

/// One render function's code, and where it came from.
#[derive(Debug)]
pub struct RenderCode {
    /// `with(this){return …}`
    pub text: Rc<str>,
    /// How its free names are looked up.
    pub dialect: Dialect,
    /// The template that errors point at.
    pub template: Option<Rc<TemplateSource>>,
}

impl RenderCode {
    /// A part of this code, ready for the engine.
    pub fn script(&self, part: &Rewritten) -> Result<Code, SyntaxError> {
        // A build would leave `_vm.` in messages and in the text of functions, where `with` leaves nothing.
        let mut code = Code::of_render(self.text.clone(), self.template.clone(), self.dialect == Dialect::With);
        code.push((part.text.clone(), part.map.clone()));
        script::mend_script(code)
    }

    /// A function that calls its argument, and that a stack trace shows at `offset` of this code.
    pub fn frame_at(&self, offset: u32) -> Result<Code, SyntaxError> {
        let mut writer = Writer::new(&self.text);
        writer.write(offset, "(function render(call){call()})");
        let (text, map) = writer.finish();
        self.script(&Rewritten { text, map })
    }
}
