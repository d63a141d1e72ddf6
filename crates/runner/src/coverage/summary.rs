//! How much of a file, a folder or everything was covered.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use vuelet_loader::FileCoverage;

/// A number of statements, branches, functions or lines.
#[derive(Clone, Copy, Default)]
pub(super) struct Ratio {
    pub(super) covered: usize,
    pub(super) total: usize,
}

/// How well something is covered, by Istanbul's marks.
pub(super) enum Grade {
    Low,
    Medium,
    High,
}

impl Ratio {
    pub(super) fn of(counts: impl Iterator<Item = u64>) -> Self {
        counts.fold(Self::default(), |sum, count| sum.plus(Self { covered: usize::from(count > 0), total: 1 }))
    }

    fn plus(self, other: Self) -> Self {
        Self { covered: self.covered + other.covered, total: self.total + other.total }
    }

    pub(super) fn is_full(self) -> bool {
        self.covered == self.total
    }

    /// Rounded down to two decimals, so that only all of it is 100.
    pub(super) fn percent(self) -> f64 {
        (self.covered * 10_000).checked_div(self.total).map_or(100.0, |it| it as f64 / 100.0)
    }

    pub(super) fn grade(self) -> Grade {
        match self.percent() {
            ..50.0 => Grade::Low,
            80.0.. => Grade::High,
            _ => Grade::Medium,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub(super) statements: Ratio,
    pub(super) branches: Ratio,
    pub(super) functions: Ratio,
    pub(super) lines: Ratio,
}

impl Summary {
    pub(super) fn of<'a>(files: impl IntoIterator<Item = &'a Measured>) -> Self {
        files.into_iter().fold(Self::default(), |sum, Measured { summary, .. }| Self {
            statements: sum.statements.plus(summary.statements),
            branches: sum.branches.plus(summary.branches),
            functions: sum.functions.plus(summary.functions),
            lines: sum.lines.plus(summary.lines),
        })
    }

    pub(super) fn metrics(&self) -> [(&'static str, Ratio); 4] {
        let Self { statements, branches, functions, lines } = *self;
        [("statements", statements), ("branches", branches), ("functions", functions), ("lines", lines)]
    }

    pub(super) fn to_json(self) -> Value {
        let entry = |it: Ratio| {
            let percent = if it.percent().fract() == 0.0 { json!(it.percent() as u8) } else { json!(it.percent()) };
            json!({ "total": it.total, "covered": it.covered, "skipped": 0, "pct": percent })
        };
        self.metrics().into_iter().map(|(name, ratio)| (name, entry(ratio))).collect()
    }
}

/// A file's counts, and what follows from them.
pub(super) struct Measured {
    pub(super) coverage: FileCoverage,
    pub(super) summary: Summary,
    /// For each line that a statement starts on, the highest count of those that do.
    pub(super) lines: BTreeMap<u32, u64>,
    /// For each line that a branch starts on, the paths of those that do.
    pub(super) branch_lines: BTreeMap<u32, Ratio>,
}

impl Measured {
    pub(super) fn new(coverage: FileCoverage) -> Self {
        let (mut lines, mut branch_lines) = (BTreeMap::new(), BTreeMap::<u32, Ratio>::new());
        for statement in &coverage.statements {
            let count = lines.entry(statement.place.start.line).or_default();
            *count = statement.count.max(*count);
        }
        for branch in &coverage.branches {
            let paths = branch_lines.entry(branch.place.start.line).or_default();
            *paths = paths.plus(Ratio::of(branch.paths.iter().map(|path| path.count)));
        }
        let summary = Summary {
            statements: Ratio::of(coverage.statements.iter().map(|it| it.count)),
            branches: branch_lines.values().copied().fold(Ratio::default(), Ratio::plus),
            functions: Ratio::of(coverage.functions.iter().map(|it| it.body.count)),
            lines: Ratio::of(lines.values().copied()),
        };
        Self { coverage, summary, lines, branch_lines }
    }

    pub(super) fn path(&self) -> &Path {
        Path::new(&self.coverage.path)
    }

    pub(super) fn name(&self) -> &str {
        self.coverage.path.rsplit('/').next().unwrap_or_default()
    }
}

/// The files by their folder's path from the one that holds them all. If that holds files itself, its name comes first.
pub(super) fn by_folder(files: &[Measured]) -> BTreeMap<String, Vec<&Measured>> {
    let holds_all = |folder: &&Path| files.iter().all(|file| file.path().starts_with(folder));
    let common = files.first().and_then(|file| file.path().ancestors().skip(1).find(holds_all));
    let mut base = common.unwrap_or(Path::new("/"));
    if files.iter().any(|file| file.path().parent() == Some(base)) {
        base = base.parent().unwrap_or(base);
    }
    let mut folders: BTreeMap<String, Vec<&Measured>> = BTreeMap::new();
    for file in files {
        folders.entry(crate::path_from(base, file.path().parent().unwrap_or(base))).or_default().push(file);
    }
    folders
}
