//! A project's loader: from a specifier to a file, and from a file to what the engine evaluates.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{
    Code, Config, Coverage, Error, Program, Resolved, Transform, config, env,
    error::Fault,
    resolve::Resolver,
    sfc, styles, text,
    transform::{self, Language, Options},
};

const STYLES: &[&str] = &["css", "scss", "sass", "less", "styl", "stylus", "pcss", "postcss"];
const ASSETS: &[&str] = &[
    "apng",
    "avif",
    "bmp",
    "cur",
    "gif",
    "ico",
    "jpeg",
    "jpg",
    "png",
    "svg",
    "tif",
    "tiff",
    "webp",
    "aac",
    "flac",
    "m4a",
    "mov",
    "mp3",
    "mp4",
    "ogg",
    "opus",
    "vtt",
    "wav",
    "webm",
    "eot",
    "otf",
    "ttf",
    "woff",
    "woff2",
    "pdf",
    "webmanifest",
];
const TEXTS: &[&str] = &["txt", "md", "html", "csv", "graphql", "gql"];

/// What a file comes to.
#[derive(Debug)]
pub enum Module {
    /// Code to run.
    Program(Box<Program>),
    /// The JSON text of what the file exports.
    Json(String),
}

/// Finds and transforms the modules of one project.
pub struct Loader {
    config: Config,
    resolver: Resolver,
    transforms: Vec<(regress::Regex, Transform)>,
    transform_ignore: Vec<regress::Regex>,
    /// How many files have been given counters.
    instrumented: Cell<u32>,
}

impl Loader {
    /// Fails if a pattern of `config` is not a regular expression.
    pub fn new(mut config: Config) -> Result<Self, Error> {
        config.root = config.root.canonicalize().unwrap_or(config.root);
        let transforms = config.transforms.iter().map(|(source, kind)| Ok((config::pattern(source)?, kind.clone())));
        Ok(Self {
            transforms: transforms.collect::<Result<_, Error>>()?,
            transform_ignore: config.transform_ignore.iter().map(|it| config::pattern(it)).collect::<Result<_, _>>()?,
            resolver: Resolver::new(&config)?,
            instrumented: Cell::new(0),
            config,
        })
    }

    /// The settings in use. The root has no symbolic links left in it.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The variables of `process.env`.
    pub fn env(&self) -> BTreeMap<String, String> {
        env::variables(&self.config)
    }

    /// What `specifier` names in the file `from`. `is_builtin` tells which names the engine supplies.
    pub fn resolve(&self, from: &Path, specifier: &str, is_builtin: &dyn Fn(&str) -> bool) -> Result<Resolved, Error> {
        self.resolver.resolve(from, specifier, is_builtin)
    }

    /// The folder that `specifier` names in the file `from`, aliases included.
    pub fn resolve_folder(&self, from: &Path, specifier: &str) -> Result<PathBuf, Error> {
        self.resolver.resolve_folder(from, specifier)
    }

    /// The full path of a file that the host chose. Scripts may read it and what is beside it.
    pub fn admit(&self, path: &Path) -> PathBuf {
        self.resolver.admit(path)
    }

    /// Whether `path` is in the project or in a package that it has resolved.
    pub fn may_read(&self, path: &Path) -> bool {
        self.resolver.may_read(path)
    }

    /// Adds a file that exists only in memory, by its full path or its path from the root. Gives the full path.
    pub fn add_source(&self, path: &Path, text: String) -> PathBuf {
        self.resolver.add_source(path, text)
    }

    /// The text of a file, from memory or the disk.
    pub fn read(&self, path: &Path) -> Result<String, Error> {
        self.resolver.read(path).map_err(|cause| Error::Unreadable { path: path.to_owned(), cause })
    }

    /// `path` from the project's root, if it is inside.
    pub(crate) fn relative(&self, path: &Path) -> String {
        path.strip_prefix(&self.config.root).unwrap_or(path).to_string_lossy().into_owned()
    }

