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

/// Nothing for a pre-release.
pub(super) fn release(from: &Path, package: &str) -> Option<[u32; 3]> {
    version(from, package)?.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub(super) struct Installed {
    /// The major version of Jest.
    pub(super) jest: Option<u32>,
    /// The major version of the jsdom that Jest's own environment has.
    jsdom: Option<u32>,
    /// The version of Vue Test Utils.
    pub(super) test_utils: Option<[u32; 3]>,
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
            jsdom,
            test_utils: release(root, "@vue/test-utils"),
            vue: major(root, "vue"),
            early_test_utils: version(root, "@vue/test-utils")
                .is_some_and(|it| it.starts_with("0.") || it.starts_with("1.0.0-")),
        }
    }

    /// The major version of jsdom in the test environment of that name.
    pub(super) fn jsdom(&self, environment: Option<&str>) -> Option<u32> {
        let named = |(word, _): &(&str, u32)| environment.is_some_and(|name| super::package_of(name).ends_with(word));
        let named = [("thirteen", 13), ("fourteen", 14), ("fifteen", 15), ("sixteen", 16)].into_iter().find(named);
        let of_jest = |jest| match jest {
            ..25 => 11,
            25..28 => 16,
            28..30 => 20,
            _ => 26,
        };
        named.map(|(_, major)| major).or(self.jsdom).or(self.jest.map(of_jest))
    }

    pub(super) fn jest_is_before(&self, major: u32) -> bool {
        self.jest.is_some_and(|jest| jest < major)
    }
}
