//! `getComputedStyle` as in jsdom: rules apply in order, whatever their specificity, and few properties inherit.

use std::rc::Rc;

use super::syntax::items;
use super::{Rule, RuleBody, RuleList, Style, StyleValue, color};
use crate::text::JsText;
use crate::{Dom, NodeId, Profile};

/// The properties that always have a computed value: name, whether it inherits, and initial value.
/// jsdom 20 has only the first; from the third on they are colours.
const RESOLVED: [(&str, bool, &str); 14] = [
    ("visibility", true, "visible"),
    ("pointer-events", true, "auto"),
    ("background-color", false, "transparent"),
    ("border-block-start-color", false, "currentcolor"),
    ("border-block-end-color", false, "currentcolor"),
    ("border-inline-start-color", false, "currentcolor"),
    ("border-inline-end-color", false, "currentcolor"),
    ("border-top-color", false, "currentcolor"),
    ("border-right-color", false, "currentcolor"),
    ("border-bottom-color", false, "currentcolor"),
    ("border-left-color", false, "currentcolor"),
    ("caret-color", true, "auto"),
    ("color", true, "CanvasText"),
    ("outline-color", false, "invert"),
];

impl Dom {
    /// The rules of a `<style>` element that is in a document.
    pub fn sheet(&mut self, id: NodeId) -> Option<RuleList> {
        if !self.is_connected(id)
            || self.attr(id, "type").is_some_and(|kind| !kind.is_empty() && !kind.is_ignore_case("text/css"))
        {
            return None;
        }
        let text = self.child_text(id);
        let (_, cached) = self.styles.sheets.iter_mut().find(|(element, _)| *element == id)?;
        cached.take_if(|(source, _)| *source != text);
        Some(cached.get_or_insert_with(|| (text.clone(), Rule::parse_list(&text.utf8()))).1.clone())
    }

    /// The `<style>` elements that give `document` a sheet, in tree order.
    pub fn sheet_owners(&mut self, document: NodeId) -> Vec<NodeId> {
        let mut owners: Vec<NodeId> =
            self.styles.sheets.iter().map(|&(id, _)| id).filter(|&id| self.root(id) == document).collect();
        owners.retain(|&id| self.sheet(id).is_some());
        owners.sort_by(|&a, &b| self.tree_order(a, b).unwrap_or(std::cmp::Ordering::Equal));
        owners
    }

    /// The computed style of an element.
    pub fn computed_style(&mut self, id: NodeId) -> Style {
        let rules = self.screen_rules(self.owner_document(id));
        let is_old = self.profile() != Profile::Jsdom24;
        let resolved = &RESOLVED[..if is_old { 1 } else { RESOLVED.len() }];
        let mut style = self.cascade(id, &rules, |_| true);
        let mut values: Vec<String> = resolved.iter().map(|(name, ..)| style.value(name).to_owned()).collect();
        for ancestor in self.ancestors(id).filter(|&id| self.is_element(id)).collect::<Vec<_>>() {
            let above = self.cascade(ancestor, &rules, |name| resolved.iter().any(|it| it.1 && it.0 == name));
            for (value, &(name, inherits, _)) in values.iter_mut().zip(resolved) {
                if inherits && value.is_empty() || name == "color" && value == "currentcolor" {
                    above.value(name).clone_into(value);
                }
            }
        }
        let values: Vec<&str> =
            values.iter().zip(resolved).map(|(value, it)| if value.is_empty() { it.2 } else { value }).collect();
        let color = resolved.iter().position(|it| it.0 == "color").map_or("", |index| values[index]);
        for (&(name, ..), value) in resolved.iter().zip(values) {
            style.set_property(
                name,
                StyleValue::Text(&color::computed(if value == "currentcolor" { color } else { value })),
                false,
            );
        }
        style
    }

    /// The default rules and the document's own, without those for media other than `screen`.
    fn screen_rules(&mut self, document: NodeId) -> Vec<Rc<Rule>> {
        let defaults =
            self.styles.defaults.get_or_insert_with(|| Rule::parse_list(include_str!("defaults.css"))).clone();
        let mut rules = Vec::new();
        for sheet in
            std::iter::once(defaults).chain(self.sheet_owners(document).into_iter().filter_map(|id| self.sheet(id)))
        {
            for rule in sheet.borrow().iter() {
                match (&rule.body, rule.prelude.strip_prefix("@media")) {
                    (RuleBody::Rules(inner), Some(media)) if items(media).contains(&"screen") => {
                        rules.extend(inner.borrow().iter().cloned())
                    }
                    _ => rules.push(rule.clone()),
                }
            }
        }
        rules
    }

    /// What the rules and the element's inline style declare, of the properties that are `wanted`.
    fn cascade(&mut self, id: NodeId, rules: &[Rc<Rule>], wanted: impl Fn(&str) -> bool) -> Style {
        let mut style = Style::new(self.profile());
        let knows_unset = self.profile() == Profile::Jsdom24;
        let mut declare = |name: &str, value: &str, important| match value {
            _ if !wanted(name) => {}
            "unset" if knows_unset => drop(style.remove(name)),
            _ => style.set_property(name, StyleValue::Text(value), important),
        };
        self.with_matcher(id, |matches| {
            for rule in rules {
                if let RuleBody::Declarations(declarations) = &rule.body
                    && declarations.borrow().iter().any(|it| wanted(&it.name))
                    && rule.selectors().is_some_and(|selectors| matches(selectors, id))
                {
                    declarations.borrow().iter().for_each(|it| declare(&it.name, &it.value, it.important));
                }
            }
        });
        if self.has_attr(id, "style") {
            let inline = self.style(id);
            inline.names().for_each(|name| declare(name, inline.value(name), inline.is_important(name)));
        }
        style
    }
}