    /// Reads and transforms a resolved file, whose path may end in `?raw` or `?url`.
    pub fn load(&self, path: &Path) -> Result<Module, Error> {
        let json = |value: Value| Ok(Module::Json(value.to_string()));
        let name = path.to_string_lossy();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let extension = extension.as_str();
        match self.transform_of(&name).filter(|_| extension != "json") {
            Some(Transform::Stub) => json("".into()),
            Some(Transform::Raw) => json(self.read(path)?.into()),
            Some(transform @ Transform::Custom(transformer)) => {
                // Assets need not be text.
                let source = self.read(path).or_else(|error| match std::fs::read(path) {
                    Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
                    Err(_) => Err(error),
                })?;
                let failed = |cause| Error::Transformer { path: self.relative(path), cause };
                self.program(path, &transformer.0(path, &source).map_err(failed)?, Some(transform))
            }
            Some(transform) => self.program(path, &self.read(path)?, Some(transform)),
            None if let Some(file) = name.strip_suffix("?raw") => json(self.read(file.as_ref())?.into()),
            None if name.ends_with("?url") || ASSETS.contains(&extension) => {
                json(format!("/{}", self.relative(path).trim_start_matches('/').trim_end_matches("?url")).into())
            }
            None if TEXTS.contains(&extension) => json(self.read(path)?.into()),
            None if STYLES.contains(&extension) && name.contains(".module.") => {
                json(self.css_module(path, &self.read(path)?).into())
            }
            None if STYLES.contains(&extension) => Ok(Module::Json("{}".to_owned())),
            None if extension == "json" => checked_json(Code::new(&self.read(path)?, &name)),
            None => self.program(path, &self.read(path)?, None),
        }
    }

    /// Transforms a module whose text is at hand, such as a page's inline one.
    pub fn load_source(&self, path: &Path, source: &str) -> Result<Module, Error> {
        self.program(path, source, None)
    }

    fn transform_of(&self, path: &str) -> Option<&Transform> {
        let (_, transform) = self.transforms.iter().find(|(pattern, _)| pattern.find(path).is_some())?;
        self.transform_ignore.iter().all(|pattern| pattern.find(path).is_none()).then_some(transform)
    }

    fn program(&self, path: &Path, source: &str, transform: Option<&Transform>) -> Result<Module, Error> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut code = Code::new(source, &path.to_string_lossy());
        let mut options =
            Options { language: Language::named(&extension).unwrap_or_default(), strict: transform.is_some() };
        let mut dependencies = Vec::new();
        let is_instrumented = self.config.instrument.as_ref().is_some_and(|instrument| instrument.0(path));
        let next_id = || self.instrumented.replace(self.instrumented.get() + 1);
        let mut coverage = is_instrumented.then(|| Coverage::new(next_id(), code.file(), code.text()));
        let is_component = match transform {
            Some(Transform::Custom(_)) => source.trim_start().starts_with('<'),
            _ => extension == "vue" || matches!(transform, Some(Transform::Vue)),
        };
        if is_component {
            sfc::Assembled { language: options.language, dependencies } =
                sfc::assemble(self, path, &mut code, coverage.as_mut())?;
        }
        let mut program = transform::module(code, options, coverage)?;
        if program.is_esm {
            self.resolver.note_es_module(path);
        }
        program.dependencies.append(&mut dependencies);
        Ok(Module::Program(Box::new(program)))
    }

    pub(crate) fn css_module(&self, path: &Path, css: &str) -> serde_json::Map<String, Value> {
        let hash = styles::short_hash(&self.relative(path));
        styles::classes(
            css,
            |name| if self.config.vue_jest { name.to_owned() } else { format!("_{name}_{}", &hash[..5]) },
        )
    }
}

/// The file behind a resolved path, which may end in `?raw` or `?url`.
pub fn without_query(path: &Path) -> &Path {
    path.to_str().and_then(|name| name.strip_suffix("?raw").or(name.strip_suffix("?url"))).map_or(path, Path::new)
}

fn checked_json(code: Code) -> Result<Module, Error> {
    let Err(error) = serde_json::from_str::<serde::de::IgnoredAny>(code.text()) else {
        return Ok(Module::Json(code.text().to_owned()));
    };
    let offset = text::offset_at(code.text(), error.line() as u32, error.column() as u32);
    let message = error.to_string();
    Err(code
        .error(Fault::new(offset, format!("Invalid JSON: {}", message.split(" at line ").next().unwrap_or_default())))
        .into())
}
