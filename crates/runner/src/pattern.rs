//! The regular expressions and globs of a configuration. Both have JavaScript's syntax; globs that of `micromatch`.

use regress::Regex;

use crate::Error;

/// A list of patterns, some of which may exclude what earlier ones took.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patterns(Vec<(Regex, bool)>);

impl Patterns {
    /// `option` names the source in an error.
    pub(crate) fn regexes(option: &str, sources: &[String], flags: &str) -> Result<Self, Error> {
        sources.iter().map(|source| Ok((regex(option, source, flags)?, true))).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn globs(option: &str, globs: &[String]) -> Result<Self, Error> {
        let compile = |glob: &String| {
            let excluded = glob.strip_prefix('!').filter(|rest| !rest.starts_with('('));
            let source = format!("^(?:{})$", translate(excluded.unwrap_or(glob)));
            let regex =
                Regex::new(&source).map_err(|_| Error::option(option, format!("`{glob}` is not a valid glob")))?;
            Ok((regex, excluded.is_none()))
        };
        globs.iter().map(compile).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The last pattern that matches decides. A list that only excludes takes everything else.
    pub(crate) fn matches(&self, text: &str) -> bool {
        match self.0.iter().rfind(|(regex, _)| regex.find(text).is_some()) {
            Some(&(_, takes)) => takes,
            None => !self.is_empty() && self.0.iter().all(|(_, takes)| !takes),
        }
    }
}

pub(crate) fn regex(option: &str, source: &str, flags: &str) -> Result<Regex, Error> {
    Regex::with_flags(source, flags)
        .map_err(|cause| Error::option(option, format!("`{source}` is not a valid regular expression: {cause}")))
}

/// `text` as a part of a glob or a regular expression that matches only itself.
pub(crate) fn escape(text: &str) -> String {
    text.chars().flat_map(|c| r"\^$.|?*+()[]{}!@,".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// The source of a regular expression for `glob`.
fn translate(glob: &str) -> String {
    let mut out = String::new();
    // What closes each open group.
    let mut groups: Vec<&str> = Vec::new();
    let mut rest = glob;
    while let Some(c) = rest.chars().next() {
        let starts_segment = glob[..glob.len() - rest.len()].chars().next_back().is_none_or(|it| "/|({,".contains(it));
        rest = &rest[c.len_utf8()..];
        match c {
            '?' | '*' | '+' | '@' | '!' if rest.starts_with('(') => {
                rest = &rest[1..];
                out.push_str(if c == '!' { "(?!(?:" } else { "(?:" });
                groups.push(match c {
                    '?' => ")?",
                    '*' => ")*",
                    '+' => ")+",
                    '@' => ")",
                    _ => "!",
                });
            }
            '(' | '{' => {
                out.push_str("(?:");
                groups.push(if c == '(' { ")" } else { "}" });
            }
            ')' | '}' if let Some(close) = groups.pop() => match close {
                "!" => {
                    out.push_str(&format!("){}$)[^/]*", if groups.is_empty() { translate(rest) } else { ".*".into() }))
                }
                "}" => out.push(')'),
                close => out.push_str(close),
            },
            ',' if groups.last() == Some(&"}") => out.push('|'),
            '|' => out.push('|'),
            '*' if starts_segment && rest.starts_with("*/") => {
                rest = &rest[2..];
                out.push_str("(?:.*/)?");
            }
            '*' if starts_segment && rest == "*" => return out + ".*",
            '*' => {
                rest = if rest.starts_with("*(") { rest } else { rest.trim_start_matches('*') };
                out.push_str("[^/]*");
            }
            '?' => out.push_str("[^/]"),
            '[' if let Some((class, after)) = rest.split_once(']') => {
                rest = after;
                out.push_str(&class.strip_prefix('!').map_or(format!("[{class}]"), |class| format!("[^{class}]")));
            }
            '\\' if let Some(next) = rest.chars().next() => {
                rest = &rest[next.len_utf8()..];
                out.push_str(&escape(next.encode_utf8(&mut [0; 4])));
            }
            _ => out.push_str(&escape(c.encode_utf8(&mut [0; 4]))),
        }
    }
    out
}
