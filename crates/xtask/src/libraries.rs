//! `cargo xtask libraries`: each script in `tests/libraries` must print on vuelet what it prints on real Vue.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use similar::TextDiff;

use crate::{process, reference};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Run only these scripts, such as `vuex`
    names: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (vuelet, folder) = (reference::vuelet()?, reference::install()?);
    let (mut tried, mut differing) = (0, 0);
    for source in scripts()? {
        let name = source.file_stem().unwrap_or_default().to_string_lossy();
        if !args.names.is_empty() && !args.names.iter().any(|wanted| *wanted == name) {
            continue;
        }
        // Beside the packages, so that both sides resolve the same files.
        let script = folder.join(format!("library-{name}.js"));
        fs::copy(&source, &script)?;
        let expected = output(Command::new("node").arg("run-module.js").arg(&script), &folder)?;
        let difference = match output(Command::new(&vuelet).arg("run").arg(&script), &folder) {
            Ok(printed) if printed == expected => None,
            Ok(printed) => Some(diff(&expected, &printed)),
            Err(error) => Some(error.to_string()),
        };
        println!("{name}: {}", difference.as_ref().map_or("same".to_owned(), |it| format!("differs\n{it}")));
        tried += 1;
        differing += usize::from(difference.is_some());
    }
    ensure!(tried > 0, "no script of that name in tests/libraries");
    ensure!(differing == 0, "{differing} of {tried} scripts differ from real Vue");
    Ok(())
}

fn scripts() -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(reference::repository().join("tests/libraries"))?;
    let mut scripts = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    scripts.sort();
    Ok(scripts)
}

fn output(command: &mut Command, folder: &Path) -> Result<String> {
    Ok(process::succeed(command.current_dir(folder))?.stdout)
}

/// A page is printed on one line, so it is compared a tag at a time.
fn diff(expected: &str, printed: &str) -> String {
    let [expected, printed] = [expected, printed].map(|text| text.replace("><", ">\n<"));
    TextDiff::from_lines(&expected, &printed).unified_diff().context_radius(2).header("Vue", "vuelet").to_string()
}
