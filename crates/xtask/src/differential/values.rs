//! Pairs of nearly equal values, through `expect`'s equality and the snapshot printer.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::Comparison;
use crate::reference::{self, Oracle};

/// How many pairs one run of vuelet judges.
const BATCH: u64 = 500;

/// Reaches the snapshot printer through a serializer, and reports through the message of a failure.
const SPEC: &str = r#"
let printed
class Probe { constructor(value) { this.value = value } }
expect.addSnapshotSerializer({
  test: value => value instanceof Probe,
  serialize: ({ value }, ...rest) => ((printed = rest.pop()(value, ...rest)), 'probe')
})
test('values', () => {
  const print = value => (expect(new Probe(value)).toMatchInlineSnapshot('probe'), printed)
  const judge = require('./judge-values')(expect, print)
  throw { message: JSON.stringify(require('./pairs.json').map(judge)) }
})"#;

#[rustfmt::skip]
const LEAVES: &[&str] = &[
    "undefined", "null", "true", "false", "0", "-0", "1", "1.5", "NaN", "1e21", "-Infinity", "1n", "''", "'a'", "'1'",
    r#"'q"\\'"#, r"'two\nlines '", "'é😀'", "symbol", "Symbol('own')", "shared", "(() => {})", "new Date(0)",
    "new Date(1)", "new Date(NaN)", r"/a\d/g", r"/a\d/", "new Error('a')", "new TypeError('a')", "new Error('b')",
    "new Number(1)", "new String('a')", "new Boolean(false)", "new Uint8Array([1])", "new Int8Array([1])",
    "new Uint8Array([1]).buffer", "new Uint8Array([2]).buffer", "new WeakMap()", "Promise.resolve()", "({})", "[]",
    "({ toJSON: () => [1] })", "element('<p b=2 a=1>x<!--c--></p>')", "element('<p a=1 b=2>x<!--c--></p>')",
    "element('<p>&lt;<br></p>').childNodes", "element('text')", "expect.anything()", "expect.any(Number)",
    "expect.any(Object)", "expect.any(Function)", "expect.any(Point)", "expect.stringContaining('a')",
    "expect.not.stringMatching(/a/)", "expect.closeTo(1.4, 0)",
];

const KEYS: &[&str] = &["'a'", "'b'", "'B'", "'10'", "'9'", "'size'", "'length'", "'é'", "symbol"];

/// Containers, where `ITEMS`, `FIELDS` and `ENTRIES` stand for the content in each of its forms.
#[rustfmt::skip]
const CONTAINERS: &[&str] = &[
    "[ITEMS]", "[ITEMS]", "[, ITEMS]", "({ FIELDS })", "({ FIELDS })", "({ FIELDS })", "new Point({ FIELDS })",
    "Object.assign(Object.create(null), { FIELDS })", "Object.create({ FIELDS })", "cyclic({ FIELDS })",
    "Object.assign(new Error('a'), { FIELDS })", "new Set([ITEMS])", "new Map([ENTRIES])", "new Bag([ITEMS])",
    "new Map([ENTRIES].map(entry => entry.reverse()))", "argumentsOf(ITEMS)", "expect.arrayContaining([ITEMS])",
    "expect.objectContaining({ FIELDS })", "expect.not.objectContaining({ FIELDS })",
];

/// Two expressions, and the pairs that they were built from.
struct Pair {
    sides: [String; 2],
    parts: Vec<Pair>,
}

