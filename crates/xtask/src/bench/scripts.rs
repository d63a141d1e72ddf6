//! Scripts that run on vuelet and on each peer.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use vuelet_compiler::parse_component;

use super::{Bench, PEERS, against_fastest, heading, median, read, time, workload};
use crate::process;

const COLD_RUNS: usize = 7;

/// What `tests/bench/harness.js` prints.
#[derive(Deserialize)]
struct Steps {
    ms: Map<String, Value>,
    hash: i32,
}

/// `tests/bench/Report.vue` with some rows, for vuelet and for the peers.
pub(super) struct Report {
    pub(super) component: PathBuf,
    pub(super) props: PathBuf,
    /// A script that defines `render()`, which gives the HTML.
    pub(super) script: String,
}

impl Report {
    pub(super) fn new(bench: &Bench, rows: usize) -> Result<Self> {
        let row = |id| json!({ "id": id, "name": format!("Item <{id}>"), "cents": id * 37 % 5000, "tags": ["a", "b"] });
        let props = json!({ "title": "Orders", "rows": (0..rows).map(row).collect::<Vec<_>>() }).to_string();
        let source = read("Report.vue")?;
        let file = parse_component(&source);
        let (template, script) = file.template.zip(file.script).context("Report.vue lacks a block")?;
        let script = format!(
            "{}
            const Report = Vue.extend({{ ...options, template: {} }});
            function render() {{
              const vm = new Report({{ propsData: JSON.parse({}) }}).$mount();
              const html = vm.$el.outerHTML;
              vm.$destroy();
              return html;
            }}\n",
            script.content.replace("export default", "const options ="),
            json!(template.content.trim()),
            json!(props),
        );
        Ok(Self { component: workload("Report.vue"), props: bench.write("props.json", &props)?, script })
    }
}

pub(super) fn cold(bench: &Bench) -> Result<()> {
    heading(&["Command", "vuelet", "Fastest peer", "Ratio", PEERS[0].name]);
    let script = workload("cold.js");
    whole_process(bench, "`run`, a list of 20 components", bench.vuelet("run", &script), &script)?;
    for rows in [20, 2000] {
        let report = Report::new(bench, rows)?;
        let script = bench.write("report.js", &(report.script + "console.log(render());"))?;
        let mut render = bench.vuelet("render", &report.component);
        render.arg("--props").arg(&report.props);
        whole_process(bench, &format!("`render`, a `.vue` file with {rows} rows"), render, &script)?;
    }
    Ok(())
}

fn whole_process(bench: &Bench, name: &str, mut ours: Command, script: &Path) -> Result<()> {
    if !bench.wants(name) {
        return Ok(());
    }
    let expected = process::succeed(&mut bench.peer(&PEERS[0], script))?.stdout;
    ensure!(process::succeed(&mut ours)?.stdout == expected, "{name}: the output differs from Vue's");
    let wall = |command: &mut Command| {
        (0..COLD_RUNS).map(|_| Ok(process::succeed(command)?.wall_ms)).collect::<Result<_>>().map(median)
    };
    let theirs = PEERS.iter().map(|peer| wall(&mut bench.peer(peer, script))).collect::<Result<Vec<_>>>()?;
    println!("| {name} | {} | {} |", against_fastest(wall(&mut ours)?, &theirs).0, time(theirs[0]));
    Ok(())
}

/// Each step of each workload in a folder of `tests/bench`, against the fastest peer for that step.
pub(super) fn warm(bench: &Bench, folder: &str) -> Result<()> {
    heading(&["Workload", "Step", "vuelet", "Fastest peer", "Ratio"]);
    let mut files = fs::read_dir(workload(folder))?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    let mut ratios = Vec::new();
    for file in files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        if !bench.wants(&name) {
            continue;
        }
        let script = bench.write("steps.js", &(read("harness.js")? + &fs::read_to_string(&file)?))?;
        let ours = steps(bench.vuelet("run", &script))?;
        let theirs = PEERS.iter().map(|peer| steps(bench.peer(peer, &script))).collect::<Result<Vec<_>>>()?;
        ensure!(ours.hash == theirs[0].hash, "{name}: the markup differs from Vue's");
        for step in ours.ms.keys() {
            let ms = |steps: &Steps| steps.ms[step].as_f64().unwrap_or(f64::NAN);
            let (cells, ratio) = against_fastest(ms(&ours), &theirs.iter().map(ms).collect::<Vec<_>>());
            println!("| {name} | {step} | {cells} |");
            ratios.push(ratio);
        }
    }
    if let Some(worst) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("\nGeometric mean {mean:.1}x, worst step {worst:.1}x.");
    }
    Ok(())
}

fn steps(mut command: Command) -> Result<Steps> {
    let finished = process::succeed(&mut command)?;
    // Vue only logs an error in a render, and a step that threw would look fast.
    ensure!(finished.stderr.is_empty(), "{command:?}: {}", finished.stderr);
    serde_json::from_str(&finished.stdout).with_context(|| format!("{command:?} printed {:?}", finished.stdout))
}
