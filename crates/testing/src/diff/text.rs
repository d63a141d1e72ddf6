//! Differences between two texts, in the layout of `jest-diff`.
//!
//! ```text
//! - Expected  - 1
//! + Received  + 1
//!
//!   Object {
//! -   "a": 1,
//! +   "a": 2,
//!   }
//! ```

use std::hash::Hash;
use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

use crate::paint::{Ink, Paint};

/// After this long, a correct diff that is not the shortest will do.
const PATIENCE: Duration = Duration::from_secs(1);
/// Longer texts get no highlights within lines.
const MAX_HIGHLIGHTED: usize = 20_000;

/// How a diff is laid out.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub paint: Paint,
    pub labels: [String; 2],
    pub indicators: [String; 2],
    pub header: bool,
    pub counts: bool,
    /// How many common lines surround a change; `None` shows them all.
    pub context: Option<usize>,
    /// Whether an empty first or last line shows as `↵`, and trailing spaces are coloured.
    pub show_whitespace: bool,
}

impl Layout {
    pub(crate) fn new(paint: Paint, expand: bool) -> Self {
        Self {
            paint,
            labels: ["Expected".into(), "Received".into()],
            indicators: ["-".into(), "+".into()],
            header: true,
            counts: false,
            context: (!expand).then_some(5),
            show_whitespace: false,
        }
    }

    /// With the given labels, and the number of changed lines after each.
    pub(crate) fn counted(self, labels: [&str; 2]) -> Self {
        Self { labels: labels.map(str::to_owned), counts: true, ..self }
    }

