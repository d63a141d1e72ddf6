//! The date strings that V8 accepts: ISO 8601 as far as it goes, then a loose reading of what is left.

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub(super) struct Parsed {
    /// The date and time that the text gives, in milliseconds, as if they were UTC.
    pub(super) reading: f64,
    /// `None` for local time.
    pub(super) offset_minutes: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// A value, and how many digits it was written with.
    Number(i64, usize),
    Symbol(char),
    Month(i64),
    /// `am` or `pm`, as hours to add.
    Half(i64),
    /// A zone's abbreviation, as hours east of UTC.
    Zone(i64),
    Z,
    T,
    Word,
    Space,
    Other,
    End,
}

fn word(text: &str) -> Token {
    let text = text.to_ascii_lowercase();
    match text.as_str() {
        "am" => Token::Half(0),
        "pm" => Token::Half(12),
        "z" => Token::Z,
        "t" => Token::T,
        "ut" | "utc" | "gmt" => Token::Zone(0),
        "edt" => Token::Zone(-4),
        "est" | "cdt" => Token::Zone(-5),
        "cst" | "mdt" => Token::Zone(-6),
        "mst" | "pdt" => Token::Zone(-7),
        "pst" => Token::Zone(-8),
        _ => MONTHS.iter().position(|it| text.starts_with(it)).map_or(Token::Word, |at| Token::Month(at as i64 + 1)),
    }
}

