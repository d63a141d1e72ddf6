//! What `run` and `render` share: a page, set up from the command line, and the worst that has happened in it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use vuelet::{Error, Options, Page, Response, ScriptErrorKind};

use super::limits::Limits;
use super::{Status, report_error};

#[derive(clap::Args)]
#[command(next_help_heading = "Page")]
pub(crate) struct PageArgs {
    /// What `location` starts as: a URL, or a path such as /users/7
    #[arg(long, default_value = "http://localhost/")]
    url: String,
    /// Run a script before the app, to set globals, storage or routes
    #[arg(long, value_name = "FILE")]
    setup: Vec<PathBuf>,
    /// Answer fetch and XMLHttpRequest from a file; URL may be a path, hold * and follow a method
    #[arg(long, value_name = "URL=FILE", value_parser = url_and_file)]
    route: Vec<(String, PathBuf)>,
    /// Run a local file for a page's remote <script src>
    #[arg(long, value_name = "URL=FILE", value_parser = url_and_file)]
    local_script: Vec<(String, PathBuf)>,
    #[command(flatten)]
    limits: Limits,
}

/// A URL may have a `=` of its own.
fn url_and_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    text.rsplit_once('=').map(|(url, file)| (url.to_owned(), file.into())).ok_or("expected URL=FILE")
}

pub(super) struct Session {
    pub(super) page: Page,
    file: PathBuf,
    status: Status,
}

impl Session {
    /// Does `work` in a page for the project of `file`, and ends the process: freeing the page would only take time.
    pub(super) fn run(
        file: &Path,
        args: &PageArgs,
        has_viewport: bool,
        work: impl FnOnce(&mut Self) -> Result<(), Status>,
    ) -> ! {
        args.limits.enforce(file);
        vuelet_engine::with_large_stack(|| {
            let page =
                Page::new(options(file, args).viewport(has_viewport)).unwrap_or_else(|error| exit(report(&error)));
            let mut session = Self { page, file: file.to_owned(), status: Status::Success };
            let outcome = session.set_up(args).and_then(|()| work(&mut session));
            exit(session.status.max(outcome.err().unwrap_or(Status::Success)))
        })
    }

    fn set_up(&mut self, args: &PageArgs) -> Result<(), Status> {
        for (pattern, file) in &args.route {
            let added = response(file).and_then(|response| self.page.route(pattern, move |_| response.clone()));
            added.map_err(|error| report(&error))?;
        }
        args.setup.iter().try_for_each(|script| self.page.run(script).map_err(|error| report(&error)))
    }

    /// Reports a failure. If it was the app's, the session goes on, as a browser would.
    pub(super) fn attempt(&mut self, step: impl FnOnce(&Page) -> vuelet::Result<()>) -> Result<(), Status> {
        match step(&self.page) {
            Err(Error::Script(mut errors)) => {
                for error in errors.iter_mut().filter(|error| error.position.is_none()) {
                    error.report += &format!("\n    while running {}", self.file.display());
                }
                self.status = report(&Error::Script(errors));
            }
            Err(error) => return Err(report(&error)),
            Ok(()) => {}
        }
        Ok(())
    }
}

fn options(file: &Path, args: &PageArgs) -> Options {
    let origin = if args.url.starts_with(['/', '#', '?']) { "http://localhost" } else { "" };
    let options = Options::for_entry(file).url([origin, &args.url].concat()).print_console();
    args.local_script.iter().fold(options, |options, (url, file)| options.local_script(url, file))
}

fn response(file: &Path) -> vuelet::Result<Response> {
    let body = fs::read(file).map_err(|cause| Error::Unreadable { path: file.to_owned(), cause })?;
    let content_type = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("json") => "application/json",
        Some("html" | "htm") => "text/html",
        Some("xml") => "application/xml",
        Some("svg") => "image/svg+xml",
        _ => "text/plain",
    };
    Ok(Response::new(content_type, body))
}

fn exit(status: Status) -> ! {
    _ = io::stdout().flush();
    // SAFETY: nothing is left to write. An ordinary exit would have the allocator hand its pages back first.
    unsafe { libc::_exit(status as i32) }
}

pub(super) fn report(error: &Error) -> Status {
    match error {
        Error::Script(errors) => {
            // Vue's warning about a template says all that there is to say.
            for error in errors.iter().filter(|error| error.kind != ScriptErrorKind::Template) {
                let kind = if error.kind == ScriptErrorKind::Rejection { "unhandled rejection: " } else { "" };
                report_error(format_args!("{kind}{error}"));
            }
        }
        Error::RemoteScript { url, .. } => report_error(format_args!(
            "{error}. Save it as a local file, then change the src or pass --local-script '{url}=FILE'."
        )),
        _ => report_error(error),
    }
    if matches!(error, Error::Script(_) | Error::NoMatch(_)) { Status::Failure } else { Status::BadInput }
}
