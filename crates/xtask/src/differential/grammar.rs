//! Random text from the rules of a grammar. `app-grammar.txt` describes their syntax.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::shrink;

pub(super) struct Grammar {
    /// Each rule's choices. A likely choice is there several times.
    rules: HashMap<String, Vec<String>>,
    /// A rule that is inside itself this many times repeats no more.
    max_nesting: usize,
}

/// Generated text, in which some parts can be left out.
#[derive(Default)]
pub(super) struct Text {
    /// Each piece, with the innermost optional part that it is in.
    pieces: Vec<(String, Option<usize>)>,
    /// For each optional part, the one that it is in.
    outer: Vec<Option<usize>>,
}

impl Grammar {
    pub(super) fn parse(source: &str, max_nesting: usize) -> Result<Self> {
        let mut rules: Vec<(String, Vec<String>)> = Vec::new();
        for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
            let Some(choices) = line.strip_prefix("  ") else {
                rules.push((line.into(), Vec::new()));
                continue;
            };
            let (_, rule) = rules.last_mut().context("a choice comes before the first rule")?;
            for choice in choices.split('¦') {
                let (weight, choice) = choice.split_once("× ").unwrap_or(("1", choice));
                rule.extend(std::iter::repeat_n(choice.to_owned(), weight.parse()?));
            }
        }
        Ok(Self { rules: rules.into_iter().collect(), max_nesting })
    }

    pub(super) fn generate(&self, rule: &str, seed: u64) -> Result<Text> {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut generator = Generator { grammar: self, rng, open: Vec::new(), text: Text::default() };
        generator.expand(rule, None)?;
        Ok(generator.text)
    }
}

struct Generator<'a> {
    grammar: &'a Grammar,
    rng: Xoshiro256PlusPlus,
    /// The rules that are being expanded.
    open: Vec<&'a str>,
    text: Text,
}

impl<'a> Generator<'a> {
    fn expand(&mut self, rule: &'a str, part: Option<usize>) -> Result<()> {
        let choices = self.grammar.rules.get(rule).with_context(|| format!("there is no rule {rule}"))?;
        let mut rest = choices[self.rng.random_range(0..choices.len())].as_str();
        self.open.push(rule);
        while let Some((before, after)) = rest.split_once('‹') {
            self.text.pieces.push((before.into(), part));
            let (reference, after) = after.split_once('›').with_context(|| format!("a ‹ is open in {rule}"))?;
            match reference.split_once(' ') {
                Some((rule, counts)) => self.repeat(rule, counts, part)?,
                None => self.expand(reference, part)?,
            }
            rest = after;
        }
        self.text.pieces.push((rest.into(), part));
        self.open.pop();
        Ok(())
    }

    fn repeat(&mut self, rule: &'a str, counts: &str, outer: Option<usize>) -> Result<()> {
        if self.open.iter().filter(|open| **open == rule).count() >= self.grammar.max_nesting {
            return Ok(());
        }
        let (least, most) = counts.split_once('-').with_context(|| format!("{counts} is no range"))?;
        for _ in 0..self.rng.random_range(least.parse::<usize>()?..=most.parse()?) {
            self.text.outer.push(outer);
            self.expand(rule, Some(self.text.outer.len() - 1))?;
        }
        Ok(())
    }
}

impl Text {
    pub(super) fn whole(&self) -> String {
        self.pieces.iter().map(|(text, _)| text.as_str()).collect()
    }

    /// The text with as few of its optional parts as still `differs`.
    pub(super) fn smallest(&self, mut differs: impl FnMut(&str) -> Result<bool>) -> Result<String> {
        // Most removals are of parts inside one that is gone already, and change nothing.
        let mut smallest = self.whole();
        let mut agreeing = HashSet::new();
        shrink((0..self.outer.len()).collect(), |parts| {
            let text = self.with(parts);
            if text != smallest && (agreeing.contains(&text) || !differs(&text)?) {
                agreeing.insert(text);
                return Ok(false);
            }
            smallest = text;
            Ok(true)
        })?;
        Ok(smallest)
    }

    /// The text with only these of its optional parts, which are in order.
    fn with(&self, parts: &[usize]) -> String {
        let is_kept =
            |part| std::iter::successors(part, |&it| self.outer[it]).all(|it| parts.binary_search(&it).is_ok());
        self.pieces.iter().filter(|(_, part)| is_kept(*part)).map(|(text, _)| text.as_str()).collect()
    }
}
