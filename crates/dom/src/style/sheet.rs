//! Style sheets: the rules of a `<style>` element, kept as text as jsdom keeps them.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::Style;
use super::syntax::{Declaration, parse_declarations, strip_comments, structure};
use crate::Profile;
use crate::selectors::Selectors;

/// Rules nested deeper in at-rules are dropped.
const MAX_NESTING: usize = 16;

/// The rules of a sheet or at-rule, which scripts can change.
pub type RuleList = Rc<RefCell<Vec<Rc<Rule>>>>;

/// A style rule or at-rule.
#[derive(Debug)]
pub struct Rule {
    /// What comes before the block: the selectors, or the at-keyword and its condition.
    pub prelude: String,
    pub body: RuleBody,
    selectors: OnceCell<Option<Selectors>>,
}

/// What a rule holds.
#[derive(Debug)]
pub enum RuleBody {
    Declarations(RefCell<Vec<Declaration>>),
    Rules(RuleList),
    /// A statement such as `@import`.
    None,
}

impl Rule {
    /// The rules in some CSS. What cannot be read is left out.
    pub fn parse_list(css: &str) -> RuleList {
        parse_rules(&strip_comments(css).unwrap_or_default(), 0)
    }

    /// Parsed when first matched; `None` for an at-rule or an invalid selector.
    pub(super) fn selectors(&self) -> Option<&Selectors> {
        self.selectors.get_or_init(|| Selectors::parse(&self.prelude)).as_ref()
    }

    /// The declarations of a style rule, exactly as written.
    pub fn style(&self, profile: Profile) -> Style {
        let mut style = Style::new(profile);
        if let RuleBody::Declarations(declarations) = &self.body {
            declarations
                .borrow()
                .iter()
                .for_each(|it| style.store(it.name.clone().into(), &it.value, it.important, false));
        }
        style
    }

    /// Changes the declarations of a style rule.
    pub fn update_style<T>(&self, profile: Profile, change: impl FnOnce(&mut Style) -> T) -> T {
        let mut style = self.style(profile);
        let result = change(&mut style);
        if let RuleBody::Declarations(declarations) = &self.body {
            declarations.replace(parse_declarations(&style.css_text()).unwrap_or_default());
        }
        result
    }

    /// `cssText`.
    pub fn css_text(&self) -> String {
        match &self.body {
            RuleBody::None => format!("{};", self.prelude),
            RuleBody::Rules(rules) => format!(
                "{} {{{}}}",
                self.prelude,
                rules.borrow().iter().map(|rule| rule.css_text()).collect::<String>()
            ),
            RuleBody::Declarations(_) => {
                format!("{} {{{}}}", self.prelude, self.style(Profile::default()).css_text())
            }
        }
    }
}

fn parse_rules(css: &str, nesting: usize) -> RuleList {
    let mut rules = Vec::new();
    let mut add = |prelude: &str, body| {
        rules.push(Rc::new(Rule { prelude: prelude.trim().into(), body, selectors: OnceCell::new() }))
    };
    let (mut start, mut block, mut depth) = (0, 0, 0);
    for (at, byte, parentheses) in structure(css) {
        match (byte, depth) {
            _ if parentheses > 0 => {}
            (b';' | b'}', 0) => {
                if css[start..at].trim_start().starts_with("@import") {
                    add(&css[start..at], RuleBody::None);
                }
                start = at + 1;
            }
            (b'{', 0) => (block, depth) = (at, 1),
            (b'{', _) => depth += 1,
            (b'}', 1) => {
                let (prelude, inner) = (css[start..block].trim(), &css[block + 1..at]);
                if !prelude.starts_with('@') || prelude.starts_with("@font-face") || prelude.starts_with("@page") {
                    add(prelude, RuleBody::Declarations(parse_declarations(inner).unwrap_or_default().into()));
                } else if nesting < MAX_NESTING {
                    add(prelude, RuleBody::Rules(parse_rules(inner, nesting + 1)));
                }
                (start, depth) = (at + 1, 0);
            }
            (b'}', _) => depth -= 1,
            _ => {}
        }
    }
    Rc::new(RefCell::new(rules))
}
