//! The files that scripts have loaded or read, and so depend on.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use boa_engine::Context;
use rustc_hash::FxHashSet;

use crate::js;

#[derive(Default)]
struct Inputs(RefCell<FxHashSet<PathBuf>>);

pub(crate) fn note_input(cx: &mut Context, path: &Path) {
    js::state::<Inputs>(cx).0.borrow_mut().insert(vuelet_loader::without_query(path).to_owned());
}

/// Each file that has been loaded or read, or tried to be. Resets do not clear them.
pub fn inputs(cx: &mut Context) -> FxHashSet<PathBuf> {
    js::state::<Inputs>(cx).0.borrow().clone()
}
