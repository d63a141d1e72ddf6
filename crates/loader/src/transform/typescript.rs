//! Removes types, and lowers enums, namespaces and legacy decorators, with oxc's transformer.

use std::path::{Path, PathBuf};

use oxc::{
    allocator::Allocator,
    ast::ast::Program,
    codegen::{Codegen, CodegenOptions, CommentOptions, IndentChar},
    transformer::{HelperLoaderMode, JsxOptions, Module, TransformOptions, Transformer},
};

use crate::{
    error::Fault,
    syntax,
    text::{Map, line_starts},
};

pub(super) fn strip<'a>(allocator: &'a Allocator, program: &mut Program<'a>) -> Result<(String, Map), Fault> {
    let mut options = TransformOptions { jsx: JsxOptions::disable(), ..TransformOptions::default() };
    options.env.module = Module::CommonJS;
    options.decorator.legacy = true;
    options.helper_loader.mode = HelperLoaderMode::External;
    // `@Prop() name!: string` must not hide the prop behind an undefined field.
    options.typescript.remove_class_fields_without_initializer = true;
    let scoping = syntax::scopes(program)?;
    let transformed = Transformer::new(allocator, Path::new(""), &options).build_with_scoping(scoping, program);
    syntax::first_fault(&transformed.diagnostics)?;

    let options = CodegenOptions {
        comments: CommentOptions::disabled(),
        source_map_path: Some(PathBuf::new()),
        indent_char: IndentChar::Space,
        indent_width: 2,
        ..CodegenOptions::default()
    };
    let printed = Codegen::new().with_options(options).build(program);
    let (output, input) = (Offsets::new(&printed.code), Offsets::new(program.source_text));
    let map = Map::of_tokens(printed.map.iter().flat_map(|map| map.get_tokens()).map(|token| {
        (output.at(token.get_dst_line(), token.get_dst_col()), input.at(token.get_src_line(), token.get_src_col()))
    }));
    Ok((printed.code, map))
}

/// Byte offsets for a source map's lines and UTF-16 columns.
struct Offsets {
    /// Where each line starts, counted in UTF-16 units.
    lines: Vec<usize>,
    /// The byte offset of each UTF-16 unit.
    units: Vec<u32>,
}

impl Offsets {
    fn new(text: &str) -> Self {
        let characters = text.char_indices().chain([(text.len(), ' ')]);
        let units: Vec<u32> = characters.flat_map(|(at, c)| std::iter::repeat_n(at as u32, c.len_utf16())).collect();
        Self {
            lines: line_starts(text).map(|start| units.partition_point(|&at| (at as usize) < start)).collect(),
            units,
        }
    }

    fn at(&self, line: u32, column: u32) -> u32 {
        let unit = self.lines.get(line as usize).and_then(|start| self.units.get(start + column as usize));
        unit.or(self.units.last()).copied().unwrap_or_default()
    }
}
