//! `defineProps`, `withDefaults`, `defineEmits` and `defineExpose`, and the options that their types stand for.

use oxc::{
    ast::ast::*,
    span::{GetSpan, Span},
};

use crate::{
    error::Fault,
    helper::REQUIRE,
    text::{Writer, quote},
};

pub(super) const NAMES: &[&str] = &["defineProps", "withDefaults", "defineEmits", "defineExpose"];

/// How many aliases a type is followed through.
const MAX_ALIASES: usize = 16;

#[derive(Default)]
pub(super) struct Macros<'s, 'a> {
    props: Option<&'s CallExpression<'a>>,
    defaults: Option<&'s Expression<'a>>,
    emits: Option<&'s CallExpression<'a>>,
    /// Where types are declared: the statements of both scripts.
    statements: Vec<&'s Statement<'a>>,
    /// What stands for each macro inside `setup`.
    pub(super) replacements: Vec<(Span, &'static str)>,
}

pub(super) fn declaration<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Declaration<'a>> {
    match statement {
        Statement::ExportDeclaration(export) => Some(&export.declaration),
        _ => statement.as_declaration(),
    }
}

pub(super) fn entry<'s, 'a>(object: &'s ObjectExpression<'a>, name: &str) -> Option<&'s ObjectProperty<'a>> {
    let mut properties = object.properties.iter().filter_map(ObjectPropertyKind::as_property);
    properties.find(|property| property.key.is_specific_static_name(name))
}

fn call_of<'s, 'a>(expression: &'s Expression<'a>, name: &str) -> Option<&'s CallExpression<'a>> {
    let Expression::CallExpression(call) = expression.get_inner_expression() else { return None };
    call.callee.is_specific_id(name).then_some(call)
}

/// The pattern of `const { a } = defineProps()`. The template reads those names as props, which stay reactive.
pub(super) fn destructured_props(declaration: &Declaration<'_>) -> Option<Span> {
    let Declaration::VariableDeclaration(it) = declaration else { return None };
    let is_props = |it: &&VariableDeclarator<'_>| it.init.as_ref().and_then(|it| call_of(it, "defineProps")).is_some();
    it.declarations.iter().find(is_props).filter(|it| !it.id.is_binding_identifier()).map(|it| it.id.span())
}

impl<'s, 'a> Macros<'s, 'a> {
    pub(super) fn find(body: &[&'s Statement<'a>], statements: Vec<&'s Statement<'a>>) -> Result<Self, Fault> {
        let mut macros = Self { statements, ..Self::default() };
        for statement in body {
            match statement {
                Statement::ExpressionStatement(it) => macros.note(&it.expression)?,
                Statement::VariableDeclaration(it) => {
                    it.declarations.iter().filter_map(|it| it.init.as_ref()).try_for_each(|init| macros.note(init))?;
                }
                _ => {}
            }
        }
        Ok(macros)
    }

    fn note(&mut self, expression: &'s Expression<'a>) -> Result<(), Fault> {
        if let Some(call) = call_of(expression, "defineExpose") {
            self.replacements.push((call.callee.span(), "__context.expose"));
        }
        let mut inner = expression;
        if let Some(call) = call_of(expression, "withDefaults") {
            let mut arguments = call.arguments.iter().filter_map(Argument::as_expression);
            let first = arguments.next().filter(|first| call_of(first, "defineProps").is_some());
            inner =
                first.ok_or_else(|| Fault::new(call.span.start, "withDefaults() takes a defineProps() call first"))?;
            self.defaults = arguments.next();
        }
        for (name, slot, text) in
            [("defineProps", &mut self.props, "__props"), ("defineEmits", &mut self.emits, "__context.emit")]
        {
            if let Some(call) = call_of(inner, name) {
                if slot.replace(call).is_some() {
                    return Err(Fault::new(call.span.start, format!("duplicate {name}() call")));
                }
                self.replacements.push((expression.span(), text));
            }
        }
        Ok(())
    }

    pub(super) fn write_options(&self, writer: &mut Writer<'_>) -> Result<(), Fault> {
        for (name, call) in [("props", self.props), ("emits", self.emits)] {
            let Some(call) = call else { continue };
            let declared = call.type_arguments.as_ref().and_then(|it| it.params.first());
            if declared.is_none() && call.arguments.is_empty() {
                continue;
            }
            writer.write(call.span.start, &format!("{name}:"));
            match declared {
                Some(declared) if name == "props" => self.write_props(declared, writer)?,
                Some(declared) => writer.write(call.span.start, &format!("[{}]", self.events(declared)?.join(","))),
                None => writer.copy(call.arguments[0].span()),
            }
            writer.write(call.span.end, ",");
        }
        Ok(())
    }

    fn named(&self, name: &str) -> Option<&'s Declaration<'a>> {
        let mut types = self.statements.iter().filter_map(|statement| declaration(statement)).filter(|it| it.is_type());
        types.find(|it| it.id().is_some_and(|id| id.name == name))
    }

    /// `declared`, with the file's own aliases followed.
    fn resolved(&self, declared: &'s TSType<'a>) -> &'s TSType<'a> {
        (0..MAX_ALIASES).fold(declared, |it, _| match (it, reference(it).and_then(|name| self.named(name))) {
            (TSType::TSParenthesizedType(inner), _) => &inner.type_annotation,
            (_, Some(Declaration::TSTypeAliasDeclaration(alias))) => &alias.type_annotation,
            _ => it,
        })
    }

