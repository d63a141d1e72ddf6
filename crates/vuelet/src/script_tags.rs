//! Opening an HTML page: what each of its `<script>` tags runs.

use std::path::{Path, PathBuf};

use boa_engine::{Context, JsResult};
use url::Url;
use vuelet_browser::Script;
use vuelet_engine::{event_loop, js, modules};

use crate::{Error, Page, Position, Result};

enum Code {
    Classic {
        path: PathBuf,
        text: String,
    },
    InlineModule {
        path: PathBuf,
        text: String,
    },
    Module(PathBuf),
    /// Vue itself, which is a global already.
    BuiltIn,
}

impl Code {
    fn run(&self, cx: &mut Context) -> JsResult<()> {
        match self {
            Self::Classic { path, text } => vuelet_engine::eval_script(cx, text, &path.to_string_lossy()).map(drop),
            Self::InlineModule { path, text } => modules::eval_module(cx, text, path).map(drop),
            Self::Module(path) => modules::load_file(cx, path).map(drop),
            Self::BuiltIn => Ok(()),
        }
    }
}

impl Page {
    /// Nothing runs unless every script can be read. After that, as in a browser, one that throws stops no other.
    pub(crate) fn open_html(&self, path: &Path) -> Result<()> {
        let (path, html) = self.source(path)?;
        let html = html.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let scripts = self.enter(|cx| {
            vuelet_browser::load_page(cx, &html).or_else(|error| {
                let cause = js::to_text(&js::get_value(&js::error_value(error, cx), "message", cx)?, cx)?;
                Err(js::range_error(format!("{}: {cause}", path.display())))
            })
        })?;
        let codes = scripts.iter().map(|script| self.code(script, &path, &html)).collect::<Result<Vec<_>>>()?;
        self.enter(|cx| {
            for (script, code) in scripts.iter().zip(codes) {
                vuelet_browser::set_current_script(cx, (!script.is_module).then_some(&script.element));
                if let Err(error) = code.run(cx) {
                    vuelet_engine::report_uncaught(cx, error);
                }
                event_loop::run_microtasks(cx);
            }
            vuelet_browser::finish_loading(cx)
        })
    }

    fn code(&self, script: &Script, page: &Path, html: &str) -> Result<Code> {
        let Some(src) = script.src.as_deref().map(str::trim) else {
            // Padding makes the script's lines and columns those of the page.
            let Position { line, column, .. } = position_of(&script.text, page, html);
            let text = "\n".repeat(line as usize - 1) + &" ".repeat(column as usize - 1) + &script.text;
            let path = page.to_owned();
            return Ok(if script.is_module { Code::InlineModule { path, text } } else { Code::Classic { path, text } });
        };
        let found = match self.0.local_scripts.get(src) {
            Some(file) => Some(self.source(file)),
            None => local_path(src, page).map(|file| {
                if !self.enter(modules::loader)?.may_read(&file) {
                    return Err(Error::Invalid(format!(
                        "{}: {src} is outside the project and its packages. To run it, name it as a local script",
                        position_of(src, page, html)
                    )));
                }
                self.source(&file).or_else(|error| self.public_source(src, page).ok_or(error))
            }),
        };
        let version = match &found {
            Some(Ok((path, text))) => vue_in_file(path, text),
            _ => vue_in_url(src),
        };
        match (version, found) {
            (Some('2'), _) => Ok(Code::BuiltIn),
            (Some(major), _) => {
                let position = position_of(src, page, html);
                Err(Error::Invalid(format!("{position}: {src} is Vue {major}, and vuelet runs Vue 2 only")))
            }
            (None, Some(found)) => found
                .map(|(path, text)| if script.is_module { Code::Module(path) } else { Code::Classic { path, text } }),
            (None, None) => Err(Error::RemoteScript { url: src.to_owned(), position: position_of(src, page, html) }),
        }
    }

    /// Development servers also serve the `public` folder at the root.
    fn public_source(&self, src: &str, page: &Path) -> Option<(PathBuf, String)> {
        let file = local_path(&format!("public/{}", src.strip_prefix('/')?), page)?;
        self.enter(modules::loader).ok()?.may_read(&file).then(|| self.source(&file).ok())?
    }
}

/// The file that `src` names, unless it is remote. The page's folder stands for the root of the site.
fn local_path(src: &str, page: &Path) -> Option<PathBuf> {
    let relative = if src.starts_with("//") { return None } else { src.strip_prefix('/').unwrap_or(src) };
    Url::from_file_path(page).ok()?.join(relative).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

/// Where `text` first stands in the page, or else the page's start.
fn position_of(text: &str, page: &Path, html: &str) -> Position {
    let offset = html.find(&format!(">{text}</")).map(|tag| tag + 1).or_else(|| html.find(text)).unwrap_or(0);
    Position::at(&page.to_string_lossy(), html, offset as u32)
}

/// The major version of Vue, if the file is a build of it. An app may call a script of its own `vue.js`.
fn vue_in_file(path: &Path, text: &str) -> Option<char> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let banner = &text[..text.floor_char_boundary(100)];
    let version = banner.split_once("Vue.js v").or_else(|| banner.split_once("* vue v"));
    version.filter(|_| name.starts_with("vue"))?.1.chars().next()
}

/// The major version of Vue, if the URL names it: `…/vue@2`, `…/vue/2.7.16/vue.min.js`.
fn vue_in_url(src: &str) -> Option<char> {
    let segments: Vec<&str> = src.split(['?', '#']).next()?.split('/').collect();
    let name = segments.last()?;
    let after_vue = name.strip_prefix("vue")?;
    let is_vue =
        matches!(after_vue.as_bytes(), [] | [b'.' | b'@', ..] | [b'-' | b'_', b'0'..=b'9', ..] | [b'2', b'.', ..]);
    let is_vue_3 = name.contains(".global")
        || segments.iter().any(|segment| ["vue@3", "vue@next", "3."].iter().any(|start| segment.starts_with(start)));
    is_vue.then_some(if is_vue_3 { '3' } else { '2' })
}
