//! Runs each `tests/cases/AREA/NAME.js` that has a `NAME.out`, and compares what it prints.
//!
//! `CASES=text` runs only those whose path contains `text`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::command::{binary, repository};

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
}

fn mismatch(script: &Path) -> Option<String> {
    let expected = fs::read_to_string(script.with_extension("out")).unwrap();
    let mut command = binary();
    let output = command.arg("run").arg(script).env("TZ", "America/New_York").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    if output.status.success() && printed == expected {
        return None;
    }
    let diff = similar::TextDiff::from_lines(expected.as_str(), &printed).unified_diff().context_radius(1).to_string();
    Some(format!("{} ({})\n{diff}{}", script.display(), output.status, String::from_utf8_lossy(&output.stderr)))
}

#[test]
fn cases_print_what_is_expected() {
    let root = repository("tests/cases").canonicalize().unwrap();
    let filter = std::env::var("CASES").unwrap_or_default();
    let scripts: Vec<PathBuf> = children(&root)
        .flat_map(|area| children(&area))
        .filter(|path| path.extension().is_some_and(|it| it == "js") && path.with_extension("out").exists())
        .filter(|path| path.strip_prefix(&root).unwrap().to_string_lossy().contains(&filter))
        .collect();
    assert!(!scripts.is_empty(), "no cases in {}", root.display());

    let queue = Mutex::new(scripts.iter());
    let failures = Mutex::new(Vec::new());
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                for script in std::iter::from_fn(|| queue.lock().unwrap().next()) {
                    let failure = mismatch(script);
                    failures.lock().unwrap().extend(failure);
                }
            });
        }
    });
    let mut failures = failures.into_inner().unwrap();
    failures.sort();
    assert!(failures.is_empty(), "{} of {} cases differ:\n\n{}", failures.len(), scripts.len(), failures.join("\n"));
}