fn tokenize(mut text: &str) -> Vec<Token> {
    let is_space = |it: char| it.is_whitespace() || it == '\u{feff}';
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let run = |goes_on: &mut dyn FnMut(char) -> bool| text.find(|it| !goes_on(it)).unwrap_or(text.len());
        let (token, length) = match first {
            '0'..='9' => {
                let length = run(&mut |it| it.is_ascii_digit());
                let digits = text[..length].trim_start_matches('0').bytes().take(9);
                (Token::Number(digits.fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0')), length), length)
            }
            ':' | '-' | '+' | '.' | ')' => (Token::Symbol(first), 1),
            '(' => {
                let mut depth = 0;
                let length = run(&mut |it| {
                    depth += i32::from(it == '(') - i32::from(it == ')');
                    depth > 0
                });
                (Token::Other, text.len().min(length + 1))
            }
            _ if is_space(first) => (Token::Space, first.len_utf8()),
            'A'.. => {
                let length = run(&mut |it| it >= 'A' && !is_space(it));
                (word(&text[..length]), length)
            }
            _ => (Token::Other, 1),
        };
        tokens.push(token);
        text = &text[length..];
    }
    tokens
}

#[derive(Default)]
struct Parser {
    /// What is left to read, last first.
    tokens: Vec<Token>,
    day: Vec<i64>,
    named_month: Option<i64>,
    is_iso: bool,
    time: Vec<i64>,
    half: Option<i64>,
    zone_sign: Option<i64>,
    zone_hour: Option<i64>,
    zone_minute: Option<i64>,
}

pub(super) fn parse(text: &str) -> Option<Parsed> {
    let mut parser = Parser { tokens: tokenize(text), ..Parser::default() };
    parser.tokens.reverse();
    if parser.iso_date().is_some() {
        match parser.peek() {
            Token::T => parser.iso_time()?,
            Token::End => parser.set_zone(0),
            _ => {}
        }
        parser.is_iso = parser.zone_sign.is_some() || !parser.time.is_empty();
    }
    parser.loose()?;
    let reading = parser.days()? as f64 * 86_400_000.0 + parser.milliseconds()? as f64;
    let minutes = parser.zone_hour.unwrap_or(0) * 60 + parser.zone_minute.unwrap_or(0);
    Some(Parsed { reading, offset_minutes: parser.zone_sign.map(|sign| sign * minutes) })
}

impl Parser {
    fn peek(&self) -> Token {
        self.tokens.last().copied().unwrap_or(Token::End)
    }

    fn next(&mut self) -> Token {
        self.tokens.pop().unwrap_or(Token::End)
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.tokens.pop_if(|token| *token == Token::Symbol(symbol)).is_some()
    }

    fn sign(&mut self) -> Option<i64> {
        if self.eat('+') { Some(1) } else { self.eat('-').then_some(-1) }
    }

    fn fixed(&mut self, digits: usize, range: std::ops::RangeInclusive<i64>) -> Option<i64> {
        let Token::Number(value, length) = self.peek() else { return None };
        (length == digits && range.contains(&value)).then(|| self.next()).map(|_| value)
    }

    fn fraction(&mut self) -> Option<i64> {
        let Token::Number(value, length) = self.next() else { return None };
        Some(value * 1000 / 10_i64.pow(length.min(9) as u32))
    }

    fn set_zone(&mut self, hours: i64) {
        self.zone_sign = Some(if hours < 0 { -1 } else { 1 });
        (self.zone_hour, self.zone_minute) = (Some(hours.abs()), Some(0));
    }

    /// On failure, what was read so far counts for the loose reading.
    fn iso_date(&mut self) -> Option<()> {
        let year = match self.sign() {
            Some(sign) => sign * self.fixed(6, 0..=999_999).filter(|&year| sign > 0 || year > 0)?,
            None => self.fixed(4, 0..=9999)?,
        };
        self.day.push(year);
        for last in [12, 31] {
            if !self.eat('-') {
                break;
            }
            let part = self.fixed(2, 1..=last)?;
            self.day.push(part);
        }
        Some(())
    }

    fn iso_time(&mut self) -> Option<()> {
        self.next();
        let hour = self.fixed(2, 0..=24)?;
        self.eat(':').then_some(())?;
        self.time = vec![hour, self.fixed(2, 0..=59)?];
        if self.eat(':') {
            let second = self.fixed(2, 0..=59)?;
            let fraction = if self.eat('.') { self.fraction()? } else { 0 };
            self.time.extend([second, fraction]);
        }
        if self.peek() == Token::Z {
            self.next();
            self.set_zone(0);
        } else if let Some(sign) = self.sign() {
            let (hour, minute) = match self.fixed(4, 0..=2359) {
                Some(both) => (both / 100, Some(both % 100).filter(|&minute| minute < 60)?),
                None => (self.fixed(2, 0..=23).filter(|_| self.eat(':'))?, self.fixed(2, 0..=59)?),
            };
            (self.zone_sign, self.zone_hour, self.zone_minute) = (Some(sign), Some(hour), Some(minute));
        }
        self.tokens.is_empty().then_some(())
    }

    fn loose(&mut self) -> Option<()> {
        let mut seen_number = !self.day.is_empty();
        loop {
            let after_utc = (self.zone_hour, self.zone_minute) == (Some(0), Some(0));
            match self.next() {
                Token::End => return Some(()),
                Token::Number(value, _) => {
                    seen_number = true;
                    self.loose_number(value)?;
                }
                Token::Half(hours) if !self.time.is_empty() => self.half = Some(hours),
                Token::Month(month) => {
                    self.named_month = Some(month);
                    self.eat('-');
                }
                Token::Zone(hours) if seen_number => self.set_zone(hours),
                Token::Z if seen_number => self.set_zone(0),
                // Other words may only come first, and must be set off from the first number.
                Token::Half(_) | Token::Zone(_) | Token::Z | Token::T | Token::Word
                    if seen_number || matches!(self.peek(), Token::Number(..)) =>
                {
                    return None;
                }
                Token::Symbol(sign @ ('+' | '-')) if after_utc || !self.time.is_empty() => {
                    seen_number = true;
                    self.loose_offset(if sign == '+' { 1 } else { -1 })?;
                }
                Token::Symbol('+' | '-' | ')') if seen_number => return None,
                _ => {}
            }
        }
    }

    fn loose_number(&mut self, value: i64) -> Option<()> {
        let continues_time = match self.time.len() {
            1 | 2 => value < 60,
            3 => value < 1000,
            _ => false,
        };
        if self.eat(':') {
            if self.eat(':') {
                self.time.is_empty().then(|| self.time.extend([value, 0]))?;
            } else {
                (self.time.len() < 4).then(|| self.time.push(value))?;
                self.eat('.');
            }
        } else if self.eat('.') && continues_time {
            let fraction = self.fraction()?;
            self.time.extend([value, fraction]);
            self.time.resize(4, 0);
        } else if self.zone_hour.is_some() && self.zone_minute.is_none() && value < 60 {
            self.zone_minute = Some(value);
        } else if continues_time {
            self.time.push(value);
            self.time.resize(4, 0);
            matches!(self.peek(), Token::End | Token::Space | Token::Z | Token::Symbol('+' | '-')).then_some(())?;
        } else {
            (self.day.len() < 3).then(|| self.day.push(value))?;
            self.eat('-');
        }
        Some(())
    }

    fn loose_offset(&mut self, sign: i64) -> Option<()> {
        let (value, length) = match self.tokens.pop_if(|token| matches!(token, Token::Number(..))) {
            Some(Token::Number(value, length)) => (value, length),
            _ => (0, 0),
        };
        self.zone_sign = Some(sign);
        (self.zone_hour, self.zone_minute) = match length {
            _ if self.peek() == Token::Symbol(':') => (Some(value), None),
            1 | 2 => (Some(value), Some(0)),
            3 | 4 => (Some(value / 100), Some(value % 100)),
            _ => return None,
        };
        Some(())
    }

    /// Days since 1970.
    fn days(&self) -> Option<i64> {
        let part = |at: usize| self.day.get(at).copied().unwrap_or(1);
        let year_first = self.is_iso || !(1..=31).contains(self.day.first()?);
        let (year, month, day) = match (self.named_month, year_first) {
            (None, true) => (part(0), part(1), part(2)),
            (None, false) => (part(2), part(0), part(1)),
            (Some(month), true) => (part(0), month, part(1)),
            (Some(month), false) => (part(1), month, part(0)),
        };
        let year = match year {
            0..50 if !self.is_iso => year + 2000,
            50..100 if !self.is_iso => year + 1900,
            _ => year,
        };
        if !(1..=12).contains(&month) || !(1..=31).contains(&day) {
            return None;
        }
        // The calendar repeats every 400 years, which brings any year within the library's range.
        let first = jiff::civil::Date::new(year.rem_euclid(400) as i16, month as i8, 1).ok()?;
        let days = first.duration_since(jiff::civil::date(1970, 1, 1)).as_hours() / 24;
        Some(days + year.div_euclid(400) * 146_097 + day - 1)
    }

    /// Milliseconds since midnight.
    fn milliseconds(&self) -> Option<i64> {
        let [hour, minute, second, fraction] = std::array::from_fn(|at| self.time.get(at).copied().unwrap_or(0));
        let hour = match self.half {
            Some(half) => (hour <= 12).then_some(hour % 12 + half)?,
            None => hour,
        };
        let total = ((hour * 60 + minute) * 60 + second) * 1000 + fraction;
        (minute < 60 && second < 60 && fraction < 1000 && total <= 86_400_000).then_some(total)
    }
}