    pub(crate) fn showing_whitespace(self) -> Self {
        Self { show_whitespace: true, ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Common,
    Expected,
    Received,
}

/// A stretch that is the same in both sequences, or one that differs.
struct Run {
    common: bool,
    a: Range<usize>,
    b: Range<usize>,
}

/// Common and changed runs, alternating.
fn runs<T: Hash + Ord>(a: &[T], b: &[T]) -> Vec<Run> {
    let mut hook = similar::algorithms::Capture::new();
    let deadline = Some(Instant::now() + PATIENCE);
    let Ok(()) = similar::algorithms::diff_slices_deadline(Algorithm::Myers, &mut hook, a, b, deadline);
    let mut runs: Vec<Run> = Vec::new();
    for op in hook.into_ops() {
        let (tag, old, new) = op.as_tag_tuple();
        let (a, b) = runs.last().map_or((0, 0), |run| (run.a.end, run.b.end));
        append(&mut runs, Run { common: tag == DiffTag::Equal, a: a..a + old.len(), b: b..b + new.len() });
    }
    runs
}

fn append(runs: &mut Vec<Run>, run: Run) {
    match runs.last_mut() {
        Some(last) if last.common == run.common => (last.a.end, last.b.end) = (run.a.end, run.b.end),
        _ => runs.push(run),
    }
}

/// Both texts with the characters that differ in inverse video.
pub(crate) fn highlight(a: &str, b: &str, paint: Paint) -> [String; 2] {
    if !paint.enabled || a.len().max(b.len()) > MAX_HIGHLIGHTED {
        return [a.to_owned(), b.to_owned()];
    }
    let (a_chars, b_chars): (Vec<char>, Vec<char>) = (a.chars().collect(), b.chars().collect());
    let size = |run: &Run| run.a.len().max(run.b.len());
    let mut merged = Vec::new();
    for run in runs(&a_chars, &b_chars) {
        append(&mut merged, run);
        // A few letters in common between two larger changes are chance, and only hide the change.
        while let [.., before, middle, after] = merged.as_slice()
            && middle.common
            && size(middle) <= size(before).min(size(after))
        {
            let after = Run { common: false, a: after.a.clone(), b: after.b.clone() };
            merged.truncate(merged.len() - 2);
            append(&mut merged, after);
        }
    }
    let changed = if merged.iter().any(|run| run.common) { Ink::Inverse } else { Ink::Plain };
    let mut texts = [String::new(), String::new()];
    for run in merged {
        let ink = if run.common { Ink::Plain } else { changed };
        texts[0] += &paint.with(ink, &String::from_iter(&a_chars[run.a]));
        texts[1] += &paint.with(ink, &String::from_iter(&b_chars[run.b]));
    }
    texts
}

fn lines(text: &str) -> Vec<&str> {
    if text.is_empty() { Vec::new() } else { text.split('\n').collect() }
}

/// Compares line by line, and highlights the changes within lines.
pub(crate) fn strings(a: &str, b: &str, layout: &Layout) -> String {
    let (a, b) = (lines(a), lines(b));
    let mut rows = Vec::new();
    for run in runs(&a, &b) {
        if run.common || run.a.is_empty() || run.b.is_empty() {
            push_rows(&mut rows, &run, &a, &b);
            continue;
        }
        let texts = highlight(&a[run.a].join("\n"), &b[run.b].join("\n"), layout.paint);
        for (side, text) in [Side::Expected, Side::Received].into_iter().zip(texts) {
            rows.extend(text.split('\n').map(|line| (side, line.to_owned())));
        }
    }
    print(&rows, layout)
}

/// Compares the lines of `compared`, which lack indentation, and prints those of `shown`.
pub(crate) fn structures(shown: [&str; 2], compared: [&str; 2], layout: &Layout) -> String {
    let ([a, b], [a_key, b_key]) = (shown.map(lines), compared.map(lines));
    let aligned = a.len() == a_key.len() && b.len() == b_key.len();
    let mut rows = Vec::new();
    for run in if aligned { runs(&a_key, &b_key) } else { runs(&a, &b) } {
        push_rows(&mut rows, &run, &a, &b);
    }
    print(&rows, layout)
}

fn push_rows(rows: &mut Vec<(Side, String)>, run: &Run, a: &[&str], b: &[&str]) {
    if !run.common {
        rows.extend(a[run.a.clone()].iter().map(|&line| (Side::Expected, line.to_owned())));
    }
    let side = if run.common { Side::Common } else { Side::Received };
    rows.extend(b[run.b.clone()].iter().map(|&line| (side, line.to_owned())));
}

fn print(rows: &[(Side, String)], layout: &Layout) -> String {
    let hunks = hunks(rows, layout.context);
    let whole = hunks.first() == Some(&(0..rows.len()));
    let mut printed = Vec::new();
    let (mut counted, mut before) = (0, [0, 0]);
    for hunk in &hunks {
        if !whole {
            let skipped = line_counts(&rows[counted..hunk.start]);
            (counted, before) = (hunk.start, [before[0] + skipped[0], before[1] + skipped[1]]);
            let [a, b] = line_counts(&rows[hunk.clone()]);
            printed
                .push(layout.paint.with(Ink::Patch, &format!("@@ -{},{a} +{},{b} @@", before[0] + 1, before[1] + 1)));
        }
        for index in hunk.clone() {
            let at_edge = printed.is_empty() || Some(index + 1) == hunks.last().map(|last| last.end);
            printed.push(print_row(&rows[index], at_edge, layout));
        }
    }
    header(rows, layout) + &printed.join("\n")
}

/// How many lines of each text the rows hold.
fn line_counts(rows: &[(Side, String)]) -> [usize; 2] {
    [Side::Received, Side::Expected].map(|other| rows.iter().filter(|row| row.0 != other).count())
}

fn hunks(rows: &[(Side, String)], context: Option<usize>) -> Vec<Range<usize>> {
    let mut hunks: Vec<Range<usize>> = Vec::new();
    let context = context.unwrap_or(rows.len());
    for (index, _) in rows.iter().enumerate().filter(|(_, row)| row.0 != Side::Common) {
        let around = index.saturating_sub(context)..rows.len().min(index + context + 1);
        match hunks.last_mut() {
            Some(last) if last.end >= around.start => last.end = around.end,
            _ => hunks.push(around),
        }
    }
    if hunks.is_empty() {
        hunks.push(0..rows.len());
    }
    hunks
}

fn print_row((side, line): &(Side, String), at_edge: bool, layout: &Layout) -> String {
    let (ink, indicator) = match side {
        Side::Common => (Ink::Dim, " "),
        Side::Expected => (Ink::Expected, layout.indicators[0].as_str()),
        Side::Received => (Ink::Received, layout.indicators[1].as_str()),
    };
    let text = if !line.is_empty() {
        let (body, spaces) = line.split_at(line.trim_end().len());
        let spaces = layout.paint.with(if layout.show_whitespace { Ink::TrailingSpace } else { Ink::Plain }, spaces);
        format!("{indicator} {body}{spaces}")
    } else if *side == Side::Common && at_edge && layout.show_whitespace {
        "  ↵".to_owned()
    } else {
        indicator.trim().to_owned()
    };
    layout.paint.with(ink, &text)
}

fn header(rows: &[(Side, String)], layout: &Layout) -> String {
    if !layout.header {
        return String::new();
    }
    let counts = [Side::Expected, Side::Received].map(|side| rows.iter().filter(|row| row.0 == side).count());
    let label_width = layout.labels[0].chars().count().max(layout.labels[1].chars().count());
    let count_width = counts[0].max(counts[1]).to_string().len();
    let [a, b] = [0, 1].map(|i| {
        let (mark, label, count) = (&layout.indicators[i], &layout.labels[i], counts[i]);
        if layout.counts {
            format!("{mark} {label:label_width$}  {mark} {count:count_width$}")
        } else {
            format!("{mark} {label}")
        }
    });
    format!("{}\n{}\n\n", layout.paint.expected(&a), layout.paint.received(&b))
}
