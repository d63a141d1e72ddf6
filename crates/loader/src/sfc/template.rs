//! A component's template as render code, with `require` bound to its file and asset URLs turned into imports.

use oxc::{
    allocator::Allocator,
    ast::ast::*,
    ast_visit::{Visit, walk},
    span::{GetSpan, SourceType},
};
use rustc_hash::FxHashSet;
use vuelet_compiler::{BindingType, Block, compile};

use super::Component;
use crate::{
    Dependency, Error, When, coverage,
    error::Fault,
    helper,
    render::TemplateSource,
    syntax,
    text::{Edits, Map, quote},
};

/// The attributes that vue-loader takes for imports.
const ASSET_ATTRIBUTES: &[(&str, &[&str])] = &[
    ("audio", &["src"]),
    ("video", &["src", "poster"]),
    ("source", &["src"]),
    ("img", &["src"]),
    ("image", &["xlink:href", "href"]),
    ("use", &["xlink:href", "href"]),
];

pub(super) struct Template {
    pub(super) render: String,
    pub(super) static_render_fns: Vec<String>,
    /// The variables that it reads, and each directive under the name that `<script setup>` would bind.
    pub(super) names: FxHashSet<String>,
}

impl Component<'_> {
    pub(super) fn template(
        &mut self,
        block: &Block<'_>,
        bindings: Option<&[(&str, BindingType)]>,
    ) -> Result<Template, Error> {
        if let Some(lang) = block.lang().filter(|lang| *lang != "html") {
            return Err(self.fault(block.start, format!("Templates in {lang} are not supported")));
        }
        let external = block.src().map(|src| self.external(src)).transpose()?;
        let mut options = self.loader.config().compiler.clone();
        options.bindings.extend(bindings.into_iter().flatten().map(|(name, kind)| ((*name).to_owned(), *kind)));
        let coverage = self.coverage.as_deref_mut().filter(|_| external.is_none());
        options.marks = coverage.is_some();
        let compiled = compile(external.as_ref().map_or(&block.content, |it| it.text()), &options);
        let functions = [compiled.render].into_iter().chain(compiled.static_render_fns);
        let mut functions: Vec<(String, Vec<Map>)> = functions.map(|code| (code, Vec::new())).collect();
        if let Some(coverage) = coverage {
            for (index, (code, maps)) in functions.iter_mut().enumerate() {
                let marks = compiled.marks.iter().filter(|mark| mark.function == index.checked_sub(1));
                let (counted, map) = coverage::instrument_render(code, marks, block, coverage);
                *code = counted;
                maps.push(map);
            }
        }
        if let Some(first) = compiled.errors.first() {
            let causes: Vec<&str> = compiled.errors.iter().map(|error| error.msg.trim()).collect();
            let (offset, message) =
                (first.start.unwrap_or(0), format!("Vue template compilation failed: {}", causes.join("\n")));
            return Err(match &external {
                Some(external) => external.error(Fault::new(offset as u32, message)).into(),
                None => self.fault(block.source_offset(offset), message),
            });
        }
        let mut scan = Scan {
            file: quote(self.code.file()),
            imports_assets: !self.loader.config().vue_jest,
            edits: Edits::default(),
            names: FxHashSet::default(),
            dependencies: &mut self.dependencies,
        };
        for (code, maps) in &mut functions {
            if (bindings.is_some() || scan.imports_assets || code.contains("require"))
                && let Some((rewritten, map)) = scan.rewrite(code)
            {
                *code = rewritten;
                maps.push(map);
            }
        }
        let (holder, is_component) = (external.as_ref().unwrap_or(self.code), external.is_none());
        let (file, text) = (holder.file().to_owned(), holder.original.clone());
        self.source = Some(TemplateSource { file, text, is_component, options, functions: functions.clone() });
        let mut functions = functions.into_iter().map(|(code, _)| code);
        let render = functions.next().unwrap_or_default();
        Ok(Template { render, static_render_fns: functions.collect(), names: scan.names })
    }
}

struct Scan<'d> {
    file: String,
    imports_assets: bool,
    edits: Edits,
    names: FxHashSet<String>,
    dependencies: &'d mut Vec<Dependency>,
}

fn property<'e, 'a>(object: &'e ObjectExpression<'a>, name: &str) -> Option<&'e Expression<'a>> {
    super::macros::entry(object, name).map(|property| &property.value)
}

impl Scan<'_> {
    fn rewrite(&mut self, code: &str) -> Option<(String, Map)> {
        let allocator = Allocator::default();
        self.visit_program(&syntax::parse(&allocator, code, SourceType::script()).ok()?.program);
        Some(std::mem::take(&mut self.edits).apply(code))
    }

    fn import_assets(&mut self, tag: &str, data: &ObjectExpression<'_>) {
        let Some(Expression::ObjectExpression(attrs)) = property(data, "attrs") else { return };
        let names = ASSET_ATTRIBUTES.iter().filter(|(known, _)| *known == tag).flat_map(|(_, names)| *names);
        for value in names.filter_map(|name| property(attrs, name)) {
            let Expression::StringLiteral(url) = value else { continue };
            if url.value.starts_with(['.', '~', '@']) {
                let target = url.value.strip_prefix('~').map_or(url.value.as_str(), |it| it.trim_start_matches('/'));
                let (file, fragment) = target.split_at(target.find('#').unwrap_or(target.len()));
                let fragment = if fragment.is_empty() { String::new() } else { format!("+{}", quote(fragment)) };
                self.edits
                    .replace(url.span, format!("{}({},{}){fragment}", helper::REQUIRE_FROM, self.file, quote(file)));
            }
        }
    }
}

impl<'a> Visit<'a> for Scan<'_> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.names.insert(it.name.to_string());
    }

    fn visit_object_expression(&mut self, it: &ObjectExpression<'a>) {
        if let (Some(Expression::StringLiteral(name)), Some(_)) = (property(it, "name"), property(it, "rawName")) {
            self.names.insert(vuelet_compiler::camelize(&format!("v-{}", name.value)).into_owned());
        }
        walk::walk_object_expression(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        match &it.arguments[..] {
            [Argument::StringLiteral(tag), Argument::ObjectExpression(data), ..]
                if self.imports_assets && it.callee.is_specific_id("_c") =>
            {
                self.import_assets(&tag.value, data);
            }
            [specifier] if it.callee.is_specific_id("require") => {
                self.edits.replace(it.callee.span(), helper::REQUIRE_FROM);
                self.edits.open(specifier.span().start, format!("{},", self.file));
                if let Argument::StringLiteral(literal) = specifier {
                    self.dependencies.push(Dependency { specifier: literal.value.to_string(), when: When::Later });
                }
            }
            _ => {}
        }
        walk::walk_call_expression(self, it);
    }
}
