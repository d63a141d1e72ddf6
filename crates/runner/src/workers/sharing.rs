//! Finds the modules that several test files import, which are worth compiling before the fork.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

struct Module {
    /// The first test file that reaches it.
    first: usize,
    is_shared: bool,
    imports: Vec<PathBuf>,
}

/// For each of `tests`, the modules that it is the first to reach through `imports`, and that a later one reaches too.
/// Each module is visited twice at most.
pub(super) fn shared_modules<'a>(
    tests: impl Iterator<Item = &'a Path>,
    mut imports: impl FnMut(&Path) -> Vec<PathBuf>,
) -> Vec<Vec<PathBuf>> {
    let mut modules: FxHashMap<PathBuf, Module> = FxHashMap::default();
    let mut shared = Vec::new();
    for (index, test) in tests.enumerate() {
        shared.push(Vec::new());
        let mut waiting = imports(test);
        while let Some(path) = waiting.pop() {
            match modules.get_mut(&path) {
                Some(module) if module.first == index || module.is_shared => {}
                Some(module) => {
                    module.is_shared = true;
                    waiting.append(&mut module.imports);
                    shared[module.first].push(path);
                }
                None => {
                    let imports = imports(&path);
                    waiting.extend_from_slice(&imports);
                    modules.insert(path, Module { first: index, is_shared: false, imports });
                }
            }
        }
    }
    shared
}
