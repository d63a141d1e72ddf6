//! `coverageThreshold`. A path's files are judged together, a glob's one by one, and `global` takes the rest.

use super::summary::{Measured, Summary};
use crate::config::Threshold;

/// A line for each limit that was missed, in Jest's words.
pub(super) fn check(thresholds: &[Threshold], files: &[Measured]) -> Vec<String> {
    let is_below = |threshold: &Threshold, file: &Measured| file.coverage.path.starts_with(&threshold.prefix);
    let takes = |threshold: &Threshold, file: &Measured| {
        threshold.name != "global" && (is_below(threshold, file) || threshold.glob.matches(&file.coverage.path))
    };
    let mut missed = Vec::new();
    for threshold in thresholds {
        let (name, own) = (&threshold.name, files.iter().filter(|file| takes(threshold, file)).collect::<Vec<_>>());
        if name == "global" {
            let rest = files.iter().filter(|file| !thresholds.iter().any(|other| takes(other, file)));
            missed.extend(compare(name, threshold, Summary::of(rest)));
        } else if own.is_empty() {
            missed.push(format!("Jest: Coverage data for {name} was not found."));
        } else if own.iter().all(|file| is_below(threshold, file)) {
            missed.extend(compare(name, threshold, Summary::of(own)));
        } else {
            missed.extend(own.iter().flat_map(|file| compare(&file.coverage.path, threshold, file.summary)));
        }
    }
    missed
}

fn compare(name: &str, threshold: &Threshold, summary: Summary) -> impl Iterator<Item = String> {
    summary.metrics().into_iter().filter_map(move |(metric, ratio)| {
        let (limit, percent, uncovered) =
            (*threshold.limits.get(metric)?, ratio.percent(), ratio.total - ratio.covered);
        if limit < 0.0 && uncovered as f64 > -limit {
            return Some(format!(
                "Jest: Uncovered count for {metric} ({uncovered}) exceeds {name} threshold ({})",
                -limit
            ));
        }
        (percent < limit)
            .then(|| format!("Jest: \"{name}\" coverage threshold for {metric} ({limit}%) not met: {percent}%"))
    })
}
