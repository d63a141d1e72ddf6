//! The aliases of `vue.config.js` and `vite.config.js`, read from the text: running those needs the bundler.
//!
//! A target is the strings of its expression joined, so `path.resolve(__dirname, 'src', 'lib')` and
//! `fileURLToPath(new URL('./src/lib', import.meta.url))` are both `src/lib`.

use std::path::{Path, PathBuf};

use oxc::{
    allocator::Allocator,
    ast::ast::*,
    ast_visit::{Visit, walk},
    span::SourceType,
};

use crate::syntax;

const FILES: &[&str] =
    &["vue.config.js", "vue.config.cjs", "vite.config.js", "vite.config.ts", "vite.config.mjs", "vite.config.mts"];

/// Each alias with its target, ending with `@` for `src`.
pub(super) fn read(root: &Path) -> Vec<(String, PathBuf)> {
    let mut aliases = Aliases(Vec::new());
    for text in FILES.iter().filter_map(|file| std::fs::read_to_string(root.join(file)).ok()) {
        if let Ok(parsed) = syntax::parse(&Allocator::default(), &text, SourceType::ts()) {
            aliases.visit_program(&parsed.program);
        }
    }
    aliases.0.push(("@".to_owned(), PathBuf::from("src")));
    aliases.0.into_iter().map(|(name, target)| (name, root.join(target))).collect()
}

struct Aliases(Vec<(String, PathBuf)>);

impl Aliases {
    fn add(&mut self, name: &str, target: &Expression<'_>) {
        let mut strings = Strings(PathBuf::new());
        strings.visit_expression(target);
        self.0.push((name.trim_end_matches(['/', '$']).to_owned(), strings.0));
    }
}

fn properties<'e, 'a>(object: &'e ObjectExpression<'a>) -> impl Iterator<Item = (String, &'e Expression<'a>)> {
    let named = object.properties.iter().filter_map(ObjectPropertyKind::as_property);
    named.filter_map(|property| Some((property.key.static_name()?.into_owned(), &property.value)))
}

impl<'a> Visit<'a> for Aliases {
    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        match &it.value {
            _ if !it.key.is_specific_static_name("alias") => walk::walk_object_property(self, it),
            Expression::ObjectExpression(object) => properties(object).for_each(|(name, value)| self.add(&name, value)),
            Expression::ArrayExpression(array) => {
                for element in &array.elements {
                    let ArrayExpressionElement::ObjectExpression(entry) = element else { continue };
                    let field = |name: &str| properties(entry).find(|(key, _)| key == name).map(|(_, value)| value);
                    if let (Some(Expression::StringLiteral(name)), Some(target)) = (field("find"), field("replacement"))
                    {
                        self.add(&name.value, target);
                    }
                }
            }
            _ => {}
        }
    }

    /// `config.resolve.alias.set(name, target).set(…)`
    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        fn sets_alias(call: &CallExpression<'_>) -> bool {
            let Expression::StaticMemberExpression(callee) = &call.callee else { return false };
            callee.property.name == "set"
                && match &callee.object {
                    Expression::CallExpression(earlier) => sets_alias(earlier),
                    Expression::StaticMemberExpression(object) => object.property.name == "alias",
                    _ => false,
                }
        }
        if let [Argument::StringLiteral(name), target] = &it.arguments[..]
            && let Some(target) = target.as_expression().filter(|_| sets_alias(it))
        {
            self.add(&name.value, target);
        }
        walk::walk_call_expression(self, it);
    }
}

struct Strings(PathBuf);

impl<'a> Visit<'a> for Strings {
    /// What is called is no part of the path, as in `require('path').resolve(…)`.
    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.visit_arguments(&it.arguments);
    }

    fn visit_string_literal(&mut self, it: &StringLiteral<'a>) {
        self.0.push(it.value.trim_start_matches('/'));
    }

    fn visit_template_element(&mut self, it: &TemplateElement<'a>) {
        self.0.push(it.value.raw.trim_start_matches('/'));
    }
}
