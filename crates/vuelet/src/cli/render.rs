//! `vuelet render`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use console::style;
use serde_json::{Map, Value};
use vuelet::{Element, Error, Page};

use super::session::{PageArgs, Session, report};
use super::{Status, print};

const EXAMPLES: &str = "\
Steps can call find, findAll, exists, text, html, component, click, type, check, press, trigger and wait:
  type('.new-todo', 'Buy milk'); press('.new-todo', 'Enter'); wait(300)

Examples:
  vuelet render index.html --script steps.js --select .todo-list --pretty
  vuelet render src/Greeting.vue --props '{\"name\": \"Ada\"}'
  vuelet render src/main.js --url /users/7 --route /api/users/7=user.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A page (.html), an entry script or a component
    file: PathBuf,
    /// The component's props: a JSON object, or a file that holds one
    #[arg(long, value_name = "JSON", value_parser = props)]
    props: Option<Map<String, Value>>,
    /// Print only the elements that match, one after another
    #[arg(long, value_name = "CSS")]
    select: Option<String>,
    /// Drive the app before printing it
    #[arg(long, value_name = "STEPS.js")]
    script: Vec<PathBuf>,
    /// How far to move the clock before printing; no real time passes
    #[arg(long, value_name = "MS", default_value_t = vuelet::SETTLE_TIME.as_millis() as u64)]
    wait: u64,
    /// Indent the HTML
    #[arg(long)]
    pretty: bool,
    /// Print the VNode tree as JSON, instead of the HTML
    #[arg(long, conflicts_with = "select")]
    vnodes: bool,
    /// Explain each update on stderr: the data that changed, the components that rendered, the DOM operations
    #[arg(long)]
    trace: bool,
    /// Print again whenever a change to the project changes the result
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    page: PageArgs,
}

fn props(argument: &str) -> Result<Map<String, Value>, String> {
    let json = match argument.trim_start().starts_with(['{', '[']) {
        true => argument.to_owned(),
        false => {
            let read = fs::read_to_string(argument.strip_prefix('@').unwrap_or(argument));
            read.map_err(|cause| format!("it is not a JSON object, and cannot be read as a file: {cause}"))?
        }
    };
    serde_json::from_str(json.trim_start_matches('\u{feff}'))
        .map_err(|cause| format!("it is not a JSON object: {cause}"))
}

pub(crate) fn run(args: &Args) -> ExitCode {
    if args.watch {
        return super::watch::repeat(&args.file, args.script.iter().map(PathBuf::as_path)).into();
    }
    Session::run(&args.file, &args.page, true, |session| {
        if args.trace {
            session.attempt(Page::trace)?;
        }
        session.attempt(|page| page.open_with(&args.file, &args.props))?;
        for steps in &args.script {
            session.attempt(|page| page.run_steps(steps))?;
        }
        session.attempt(|page| page.advance(Duration::from_millis(args.wait)))?;
        for (number, update) in (1..).zip(session.page.updates()) {
            _ = write!(io::stderr(), "{}\n{update}", style(format!("Update {number}")).bold().for_stderr());
        }
        let output = output(&session.page, args).map_err(|error| report(&error))?;
        match if output.is_empty() { Status::Success } else { print(output) } {
            Status::Success => Ok(()),
            failure => Err(failure),
        }
    })
}

fn output(page: &Page, args: &Args) -> vuelet::Result<String> {
    let parts = match &args.select {
        _ if args.vnodes => page.vnodes()?.iter().map(|tree| format!("{tree:#}")).collect(),
        Some(selector) => match page.find_all(selector)? {
            elements if elements.is_empty() => return Err(Error::NoMatch(selector.clone())),
            elements => elements.iter().map(Element::html).collect(),
        },
        None => vec![page.html()],
    };
    let lay_out = |part: String| if args.pretty && !args.vnodes { vuelet_dom::pretty::pretty(&part) } else { part };
    Ok(parts.into_iter().map(lay_out).collect::<Vec<_>>().join("\n"))
}
