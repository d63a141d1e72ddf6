//! From a specifier to a file or a built-in module.

mod aliases;
mod bounds;
mod builtins;
mod files;
mod search;

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};

use oxc_resolver::{
    FileSystem, Resolution, ResolveError, ResolveOptions, ResolverGeneric, TsconfigDiscovery, TsconfigOptions,
    TsconfigReferences,
};
use rustc_hash::{FxHashMap, FxHashSet};

use self::{bounds::Bounds, files::Files, search::Links};
use crate::{Config, Error, config};
pub use bounds::normalize;

/// The built-in module that stands for what a package's `browser` field turns off.
const EMPTY: &str = "vuelet:empty";

/// A module's identity.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A module that the engine supplies, by its name without `node:`.
    Builtin(String),
    /// A file, by its real path.
    File(PathBuf),
}

/// What a specifier names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resolved {
    /// The module.
    pub target: Target,
    /// Whether `name_mapper` led there.
    pub is_mapped: bool,
}

struct Mapping {
    pattern: regress::Regex,
    source: String,
    replacements: Vec<String>,
}

pub(crate) struct Resolver {
    root: PathBuf,
    is_bundler: bool,
    runtime_only_vue: bool,
    mappings: Vec<Mapping>,
    files: Files,
    bounds: Bounds,
    /// Prefers a package's CommonJS build, which needs the least work and is the one that Jest runs.
    node: ResolverGeneric<Files>,
    /// For what `node` cannot find: packages with only an ES module, and TypeScript imported as `.js`.
    esm: ResolverGeneric<Files>,
    /// Prefers the ES module, as a bundler does for an `import`. It may export names that the other build lacks.
    imports: ResolverGeneric<Files>,
    /// The files that were written as ES modules.
    es_modules: RefCell<FxHashSet<PathBuf>>,
    /// By its CommonJS build, the one build in use of each package that has no `exports` to tell them apart.
    builds: RefCell<FxHashMap<PathBuf, Resolution>>,
    tsconfig: OnceCell<Option<ResolverGeneric<Files>>>,
    aliases: OnceCell<Vec<(String, PathBuf)>>,
    installed_vue: OnceCell<Option<String>>,
    known: RefCell<FxHashMap<(PathBuf, String, bool), Target>>,
}

impl Resolver {
    pub(crate) fn new(config: &Config) -> Result<Self, Error> {
        let files = Files::default();
        let browser = config.bundler.then(|| "browser".to_owned());
        let mut options = ResolveOptions {
            extensions: config.extensions.iter().map(|extension| format!(".{extension}")).collect(),
            modules: config.module_directories.clone(),
            condition_names: config.conditions.clone(),
            alias_fields: browser.iter().map(|field| vec![field.clone()]).collect(),
            main_fields: browser.into_iter().chain(["main".to_owned()]).collect(),
            ..ResolveOptions::default()
        };
        let node = ResolverGeneric::new_with_file_system(files.clone(), options.clone());
        options.condition_names.extend(["import", "module", "node"].map(String::from));
        options.main_fields.push("module".to_owned());
        options.extension_alias = vec![(".js".to_owned(), [".js", ".ts", ".tsx"].map(String::from).into())];
        let imports = node.clone_with_options(ResolveOptions {
            condition_names: ["browser", "import", "module", "development"].map(String::from).into(),
            main_fields: ["browser", "module", "main"].map(String::from).into(),
            ..options.clone()
        });
        let mappings = config
            .name_mapper
            .iter()
            .cloned()
            .map(|(source, replacements)| Ok(Mapping { pattern: config::pattern(&source)?, source, replacements }));
        Ok(Self {
            root: config.root.clone(),
            is_bundler: config.bundler,
            runtime_only_vue: config.runtime_only_vue,
            mappings: mappings.collect::<Result<_, Error>>()?,
            files,
            bounds: Bounds::new(&config.root),
            esm: node.clone_with_options(options),
            node,
            imports,
            es_modules: RefCell::default(),
            builds: RefCell::default(),
            tsconfig: OnceCell::new(),
            aliases: OnceCell::new(),
            installed_vue: OnceCell::new(),
            known: RefCell::default(),
        })
    }

    pub(crate) fn add_source(&self, path: &Path, text: String) -> PathBuf {
        let path = normalize(&self.root.join(path));
        self.files.sources().insert(path.clone(), text);
        self.bounds.add(&path);
        self.node.clear_cache();
        self.known.borrow_mut().clear();
        path
    }

    pub(crate) fn note_es_module(&self, path: &Path) {
        if self.is_bundler {
            self.es_modules.borrow_mut().insert(path.to_owned());
        }
    }

