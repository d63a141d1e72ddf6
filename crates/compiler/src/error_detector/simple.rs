//! Recognises the everyday expressions without a JavaScript parser. "No" means only that a parser has to decide.

use crate::js::{is_identifier_part, split_while};

/// Deeper expressions are left to the parser.
const MAX_DEPTH: u8 = 12;

pub(super) fn is_simple_name(code: &str) -> bool {
    let (name, rest) = split_while(code, is_identifier_part);
    rest.is_empty() && name.starts_with(|c: char| !c.is_ascii_digit()) && !is_reserved(name)
}

/// Whether `return <code>` is surely valid.
pub(super) fn is_simple_expression(code: &str) -> bool {
    let mut scanner = Scanner { rest: code, depth: 0 };
    // After a line break `return` ends, and a brace opens a block.
    if scanner.peek() == Some(b'{') && scanner.rest.len() < code.len() {
        return false;
    }
    scanner.expression().is_some() && scanner.peek().is_none()
}

#[rustfmt::skip]
fn is_reserved(word: &str) -> bool {
    super::is_prohibited_keyword(word)
        || matches!(word, "enum" | "false" | "in" | "instanceof" | "null" | "this" | "true" | "typeof" | "void")
}

struct Scanner<'c> {
    rest: &'c str,
    depth: u8,
}

impl<'c> Scanner<'c> {
    fn peek(&mut self) -> Option<u8> {
        self.rest = self.rest.trim_ascii_start();
        self.rest.bytes().next()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.skip(usize::from(found));
        found
    }

    fn expect(&mut self, byte: u8) -> Option<()> {
        self.eat(byte).then_some(())
    }

    fn skip(&mut self, length: usize) {
        self.rest = &self.rest[length..];
    }

    fn name(&mut self) -> Option<&'c str> {
        self.peek().filter(|&byte| is_identifier_part(byte) && !byte.is_ascii_digit())?;
        let name;
        (name, self.rest) = split_while(self.rest, is_identifier_part);
        Some(name)
    }

    fn expression(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then_some(())?;
        let is_assignable = self.operand()?;
        if is_assignable && matches!(self.rest.as_bytes(), [b'=', next, ..] if !matches!(next, b'=' | b'>')) {
            self.skip(1);
            self.expression()?;
        } else {
            while self.binary_operator() {
                self.operand()?;
            }
            if self.eat(b'?') {
                self.expression()?;
                self.expect(b':')?;
                self.expression()?;
            }
        }
        self.depth -= 1;
        Some(())
    }

    /// Takes no operator that could be the start of a longer one, or of a comment.
    fn binary_operator(&mut self) -> bool {
        let length = match self.rest.as_bytes() {
            [b'=' | b'!', b'=', b'=', ..] => 3,
            [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'&', b'&', ..] | [b'|', b'|', ..] => 2,
            [b'<', b'!', ..] | [b'-', b'-', ..] => 0,
            [b'+' | b'-' | b'*' | b'/' | b'%' | b'<' | b'>' | b'|', ..] => 1,
            _ => 0,
        };
        self.skip(length);
        length > 0
    }

    /// Reads an operand and the space after it, and tells whether it can be assigned to.
    fn operand(&mut self) -> Option<bool> {
        let mut has_prefix = false;
        while self.eat(b'!') {
            has_prefix = true;
        }
        has_prefix |= self.eat(b'-');
        let mut is_assignable = self.primary()?;
        loop {
            if self.eat(b'.') {
                is_assignable = self.name().map(|_| true)?;
            } else if self.eat(b'[') {
                self.expression()?;
                is_assignable = self.expect(b']').map(|()| true)?;
            } else if self.eat(b'(') {
                is_assignable = self.list(b')', Self::expression).map(|()| false)?;
            } else {
                return Some(is_assignable && !has_prefix);
            }
        }
    }

    fn primary(&mut self) -> Option<bool> {
        match self.peek()? {
            b'\'' | b'"' => self.string()?,
            b'0'..=b'9' => self.number()?,
            _ if self.eat(b'(') => self.expression().and_then(|()| self.expect(b')'))?,
            _ if self.eat(b'[') => self.list(b']', Self::expression)?,
            _ if self.eat(b'{') => self.list(b'}', Self::property)?,
            _ => match self.name()? {
                "true" | "false" | "null" | "this" => {}
                name => return (!is_reserved(name)).then_some(true),
            },
        }
        Some(false)
    }

    fn list(&mut self, close: u8, item: fn(&mut Self) -> Option<()>) -> Option<()> {
        while !self.eat(close) {
            item(self)?;
            if !self.eat(b',') {
                return self.expect(close);
            }
        }
        Some(())
    }

    fn property(&mut self) -> Option<()> {
        let first = self.peek()?;
        // An object may have only one `__proto__`.
        (!self.rest.as_bytes()[1..].starts_with(b"_")).then_some(())?;
        if matches!(first, b'\'' | b'"') {
            self.string()?;
        } else if self.eat(b'[') {
            self.expression()?;
            self.expect(b']')?;
        } else if let name = self.name()?
            && self.peek() != Some(b':')
        {
            return (!is_reserved(name)).then_some(());
        }
        self.expect(b':')?;
        self.expression()
    }

    fn string(&mut self) -> Option<()> {
        let (&quote, text) = self.rest.as_bytes().split_first()?;
        let end = text.iter().position(|&byte| byte == quote || matches!(byte, b'\\' | b'\n' | b'\r'))?;
        (text[end] == quote).then(|| self.skip(end + 2))
    }

    fn number(&mut self) -> Option<()> {
        let is_digit = |byte: u8| byte.is_ascii_digit();
        let (whole, rest) = split_while(self.rest, is_digit);
        self.rest = rest.strip_prefix('.').map_or(rest, |fraction| split_while(fraction, is_digit).1);
        (whole == "0" || !whole.starts_with('0')).then_some(())
    }
}
