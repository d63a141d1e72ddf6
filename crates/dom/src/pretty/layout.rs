//! Decides where lines break and how deep each is indented.

use super::embedded::{self, Language};
use super::lines::Lines;
use super::tag::{Tag, implied_ends};
use super::tokens::{Kind, Token, tokenize};

/// An element whose end has not been seen.
struct Open {
    name: String,
    /// The position of its start tag among the tokens.
    at: usize,
    depth: usize,
    has_blocks: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum After {
    Tag,
    Text,
    Other,
}

struct Layout<'a> {
    tokens: &'a [Token<'a>],
    out: Lines<'a>,
    depth: usize,
    open: Vec<Open>,
    /// The latest tag, and its position among the tokens.
    tag: Tag,
    tag_at: Option<usize>,
    after: After,
}

pub(super) fn lay_out(html: &str) -> String {
    let tokens = tokenize(html);
    let mut layout = Layout {
        tokens: &tokens,
        out: Lines::new(html),
        depth: 0,
        open: Vec::new(),
        tag: Tag::default(),
        tag_at: None,
        after: After::Other,
    };
    for (at, token) in tokens.iter().enumerate() {
        layout.after = match token.kind {
            Kind::Open | Kind::Comment => layout.open_tag(at),
            Kind::Close => layout.close_tag(token),
            Kind::Text if !layout.tag.is_unfinished => layout.text(token),
            _ => layout.inside_tag(at),
        };
    }
    layout.out.finish()
}

impl Layout<'_> {
    fn write(&mut self, token: &Token) {
        self.out.write(token.text, self.depth);
    }

    fn write_raw(&mut self, token: &Token) {
        self.out.write_raw(token.line_breaks, token.blanks, token.text);
    }

    /// Keeps the line breaks before a token, or else one of its spaces.
    fn keep_space(&mut self, token: &Token) {
        if token.line_breaks == 0 {
            self.out.space |= !token.blanks.is_empty();
            return;
        }
        self.out.end_line();
        for _ in 1..token.line_breaks {
            self.out.force_line();
        }
    }

    fn open_tag(&mut self, at: usize) -> After {
        let token = &self.tokens[at];
        let close = (token.kind == Kind::Open)
            .then(|| self.tokens[at..].iter().position(|token| token.kind == Kind::Close))
            .flatten()
            .map(|offset| at + offset);
        let mut tag = Tag::new(token, close.map(|close| &self.tokens[close]));
        if self.tag.keeps_content && token.text.starts_with("</") {
            // The element stays in `open` until an outer one ends, and that shows in the layout of its siblings.
            self.write_raw(token);
        } else {
            self.keep_space(token);
            if let Some(close) = close.filter(|_| !tag.ends) {
                tag.language = Language::of(tag.name(), &self.tokens[at..close]);
            }
            self.place(&mut tag, at);
            self.write(token);
        }
        (self.tag, self.tag_at) = (tag, Some(at));
        After::Other
    }

    fn place(&mut self, tag: &mut Tag, at: usize) {
        let breaks = if tag.is_empty {
            self.place_empty(tag, at)
        } else if tag.ends {
            self.place_end(tag)
        } else {
            self.place_start(tag, at)
        };
        if matches!(tag.label.as_str(), "head" | "body" | "/html") {
            self.out.blank_line();
        } else if breaks {
            self.out.end_line();
        }
    }

    fn place_empty(&mut self, tag: &mut Tag, at: usize) -> bool {
        if tag.is_moustache && tag.label == "else" {
            if let Some(block) = self.open.iter().rfind(|open| matches!(open.name.as_str(), "if" | "unless" | "each")) {
                self.depth = block.depth;
            }
            tag.indents = true;
            return !self.out.current_contains("{{#if");
        }
        let is_trailing_comment =
            tag.label == "!--" && self.after == After::Tag && self.tag.ends && !self.tokens[at].text.contains('\n');
        !(is_trailing_comment || tag.is_inline || tag.is_verbatim)
    }

    fn place_end(&mut self, tag: &Tag) -> bool {
        let start = self.end_element(tag.name(), &[]);
        let is_childless =
            self.after == After::Tag && start.as_ref().is_some_and(|start| Some(start.at) == self.tag_at);
        start.is_some_and(|start| start.has_blocks)
            || !(tag.is_inline || self.tag.is_inline || is_childless || self.after == After::Text)
    }

    fn place_start(&mut self, tag: &mut Tag, at: usize) -> bool {
        let ended = implied_ends(tag.name()).iter().any(|(name, fence)| self.end_element(name, fence).is_some());
        let is_block = !tag.is_inline && (ended || (!tag.keeps_content && self.after != After::Text));
        if is_block && let Some(parent) = self.open.last_mut() {
            parent.has_blocks = true;
        }
        self.open.push(Open { name: tag.name().to_owned(), at, depth: self.depth, has_blocks: false });
        tag.indents = !tag.keeps_content && tag.language.is_none();
        is_block
    }

    /// Ends the nearest open element called `name`, and all inside it, unless one in `fence` is nearer.
    fn end_element(&mut self, name: &str, fence: &[&str]) -> Option<Open> {
        let nearest = self.open.iter().rposition(|open| open.name == name || fence.contains(&open.name.as_str()))?;
        if self.open[nearest].name != name {
            return None;
        }
        self.depth = self.open[nearest].depth;
        self.open.drain(nearest..).next()
    }

    fn inside_tag(&mut self, at: usize) -> After {
        let token = &self.tokens[at];
        if self.tag.is_verbatim {
            self.write_raw(token);
        } else if self.tag.is_moustache && token.line_breaks > 0 {
            self.keep_space(token);
            self.out.write_raw(0, token.blanks, token.text);
        } else {
            self.out.space = match token.kind {
                Kind::Attribute => true,
                Kind::Equals => false,
                Kind::Value if self.tokens[at - 1].kind == Kind::Equals => false,
                _ => token.follows_space(),
            };
            self.write(token);
        }
        After::Other
    }

    fn close_tag(&mut self, token: &Token) -> After {
        self.tag.is_unfinished = false;
        if self.tag.is_verbatim {
            self.write_raw(token);
        } else {
            self.out.space = if self.tag.is_moustache { token.follows_space() } else { token.text == "/>" };
            self.write(token);
        }
        self.depth += usize::from(self.tag.indents);
        After::Tag
    }

    fn text(&mut self, token: &Token) -> After {
        if let Some(language) = self.tag.language {
            match embedded::lay_out(language, token, &self.out.indentation(self.depth + 1)) {
                Some(text) => {
                    self.out.end_line();
                    if !text.is_empty() {
                        self.out.write_raw(0, "", &text);
                        self.out.force_line();
                    }
                }
                None => self.write_raw(token),
            }
        } else if self.tag.keeps_content {
            self.write_raw(token);
        } else {
            self.keep_space(token);
            self.write(token);
        }
        After::Text
    }
}
