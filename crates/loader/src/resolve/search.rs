//! Looking for a file by Node's rules and the project's aliases, and whether the way to it was a fair one.

use std::path::Path;

use oxc_resolver::{Resolution, ResolveError, ResolveOptions, ResolverGeneric};

use super::{Resolver, files::Files, is_path};

/// Whether a search gives a file's real path, or the one that led to it.
#[derive(Clone, Copy)]
pub(super) enum Links {
    Follow,
    Keep,
}

impl Links {
    fn resolve(self, resolver: &ResolverGeneric<Files>, folder: &Path, name: &str) -> Result<Resolution, ResolveError> {
        match self {
            Self::Follow => resolver.resolve(folder, name),
            Self::Keep => {
                let options = ResolveOptions { symlinks: false, ..resolver.options().clone() };
                resolver.clone_with_options(options).resolve(folder, name)
            }
        }
    }
}

impl Resolver {
    /// Takes in a file that is out of bounds, if a package's name, the configuration or a link to a package led there.
    pub(super) fn extend_bounds(&self, folder: &Path, name: &str, is_mapped: bool, found: &Resolution) -> bool {
        let Ok(written) = self.search(folder, name, Links::Keep) else { return false };
        if self.bounds.contains(written.path()) {
            return self.bounds.follow(written.path(), found.path());
        }
        let is_installed = || {
            let holds_it = |modules: &String| written.path().ancestors().any(|above| above.ends_with(modules));
            self.node.options().modules.iter().any(holds_it)
        };
        let is_aliased = || self.by_alias(folder, name, Links::Keep).is_some_and(|it| it.path() == written.path());
        let strays = name.split(['/', '?', '#']).any(|part| part == "..") || name.contains("//");
        let is_configured = !strays && (is_mapped || !is_path(name) && (is_installed() || is_aliased()));
        if is_configured {
            self.bounds.add_around(found.path());
        }
        is_configured
    }

    pub(super) fn search(&self, folder: &Path, name: &str, links: Links) -> Result<Resolution, ResolveError> {
        let (plain, aliased) = (|| self.by_node(folder, name, links), || self.by_alias(folder, name, links));
        let is_own = !folder.components().any(|part| part.as_os_str() == "node_modules");
        match name {
            _ if name.starts_with('.') => plain(),
            _ if self.is_bundler && is_own && !is_path(name) => aliased().map_or_else(plain, Ok),
            _ => plain().or_else(|error| aliased().ok_or(error)),
        }
    }

    fn by_node(&self, folder: &Path, name: &str, links: Links) -> Result<Resolution, ResolveError> {
        links.resolve(&self.node, folder, name).or_else(|error| match error {
            ResolveError::Ignored(_) => Err(error),
            _ => links.resolve(&self.esm, folder, name).map_err(|_| error),
        })
    }

    fn by_alias(&self, folder: &Path, name: &str, links: Links) -> Option<Resolution> {
        let found = self.aliased(name).find_map(|path| self.by_node(folder, path.to_str()?, links).ok());
        found.or_else(|| links.resolve(self.tsconfig().filter(|_| !is_path(name))?, folder, name).ok())
    }
}
