//! The lines that a layout writes.

const INDENT: &str = "  ";

#[derive(Default)]
struct Line {
    /// `None` where the line starts with text that is kept as it was written.
    depth: Option<usize>,
    text: String,
    /// Where the last piece starts.
    last: usize,
}

impl Line {
    fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    fn ends_with_piece(&self, piece: &str) -> bool {
        &self.text[self.last..] == piece
    }
}

pub(super) struct Lines<'a> {
    margin: &'a str,
    done: Vec<Line>,
    current: Line,
    /// Whether a space goes before the next piece, unless that starts a line.
    pub(super) space: bool,
}

impl<'a> Lines<'a> {
    /// The blanks that `source` starts with become the margin of every line.
    pub(super) fn new(source: &'a str) -> Self {
        let margin = &source[..source.len() - source.trim_start_matches([' ', '\t']).len()];
        Self { margin, done: Vec::new(), current: Line::default(), space: false }
    }

    pub(super) fn indentation(&self, depth: usize) -> String {
        format!("{}{}", self.margin, INDENT.repeat(depth))
    }

    pub(super) fn write(&mut self, piece: &str, depth: usize) {
        if self.current.is_empty() {
            self.current.depth = Some(if self.done.is_empty() { 0 } else { depth });
        } else if self.space {
            self.current.text.push(' ');
        }
        self.append(piece);
    }

    pub(super) fn write_raw(&mut self, line_breaks: usize, blanks: &str, piece: &str) {
        for _ in 0..line_breaks {
            self.done.push(std::mem::take(&mut self.current));
        }
        self.current.text.push_str(blanks);
        self.append(piece);
    }

    fn append(&mut self, piece: &str) {
        self.current.last = self.current.text.len();
        self.current.text.push_str(piece);
        self.space = false;
    }

    /// Ends the line if it holds anything.
    pub(super) fn end_line(&mut self) {
        if !self.current.is_empty() {
            self.force_line();
        }
    }

    /// Ends the line even if it is empty, except at the very start.
    pub(super) fn force_line(&mut self) {
        if !(self.done.is_empty() && self.current.is_empty()) {
            self.done.push(std::mem::take(&mut self.current));
        }
    }

    /// Ends the line and leaves an empty one after it.
    pub(super) fn blank_line(&mut self) {
        self.end_line();
        if self.done.last().is_some_and(|line| !line.is_empty()) {
            self.force_line();
        }
    }

    pub(super) fn current_contains(&self, text: &str) -> bool {
        self.current.text.contains(text)
    }

    /// Puts an empty line above the rule being written, before its comments and other selectors.
    pub(super) fn separate_rule(&mut self) {
        if self.done.last().is_none_or(|line| line.ends_with_piece("{")) {
            return;
        }
        let belongs = |line: &Line| line.text.starts_with('/') || line.ends_with_piece(",");
        if let Some(above) = self.done.iter().rposition(|line| !belongs(line))
            && !self.done[above].is_empty()
        {
            self.done.insert(above + 1, Line::default());
        }
    }

    /// Goes back to the last line that holds anything.
    pub(super) fn drop_empty_lines(&mut self) {
        while self.current.is_empty()
            && let Some(line) = self.done.pop()
        {
            self.current = line;
        }
    }

    pub(super) fn finish(mut self) -> String {
        self.drop_empty_lines();
        let length = self.current.text.trim_end_matches('\n').len();
        self.current.text.truncate(length);
        let mut out = String::new();
        for line in self.done.iter().chain([&self.current]) {
            if let Some(depth) = line.depth {
                out.push_str(self.margin);
                out.extend(std::iter::repeat_n(INDENT, depth));
            }
            out.push_str(&line.text);
            out.push('\n');
        }
        out.pop();
        out
    }
}
