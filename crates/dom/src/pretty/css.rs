//! Lays out a style sheet: a selector or declaration a line, and an empty line between rules.

use super::is_space;
use super::lines::Lines;

struct Sheet<'a> {
    source: &'a str,
    at: usize,
    out: Lines<'a>,
    depth: usize,
    parentheses: usize,
    in_rule: bool,
    in_value: bool,
    /// The `@` rule, without a block, that is being written.
    statement: &'a str,
}

pub(super) fn lay_out(source: &str) -> String {
    let out = Lines::new(source);
    let mut sheet =
        Sheet { source, at: 0, out, depth: 0, parentheses: 0, in_rule: false, in_value: false, statement: "" };
    let mut previous = None;
    loop {
        let before = sheet.at;
        sheet.skip_space(false);
        let start = sheet.at;
        let Some(first) = sheet.take() else { return sheet.out.finish() };
        sheet.piece(first, start, start > before, previous);
        previous = Some(first);
    }
}

impl<'a> Sheet<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn take(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.at += c.len_utf8())
    }

    /// Moves past the first of `ends` that is not escaped, or past the end of the line.
    fn take_until(&mut self, ends: &[char]) {
        while let Some(c) = self.take() {
            if c == '\\' {
                self.take();
            } else if c == '\n' || ends.contains(&c) {
                break;
            }
        }
    }

    fn skip_space(&mut self, keep_lines: bool) {
        while self.rest().starts_with(is_space) {
            if self.take() == Some('\n') && keep_lines {
                self.out.force_line();
            }
        }
    }

    fn write_from(&mut self, start: usize) {
        self.out.write(&self.source[start..self.at], self.depth);
    }

    fn outdent(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }

    fn end_value(&mut self) {
        if std::mem::take(&mut self.in_value) {
            self.outdent();
        }
    }

    fn piece(&mut self, first: char, start: usize, spaced: bool, previous: Option<char>) {
        let in_selector = !self.in_value && self.parentheses == 0;
        match (first, self.rest().chars().next()) {
            ('/', Some('*')) => {
                self.out.end_line();
                self.at = self.rest()[1..].find("*/").map_or(self.source.len(), |end| self.at + end + 3);
                self.write_and_end_line(start);
            }
            ('/', Some('/')) => {
                self.out.space = true;
                self.at += self.rest().find('\n').unwrap_or(self.rest().len());
                self.write_from(start);
                self.skip_space(true);
            }
            ('@' | '#', Some('{')) => {
                self.out.space |= spaced;
                self.take_until(&['}']);
                self.write_from(start);
            }
            ('@', _) => self.at_rule(start, spaced),
            ('{', _) => {
                self.end_value();
                self.depth += 1;
                self.out.space = true;
                // The brace counts as part of the block, should it start a line.
                self.write_from(start);
                self.in_rule = true;
                self.out.separate_rule();
                self.skip_space(true);
                self.out.end_line();
            }
            ('}', _) => self.close_block(start, previous == Some('{')),
            (':', _) => self.colon(start),
            ('"' | '\'', _) => {
                self.out.space |= spaced;
                self.take_until(&[first]);
                self.write_from(start);
                self.skip_space(true);
            }
            (';', _) if self.parentheses == 0 => {
                self.end_value();
                self.statement = "";
                self.write_from(start);
                self.skip_space(true);
                if !self.rest().starts_with('/') {
                    self.out.end_line();
                }
            }
            (',', _) if in_selector && self.statement != "import" => self.write_and_end_line(start),
            (';' | ',', _) => {
                self.write_from(start);
                self.skip_space(true);
                self.out.space = true;
            }
            ('(', _) => self.open_parenthesis(start, spaced),
            (')', _) => {
                self.close_parenthesis();
                self.write_from(start);
            }
            ('>' | '+' | '~' | '=', _) if in_selector || first == '=' => {
                self.write_from(start);
                self.skip_space(false);
            }
            (']', _) => self.write_from(start),
            ('!', _) if !self.source[..start].ends_with('\\') => self.out.write(" !", self.depth),
            _ => {
                if first == '\\' {
                    self.take();
                }
                self.out.space |= spaced;
                self.write_from(start);
            }
        }
    }

    fn write_and_end_line(&mut self, start: usize) {
        self.write_from(start);
        self.skip_space(true);
        self.out.end_line();
    }

    fn at_rule(&mut self, start: usize, spaced: bool) {
        self.out.space |= spaced;
        self.write_from(start);
        let rest = self.rest();
        if !rest.find(|c| ": ,;{}()[]/='\"".contains(c)).is_some_and(|end| rest[end..].starts_with([' ', ':'])) {
            return;
        }
        self.take_until(&[':', ' ']);
        let name = &self.source[start + 1..self.at];
        let name = name.strip_suffix(is_space).unwrap_or(name);
        self.out.write(name, self.depth);
        self.out.space = true;
        if matches!(name, "extend" | "import") {
            self.statement = name;
        } else if !self.in_rule && self.parentheses == 0 && name.contains(':') {
            self.in_value = true;
            self.depth += 1;
        }
    }

    fn close_block(&mut self, start: usize, is_empty: bool) {
        self.outdent();
        self.out.end_line();
        if is_empty {
            self.out.drop_empty_lines();
        }
        self.end_value();
        (self.in_rule, self.statement) = (false, "");
        self.write_and_end_line(start);
        if !self.rest().starts_with('}') {
            self.out.blank_line();
        }
    }

    fn colon(&mut self, start: usize) {
        let before = &self.source[..start];
        let is_declaration = self.in_rule
            && self.parentheses == 0
            && self.statement != "extend"
            && !before.ends_with(['&', '('])
            && !self.block_follows();
        if !is_declaration {
            self.out.space |= before.ends_with(' ');
            self.at += usize::from(self.rest().starts_with(':'));
        }
        self.write_from(start);
        if is_declaration && !std::mem::replace(&mut self.in_value, true) {
            self.out.space = true;
            self.skip_space(true);
            self.depth += 1;
        }
    }

    /// Whether a colon is part of a nested selector.
    fn block_follows(&self) -> bool {
        let mut open = 0;
        for c in self.rest().chars().skip(1) {
            match c {
                '{' => return true,
                '(' => open += 1,
                ')' if open > 0 => open -= 1,
                ')' | ';' | '}' => break,
                _ => {}
            }
        }
        false
    }

    fn open_parenthesis(&mut self, start: usize, spaced: bool) {
        let is_url = start >= 3 && self.source.as_bytes()[start - 3..start].eq_ignore_ascii_case(b"url");
        self.out.space |= spaced && !is_url;
        self.write_from(start);
        self.skip_space(false);
        self.parentheses += 1;
        self.depth += 1;
        let address = self.at;
        if is_url && !self.rest().starts_with([')', '"', '\'']) && self.take().is_some() {
            self.take_until(&[')']);
            self.write_from(address);
            self.close_parenthesis();
        }
    }

    fn close_parenthesis(&mut self) {
        if self.parentheses > 0 {
            self.parentheses -= 1;
            self.outdent();
        }
    }
}
