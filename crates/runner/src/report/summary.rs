//! The totals at the end of a run.

use std::fmt::Write;
use std::path::Path;

use console::{Style, style};

use super::results::{Snapshots, Tally};
use super::{Run, count, short_path};

/// What happened to snapshots, other than that they matched. Empty if nothing did.
pub(super) fn snapshot_changes(run: &Run, root: &Path) -> String {
    let (green, update) = (Style::new().green(), "run `vuelet test -u`");
    let (unused, unused_color, unused_advice) = match run.updates_snapshots {
        true => ("removed", green.clone(), String::new()),
        false => ("obsolete", Style::new().yellow(), format!(" To remove what is obsolete, {update}.")),
    };
    let line = |Snapshots { count: number, files }, noun, what, color: &Style, advice: &str| {
        let lead = color.clone().bold().apply_to(format!(" › {} {what}", count(number, noun)));
        if number == 0 { String::new() } else { format!("{lead} from {}.{advice}\n", count(files, "test suite")) }
    };
    let inspect = format!(" Inspect your code changes, or {update} to update them.");
    let mut text = line(run.snapshots(|it| it.added), "snapshot", "written", &green, "");
    text += &line(run.snapshots(|it| it.unmatched), "snapshot", "failed", &Style::new().red(), &inspect);
    text += &line(run.snapshots(|it| it.updated), "snapshot", "updated", &green, "");

    let files = run.obsolete_files();
    text += &line(Snapshots { count: files, files }, "snapshot file", unused, &unused_color, &unused_advice);
    for orphan in &run.orphan_snapshots {
        let _ = writeln!(text, "   • {}", short_path(orphan, root));
    }
    text += &line(run.obsolete_snapshots(), "snapshot", unused, &unused_color, &unused_advice);
    for file in run.files.iter().filter(|file| !file.result.snapshot.unchecked_keys.is_empty()) {
        let _ = writeln!(text, "   ↳ {}", short_path(&file.path, root));
        for key in &file.result.snapshot.unchecked_keys {
            let _ = writeln!(text, "       • {key}");
        }
    }
    if text.is_empty() { text } else { format!("{}\n{text}\n", style("Snapshot Summary").bold()) }
}

/// The lines for files and tests.
pub(super) fn counts(run: &Run) -> String {
    let ran = run.suites.failed + run.suites.passed;
    let of = if ran == run.expected_files { String::new() } else { format!("{ran} of ") };
    let suites = format!("{} {}{of}{} total", style("Test Suites:").bold(), verdicts(run.suites), run.expected_files);
    format!("{suites}\n{}       {}{} total\n", style("Tests:").bold(), verdicts(run.tests), run.tests.total())
}

pub(super) fn snapshot_counts(run: &Run) -> String {
    let (green, files) = (Style::new().green(), run.obsolete_files());
    let (unused, color) =
        if run.updates_snapshots { ("removed", green.clone()) } else { ("obsolete", Style::new().yellow()) };
    let parts = parts([
        (run.snapshots(|it| it.unmatched).count, "failed", Style::new().red()),
        (run.obsolete_snapshots().count, unused, color.clone()),
        (files, &format!("{} {unused}", if files == 1 { "file" } else { "files" }), color),
        (run.snapshots(|it| it.updated).count, "updated", green.clone()),
        (run.snapshots(|it| it.added).count, "written", green.clone()),
        (run.snapshots(|it| it.matched).count, "passed", green),
    ]);
    format!("{}   {parts}{} total\n", style("Snapshots:").bold(), run.checked_snapshots())
}

pub(super) fn time(run: &Run) -> String {
    format!("{}        {:.3} s\n", style("Time:").bold(), run.start.elapsed().unwrap_or_default().as_secs_f64())
}

fn verdicts(tally: Tally) -> String {
    parts([
        (tally.failed, "failed", Style::new().red()),
        (tally.skipped, "skipped", Style::new().yellow()),
        (tally.todo, "todo", Style::new().magenta()),
        (tally.passed, "passed", Style::new().green()),
    ])
}

fn parts<const N: usize>(parts: [(usize, &str, Style); N]) -> String {
    let shown = parts.into_iter().filter(|(number, ..)| *number > 0);
    shown.map(|(number, what, color)| format!("{}, ", color.bold().apply_to(format!("{number} {what}")))).collect()
}
