//! Decides what a branch does once for its files: the steps worth a further fork, and the modules worth compiling.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::imports::{ModuleId, Step, Walk};

/// A branch must save the evaluation of this much source. That takes several times as long as the fork.
const WORTH_A_BRANCH: usize = 100_000;

/// A child of a branch: a worker if it has one walk, and else a further branch.
pub(super) struct Fork<'a> {
    pub(super) walks: Vec<&'a Walk>,
    /// The steps that a further branch takes for all its files.
    pub(super) load: &'a [Step],
    /// What the parent compiles first: the modules that this child is the first to need, and not the last.
    /// Beside each is the number of files that need it.
    pub(super) compile: Vec<(ModuleId, usize)>,
}

/// The children of a branch that has taken the first `loaded` steps of all `walks`, in the order of their first files.
pub(super) fn plan<'a>(walks: &[&'a Walk], loaded: usize) -> Vec<Fork<'a>> {
    let mut forks = Vec::new();
    split(walks, loaded, loaded, &mut forks);
    forks.sort_by_key(|fork| fork.walks[0].file);

    let mut users: FxHashMap<ModuleId, usize> = FxHashMap::default();
    walks.iter().flat_map(|walk| &walk.modules).for_each(|&module| *users.entry(module).or_default() += 1);
    // The first child to need each module, until another does.
    let mut first: FxHashMap<ModuleId, Option<usize>> = FxHashMap::default();
    for index in 0..forks.len() {
        for &module in forks[index].walks.clone().into_iter().flat_map(|walk| &walk.modules) {
            if let Some(earlier) = first.entry(module).or_insert(Some(index)).take_if(|earlier| *earlier != index) {
                forks[earlier].compile.push((module, users[&module]));
            }
        }
    }
    forks
}

/// Groups walks that agree on their first `alike` steps by their next one.
fn split<'a>(walks: &[&'a Walk], loaded: usize, alike: usize, forks: &mut Vec<Fork<'a>>) {
    let module_at = |walk: &Walk, index: usize| walk.steps.get(index).map(|step| step.module);
    let mut groups: IndexMap<Option<ModuleId>, Vec<&Walk>> = IndexMap::new();
    for walk in walks {
        groups.entry(module_at(walk, alike)).or_default().push(walk);
    }
    for (next, walks) in groups {
        if next.is_none() || walks.len() == 1 {
            forks.extend(walks.into_iter().map(|walk| Fork { walks: vec![walk], load: &[], compile: Vec::new() }));
            continue;
        }
        let steps = &walks[0].steps;
        let differs = |&index: &usize| walks.iter().any(|walk| module_at(walk, index) != Some(steps[index].module));
        let alike = (alike..steps.len()).find(differs).unwrap_or(steps.len());
        let load = &steps[loaded..alike];
        if load.iter().map(|step| step.bytes).sum::<usize>() * (walks.len() - 1) >= WORTH_A_BRANCH {
            forks.push(Fork { walks, load, compile: Vec::new() });
        } else {
            split(&walks, loaded, alike, forks);
        }
    }
}
