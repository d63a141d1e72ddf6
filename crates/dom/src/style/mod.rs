//! Inline styles, style sheets and the cascade.
//!
//! An element's `style` attribute is parsed when a script first asks for its declarations, and rewritten after each
//! change to them.

mod block;
mod calc;
mod cascade;
mod color;
mod families;
mod jsdom20;
mod jsdom24;
mod property;
mod sheet;
mod syntax;
mod values;

use boa_string::JsString;

pub use self::block::{Style, StyleValue};
pub use self::property::Property;
pub use self::sheet::{Rule, RuleBody, RuleList};
pub use self::syntax::Declaration;
use crate::text::JsText;
use crate::{Dom, NodeId};

/// The style sheets of a page.
#[derive(Default)]
pub(crate) struct Styles {
    /// Every `<style>` element, with the text last parsed and its rules.
    pub(crate) sheets: Vec<(NodeId, Option<(JsString, RuleList)>)>,
    defaults: Option<RuleList>,
}

impl Dom {
    /// An element's inline style.
    pub fn style(&mut self, id: NodeId) -> &Style {
        let style = self.take_style(id);
        self.rare_mut(id).style.insert(style)
    }

    /// Changes an element's inline style, then brings its attribute up to date.
    pub fn update_style<T>(&mut self, id: NodeId, change: impl FnOnce(&mut Style) -> T) -> T {
        let mut style = self.take_style(id);
        let result = change(&mut style);
        if let Some(text) = style.take_change() {
            self.set_attr(id, "style", Some(text.into()));
        }
        self.rare_mut(id).style = Some(style);
        result
    }

    fn take_style(&mut self, id: NodeId) -> Box<Style> {
        self.rare_mut(id).style.take().unwrap_or_else(|| {
            let mut style = Box::new(Style::new(self.profile()));
            if let Some(text) = self.attr(id, "style") {
                style.set_css_text(&text.utf8());
                style.forget_change();
            }
            style
        })
    }

    /// Drops the parsed declarations if the attribute no longer is `old`.
    pub(crate) fn style_attribute_changed(&mut self, id: NodeId, old: Option<&JsString>) {
        if self.attr(id, "style") != old {
            self.rare_mut(id).style = None;
        }
    }
}
