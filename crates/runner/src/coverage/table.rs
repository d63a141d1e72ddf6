//! The reports for a terminal, laid out as Istanbul's, since CI systems read figures from them.

use std::fmt::Write;
use std::iter::once;

use console::{Style, Term};

use super::summary::{Grade, Measured, Summary, by_folder};
use crate::config::ReportOptions;

const HEADINGS: [&str; 6] = ["File", "% Stmts", "% Branch", "% Funcs", "% Lines", "Uncovered Line #s"];
/// The width of a row without its first and last cell.
const FIGURES_WIDTH: usize = 45;

struct Row {
    depth: usize,
    name: String,
    summary: Summary,
    missed: String,
}

pub(super) fn table(files: &[Measured], options: &ReportOptions) -> String {
    let rows = rows(files);
    let mut widths = HEADINGS.map(str::len);
    widths[0] = rows.iter().map(|row| row.depth + row.name.chars().count()).fold(widths[0], usize::max);
    widths[5] = rows.iter().map(|row| row.missed.len()).fold(widths[5], usize::max);
    let columns = options.max_cols.or_else(|| Some(Term::stdout().size_checked()?.1.into())).filter(|&it| it > 0);
    if let Some(room) = columns.map(|columns| columns.saturating_sub(FIGURES_WIDTH)) {
        widths[0] = widths[0].min(room.saturating_sub(HEADINGS[5].len()).max("All files".len()));
        widths[5] = widths[5].min(room.saturating_sub(widths[0]).max(HEADINGS[5].len()));
    }

    let rule = widths.map(|width| "-".repeat(width)).join("-|-") + "-\n";
    let headings: Vec<String> = HEADINGS.iter().zip(widths).map(|(text, width)| fit(text, width)).collect();
    let mut text = format!("{rule}{} \n{rule}", headings.join(" | "));
    for row in &rows {
        let (metrics, is_empty) = (row.summary.metrics(), row.summary.lines.total == 0);
        if (options.skip_empty && is_empty) || (options.skip_full && metrics.iter().all(|(_, it)| it.is_full())) {
            continue;
        }
        let paint = |grade, text| if is_empty { text } else { color(grade).apply_to(text).to_string() };
        let name = " ".repeat(row.depth) + &fit(&row.name, widths[0] - row.depth);
        let figures = metrics.iter().zip(&widths[1..]).map(|((_, ratio), &width)| {
            paint(ratio.grade(), format!("{:>width$}", if is_empty { 0.0 } else { ratio.percent() }))
        });
        let missed = if row.summary.lines.is_full() { Grade::Medium } else { Grade::Low };
        let (first, last) = (paint(row.summary.statements.grade(), name), paint(missed, fit(&row.missed, widths[5])));
        let _ = writeln!(text, "{} ", once(first).chain(figures).chain([last]).collect::<Vec<_>>().join(" | "));
    }
    text + &rule
}

fn rows(files: &[Measured]) -> Vec<Row> {
    let group = |depth, name: &str, summary| Row { depth, name: name.to_owned(), summary, missed: String::new() };
    let (mut rows, folders) = (vec![group(0, "All files", Summary::of(files))], by_folder(files));
    let shows_folders = folders.len() > 1;
    for (folder, files) in folders {
        rows.extend(shows_folders.then(|| group(1, &folder, Summary::of(files.iter().copied()))));
        let depth = 1 + usize::from(shows_folders);
        rows.extend(
            files.iter().map(|file| Row { missed: missed_lines(file), ..group(depth, file.name(), file.summary) }),
        );
    }
    rows
}

/// Runs of lines that were not reached or, if all were, that have a branch which was not.
fn missed_lines(file: &Measured) -> String {
    let lines: Vec<(u32, bool)> = match file.summary.lines.is_full() {
        true => file.branch_lines.iter().map(|(&line, paths)| (line, paths.is_full())).collect(),
        false => file.lines.iter().map(|(&line, &count)| (line, count > 0)).collect(),
    };
    let runs = lines.split(|(_, is_covered)| *is_covered).filter_map(|run| match run {
        [] => None,
        [(only, _)] => Some(only.to_string()),
        [(first, _), .., (last, _)] => Some(format!("{first}-{last}")),
    });
    runs.collect::<Vec<_>>().join(",")
}

/// `text` padded to `width`, or as much of its end as fits.
fn fit(text: &str, width: usize) -> String {
    match text.chars().count().checked_sub(width) {
        Some(excess @ 1..) => "...".chars().chain(text.chars().skip(excess + 3)).collect(),
        _ => format!("{text:width$}"),
    }
}

fn color(grade: Grade) -> Style {
    match grade {
        Grade::Low => Style::new().red().bold(),
        Grade::Medium => Style::new().yellow().bold(),
        Grade::High => Style::new().green().bold(),
    }
}

pub(super) fn totals(summary: &Summary) -> String {
    let mut text = format!("\n{:=^80}\n", " Coverage summary ");
    for (name, it) in summary.metrics() {
        let line =
            format!("{:12} : {}% ( {}/{} )", vuelet_compiler::capitalize(name), it.percent(), it.covered, it.total);
        let _ = writeln!(text, "{}", color(it.grade()).apply_to(line));
    }
    text + &"=".repeat(80) + "\n"
}