impl Pair {
    fn random(depth: u32, random: &mut StdRng) -> Self {
        let is_leaf = depth == 0 || random.random_bool(0.3);
        let mut pick = |choices: &[&'static str]| choices.choose(random).copied().unwrap_or_default();
        let choices = if is_leaf { LEAVES } else { CONTAINERS };
        let (first, other) = (pick(choices), pick(choices));
        let shapes = [first, if random.random_bool(0.15) { other } else { first }];
        let count = if is_leaf { 0 } else { random.random_range(0..4) };
        let parts: Vec<Self> = (0..count).map(|_| Self::random(depth - 1, random)).collect();
        let keys: Vec<&str> = KEYS.sample(random, count).copied().collect();
        let sides = [0, 1].map(|side| {
            let all = keys.iter().zip(&parts).map(|(&key, part)| (key, part.sides[side].as_str()));
            let mut content: Vec<(&str, &str)> = all.filter(|_| random.random_bool(0.93)).collect();
            if random.random_bool(0.1) {
                content.reverse();
            }
            let list = |item: fn(&str, &str) -> String| {
                content.iter().map(|(key, value)| item(key, value) + ", ").collect::<String>()
            };
            shapes[side]
                .replace("ITEMS", &list(|_, value| value.to_owned()))
                .replace("FIELDS", &list(|key, value| format!("[{key}]: {value}")))
                .replace("ENTRIES", &list(|key, value| format!("[{key}, {value}]")))
        });
        Self { sides, parts }
    }

    fn of_seed(seed: u64) -> Self {
        Self::random(3, &mut StdRng::seed_from_u64(seed))
    }
}

pub(super) struct Values {
    jest: Oracle,
    vuelet: PathBuf,
    project: tempfile::TempDir,
    /// What differs for each seed of the current batch.
    judged: HashMap<u64, Option<String>>,
}

impl Values {
    pub(super) fn start(vuelet: PathBuf) -> Result<Self> {
        let project = tempfile::tempdir()?;
        fs::write(project.path().join("values.test.js"), SPEC)?;
        fs::copy(
            reference::repository().join("tests/reference/judge-values.js"),
            project.path().join("judge-values.js"),
        )?;
        Ok(Self { jest: Oracle::start("values.js")?, vuelet, project, judged: HashMap::new() })
    }

    fn compare(&mut self, pairs: &[Pair]) -> Result<Vec<Option<String>>> {
        let question = json!(pairs.iter().map(|pair| &pair.sides).collect::<Vec<_>>());
        fs::write(self.project.path().join("pairs.json"), question.to_string())?;
        let output = Command::new(&self.vuelet).args(["test", "--json"]).current_dir(&self.project).output()?;
        let report: Value = serde_json::from_slice(&output.stdout)?;
        let message = report["testResults"][0]["assertionResults"][0]["failureMessages"][0].as_str();
        let ours = message.and_then(|message| serde_json::from_str::<Value>(message.lines().next()?).ok());
        let ours =
            ours.with_context(|| format!("vuelet did not answer:\n{}", String::from_utf8_lossy(&output.stderr)))?;
        let theirs = self.jest.ask(&question)?;
        let difference = |(index, pair): (usize, &Pair)| {
            let (ours, [a, b]) = (&ours[index], &pair.sides);
            // Matching a subset against a node walks into jsdom's insides, where Jest throws.
            let has_nodes = a.contains("element(") || b.contains("element(");
            let counts = |answer: &Value| !(has_nodes && answer.to_string().contains("\"throws "));
            let differs = |(name, answer): &(&String, &Value)| ours[name.as_str()] != **answer && counts(answer);
            let (name, theirs) = theirs[index].as_object()?.iter().find(differs)?;
            Some(format!("{name} of\n  {a}\n  {b}\nJest:   {theirs}\nvuelet: {}", ours[name]))
        };
        Ok(pairs.iter().enumerate().map(difference).collect())
    }
}

impl Comparison for Values {
    fn difference(&mut self, seed: u64) -> Result<Option<String>> {
        if !self.judged.contains_key(&seed) {
            let pairs: Vec<Pair> = (seed..seed + BATCH).map(Pair::of_seed).collect();
            self.judged = (seed..).zip(self.compare(&pairs)?).collect();
        }
        let Some(mut difference) = self.judged.remove(&seed).flatten() else { return Ok(None) };
        // Go down to the smallest part that differs by itself.
        let mut parts = Pair::of_seed(seed).parts;
        while let Some((part, Some(smaller))) =
            self.compare(&parts)?.into_iter().enumerate().find(|(_, found)| found.is_some())
        {
            (difference, parts) = (smaller, parts.swap_remove(part).parts);
        }
        Ok(Some(difference))
    }
}
