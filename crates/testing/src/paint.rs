//! The colours of failure messages.

/// A way to set text apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Plain,
    Expected,
    Received,
    Dim,
    Bold,
    Inverse,
    Patch,
    TrailingSpace,
}

/// Applies an [`Ink`], or does nothing when colours are off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paint {
    pub enabled: bool,
}

impl Paint {
    pub(crate) fn with(self, ink: Ink, text: &str) -> String {
        let (open, close) = match ink {
            _ if !self.enabled || text.is_empty() => return text.to_owned(),
            Ink::Plain => return text.to_owned(),
            Ink::Expected => (32, 39),
            Ink::Received => (31, 39),
            Ink::Dim => (2, 22),
            Ink::Bold => (1, 22),
            Ink::Inverse => (7, 27),
            Ink::Patch => (33, 39),
            Ink::TrailingSpace => (43, 49),
        };
        // Each line stands alone, since reporters indent and split messages.
        let lines: Vec<String> = text.split('\n').map(|line| format!("\x1b[{open}m{line}\x1b[{close}m")).collect();
        lines.join("\n")
    }

    pub(crate) fn expected(self, text: &str) -> String {
        self.with(Ink::Expected, text)
    }

    pub(crate) fn received(self, text: &str) -> String {
        self.with(Ink::Received, text)
    }

    pub(crate) fn dim(self, text: &str) -> String {
        self.with(Ink::Dim, text)
    }

    pub(crate) fn bold(self, text: &str) -> String {
        self.with(Ink::Bold, text)
    }
}
