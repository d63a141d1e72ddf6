//! LCOV's trace file.

use std::path::Path;

use super::summary::{Measured, Summary};
use crate::path_from;

/// Paths start from `base`.
pub(super) fn records(files: &[Measured], base: &Path) -> String {
    files.iter().map(|file| record(file, base).join("\n") + "\n").collect()
}

fn record(file: &Measured, base: &Path) -> Vec<String> {
    let (coverage, Summary { functions, lines, branches, .. }) = (&file.coverage, file.summary);
    let mut record = vec!["TN:".to_owned(), format!("SF:{}", path_from(base, file.path()))];
    record.extend(coverage.functions.iter().map(|it| format!("FN:{},{}", it.declaration.start.line, it.name)));
    record.push(format!("FNF:{}\nFNH:{}", functions.total, functions.covered));
    record.extend(coverage.functions.iter().map(|it| format!("FNDA:{},{}", it.body.count, it.name)));
    record.extend(file.lines.iter().map(|(line, count)| format!("DA:{line},{count}")));
    record.push(format!("LF:{}\nLH:{}", lines.total, lines.covered));
    for (block, branch) in coverage.branches.iter().enumerate() {
        let (line, paths) = (branch.place.start.line, branch.paths.iter().enumerate());
        record.extend(paths.map(|(index, path)| format!("BRDA:{line},{block},{index},{}", path.count)));
    }
    record.push(format!("BRF:{}\nBRH:{}\nend_of_record", branches.total, branches.covered));
    record
}