    pub(crate) fn read(&self, path: &Path) -> std::io::Result<String> {
        self.files.read_to_string(path)
    }

    pub(crate) fn may_read(&self, path: &Path) -> bool {
        let leads_inside = |real: PathBuf| self.bounds.contains(&real) || self.bounds.follow(path, &real);
        self.bounds.contains(path) && path.canonicalize().ok().is_none_or(leads_inside)
    }

    pub(crate) fn admit(&self, path: &Path) -> PathBuf {
        let rooted = normalize(&self.root.join(path));
        let real = path.canonicalize().ok().filter(|_| !self.files.sources().contains_key(&rooted)).unwrap_or(rooted);
        self.bounds.add(real.parent().filter(|folder| folder.parent().is_some()).unwrap_or(&real));
        real
    }

    fn importer(&self, from: &Path) -> String {
        from.strip_prefix(&self.root).unwrap_or(from).to_string_lossy().into_owned()
    }

    fn folder_of(&self, from: &Path) -> PathBuf {
        self.root.join(from.parent().unwrap_or(from))
    }

    pub(crate) fn resolve(
        &self,
        from: &Path,
        specifier: &str,
        is_builtin: &dyn Fn(&str) -> bool,
    ) -> Result<Resolved, Error> {
        let Some((mapping, names)) = self.map(specifier) else {
            return Ok(Resolved { target: self.target(from, specifier, false, is_builtin)?, is_mapped: false });
        };
        for (name, replacement) in names.iter().zip(&mapping.replacements) {
            // Where a replacement starts with what was matched, the script chose the place and not the project.
            match self.target(from, name, !replacement.starts_with('$'), is_builtin) {
                Err(Error::NotFound { .. }) => {}
                found => return Ok(Resolved { target: found?, is_mapped: true }),
            }
        }
        let (specifier, importer) = (specifier.to_owned(), self.importer(from));
        Err(Error::MappedNotFound { specifier, importer, pattern: mapping.source.clone(), mapped: names.join(", ") })
    }

    fn map(&self, specifier: &str) -> Option<(&Mapping, Vec<String>)> {
        let (mapping, found) = self.mappings.iter().find_map(|it| Some((it, it.pattern.find(specifier)?)))?;
        let fill = |replacement: &String| {
            (0..=found.captures.len()).rev().fold(replacement.clone(), |text, index| {
                text.replace(&format!("${index}"), found.group(index).map_or("", |range| &specifier[range]))
            })
        };
        Some((mapping, mapping.replacements.iter().map(fill).collect()))
    }

    fn target(
        &self,
        from: &Path,
        name: &str,
        is_mapped: bool,
        is_builtin: &dyn Fn(&str) -> bool,
    ) -> Result<Target, Error> {
        let vue = builtins::vue(name, self.runtime_only_vue);
        if let Some(vue) = vue.or_else(|| builtins::vue_at(name.as_ref(), self.runtime_only_vue)) {
            return self.vue(vue);
        }
        if builtins::is_composition_api(name) && self.has_early_vue() {
            return self.vue(builtins::COMPOSITION_API);
        }
        let bare = name.strip_prefix("node:").unwrap_or(name);
        if is_builtin(bare) {
            return Ok(Target::Builtin(bare.to_owned()));
        }
        let key = (self.folder_of(from), name.to_owned(), self.es_modules.borrow().contains(from));
        if let Some(known) = self.known.borrow().get(&key) {
            return Ok(known.clone());
        }
        let error = match self.file(&key.0, name, is_mapped, key.2) {
            Ok(Some(target)) => {
                self.known.borrow_mut().insert(key, target.clone());
                return Ok(target);
            }
            other => other.err(),
        };
        let (specifier, importer) = (name.to_owned(), self.importer(from));
        Err(match error {
            None => Error::Outside { specifier, importer },
            Some(_) if builtins::is_node(name) => Error::Unavailable { specifier, importer },
            Some(ResolveError::NotFound(_)) => Error::NotFound { specifier, importer, cause: None },
            Some(ResolveError::Json(error)) => {
                let cause = format!("{} is not valid JSON: {}", error.path.display(), error.message);
                Error::NotFound { specifier, importer, cause: Some(cause) }
            }
            Some(error) => Error::NotFound { specifier, importer, cause: Some(error.to_string()) },
        })
    }

