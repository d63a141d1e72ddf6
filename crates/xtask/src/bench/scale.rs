//! Processor time at a tenth of a size and at that size. Work that grows faster than its job is a fault.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::{Bench, PEERS, heading, read, time};
use crate::process;

/// Linear work gives 10, and somewhat more once it outgrows the processor's caches. Quadratic work gives 100.
const MAX_GROWTH: f64 = 25.0;
/// Cases that are known to be quadratic, and why. `docs/performance.md` explains each.
const QUADRATIC: [(&str, &str); 18] = [
    ("rows with refs that were read", "as in Vue"),
    ("components on an event bus", "as in Vue"),
    ("watchers of one value", "as in Vue"),
    ("items: shift", "as in V8"),
    ("items: splice from the middle", "as in V8"),
    ("array: shift", "as in V8"),
    ("keys: style", "as in jsdom"),
    ("keys: v-bind", "as in jsdom"),
    ("listeners of one event", "as in jsdom"),
    ("lines in a diff: shuffled", "as in Jest"),
    ("keys: delete", "in Boa"),
    ("object: add, list, delete", "in Boa"),
    ("Map and Set: add, delete", "in Boa"),
    ("string: append", "in Boa"),
    ("functions in a script", "in Boa"),
    ("events of an element", "in vuelet"),
    ("named slots", "in vuelet"),
    ("keys in storage", "in vuelet"),
];
const FILES: (&str, usize) = ("test files in a suite", 2000);

/// A file of `tests/bench/scale`. Each case starts a line with `scale('name', size,`.
struct Cases {
    source: String,
}

impl Cases {
    fn read(name: &str) -> Result<Self> {
        Ok(Self { source: read("scale/harness.js")? + &read(&format!("scale/{name}.js"))? })
    }

    fn wanted(&self, bench: &Bench) -> Result<Vec<(&str, usize)>> {
        let calls = self.source.lines().filter_map(|line| line.strip_prefix("scale('")?.split_once("', "));
        let sized = calls.filter(|(name, _)| bench.wants(name)).map(|(name, rest)| {
            let size = rest.split(',').next().and_then(|size| size.replace('_', "").parse().ok());
            Ok((name, size.with_context(|| format!("{name} has no size"))?))
        });
        sized.collect()
    }

    fn script(&self, cases: &[(&str, usize)]) -> String {
        format!("{}\nrunCases({});", self.source, serde_json::json!(cases))
    }
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    heading(&["Case", "Size", "A tenth of it", "All of it", "Growth", "Quadratic"]);
    let mut steep = Vec::new();
    let mut measure = |(name, size): (&str, usize), cpu_ms: &dyn Fn(usize) -> Result<f64>| {
        let outcome = cpu_ms(size / 10).and_then(|small| {
            let large = cpu_ms(size)?;
            let known = QUADRATIC.iter().find(|(case, _)| *case == name).map_or("", |(_, reason)| reason);
            println!("| {name} | {size} | {} | {} | {:.0}x | {known} |", time(small), time(large), large / small);
            ensure!(large / small <= MAX_GROWTH || !known.is_empty(), "it grows faster than its job");
            Ok(())
        });
        steep.extend(outcome.err().map(|error| format!("{name}: {error:#}")));
    };
    for file in ["rendering", "reactivity", "dom", "language"] {
        let cases = Cases::read(file)?;
        let wanted = cases.wanted(bench)?;
        compare_with_vue(bench, &cases, &wanted)?;
        for case in wanted {
            measure(case, &|size| {
                let script = bench.write("scale.js", &cases.script(&[(case.0, size)]))?;
                Ok(process::succeed(&mut bench.vuelet("run", &script))?.cpu_ms)
            });
        }
    }
    let cases = Cases::read("testing")?;
    for case in cases.wanted(bench)? {
        measure(case, &|size| suite_cpu_ms(bench, [cases.script(&[(case.0, size)])]));
    }
    if bench.wants(FILES.0) {
        let spec = read("scale/small.spec.js")?;
        measure(FILES, &|size| suite_cpu_ms(bench, (0..size).map(|index| spec.replace("INDEX", &index.to_string()))));
    }
    ensure!(steep.is_empty(), "\n{}", steep.join("\n"));
    Ok(())
}

/// At a hundredth of each size, since Vue and jsdom are quadratic in several of the cases.
fn compare_with_vue(bench: &Bench, cases: &Cases, wanted: &[(&str, usize)]) -> Result<()> {
    let small: Vec<_> = wanted.iter().map(|(name, size)| (*name, size / 100)).collect();
    let script = bench.write("scale.js", &cases.script(&small))?;
    let ours = process::succeed(&mut bench.vuelet("run", &script))?.stdout;
    let theirs = process::succeed(&mut bench.peer(&PEERS[0], &script))?.stdout;
    let difference = ours.lines().zip(theirs.lines()).find(|(ours, theirs)| ours != theirs);
    ensure!(ours == theirs, "a result differs from Vue's: {difference:?}");
    Ok(())
}

fn suite_cpu_ms(bench: &Bench, specs: impl IntoIterator<Item = String>) -> Result<f64> {
    let project = tempfile::tempdir()?;
    fs::write(project.path().join("jest.config.json"), r#"{ "testEnvironment": "jsdom" }"#)?;
    for (index, spec) in specs.into_iter().enumerate() {
        fs::write(project.path().join(format!("{index}.spec.js")), spec)?;
    }
    let mut command = std::process::Command::new(&bench.vuelet);
    Ok(process::succeed(command.args(["test", "--no-cache", "--ci=false"]).current_dir(&project))?.cpu_ms)
}
