//! What the project has installed. Its stored snapshots and its tests rely on the habits of those versions.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::read_json;

/// A package's folder, or a path inside one, as seen from `from`.
pub(super) fn find(from: &Path, name: &str) -> Option<PathBuf> {
    from.ancestors().find_map(|folder| folder.join("node_modules").join(name).canonicalize().ok())
}

fn version(from: &Path, package: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Manifest {
        version: String,
    }
    read_json::<Manifest>(&find(from, package)?.join("package.json")).ok().map(|manifest| manifest.version)
}

fn major(from: &Path, package: &str) -> Option<u32> {
    version(from, package)?.split('.').next()?.parse().ok()
}

pub(super) struct Installed {
    /// The major version of Jest.
    pub(super) jest: Option<u32>,
    /// jsdom 20 or older, whose inline styles have faults that snapshots hold.
    pub(super) legacy_jsdom: bool,
    /// The major version of Vue.
    pub(super) vue: Option<u32>,
    /// Test utils from before 1.0, which behave too differently for the built-in ones to stand in.
    pub(super) early_test_utils: bool,
}

impl Installed {
    pub(super) fn at(root: &Path) -> Self {
        let cli = find(root, "@vue/cli-plugin-unit-jest");
        let jest = major(cli.as_deref().unwrap_or(root), "jest");
        let jsdom = find(root, "jest-environment-jsdom").and_then(|environment| major(&environment, "jsdom"));
        Self {
            jest,
            legacy_jsdom: jsdom.map_or(jest.is_some_and(|jest| jest <= 29), |jsdom| jsdom <= 20),
            vue: major(root, "vue"),
            early_test_utils: version(root, "@vue/test-utils")
                .is_some_and(|it| it.starts_with("0.") || it.starts_with("1.0.0-")),
        }
    }

    pub(super) fn jest_is_before(&self, major: u32) -> bool {
        self.jest.is_some_and(|jest| jest < major)
    }
}
