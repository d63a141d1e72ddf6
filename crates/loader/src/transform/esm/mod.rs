//! ES modules to CommonJS, with the behaviour of Babel 7's transform, which users' tests rely on: exports are plain
//! properties that a spy can replace, and each use of an import reads the property anew.
//!
//! ```js
//! import a, { b } from './x'; export const c = b(a)
//! __vuelet.esModule(__exports); __exports.c = void 0; var _x = __vuelet.interopWildcard(__require('./x'));
//! const c = (0, _x.b)(_x.default); __exports.c = c;
//! ```

mod references;

use std::collections::BTreeMap;

use oxc::{
    ast::ast::*,
    semantic::{Scoping, SymbolId},
    span::{GetSpan, Span},
    syntax::identifier::is_identifier_name,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::hoist::API_MODULES;
use crate::{
    Dependency, When,
    error::Fault,
    helper::{EXPORTS, MODULE, REQUIRE},
    syntax,
    text::{Edits, Map, quote},
};

/// A module that this one loads.
struct Source<'a> {
    specifier: &'a str,
    offset: u32,
    variable: String,
    uses_default: bool,
    uses_names: bool,
    uses_namespace: bool,
    /// The local names of its namespace.
    namespaces: Vec<&'a str>,
    exports_all: bool,
}

/// How an export starts out.
enum Export {
    /// Undefined, until its declaration has run.
    Later,
    /// A hoisted function.
    Function(String),
    /// A getter for this expression.
    Forwarded(String),
}

struct Module<'a> {
    scoping: Scoping,
    edits: Edits,
    sources: Vec<Source<'a>>,
    variables: FxHashSet<String>,
    /// The expression that stands for each imported name.
    imports: FxHashMap<SymbolId, String>,
    /// The names under which each local variable is exported.
    exported: FxHashMap<SymbolId, Vec<&'a str>>,
    /// Sorted, as Babel has them.
    exports: BTreeMap<&'a str, Export>,
}

/// Imports load at `prologue_end`, after the hoisted mocks.
pub(super) fn to_commonjs(
    program: &Program<'_>,
    prologue_end: u32,
    dependencies: &mut Vec<Dependency>,
) -> Result<(String, Map), Fault> {
    let scoping = syntax::scopes(program)?;
    let unresolved = scoping.root_unresolved_references().keys().map(|name| name.as_str());
    let taken = scoping.symbol_names().chain(unresolved).filter(|name| name.starts_with('_'));
    let mut module = Module {
        variables: taken.map(str::to_owned).collect(),
        scoping,
        edits: Edits::default(),
        sources: Vec::new(),
        imports: FxHashMap::default(),
        exported: FxHashMap::default(),
        exports: BTreeMap::new(),
    };
    program.body.iter().for_each(|statement| module.import(statement));
    program.body.iter().for_each(|statement| module.export(statement));
    let start = program.body.first().map_or(0, |first| first.span().start);
    module.write_header(start, prologue_end.max(start));
    references::rewrite(&mut module, program);
    let when = if prologue_end == 0 { When::First } else { When::Loading };
    dependencies.extend(module.sources.iter().map(|it| Dependency { specifier: it.specifier.to_owned(), when }));
    Ok(module.edits.apply(program.source_text))
}

fn member(object: &str, name: &str) -> String {
    if is_identifier_name(name) { format!("{object}.{name}") } else { format!("{object}[{}]", quote(name)) }
}

