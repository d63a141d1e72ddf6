//! Simplifying `calc()` and its kin as jsdom 24 does: `calc(10px + 100% - 2 * 1px)` becomes `calc(100% + 8px)`.

use super::families::among;
use super::syntax::{call, items, number, significant, split, structure, words};
use crate::text::split_number;

/// Deeper parentheses are left as they are.
const MAX_DEPTH: usize = 32;

/// A number with its unit, or the text of what does not reduce to one.
#[derive(Clone)]
enum Term {
    Amount(f64, String),
    Text(String),
}

impl Term {
    fn text(&self) -> String {
        match self {
            Self::Amount(value, unit) => number(significant(*value, 6)) + unit,
            Self::Text(text) => text.clone(),
        }
    }
}

pub(super) fn is_math(text: &str) -> bool {
    let functions = "calc min max clamp abs sign round mod rem pow sqrt hypot log exp sin cos tan asin acos atan atan2";
    text.split_once('(').is_some_and(|(name, _)| among(name, functions))
}

pub(super) fn simplify(text: &str) -> String {
    if text.contains("var(") || structure(text).any(|(.., depth)| depth > MAX_DEPTH) {
        return text.to_owned();
    }
    match operand(&text.to_ascii_lowercase()) {
        Term::Text(text) => text,
        amount => format!("calc({})", amount.text()),
    }
}

fn operand(text: &str) -> Term {
    match (call(text), split_number(text)) {
        (Some((name @ ("" | "calc"), inner)), _) => match sum(inner, !name.is_empty()) {
            Term::Text(inner) => Term::Text(format!("{name}({inner})")),
            amount => amount,
        },
        (Some((name @ ("min" | "max" | "clamp"), inner)), _) => comparison(name, inner),
        (_, Some((value, unit))) if unit == "%" || unit.bytes().all(|byte| byte.is_ascii_lowercase()) => {
            let pixels = [("in", 96.0), ("cm", 96.0 / 2.54), ("mm", 9.6 / 2.54), ("pt", 96.0 / 72.0), ("pc", 16.0)];
            let scale = pixels.into_iter().find(|(other, _)| *other == unit);
            scale
                .map_or_else(|| Term::Amount(value, unit.into()), |(_, scale)| Term::Amount(value * scale, "px".into()))
        }
        _ => Term::Text(text.into()),
    }
}

fn comparison(name: &str, arguments: &str) -> Term {
    let terms: Vec<Term> = items(arguments).into_iter().map(|item| sum(item, false)).collect();
    if let Term::Amount(_, unit) = &terms[0] {
        let comparable = |term: &Term| {
            if let Term::Amount(value, other) = term { (other == unit && unit != "%").then_some(*value) } else { None }
        };
        let value =
            terms.iter().map(comparable).collect::<Option<Vec<f64>>>().and_then(|values| match (name, &values[..]) {
                ("clamp", &[low, value, high]) => Some(value.min(high).max(low)),
                ("min", _) => values.into_iter().reduce(f64::min),
                ("max", _) => values.into_iter().reduce(f64::max),
                _ => None,
            });
        if let Some(value) = value {
            return Term::Amount(value, unit.clone());
        }
    }
    let separator = if arguments.contains(", ") { ", " } else { "," };
    Term::Text(format!("{name}({})", terms.iter().map(Term::text).collect::<Vec<_>>().join(separator)))
}

/// Adds like terms, and if asked, sorts the rest: numbers and percentages, then lengths, then anything else.
fn sum(text: &str, sort: bool) -> Term {
    let words = words(text);
    let is_sign = |word: &&str| matches!(*word, "+" | "-");
    let signs = std::iter::once("+").chain(words.iter().copied().filter(is_sign));
    let (mut amounts, mut others) = (Vec::<(f64, String, bool)>::new(), Vec::new());
    for (sign, factors) in signs.zip(words.split(is_sign)) {
        match product(&factors.join(" ")) {
            Term::Text(text) => others.push((sign == "-", text)),
            Term::Amount(value, unit) => {
                let value = if sign == "-" { -value } else { value };
                match amounts.iter_mut().find(|(_, other, _)| *other == unit) {
                    Some((total, ..)) => *total += value,
                    None => amounts.push((value, unit, sign == "-")),
                }
            }
        }
    }
    if let ([(value, unit, _)], []) = (&amounts[..], &others[..]) {
        return Term::Amount(*value, unit.clone());
    }
    let is_length = |unit: &str| !matches!(unit, "" | "%");
    if sort {
        amounts.sort_by_key(|(_, unit, subtracted)| (is_length(unit), *subtracted, unit.clone()));
    }
    let first_length = amounts.iter().take_while(|(_, unit, _)| !is_length(unit)).count();
    let mut terms: Vec<(bool, String)> = amounts
        .into_iter()
        .map(|(value, unit, _)| (value.is_sign_negative(), Term::Amount(value.abs(), unit).text()))
        .collect();
    if sort && first_length > 0 && terms.len() > first_length + 1 {
        let lengths = join(terms.split_off(first_length));
        terms.push((false, format!("({lengths})")));
    }
    terms.extend(others);
    Term::Text(join(terms))
}

fn join(terms: Vec<(bool, String)>) -> String {
    let sign = |index, negative| [["", "-"], [" + ", " - "]][usize::from(index > 0)][usize::from(negative)];
    terms.into_iter().enumerate().map(|(index, (negative, text))| sign(index, negative).to_owned() + &text).collect()
}

fn product(text: &str) -> Term {
    let is_operator = |byte| matches!(byte, b'*' | b'/');
    let operators =
        structure(text).filter(|&(_, byte, depth)| depth == 0 && is_operator(byte)).map(|(_, byte, _)| byte);
    let (mut factor, mut rest) = (1.0, Vec::new());
    for (operator, part) in std::iter::once(b'*').chain(operators).zip(split(text, is_operator)) {
        match (operand(part), operator) {
            (Term::Amount(value, unit), b'*') if unit.is_empty() => factor *= value,
            (Term::Amount(value, unit), _) if unit.is_empty() && value != 0.0 => factor /= value,
            (term, _) => rest.push((operator, term)),
        }
    }
    match &rest[..] {
        [] => Term::Amount(factor, String::new()),
        [(b'*', Term::Amount(value, unit))] => Term::Amount(value * factor, unit.clone()),
        [(b'*', term)] if factor == 1.0 => term.clone(),
        [(b'*', term)] => Term::Text(format!("{} * {}", number(significant(factor, 6)), term.text())),
        _ => Term::Text(text.into()),
    }
}
