//! `<script setup>`, with the result of Vue 2.7.16's `compileScript`.
//!
//! ```js
//! import A from './A.vue'; const props = defineProps(['a'])
//! import A from './A.vue'; export default { __name: "…", props: ['a'], setup(__props, __context) {
//!   const props = __props; return { __sfc: true, props, A } } }
//! ```

use oxc::{
    allocator::Allocator,
    ast::ast::*,
    span::{GetSpan, Span},
};
use vuelet_compiler::BindingType;

use super::{
    macros::{self, Macros},
    template::Template,
};
use crate::{
    error::Fault,
    syntax,
    text::{Writer, quote},
    transform::{Language, declared},
};

/// What the plain script's default export is called, since the setup script adds to it.
const DEFAULT: &str = "__default__";

/// A script block. Its spans are offsets in the component's file.
struct Script<'a> {
    span: Span,
    program: Program<'a>,
}

pub(super) struct Setup<'a> {
    setup: Script<'a>,
    plain: Option<Script<'a>>,
    is_typescript: bool,
}

impl<'a> Setup<'a> {
    pub(super) fn parse(
        allocator: &'a Allocator,
        source: &str,
        language: Language,
        setup: Span,
        plain: Option<Span>,
    ) -> Result<Self, Fault> {
        let parse = |span: Span| {
            let padded = allocator.alloc_str(&(" ".repeat(span.start as usize) + span.source_text(source)));
            Ok(Script {
                span,
                program: syntax::parse(allocator, padded, language.source_type().with_module(true))?.program,
            })
        };
        let is_typescript = language != Language::JavaScript;
        Ok(Self { setup: parse(setup)?, plain: plain.map(parse).transpose()?, is_typescript })
    }