    /// Gives nothing for a file that is out of bounds.
    fn file(
        &self,
        folder: &Path,
        name: &str,
        is_mapped: bool,
        is_import: bool,
    ) -> Result<Option<Target>, ResolveError> {
        // webpack's inline loaders come before the last `!`.
        let (loaders, name) = name.rsplit_once('!').filter(|it| it.0.contains("-loader")).unwrap_or(("", name));
        let found = match self.search(folder, name, Links::Follow) {
            Err(ResolveError::Ignored(_)) => return Ok(Some(Target::Builtin(EMPTY.to_owned()))),
            found => self.build(found?, folder, name, is_import),
        };
        if let Some(vue) = builtins::vue_at(found.path(), self.runtime_only_vue) {
            return Ok(Some(Target::Builtin(vue.to_owned())));
        }
        if !self.bounds.contains(found.path()) && !self.extend_bounds(folder, name, is_mapped, &found) {
            return Ok(None);
        }
        let mut path = found.path().as_os_str().to_owned();
        match found.query() {
            _ if loaders.contains("raw-loader") => path.push("?raw"),
            Some("?raw" | "?inline") => path.push("?raw"),
            Some("?url") => path.push("?url"),
            _ => {}
        }
        Ok(Some(Target::File(path.into())))
    }

    /// Chooses between the builds of a package, given the one that Node would run.
    fn build(&self, found: Resolution, folder: &Path, name: &str, is_import: bool) -> Resolution {
        if !self.is_bundler || is_path(name) || !found.path().components().any(|it| it.as_os_str() == "node_modules") {
            return found;
        }
        let package = found.package_json().cloned();
        let same_package =
            |other: &Resolution| other.package_json().map(|it| it.path()) == package.as_ref().map(|it| it.path());
        let path = found.full_path();
        let choose = || {
            is_import.then(|| self.imports.resolve(folder, name).ok().filter(same_package)).flatten().unwrap_or(found)
        };
        if package.as_ref().is_some_and(|it| it.exports().is_some()) {
            return choose();
        }
        self.builds.borrow_mut().entry(path).or_insert_with(choose).clone()
    }

    /// The paths that the project's aliases make of `name`. As in Vite, `/src/a` starts at the root or `public`.
    fn aliased(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        let aliases = self.aliases.get_or_init(|| aliases::read(&self.root)).iter();
        let rooted = name.strip_prefix('/').map(|rest| [self.root.join(rest), self.root.join("public").join(rest)]);
        let aliased = aliases.filter_map(move |(alias, target)| match name.strip_prefix(alias)? {
            "" => Some(target.clone()),
            rest => Some(target.join(rest.strip_prefix('/')?)),
        });
        aliased.chain(rooted.into_iter().flatten())
    }

    fn tsconfig(&self) -> Option<&ResolverGeneric<Files>> {
        let make = || {
            let mut files = ["tsconfig.json", "jsconfig.json"].into_iter().map(|name| self.root.join(name));
            let config_file = files.find(|file| self.files.metadata(file).is_ok())?;
            let manual =
                TsconfigDiscovery::Manual(TsconfigOptions { config_file, references: TsconfigReferences::Auto });
            Some(self.node.clone_with_options(ResolveOptions { tsconfig: Some(manual), ..self.node.options().clone() }))
        };
        self.tsconfig.get_or_init(make).as_ref()
    }

    fn installed_vue(&self) -> Option<&str> {
        let version = self.installed_vue.get_or_init(|| {
            let found = self.node.resolve(&self.root, "vue/package.json").ok()?;
            Some(found.package_json()?.version()?.to_owned())
        });
        version.as_deref()
    }

    fn has_early_vue(&self) -> bool {
        self.installed_vue().is_some_and(|version| version.split('.').nth(1).is_some_and(|minor| minor < "7"))
    }

    fn vue(&self, name: &str) -> Result<Target, Error> {
        match self.installed_vue() {
            Some(version) if !version.starts_with("2.") => Err(Error::NotVue2(version.to_owned())),
            _ => Ok(Target::Builtin(name.to_owned())),
        }
    }

    pub(crate) fn resolve_folder(&self, from: &Path, specifier: &str) -> Result<PathBuf, Error> {
        let folder = self.folder_of(from);
        let mapped = self.map(specifier).into_iter().flat_map(|(_, names)| names).map(PathBuf::from);
        let packages = folder.ancestors().map(|above| above.join("node_modules").join(specifier));
        let mut paths = mapped.chain([folder.join(specifier)]).chain(self.aliased(specifier)).chain(packages);
        let found = paths.find(|path| path.is_dir()).map(|path| normalize(&path));
        let (specifier, importer) = (specifier.to_owned(), self.importer(from));
        match found {
            Some(path) if self.may_read(&path) => Ok(path),
            Some(_) => Err(Error::Outside { specifier, importer }),
            None => Err(Error::NotFound { specifier, importer, cause: None }),
        }
    }
}

fn is_path(name: &str) -> bool {
    name.starts_with(['.', '/'])
}
