//! `vuelet compile`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use console::Color;
use serde_json::json;
use vuelet::Position;
use vuelet_compiler::{Block, Compiled, Message, Options, Whitespace};

use super::{Status, print, report, report_error};

/// A code frame shows whole lines, which for generated files would drown the message.
const MAX_FRAME_BYTES: usize = 4000;

const EXAMPLES: &str = "\
Examples:
  vuelet compile src/App.vue
  vuelet compile --json src/components/*.vue
  echo '<p>{{ name }}</p>' | vuelet compile --ast -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Templates or .vue files; - reads a template from standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file: {file, render, staticRenderFns, errors, tips}
    #[arg(long)]
    json: bool,
    /// Print the AST instead of the code; with --json, beside it
    #[arg(long)]
    ast: bool,
    /// Condense white space, as Vue CLI's projects do
    #[arg(long)]
    condense: bool,
    /// Keep comments
    #[arg(long)]
    comments: bool,
}

pub(crate) fn run(args: &Args) -> ExitCode {
    let statuses = args.files.iter().map(|file| {
        compile_file(file, args).unwrap_or_else(|cause| {
            report_error(format_args!("{}: {cause}", file.display()));
            Status::BadInput
        })
    });
    statuses.max().unwrap_or(Status::Success).into()
}

fn read(file: &Path) -> io::Result<String> {
    let text = if file == "-" { io::read_to_string(io::stdin()) } else { fs::read_to_string(file) }?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

fn compile_file(file: &Path, args: &Args) -> io::Result<Status> {
    let text = read(file)?;
    let is_component = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("vue"));
    let block = is_component.then(|| template_block(&text)).transpose()?;
    if let Some(src) = block.as_ref().and_then(Block::src) {
        let path = file.with_file_name(src);
        let text = read(&path).map_err(|cause| io::Error::other(format!("its template {src}: {cause}")))?;
        return compile_template(file, &Template { file: &path, text: &text, block: None }, args);
    }
    compile_template(file, &Template { file, text: &text, block }, args)
}

fn template_block(component: &str) -> io::Result<Block<'_>> {
    let block = vuelet_compiler::parse_component(component).template;
    let block = block.ok_or_else(|| io::Error::other("there is no <template> block"))?;
    match block.lang() {
        None | Some("html") => Ok(block),
        Some(lang) => Err(io::Error::other(format!("templates in {lang} are not supported"))),
    }
}

/// A template, and the file that it is all or a block of.
struct Template<'a> {
    file: &'a Path,
    text: &'a str,
    block: Option<Block<'a>>,
}

impl Template<'_> {
    fn describe(&self, message: &Message) -> String {
        let (file, msg) = (self.file.display(), message.msg.trim_end());
        let in_file = |offset| self.block.as_ref().map_or(offset, |block| block.source_offset(offset));
        let Some(start) = message.start.map(in_file) else { return format!("{file}: {msg}") };
        let position = Position::at(&self.file.to_string_lossy(), self.text, start as u32);
        let frame = vuelet_compiler::code_frame(self.text, start, message.end.map_or(start + 1, in_file));
        let frame = if frame.len() > MAX_FRAME_BYTES { String::new() } else { format!("\n\n{frame}\n") };
        format!("{position}: {msg}{frame}")
    }
}

fn compile_template(file: &Path, template: &Template, args: &Args) -> io::Result<Status> {
    let whitespace = args.condense.then_some(Whitespace::Condense);
    let options = Options { whitespace, comments: args.comments, ..Options::default() };
    let compiled =
        vuelet_compiler::compile(template.block.as_ref().map_or(template.text, |block| &block.content), &options);
    let status = if compiled.errors.is_empty() { Status::Success } else { Status::Failure };
    if args.json {
        return Ok(status.max(print(json_line(file, &compiled, args.ast)?)));
    }

    report_all(template, "error", Color::Red, &compiled.errors);
    report_all(template, "warning", Color::Yellow, &compiled.warnings);
    report_all(template, "tip", Color::Cyan, &compiled.tips);
    let mut output = if args.files.len() > 1 { format!("// {}\n", file.display()) } else { String::new() };
    if args.ast {
        output += &serde_json::to_string_pretty(&compiled.ast)?;
    } else {
        output += &compiled.render;
        for (index, function) in compiled.static_render_fns.iter().enumerate() {
            output += &format!("\n// staticRenderFns[{index}]\n{function}");
        }
    }
    Ok(status.max(print(output)))
}

fn report_all(template: &Template, label: &str, color: Color, messages: &[Message]) {
    const SHOWN: usize = 50;
    for message in messages.iter().take(SHOWN) {
        report(label, color, template.describe(message));
    }
    if messages.len() > SHOWN {
        report(
            label,
            color,
            format_args!("{}: {} more; --json lists all", template.file.display(), messages.len() - SHOWN),
        );
    }
}

fn json_line(file: &Path, compiled: &Compiled, with_ast: bool) -> io::Result<serde_json::Value> {
    let texts = |messages: &[Message]| Vec::from_iter(messages.iter().map(|message| message.msg.clone()));
    let mut line = json!({
        "file": file.to_string_lossy(),
        "render": compiled.render,
        "staticRenderFns": compiled.static_render_fns,
        "errors": texts(&compiled.errors),
        "tips": texts(&compiled.tips),
    });
    if with_ast {
        line["ast"] = serde_json::to_value(&compiled.ast)?;
    }
    Ok(line)
}
