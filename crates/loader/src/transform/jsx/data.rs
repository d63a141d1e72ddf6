//! An element's attributes as Vue's data object.

use oxc::ast::ast::*;
use vuelet_compiler::{hyphenate, must_use_prop};

use super::{Part, Parts, fill, join, no_fragments, sugar, text};
use crate::{error::Fault, helper::MODULE, text::quote};

/// Attributes that are keys of the data object itself.
const ROOT: &[&str] = &["staticClass", "class", "style", "key", "ref", "refInFor", "slot", "scopedSlots", "model"];
/// Keys of the data object that take the attributes which start with them.
const GROUPS: &[&str] = &["props", "domProps", "on", "nativeOn", "hook", "attrs"];

#[derive(Clone)]
pub(super) enum Attribute<'e, 'a> {
    Named {
        name: String,
        value: Parts<'e, 'a>,
        is_literal: bool,
    },
    /// `group: { ...value }`
    Group(&'static str, Parts<'e, 'a>),
    /// An object to merge at run time.
    Spread(Parts<'e, 'a>),
}

/// A member of a group: a spread, or a name and its values, of which only a listener has several.
type Member<'e, 'a> = (Option<String>, Vec<Parts<'e, 'a>>);

/// The attributes between two spreads, by their key in the data object.
#[derive(Default)]
struct Data<'e, 'a>(Vec<(String, Vec<Member<'e, 'a>>)>);

/// The data argument of `h`, if there is one.
pub(super) fn of<'e, 'a>(element: &'e JSXOpeningElement<'a>, tag: &str) -> Result<Option<Parts<'e, 'a>>, Fault> {
    let mut attributes = Vec::new();
    for item in &element.attributes {
        read(item, &mut attributes)?;
    }
    let input_type =
        element.attributes.iter().filter_map(JSXAttributeItem::as_attribute).find_map(|it| match &it.value {
            Some(JSXAttributeValue::StringLiteral(value)) if it.is_identifier("type") => Some(value.value.as_str()),
            _ => None,
        });
    sugar::expand(&mut attributes, tag, input_type).map_err(|message| Fault::new(element.span.start, message))?;
    let (mut objects, mut data) = (Vec::new(), Data::default());
    for attribute in attributes {
        match attribute {
            Attribute::Named { name, value, is_literal } => {
                data.add(&name, value, |name| !is_literal && tag != "progress" && must_use_prop(tag, input_type, name));
            }
            Attribute::Group(group, value) => data.key(group).push((None, vec![fill("...@0", &[&value])])),
            Attribute::Spread(value) => objects.extend(std::mem::take(&mut data).finish().into_iter().chain([value])),
        }
    }
    if objects.is_empty() {
        return Ok(data.finish());
    }
    objects.extend(data.finish());
    Ok(Some(fill(&format!("{MODULE}.mergeJsxProps([@0])"), &[&join(objects)])))
}

fn read<'e, 'a>(item: &'e JSXAttributeItem<'a>, attributes: &mut Vec<Attribute<'e, 'a>>) -> Result<(), Fault> {
    let it = match item {
        JSXAttributeItem::Attribute(it) => it,
        JSXAttributeItem::SpreadAttribute(it) => {
            attributes.extend(
                groups(&it.argument).unwrap_or_else(|| vec![Attribute::Spread(vec![Part::User(&it.argument)])]),
            );
            return Ok(());
        }
    };
    let name = match &it.name {
        JSXAttributeName::Identifier(name) => name.name.to_string(),
        JSXAttributeName::NamespacedName(name) => format!("{}:{}", name.namespace.name, name.name.name),
    };
    let (value, is_literal) = match &it.value {
        None => (text("true"), true),
        Some(JSXAttributeValue::StringLiteral(it)) => (text(quote(&htmlize::unescape(it.value.as_str()))), true),
        Some(JSXAttributeValue::ExpressionContainer(it)) => {
            (it.expression.as_expression().map_or(text("undefined"), |it| vec![Part::User(it)]), false)
        }
        Some(JSXAttributeValue::Element(it)) => (vec![Part::Element(it)], false),
        Some(JSXAttributeValue::Fragment(it)) => return Err(no_fragments(it.span)),
    };
    attributes.push(if GROUPS.contains(&name.as_str()) && !is_literal {
        Attribute::Spread(fill(&format!("{{{name}:@0}}"), &[&value]))
    } else {
        Attribute::Named { name, value, is_literal }
    });
    Ok(())
}

/// `{...{ attrs: a, on: b }}`, where every key is a group.
fn groups<'e, 'a>(spread: &'e Expression<'a>) -> Option<Vec<Attribute<'e, 'a>>> {
    let Expression::ObjectExpression(object) = spread else { return None };
    let groups = object.properties.iter().map(|property| {
        let property = property.as_property().filter(|it| !it.method)?;
        let group = GROUPS.iter().find(|group| property.key.is_specific_id(group))?;
        Some(Attribute::Group(group, vec![Part::User(&property.value)]))
    });
    groups.collect()
}

impl<'e, 'a> Data<'e, 'a> {
    fn key(&mut self, key: &str) -> &mut Vec<Member<'e, 'a>> {
        let index = self.0.iter().position(|(known, _)| known == key).unwrap_or(self.0.len());
        if index == self.0.len() {
            self.0.push((key.to_owned(), Vec::new()));
        }
        &mut self.0[index].1
    }

