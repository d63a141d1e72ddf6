//! The report for a browser: an index, and each file's source with what no test reached marked on it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use htmlize::escape_text;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use vuelet_loader::{BranchCount, BranchKind, FileCoverage, Place};

use super::summary::{Grade, Measured, Ratio, Summary, by_folder};
use crate::Error;
use crate::report::write_file;

const IN_LINKS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub(super) fn write(files: &[Measured], directory: &Path) -> Result<(), Error> {
    let mut rows = String::new();
    let folders = by_folder(files);
    for (folder, files) in &folders {
        let _ = write!(rows, "<tbody>{}", row(&escape_text(folder), Summary::of(files.iter().copied())));
        for file in files {
            let name = if folders.len() > 1 { format!("{folder}/{}", file.name()) } else { file.name().to_owned() };
            let name = name.trim_start_matches('/');
            let (target, text) = (utf8_percent_encode(name, IN_LINKS), escape_text(file.name()));
            rows += &row(&format!(r#"<a href="{target}.html">{text}</a>"#), file.summary);
            let page = page(name, &"../".repeat(name.matches('/').count()), file.summary, &listing(file));
            write_file(&directory.join(format!("{name}.html")), &page)?;
        }
        rows += "</tbody>\n";
    }
    let headings = "<th>File<th>Statements<th>Branches<th>Functions<th>Lines";
    let table = format!("<table class=\"files\"><thead><tr>{headings}</thead>\n{rows}</table>");
    write_file(&directory.join("index.html"), &page("", "", Summary::of(files), &table))?;
    write_file(&directory.join("report.css"), include_str!("report.css"))
}

/// `up` leads to the report's folder. The index has no `name`.
fn page(name: &str, up: &str, summary: Summary, content: &str) -> String {
    let title = escape_text(if name.is_empty() { "All files" } else { name });
    let back = if name.is_empty() { String::new() } else { format!(r#"<a href="{up}index.html">All files</a> / "#) };
    let totals = summary.metrics().map(|(metric, ratio)| format!("<li>{metric} {}", figure(ratio))).concat();
    format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>Coverage of {title}</title>\n\
         <link rel=\"stylesheet\" href=\"{up}report.css\">\n<h1>{back}{title}</h1>\n\
         <ul class=\"totals\">{totals}</ul>\n{content}\n</html>\n"
    )
}

fn row(label: &str, summary: Summary) -> String {
    format!("<tr><th>{label}{}\n", summary.metrics().map(|(_, ratio)| format!("<td>{}", figure(ratio))).concat())
}

fn figure(ratio: Ratio) -> String {
    let class = match ratio.grade() {
        Grade::Low => "low",
        Grade::Medium => "medium",
        Grade::High => "high",
    };
    format!(r#"<b class="{class}">{}%</b> <small>{}/{}</small>"#, ratio.percent(), ratio.covered, ratio.total)
}

/// What a stretch of source shows. Where marks overlap, the greater one does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    None,
    Branch,
    Missed,
}

/// A mark for each byte of the source, and notes by line.
struct Marks {
    bytes: Vec<Mark>,
    notes: BTreeMap<u32, Vec<&'static str>>,
}

impl Marks {
    fn of(coverage: &FileCoverage) -> Self {
        let mut marks = Self { bytes: vec![Mark::None; coverage.source.len()], notes: BTreeMap::new() };
        coverage.statements.iter().filter(|it| it.count == 0).for_each(|it| marks.paint(it.place, Mark::Missed));
        for function in coverage.functions.iter().filter(|it| it.body.count == 0) {
            let (start, end) = (function.declaration.start, function.body.place.start);
            marks.paint(if start == end { function.declaration } else { Place { start, end } }, Mark::Missed);
            marks.note(function.declaration, "never called");
        }
        // A choice that was never made is part of a missed statement.
        let is_made = |it: &&BranchCount| it.kind != BranchKind::If || it.paths.iter().any(|path| path.count > 0);
        for branch in coverage.branches.iter().filter(is_made) {
            for path in branch.paths.iter().filter(|path| path.count == 0) {
                let note = match (branch.kind, path.place) {
                    (_, None) => "never false",
                    (BranchKind::If, Some(place)) if place == branch.place => "never true",
                    (BranchKind::VIf, _) => "branch never rendered",
                    (BranchKind::VFor, _) => "no item rendered",
                    (BranchKind::SlotFallback, _) => "fallback never rendered",
                    (_, Some(place)) => {
                        marks.paint(place, Mark::Branch);
                        "branch never taken"
                    }
                };
                marks.note(path.place.unwrap_or(branch.place), note);
            }
        }
        marks
    }

    fn paint(&mut self, place: Place, mark: Mark) {
        for byte in self.bytes.get_mut(place.start.offset..place.end.offset).unwrap_or_default() {
            *byte = mark.max(*byte);
        }
    }

    fn note(&mut self, place: Place, note: &'static str) {
        let notes = self.notes.entry(place.start.line).or_default();
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
}

fn listing(file: &Measured) -> String {
    let (marks, source) = (Marks::of(&file.coverage), &file.coverage.source);
    let mut html = "<table class=\"source\">\n".to_owned();
    for (number, line) in (1..).zip(file.coverage.lines()) {
        let count = match file.lines.get(&number) {
            None => "<td>".to_owned(),
            Some(0) => r#"<td class="low">0"#.to_owned(),
            Some(count) => format!(r#"<td class="high">{count}×"#),
        };
        let _ = write!(html, r##"<tr id="L{number}"><th><a href="#L{number}">{number}</a>{count}<td><code>"##);
        let mut start = line.end - source[line.clone()].trim_start().len();
        html += &source[line.start..start];
        for run in marks.bytes[start..line.end].chunk_by(Mark::eq) {
            let text = escape_text(&source[start..start + run.len()]);
            let _ = match run[0] {
                Mark::None => write!(html, "{text}"),
                Mark::Branch => write!(html, r#"<mark class="medium">{text}</mark>"#),
                Mark::Missed => write!(html, r#"<mark class="low">{text}</mark>"#),
            };
            start += run.len();
        }
        html += "</code>";
        html.extend(marks.notes.get(&number).into_iter().flatten().map(|note| format!("<em>{note}</em>")));
        html.push('\n');
    }
    html + "</table>"
}