    fn members(&self, declared: &'s TSType<'a>) -> Result<&'s [TSSignature<'a>], Fault> {
        let resolved = self.resolved(declared);
        match (resolved, reference(resolved).and_then(|name| self.named(name))) {
            (TSType::TSTypeLiteral(literal), _) => Ok(&literal.members),
            (_, Some(Declaration::TSInterfaceDeclaration(interface))) => Ok(&interface.body.body),
            _ => Err(Fault::new(
                declared.span().start,
                "A macro's type must be a literal, or an interface or alias in this file",
            )),
        }
    }

    fn write_props(&self, declared: &'s TSType<'a>, writer: &mut Writer<'_>) -> Result<(), Fault> {
        let at = declared.span().start;
        let merge = if self.defaults.is_some() { format!("{REQUIRE}(\"vue\").mergeDefaults") } else { String::new() };
        writer.write(at, &format!("{merge}({{"));
        for member in self.members(declared)? {
            let (key, is_optional, types) = match member {
                TSSignature::TSMethodSignature(it) => (&it.key, it.optional, vec!["Function"]),
                TSSignature::TSPropertySignature(it) => {
                    let types = it.type_annotation.as_ref().map(|it| self.constructors(&it.type_annotation, 0));
                    (&it.key, it.optional, types.unwrap_or_else(|| vec!["null"]))
                }
                _ => continue,
            };
            let types = if let [only] = types[..] { only.to_owned() } else { format!("[{}]", types.join(",")) };
            let name = quote(&key.static_name().unwrap_or_default());
            writer.write(at, &format!("{name}:{{type:{types},required:{}}},", !is_optional));
        }
        writer.write(at, "}");
        if let Some(defaults) = self.defaults {
            writer.write(at, ",");
            writer.copy(defaults.span());
        }
        writer.write(at, ")");
        Ok(())
    }

    /// The constructors that check a prop of this type; `null` lets anything pass.
    fn constructors(&self, declared: &'s TSType<'a>, depth: usize) -> Vec<&'a str> {
        let resolved = self.resolved(declared);
        vec![match resolved {
            TSType::TSUnionType(union) if depth < MAX_ALIASES => {
                let mut all = Vec::new();
                for name in union.types.iter().flat_map(|it| self.constructors(it, depth + 1)) {
                    all.extend((!all.contains(&name)).then_some(name));
                }
                return all;
            }
            TSType::TSStringKeyword(_) => "String",
            TSType::TSNumberKeyword(_) => "Number",
            TSType::TSBooleanKeyword(_) => "Boolean",
            TSType::TSSymbolKeyword(_) => "Symbol",
            TSType::TSObjectKeyword(_) | TSType::TSTypeLiteral(_) | TSType::TSIntersectionType(_) => "Object",
            TSType::TSFunctionType(_) => "Function",
            TSType::TSArrayType(_) | TSType::TSTupleType(_) => "Array",
            TSType::TSLiteralType(it) => match it.literal {
                TSLiteral::StringLiteral(_) => "String",
                TSLiteral::BooleanLiteral(_) => "Boolean",
                TSLiteral::NumericLiteral(_) | TSLiteral::BigIntLiteral(_) => "Number",
                _ => "null",
            },
            _ => match reference(resolved) {
                Some(name) if self.named(name).is_some() => "Object",
                Some(
                    name @ ("Array" | "Function" | "Object" | "Set" | "Map" | "WeakSet" | "WeakMap" | "Date"
                    | "Promise"),
                ) => name,
                Some(
                    "Record" | "Partial" | "Readonly" | "Pick" | "Omit" | "Exclude" | "Extract" | "Required"
                    | "InstanceType",
                ) => "Object",
                _ => "null",
            },
        }]
    }

    /// The quoted names in the first parameter of each call signature.
    fn events(&self, declared: &'s TSType<'a>) -> Result<Vec<String>, Fault> {
        let signatures: Vec<&FormalParameters<'a>> = match self.resolved(declared) {
            TSType::TSFunctionType(function) => vec![&function.params],
            _ => {
                let members = self.members(declared)?.iter();
                members
                    .filter_map(|it| {
                        if let TSSignature::TSCallSignatureDeclaration(it) = it { Some(&*it.params) } else { None }
                    })
                    .collect()
            }
        };
        let firsts =
            signatures.into_iter().filter_map(|it| Some(&it.items.first()?.type_annotation.as_ref()?.type_annotation));
        let choices = firsts.flat_map(|it| {
            if let TSType::TSUnionType(union) = it { &union.types[..] } else { std::slice::from_ref(it) }
        });
        let names = choices.filter_map(|choice| match choice {
            TSType::TSLiteralType(it) if let TSLiteral::StringLiteral(name) = &it.literal => Some(quote(&name.value)),
            _ => None,
        });
        Ok(names.collect())
    }
}

fn reference<'a>(declared: &TSType<'a>) -> Option<&'a str> {
    let TSType::TSTypeReference(it) = declared else { return None };
    let TSTypeName::IdentifierReference(name) = &it.type_name else { return None };
    Some(name.name.as_str())
}
