//! A single-file component as one module: its script, then a call that attaches the other blocks.
//!
//! ```js
//! export default { data() {…} }
//! ;__vuelet.component(__module, { scopeId: "data-v-…" }, __require("vuelet:template")({ render: "with(this){…}" }))
//! ```

mod macros;
mod setup;
mod template;

use std::path::Path;
use std::rc::Rc;

use oxc::span::Span;
use serde_json::{Map, Value, json};
use vuelet_compiler::{Block, Descriptor, parse_component};

use crate::{
    Code, Coverage, Dependency, Error, Loader, Target, When,
    error::Fault,
    helper::{MODULE, REQUIRE, THIS_MODULE},
    render::TemplateSource,
    styles,
    text::{Writer, quote},
    transform::Language,
};

/// What the rest of the pipeline needs to know of a component.
pub(crate) struct Assembled {
    pub(crate) language: Language,
    /// The files that its blocks and template name.
    pub(crate) dependencies: Vec<Dependency>,
}

struct Component<'c> {
    loader: &'c Loader,
    path: &'c Path,
    code: &'c Code,
    coverage: Option<&'c mut Coverage>,
    blocks: Descriptor<'c>,
    source: Option<TemplateSource>,
    dependencies: Vec<Dependency>,
}

/// Turns the text of `code` from a component into a script.
pub(crate) fn assemble(
    loader: &Loader,
    path: &Path,
    code: &mut Code,
    coverage: Option<&mut Coverage>,
) -> Result<Assembled, Error> {
    let blocks = parse_component(code.text());
    let mut component = Component { loader, path, code, coverage, blocks, source: None, dependencies: Vec::new() };
    let language = component.language()?;
    let writer = component.write(language)?;
    let (step, source, dependencies) = (writer.finish(), component.source, component.dependencies);
    code.template = source.map(Rc::new);
    code.push(step);
    Ok(Assembled { language, dependencies })
}

fn span(block: &Block<'_>) -> Span {
    Span::new(block.start as u32, block.end as u32)
}

impl<'c> Component<'c> {
    fn fault(&self, offset: usize, message: String) -> Error {
        self.code.error(Fault::new(offset as u32, message)).into()
    }

    fn language(&self) -> Result<Language, Error> {
        let scripts = self.blocks.script_setup.iter().chain(&self.blocks.script);
        let Some((block, lang)) = scripts.filter_map(|block| Some((block, block.lang()?))).next() else {
            return Ok(Language::JavaScript);
        };
        Language::named(lang).ok_or_else(|| self.fault(block.start, format!("Scripts in {lang} are not supported")))
    }

    /// The file that a block's `src` names.
    fn external(&mut self, src: &str) -> Result<Code, Error> {
        let specifier = src.trim_start_matches('~');
        let resolve = |specifier: &str| self.loader.resolve(self.path, specifier, &|_| false);
        let found = resolve(specifier).or_else(|error| resolve(&format!("./{specifier}")).map_err(|_| error))?;
        let Target::File(path) = found.target else { return Ok(Code::new("", src)) };
        self.dependencies.push(Dependency { specifier: path.to_string_lossy().into_owned(), when: When::Later });
        Ok(Code::new(&self.loader.read(&path)?, &path.to_string_lossy()))
    }

    fn content(&mut self, block: &Block<'_>) -> Result<String, Error> {
        block.src().map_or(Ok(block.raw.to_owned()), |src| Ok(self.external(src)?.text().to_owned()))
    }

    fn write(&mut self, language: Language) -> Result<Writer<'c>, Error> {
        let blocks = std::mem::take(&mut self.blocks);
        let source = self.code.text();
        let mut writer = Writer::new(source);
        let allocator = oxc::allocator::Allocator::default();
        let setup = blocks.script_setup.as_ref().map(|block| {
            setup::Setup::parse(&allocator, source, language, span(block), blocks.script.as_ref().map(span))
        });
        let setup = setup.transpose().map_err(|fault| self.code.error(fault))?;
        let bindings = setup.as_ref().map(setup::Setup::bindings);
        let template = blocks.template.as_ref().map(|block| self.template(block, bindings.as_deref())).transpose()?;
        match (&setup, &blocks.script) {
            (Some(setup), _) => {
                let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
                setup.write(&mut writer, &name, template.as_ref()).map_err(|fault| self.code.error(fault))?;
            }
            (None, Some(script)) if let Some(src) = script.src() => {
                let src = quote(&if src.starts_with(['.', '/', '@']) { src.to_owned() } else { format!("./{src}") });
                writer.write(script.start as u32, &format!("import c from {src};export default c;export * from {src}"));
            }
            (None, Some(script)) if !script.raw.trim().is_empty() => writer.copy(span(script)),
            (None, _) => writer.write(0, "export default {}"),
        }

