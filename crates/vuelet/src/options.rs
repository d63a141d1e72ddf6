//! What a page is made with.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use vuelet_engine::modules::Config;

/// How a [`Page`](crate::Page) is set up.
///
/// ```
/// use vuelet::{Options, Page};
///
/// let options = Options::new()
///     .url("https://example.com/users/7")
///     .source("Path.vue", "<template><p>{{ path }}</p></template><script src='./path.js'></script>")
///     .source("path.js", "export default { data: () => ({ path: location.pathname }) }");
/// assert_eq!(Page::new(options)?.component("Path.vue")?.render(())?, "<p>/users/7</p>");
/// # Ok::<(), vuelet::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Options {
    pub(crate) project: Config,
    pub(crate) engine: vuelet_engine::Options,
    pub(crate) browser: vuelet_browser::Options,
    pub(crate) sources: Vec<(PathBuf, String)>,
    pub(crate) local_scripts: HashMap<String, PathBuf>,
    pub(crate) prints_console: bool,
    pub(crate) has_viewport: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// An empty page at `http://localhost/`, for the project in the working directory.
    pub fn new() -> Self {
        Self::for_project(Config::app("."))
    }

    /// The same, for the project that `entry` belongs to: that of the nearest `package.json` above it.
    pub fn for_entry(entry: impl AsRef<Path>) -> Self {
        Self::for_project(Config::for_entry(entry.as_ref()))
    }

    fn for_project(project: Config) -> Self {
        let (engine, browser, sources, local_scripts) = Default::default();
        Self { project, engine, browser, sources, local_scripts, prints_console: false, has_viewport: false }
    }

    /// Sets what `location` starts as.
    pub fn url(mut self, url: impl Into<String>) -> Self {
        self.browser.url = url.into();
        self
    }

    /// Sets the time zone, such as `Europe/Paris`, in place of the system's.
    pub fn time_zone(mut self, name: impl Into<String>) -> Self {
        self.engine.time_zone = Some(name.into());
        self
    }

    /// Adds a file that exists only in memory, by its path from the project's root. It hides one on disk.
    pub fn source(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.sources.push((path.into(), text.into()));
        self
    }

    /// Runs `file` for a page's `<script>` whose `src` is `url`.
    pub fn local_script(mut self, url: impl Into<String>, file: impl Into<PathBuf>) -> Self {
        self.local_scripts.insert(url.into(), file.into());
        self
    }

    /// Adds what apps take for granted in a browser and jsdom lacks: `matchMedia`, `ResizeObserver` and scrolling.
    pub fn viewport(mut self, has_viewport: bool) -> Self {
        self.has_viewport = has_viewport;
        self
    }

    /// Prints console messages, to stdout or for warnings and errors to stderr, instead of keeping them.
    pub fn print_console(mut self) -> Self {
        self.prints_console = true;
        self
    }
}
