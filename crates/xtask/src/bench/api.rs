//! Work inside one process. vuelet's side is `crates/vuelet/benches/api.rs`.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::scripts::Report;
use super::{Bench, PEERS, against_fastest, heading, read, time};
use crate::{process, reference};

/// What either side prints: the mean time of a warm call, and what the call gives.
#[derive(Deserialize)]
struct Repeated {
    ms: f64,
    output: Value,
}

fn repeated(command: &mut Command) -> Result<Repeated> {
    Ok(serde_json::from_str(&process::succeed(command)?.stdout)?)
}

fn ours(bench: &Bench, action: &str, files: &[&Path]) -> Result<Repeated> {
    repeated(reference::cargo("bench", &bench.args.binary.profile).args(["--bench", "api", "--", action]).args(files))
}

pub(super) fn compile(bench: &Bench) -> Result<()> {
    let mut extract = Command::new("node");
    extract.arg("templates.js").arg(bench.scratch.path()).arg("node_modules/element-ui/packages");
    let mut templates = Vec::new();
    for line in process::succeed(extract.current_dir(&bench.reference))?.stdout.lines() {
        let entry: Value = serde_json::from_str(line)?;
        templates.push(std::fs::read_to_string(entry["file"].as_str().unwrap_or_default())?);
    }
    let (count, templates) = (templates.len(), json!(templates).to_string());
    let ours = ours(bench, "compile", &[&bench.write("templates.json", &templates)?])?;
    let script = format!(
        "const {{ compile }} = require('vue-template-compiler'), templates = {templates};
        repeat(() => templates.map(text => compile(text)).map(result => [result.render, result.staticRenderFns]));"
    );
    let theirs = repeated(Command::new("node").arg(bench.write("compile.js", &(read("repeat.js")? + &script))?))?;
    ensure!(ours.output == theirs.output, "the code differs from vue-template-compiler's");
    heading(&["Templates", "vuelet", "vue-template-compiler", "Ratio"]);
    println!("| {count} | {} | {} | {:.1}x |", time(ours.ms), time(theirs.ms), theirs.ms / ours.ms);
    Ok(())
}

pub(super) fn render(bench: &Bench) -> Result<()> {
    heading(&["Rows", "vuelet", "Fastest peer", "Ratio"]);
    for rows in [20, 2000] {
        let report = Report::new(bench, rows)?;
        let ours = ours(bench, "render", &[&report.component, &report.props])?;
        let script = bench.write("report.js", &(read("repeat.js")? + &report.script + "repeat(render);"))?;
        let theirs = PEERS.iter().map(|peer| repeated(&mut bench.peer(peer, &script))).collect::<Result<Vec<_>>>()?;
        ensure!(ours.output == theirs[0].output, "the markup differs from Vue's");
        println!("| {rows} | {} |", against_fastest(ours.ms, &theirs.iter().map(|it| it.ms).collect::<Vec<_>>()).0);
    }
    Ok(())
}