        let extras = self.extras(&blocks)?;
        let names: Option<Vec<&str>> = bindings.map(|all| all.iter().map(|(name, _)| *name).collect());
        let render = |render: &str, static_render_fns: &[String]| {
            let mut code = json!({
                "render": render,
                "staticRenderFns": static_render_fns,
                "functional": extras.get("functional"),
                "file": self.path.to_string_lossy(),
            });
            if let Some(names) = &names {
                code["setup"] = json!(names);
            }
            format!("{REQUIRE}(\"vuelet:template\")({code})")
        };
        let template = template.map_or("null".to_owned(), |it| render(&it.render, &it.static_render_fns));
        let variables = self.style_variables(&blocks).map_or("null".to_owned(), |code| render(&code, &[]));
        let call = format!("\n;{MODULE}.component({THIS_MODULE},{},{template},{variables})", json!(extras));
        writer.write(blocks.template.as_ref().map_or(0, |block| block.start as u32), &call);
        Ok(writer)
    }

    fn id(&self) -> String {
        styles::short_hash(&self.loader.relative(self.path))
    }

    /// What the blocks add to the component's options. `cssModules` stands for the hook that injects them.
    fn extras(&mut self, blocks: &Descriptor<'_>) -> Result<Map<String, Value>, Error> {
        let is_built = !self.loader.config().vue_jest;
        let mut extras = Map::new();
        let is_functional = blocks.template.as_ref().is_some_and(|block| block.attr("functional").is_some());
        if is_functional {
            extras.insert("functional".to_owned(), true.into());
        }
        if is_functional || is_built && blocks.template.is_some() {
            extras.insert("_compiled".to_owned(), true.into());
        }
        for style in &blocks.styles {
            let Some(name) = style.attr("module") else { continue };
            let classes = self.loader.css_module(self.path, &self.content(style)?);
            let all = extras.entry("cssModules").or_insert(json!({}));
            classes
                .into_iter()
                .for_each(|(key, class)| all[if name.is_empty() { "$style" } else { name }][key] = class);
        }
        if !is_built {
            return Ok(extras);
        }
        extras.insert("__file".to_owned(), self.loader.relative(self.path).into());
        if blocks.styles.iter().any(|style| style.attr("scoped").is_some()) {
            extras.insert("_scopeId".to_owned(), format!("data-v-{}", self.id()).into());
        }
        let messages = blocks.custom_blocks.iter().filter(|block| block.tag == "i18n");
        let messages = messages.map(|block| self.messages(block)).collect::<Result<Vec<_>, _>>()?;
        if !messages.is_empty() {
            extras.insert("__i18n".to_owned(), messages.into());
        }
        Ok(extras)
    }

    /// An `<i18n>` block, as the JSON text that the library reads.
    fn messages(&mut self, block: &Block<'_>) -> Result<String, Error> {
        let messages: Value = serde_json::from_str(&self.content(block)?)
            .map_err(|error| self.fault(block.start, format!("An <i18n> block must hold JSON: {error}")))?;
        Ok(block.attr("locale").map_or(messages.to_string(), |locale| json!({ locale: messages }).to_string()))
    }

    /// Render code for the values of the styles' `v-bind()`s, by the names of their CSS variables.
    fn style_variables(&self, blocks: &Descriptor<'_>) -> Option<String> {
        let expressions = blocks.styles.iter().flat_map(|style| styles::bound_expressions(style.raw));
        let entries: Vec<String> = expressions
            .map(|expression| {
                let name = expression.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
                format!("\"{}-{name}\":({expression})", self.id())
            })
            .collect();
        let is_used = !entries.is_empty() && !self.loader.config().vue_jest;
        is_used.then(|| format!("with(this){{return {{{}}}}}", entries.join(",")))
    }
}
