//! Random text from the rules of `app-grammar.txt`, which describes their syntax.

use std::collections::HashMap;

use anyhow::{Context, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A rule that is inside itself this many times repeats no more.
const MAX_NESTING: usize = 2;

/// Each rule's choices. A likely choice is there several times.
pub(super) struct Grammar(HashMap<String, Vec<String>>);

/// Generated text, in which some parts can be left out.
#[derive(Default)]
pub(super) struct Text {
    /// Each piece, with the innermost optional part that it is in.
    pieces: Vec<(String, Option<usize>)>,
    /// For each optional part, the one that it is in.
    outer: Vec<Option<usize>>,
}

impl Grammar {
    pub(super) fn parse(source: &str) -> Result<Self> {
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
        Ok(Self(rules.into_iter().collect()))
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
        let choices = self.grammar.0.get(rule).with_context(|| format!("there is no rule {rule}"))?;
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
        if self.open.iter().filter(|open| **open == rule).count() >= MAX_NESTING {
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
    /// The optional parts, in order.
    pub(super) fn parts(&self) -> Vec<usize> {
        (0..self.outer.len()).collect()
    }

    /// The text with only these of its optional parts, which are in order.
    pub(super) fn with(&self, parts: &[usize]) -> String {
        let is_kept =
            |part| std::iter::successors(part, |&it| self.outer[it]).all(|it| parts.binary_search(&it).is_ok());
        self.pieces.iter().filter(|(_, part)| is_kept(*part)).map(|(text, _)| text.as_str()).collect()
    }
}