    fn add(&mut self, written: &str, value: Parts<'e, 'a>, is_dom_property: impl Fn(&str) -> bool) {
        let (head, modifiers) = written.split_at(written.find('_').unwrap_or(written.len()));
        let (head, argument) = head.split_once(':').map_or((head, None), |(head, argument)| (head, Some(argument)));
        let prefix = GROUPS.iter().copied().find(|group| head.starts_with(group));
        let rest = prefix.map_or(head, |prefix| &head[prefix.len()..]);
        let name = vuelet_compiler::uncapitalize(rest.strip_prefix('-').unwrap_or(rest));
        if ROOT.contains(&name.as_str()) {
            *self.key(&name) = vec![(None, vec![value])];
        } else if let Some(directive) =
            name.strip_prefix('v').filter(|it| it.starts_with(|c: char| c == '-' || c.is_ascii_uppercase()))
        {
            let name = quote(&hyphenate(directive.trim_start_matches('-')));
            let argument = argument.map_or(String::new(), |argument| format!(",arg:{}", quote(argument)));
            let flags: String = modifiers.split('_').skip(1).map(|it| format!("{}:true,", quote(it))).collect();
            let flags = if flags.is_empty() { flags } else { format!(",modifiers:{{{flags}}}") };
            self.key("directives")
                .push((None, vec![fill(&format!("{{name:{name},value:@0{argument}{flags}}}"), &[&value])]));
        } else {
            let group = if is_dom_property(&name) { "domProps" } else { prefix.unwrap_or("attrs") };
            let name = Some(match name.strip_prefix("xlink").filter(|it| it.starts_with(char::is_uppercase)) {
                Some(local) => format!("xlink:{}{modifiers}", vuelet_compiler::uncapitalize(local)),
                None => name + modifiers,
            });
            let members = self.key(group);
            match members.iter_mut().find(|(known, _)| *known == name && matches!(group, "on" | "nativeOn")) {
                Some((_, listeners)) => listeners.push(value),
                None => members.push((name, vec![value])),
            }
        }
    }

    fn finish(self) -> Option<Parts<'e, 'a>> {
        let keys = self.0.into_iter().map(|(key, members)| {
            let members = members.into_iter().map(|(name, values)| match (name, &values[..]) {
                (None, _) => values.concat(),
                (Some(name), [only]) => fill("@0:@1", &[&text(quote(&name)), only]),
                (Some(name), _) => fill("@0:[@1]", &[&text(quote(&name)), &join(values)]),
            });
            match key.as_str() {
                "directives" => fill("directives:[@0]", &[&join(members)]),
                _ if ROOT.contains(&key.as_str()) => fill(&format!("{key}:@0"), &[&members.flatten().collect()]),
                _ => fill(&format!("{key}:{{@0}}"), &[&join(members)]),
            }
        });
        Some(join(keys)).filter(|keys| !keys.is_empty()).map(|keys| fill("{@0}", &[&keys]))
    }
}
