//! How a project's modules are found and read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What is done with a file, in place of what its extension implies.
#[derive(Clone, Debug)]
pub enum Transform {
    /// JavaScript or TypeScript, made strict as Babel makes it.
    Script,
    /// A single-file component.
    Vue,
    /// Exports an empty string.
    Stub,
    /// Exports its text.
    Raw,
    /// Rewritten first, into a script or a single-file component.
    Custom(Transformer),
}

/// Rewrites the text of a file, or says why it cannot.
#[derive(Clone)]
pub struct Transformer(pub Arc<Rewrite>);

type Rewrite = dyn Fn(&Path, &str) -> Result<String, String> + Send + Sync;

impl std::fmt::Debug for Transformer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Transformer")
    }
}

/// Tells which files get coverage counters.
#[derive(Clone)]
pub struct Instrument(pub Arc<dyn Fn(&Path) -> bool + Send + Sync>);

impl std::fmt::Debug for Instrument {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Instrument")
    }
}

/// A project's settings. Start from [`Config::app`] or [`Config::jest`].
#[derive(Clone, Debug)]
pub struct Config {
    /// The project's folder.
    pub root: PathBuf,
    /// The extensions to try, in order, without dots.
    pub extensions: Vec<String>,
    /// The folders that hold packages: a name is looked for in each ancestor, and a full path as it is.
    pub module_directories: Vec<String>,
    /// The conditions of `exports` in `package.json`.
    pub conditions: Vec<String>,
    /// Whether to resolve as a bundler does: the `browser` field counts, and the project's aliases come first.
    pub bundler: bool,
    /// Jest's `moduleNameMapper`: a JavaScript regular expression, and the replacements to try, with `$1` and so on.
    pub name_mapper: Vec<(String, Vec<String>)>,
    /// Jest's `transform`: the first regular expression that matches a path decides.
    pub transforms: Vec<(String, Transform)>,
    /// Jest's `transformIgnorePatterns`: the paths that `transforms` does not apply to.
    pub transform_ignore: Vec<String>,
    /// Whether components are built as vue-jest builds them: no scope ids, asset URLs or hashed class names.
    pub vue_jest: bool,
    /// How templates are compiled.
    pub compiler: vuelet_compiler::Options,
    /// Whether a bare `vue` is the build without a compiler.
    pub runtime_only_vue: bool,
    /// `NODE_ENV`, unless the environment sets it.
    pub mode: String,
    /// Whether `.env` files are read.
    pub env_files: bool,
    /// The files whose coverage is measured, if any are.
    pub instrument: Option<Instrument>,
}

fn strings(items: &[&str]) -> Vec<String> {
    items.iter().map(|&item| item.to_owned()).collect()
}

impl Config {
    /// An app in `root`, as Vue CLI or Vite would serve it.
    pub fn app(root: impl Into<PathBuf>) -> Self {
        Self {
            root: root.into(),
            extensions: strings(&["js", "mjs", "ts", "jsx", "tsx", "vue", "json", "cjs"]),
            module_directories: strings(&["node_modules"]),
            conditions: strings(&["browser", "require", "development"]),
            bundler: true,
            name_mapper: Vec::new(),
            transforms: Vec::new(),
            transform_ignore: Vec::new(),
            vue_jest: false,
            compiler: vuelet_compiler::Options::default(),
            runtime_only_vue: false,
            mode: "development".to_owned(),
            env_files: true,
            instrument: None,
        }
    }

    /// The app that `entry` belongs to: the nearest folder above it with a `package.json`, or else the working
    /// directory if that holds it, or else its own folder.
    pub fn for_entry(entry: &Path) -> Self {
        let working = std::env::current_dir().unwrap_or_default();
        let entry = entry.canonicalize().unwrap_or_else(|_| working.join(entry));
        let package = entry.ancestors().skip(1).find(|folder| folder.join("package.json").is_file());
        let holds_it = entry.starts_with(&working) && working.parent().is_some();
        let mut config = Self::app(package.or(holds_it.then_some(&working)).or(entry.parent()).unwrap_or(&working));
        let manifest = std::fs::read_to_string(config.root.join("package.json")).unwrap_or_default();
        if manifest.contains("\"@vue/cli-service\"") {
            config.compiler.whitespace = Some(vuelet_compiler::Whitespace::Condense);
        }
        config
    }

    /// Tests in `root`, with the defaults of Jest and its jsdom environment.
    pub fn jest(root: impl Into<PathBuf>) -> Self {
        Self {
            extensions: strings(&["js", "mjs", "cjs", "jsx", "ts", "tsx", "json", "vue"]),
            conditions: strings(&["browser", "require"]),
            bundler: false,
            transforms: vec![(r"\.[jt]sx?$".to_owned(), Transform::Script)],
            transform_ignore: strings(&["/node_modules/"]),
            mode: "test".to_owned(),
            env_files: false,
            ..Self::app(root)
        }
    }
}

/// A JavaScript regular expression from the configuration.
pub(crate) fn pattern(source: &str) -> Result<regress::Regex, crate::Error> {
    regress::Regex::new(source).map_err(|cause| crate::Error::Pattern { pattern: source.to_owned(), cause: cause.text })
}