    fn statements(&self) -> impl Iterator<Item = &Statement<'a>> {
        self.plain.iter().chain([&self.setup]).flat_map(|script| &script.program.body)
    }

    fn declarations(&self) -> Vec<(&'a str, BindingType)> {
        let mut found = Vec::new();
        for declaration in self.statements().filter_map(macros::declaration).filter(|it| !is_type(it)) {
            let kind = match declaration {
                Declaration::VariableDeclaration(it) if it.kind.is_const() => BindingType::SetupMaybeRef,
                Declaration::VariableDeclaration(_) => BindingType::SetupLet,
                _ => BindingType::SetupConst,
            };
            let from_props = macros::destructured_props(declaration);
            let ids = declared(declaration)
                .into_iter()
                .filter(|id| !from_props.is_some_and(|it| it.contains_inclusive(id.span)));
            found.extend(ids.map(|id| (id.name.as_str(), kind)));
        }
        found
    }

    fn imports(&self) -> Vec<(&'a str, BindingType)> {
        let mut found = Vec::new();
        for statement in self.statements() {
            let Statement::ImportDeclaration(import) = statement else { continue };
            let is_constant = import.source.value == "vue" || import.source.value.ends_with(".vue");
            let kind = if is_constant { BindingType::SetupConst } else { BindingType::SetupMaybeRef };
            for specifier in import.specifiers.iter().flatten().filter(|_| import.import_kind.is_value()) {
                let name = specifier.local().name.as_str();
                let is_type =
                    matches!(specifier, ImportDeclarationSpecifier::ImportSpecifier(it) if it.import_kind.is_type());
                if !is_type && !macros::NAMES.contains(&name) && found.iter().all(|(known, _)| *known != name) {
                    found.push((name, kind));
                }
            }
        }
        found
    }

    /// The names that the template can use.
    pub(super) fn bindings(&self) -> Vec<(&'a str, BindingType)> {
        [self.declarations(), self.imports()].concat()
    }

    pub(super) fn write(&self, writer: &mut Writer<'_>, name: &str, template: Option<&Template>) -> Result<(), Fault> {
        let (has_default, has_name) = self.plain.as_ref().map_or((false, false), |plain| write_plain(plain, writer));
        let Script { span, program } = &self.setup;
        let (hoisted, body): (Vec<_>, Vec<_>) = program.body.iter().partition(|statement| match statement {
            Statement::ImportDeclaration(_) | Statement::TSEnumDeclaration(_) => true,
            Statement::ExportNamedDeclaration(it) => it.export_kind.is_type(),
            _ => macros::declaration(statement).is_some_and(is_type),
        });
        if let Some(export) = body.iter().find(|statement| statement.is_module_declaration()) {
            return Err(Fault::new(export.span().start, "<script setup> cannot contain ES module exports"));
        }
        hoisted.iter().for_each(|statement| self.write_hoisted(statement, writer));

        let macros = Macros::find(&body, self.statements().collect())?;
        let base = if has_default { DEFAULT } else { "{}" };
        let name = if has_name { String::new() } else { format!("__name:{},", quote(name)) };
        writer.write(span.start, &format!("\nexport default Object.assign({base},{{{name}"));
        macros.write_options(writer)?;
        writer.write(span.start, "setup(__props,__context){");
        let mut replaced = macros.replacements;
        replaced.extend(hoisted.iter().map(|statement| (statement.span(), ";")));
        replaced.sort_by_key(|(span, _)| span.start);
        writer.cursor = span.start;
        for (span, text) in replaced {
            writer.replace(span, text);
        }
        writer.copy_to(span.end);

        // In TypeScript, an import that the template does not use may be a type.
        let is_value = |name: &str| !self.is_typescript || template.is_none_or(|it| it.names.contains(name));
        let imports = self.imports().into_iter().filter(|(name, _)| is_value(name));
        let returned: String =
            self.declarations().into_iter().chain(imports).map(|(name, _)| format!(",{name}")).collect();
        writer.write(span.end, &format!("\n;return {{__sfc:true{returned}}}}}}})"));
        Ok(())
    }

    /// An import loses the names that are macros, or that the plain script imports too.
    fn write_hoisted(&self, statement: &Statement<'a>, writer: &mut Writer<'_>) {
        let is_known = |name: &str| {
            let mut earlier = self.plain.iter().flat_map(|plain| &plain.program.body).flat_map(specifiers);
            macros::NAMES.contains(&name) || earlier.any(|it| it.local().name == name)
        };
        writer.cursor = statement.span().start;
        for known in specifiers(statement).iter().filter(|it| is_known(&it.local().name)) {
            let unused = format!("__unused{}", known.span().start);
            match known {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    writer.replace(it.span, &format!("{} as {unused}", it.imported))
                }
                _ => writer.replace(known.local().span, &unused),
            }
        }
        writer.copy_to(statement.span().end);
        writer.write(statement.span().end, ";\n");
    }
}

fn specifiers<'s, 'a>(statement: &'s Statement<'a>) -> &'s [ImportDeclarationSpecifier<'a>] {
    let Statement::ImportDeclaration(import) = statement else { return &[] };
    import.specifiers.as_ref().map_or(&[], |specifiers| specifiers)
}

fn is_type(declaration: &Declaration<'_>) -> bool {
    declaration.declare() || declaration.is_type()
}

/// Writes the plain script, and tells whether it has a default export and whether that has a `name`.
fn write_plain(plain: &Script<'_>, writer: &mut Writer<'_>) -> (bool, bool) {
    let export = plain.program.body.iter().find_map(|statement| match statement {
        Statement::ExportDefaultDeclaration(export) => Some(export),
        _ => None,
    });
    writer.cursor = plain.span.start;
    if let Some(export) = export {
        writer.replace(Span::new(export.span.start, export.declaration.span().start), &format!("const {DEFAULT}="));
    }
    writer.copy_to(plain.span.end);
    writer.write(plain.span.end, "\n;");
    let options = export.and_then(|export| match export.declaration.as_expression()? {
        Expression::CallExpression(call) => call.arguments.first()?.as_expression(),
        other => Some(other),
    });
    let has_name =
        matches!(options, Some(Expression::ObjectExpression(options)) if macros::entry(options, "name").is_some());
    (export.is_some(), has_name)
}