impl<'a> Module<'a> {
    /// A free name such as `_datePicker2`, made as Babel makes it, since it shows in errors and in functions' text.
    fn variable(&mut self, specifier: &str) -> String {
        let file = specifier.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        let stem = file.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map_or(file, |(stem, _)| stem);
        let mut name = String::from("_");
        for word in stem.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty()) {
            let first = if name.len() == 1 { word[..1].to_owned() } else { word[..1].to_uppercase() };
            name = format!("{name}{first}{}", &word[1..]);
        }
        let name = name.trim_start_matches('_').trim_end_matches(|c: char| c.is_ascii_digit());
        let mut names = (1..).map(|n| if n == 1 { format!("_{name}") } else { format!("_{name}{n}") });
        names.find(|name| self.variables.insert(name.clone())).unwrap_or_default()
    }

    fn source(&mut self, literal: &StringLiteral<'a>) -> &mut Source<'a> {
        let specifier = literal.value.as_str();
        let index = self.sources.iter().position(|source| source.specifier == specifier).unwrap_or_else(|| {
            let variable = self.variable(specifier);
            self.sources.push(Source {
                specifier,
                offset: literal.span.start,
                variable,
                uses_default: false,
                uses_names: false,
                uses_namespace: false,
                namespaces: Vec::new(),
                exports_all: false,
            });
            self.sources.len() - 1
        });
        &mut self.sources[index]
    }

    /// The expression for the export `name` of another module.
    fn imported(&mut self, from: &StringLiteral<'a>, name: &str) -> String {
        let source = self.source(from);
        *(if name == "default" { &mut source.uses_default } else { &mut source.uses_names }) = true;
        member(&source.variable, name)
    }

    fn import(&mut self, statement: &Statement<'a>) {
        match statement {
            Statement::ImportDeclaration(it) => {
                self.source(&it.source);
                for specifier in it.specifiers.iter().flatten() {
                    let expression = match specifier {
                        ImportDeclarationSpecifier::ImportSpecifier(named) => {
                            self.imported(&it.source, &named.imported.name())
                        }
                        ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => self.imported(&it.source, "default"),
                        ImportDeclarationSpecifier::ImportNamespaceSpecifier(all) => {
                            let source = self.source(&it.source);
                            source.uses_namespace = true;
                            source.namespaces.push(all.local.name.as_str());
                            all.local.name.to_string()
                        }
                    };
                    self.imports.insert(specifier.local().symbol_id(), expression);
                }
            }
            Statement::ExportFromDeclaration(it) => {
                self.source(&it.source);
                for specifier in &it.specifiers {
                    let expression = self.imported(&it.source, &specifier.local.name());
                    self.exports.insert(specifier.exported.name().as_str(), Export::Forwarded(expression));
                }
            }
            Statement::ExportAllDeclaration(it) => {
                let source = self.source(&it.source);
                source.exports_all |= it.exported.is_none();
                if let Some(name) = &it.exported {
                    source.uses_namespace = true;
                    let variable = source.variable.clone();
                    self.exports.insert(name.name().as_str(), Export::Forwarded(variable));
                }
            }
            _ => return,
        }
        self.edits.replace(statement.span(), ";");
    }

    fn export(&mut self, statement: &Statement<'a>) {
        match statement {
            Statement::ExportDeclaration(it) => {
                self.edits.replace(Span::new(it.span.start, it.declaration.span().start), "");
                for id in declared(&it.declaration) {
                    self.export_symbol(id.symbol_id(), id.name.as_str());
                }
            }
            Statement::ExportNamedDeclaration(it) => {
                self.edits.replace(it.span, ";");
                for specifier in &it.specifiers {
                    if let ModuleExportName::IdentifierReference(local) = &specifier.local
                        && let Some(symbol) = self.symbol(local)
                    {
                        self.export_symbol(symbol, specifier.exported.name().as_str());
                    }
                }
            }
            Statement::ExportDefaultDeclaration(it) => self.export_default(it),
            _ => {}
        }
    }

    fn export_default(&mut self, it: &ExportDefaultDeclaration<'a>) {
        let keywords = Span::new(it.span.start, it.declaration.span().start);
        if let Some(id) = default_id(it) {
            self.edits.replace(keywords, "");
            return self.export_symbol(id.symbol_id(), "default");
        }
        let variable = self.variable("default");
        if let ExportDefaultDeclarationKind::FunctionDeclaration(function) = &it.declaration {
            self.edits.replace(keywords, "");
            self.edits.open(function.params.span.start, variable.clone());
            self.exports.insert("default", Export::Function(variable));
        } else {
            self.edits.replace(keywords, format!("var {variable}="));
            self.edits.open(it.span.end, format!(";{EXPORTS}.default={variable};"));
            self.exports.insert("default", Export::Later);
        }
    }

    fn export_symbol(&mut self, symbol: SymbolId, name: &'a str) {
        if let Some(expression) = self.imports.get(&symbol) {
            self.exports.insert(name, Export::Forwarded(expression.clone()));
            return;
        }
        let is_function = self.scoping.symbol_flags(symbol).is_function();
        let local = self.scoping.symbol_name(symbol).to_owned();
        self.exports.insert(name, if is_function { Export::Function(local) } else { Export::Later });
        self.exported.entry(symbol).or_default().push(name);
    }

    fn symbol(&self, reference: &IdentifierReference<'_>) -> Option<SymbolId> {
        self.scoping.get_reference(reference.reference_id.get()?).symbol_id()
    }

    fn write_header(&mut self, start: u32, prologue_end: u32) {
        let mut header = String::from(";");
        if !self.exports.is_empty() || self.sources.iter().any(|source| source.exports_all) {
            header += &format!("{MODULE}.esModule({EXPORTS});");
        }
        for (name, export) in &self.exports {
            header += &match export {
                Export::Later => format!("{}=void 0;", member(EXPORTS, name)),
                Export::Function(local) => format!("{}={local};", member(EXPORTS, name)),
                Export::Forwarded(value) => format!("{MODULE}.forward({EXPORTS},{},()=>{value});", quote(name)),
            };
        }
        self.edits.hoist(start, start, header);
        for source in &self.sources {
            let at = if API_MODULES.contains(&source.specifier) { start } else { prologue_end };
            self.edits.hoist(at, source.offset, source.statement());
        }
    }
}

impl Source<'_> {
    fn statement(&self) -> String {
        let Self { variable, .. } = self;
        let loaded = format!("{REQUIRE}({})", quote(self.specifier));
        let value = match (self.uses_default, self.uses_names || self.exports_all) {
            (default, names) if self.uses_namespace || default && names => {
                format!("{MODULE}.interopWildcard({loaded})")
            }
            (true, _) => format!("{MODULE}.interopDefault({loaded})"),
            (false, true) => loaded,
            (false, false) => return format!("{loaded};"),
        };
        let aliases: String = self.namespaces.iter().map(|name| format!(",{name}={variable}")).collect();
        let all = if self.exports_all { format!("{MODULE}.forwardAll({EXPORTS},{variable});") } else { String::new() };
        format!("var {variable}={value}{aliases};{all}")
    }
}

/// The names that a declaration binds.
pub(crate) fn declared<'d, 'a>(declaration: &'d Declaration<'a>) -> Vec<&'d BindingIdentifier<'a>> {
    match declaration {
        Declaration::VariableDeclaration(it) => {
            it.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers()).collect()
        }
        other => other.id().into_iter().collect(),
    }
}

fn default_id<'d, 'a>(it: &'d ExportDefaultDeclaration<'a>) -> Option<&'d BindingIdentifier<'a>> {
    match &it.declaration {
        ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.id.as_ref(),
        ExportDefaultDeclarationKind::ClassDeclaration(class) => class.id.as_ref(),
        _ => None,
    }
}
