//! From a module in any of our languages to a function that Boa can run.
//!
//! Each step turns text into text and runs only if the file needs it, so CommonJS is parsed once:
//! coverage → JSX → TypeScript and decorators → hoisted mocks → ES modules → mends and the wrapper.

mod esm;
mod features;
mod hoist;
mod jsx;
mod typescript;

use oxc::{
    allocator::Allocator,
    ast::ast::{self, Declaration},
    span::SourceType,
};

pub(crate) use self::esm::declared;
use self::features::Features;
use crate::{Code, Coverage, Dependency, SyntaxError, When, coverage, error::Fault, helper, mend, script, syntax};

/// A module as code that evaluates to a function of
/// `(exports, require, module, __filename, __dirname, exports, require, module, helpers)`.
#[derive(Debug)]
pub struct Program {
    pub(crate) is_esm: bool,
    /// The code.
    pub code: Code,
    /// What it asks for, in the order of loading.
    pub dependencies: Vec<Dependency>,
    /// Whether its top-level `this` is `undefined` and not `exports`.
    pub is_strict: bool,
    /// Whether it awaits at its top level, which makes the function async.
    pub is_async: bool,
    /// Its counters, all at zero, if it is instrumented.
    pub coverage: Option<Coverage>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    JavaScript,
    TypeScript,
    Tsx,
}

impl Language {
    /// The language of an extension, or of a block's `lang`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name {
            "js" | "jsx" | "mjs" | "cjs" | "javascript" | "babel" | "es6" => Some(Self::JavaScript),
            "ts" | "mts" | "cts" | "typescript" => Some(Self::TypeScript),
            "tsx" => Some(Self::Tsx),
            _ => None,
        }
    }

    pub(crate) fn source_type(self) -> SourceType {
        match self {
            Self::JavaScript => SourceType::jsx(),
            Self::TypeScript => SourceType::ts(),
            Self::Tsx => SourceType::tsx(),
        }
        .with_unambiguous(true)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) language: Language,
    /// Whether the file is strict even if it is CommonJS, as Babel makes it.
    pub(crate) strict: bool,
}

/// Whether `source` needs to run as a module: it imports, exports, uses `require` or `module`, or is not plain JavaScript.
pub fn is_module(source: &str) -> bool {
    let allocator = Allocator::default();
    syntax::parse(&allocator, source, Language::JavaScript.source_type()).is_ok_and(|parsed| {
        let features = Features::of(&parsed);
        features.esm || features.jsx || features.decorators || features.top_level_await || features.commonjs
    })
}

/// What is left to do, and what the steps so far have found.
struct Progress {
    source_type: SourceType,
    /// Each step clears its own feature.
    pending: Features,
    mocks: hoist::Mocks,
    dependencies: Vec<Dependency>,
    is_strict: bool,
    has_decorators: bool,
    is_esm: bool,
}

pub(crate) fn module(mut code: Code, options: Options, mut coverage: Option<Coverage>) -> Result<Program, SyntaxError> {
    let mut progress = None;
    let mut allocator = Allocator::default();
    loop {
        allocator.reset();
        let source_type = progress.as_ref().map_or(options.language.source_type(), |it: &Progress| it.source_type);
        let mut parsed = syntax::parse(&allocator, code.text(), source_type).map_err(|fault| code.error(fault))?;
        let is_original = progress.is_none();
        let state = progress.get_or_insert_with(|| Progress::new(Features::of(&parsed), options));
        let program = &mut parsed.program;
        let counted = coverage.as_mut().filter(|_| is_original).map(|it| coverage::instrument(program, &code, it));
        coverage.take_if(|_| matches!(counted, Some(None)));
        let step = if let Some(step) = counted.flatten() {
            Ok(step)
        } else if std::mem::take(&mut state.pending.jsx) {
            jsx::lower(program)
        } else if state.source_type.is_typescript() || std::mem::take(&mut state.pending.decorators) {
            state.source_type = state.source_type.with_javascript(true);
            typescript::strip(&allocator, program)
        } else if std::mem::take(&mut state.pending.mocks) {
            Ok(hoist::hoist(program, &mut state.mocks))
        } else if std::mem::take(&mut state.pending.esm) {
            esm::to_commonjs(program, state.mocks.end, &mut state.dependencies)
        } else {
            let mends = state.finish(program, code.file(), is_original).map_err(|fault| code.error(fault))?;
            code.classes = mends.classes.into();
            code.push(mends.edits.apply(code.text()));
            let mut dependencies = std::mem::take(&mut state.dependencies);
            dependencies.extend(mends.dependencies);
            dependencies.retain(|it| !state.mocks.replaced.contains(&it.specifier));
            let replaced = state.mocks.replaced.drain(..);
            dependencies.extend(replaced.map(|specifier| Dependency { specifier, when: When::Replaced }));
            return Ok(Program {
                is_esm: state.is_esm,
                code,
                coverage,
                dependencies,
                is_strict: state.is_strict,
                is_async: state.pending.top_level_await,
            });
        };
        code.push(step.map_err(|fault| code.error(fault))?);
    }
}

impl Progress {
    fn new(features: Features, options: Options) -> Self {
        Self {
            source_type: options.language.source_type().with_module(features.esm || features.top_level_await),
            mocks: hoist::Mocks::default(),
            dependencies: Vec::new(),
            is_strict: options.strict || features.esm,
            has_decorators: features.decorators,
            is_esm: features.esm,
            pending: Features {
                decorators: features.decorators && options.language == Language::JavaScript,
                ..features
            },
        }
    }

    fn finish(&self, program: &ast::Program<'_>, file: &str, is_original: bool) -> Result<mend::Mends, Fault> {
        let is_users = script::is_users(file);
        let mut mends = mend::mend(program, file, is_users, self.is_strict)?;
        if is_users && is_original {
            syntax::scopes(program)?;
        }
        let visible = ["exports", "require", "module", "__filename", "__dirname"]
            .map(|name| if declares_lexically(program, name) { format!("__hidden_{name}") } else { name.to_owned() });
        let head = format!(
            "({}function({},{}){{{}{}",
            if self.pending.top_level_await { "async " } else { "" },
            visible.join(","),
            [helper::EXPORTS, helper::REQUIRE, helper::THIS_MODULE, helper::MODULE].join(","),
            if self.is_strict { "\"use strict\";" } else { "" },
            if self.has_decorators { format!("var babelHelpers={};", helper::MODULE) } else { String::new() },
        );
        mends.edits.hoist(0, 0, head);
        mends.edits.open(program.source_text.len() as u32, "\n})");
        Ok(mends)
    }
}

/// Whether the top level declares `name` in a way that would clash with a parameter.
fn declares_lexically(program: &ast::Program<'_>, name: &str) -> bool {
    program.body.iter().filter_map(ast::Statement::as_declaration).any(|declaration| match declaration {
        Declaration::VariableDeclaration(it) if !it.kind.is_var() => {
            it.declarations.iter().any(|it| it.id.get_binding_identifiers().iter().any(|id| id.name == name))
        }
        Declaration::ClassDeclaration(it) => it.id.as_ref().is_some_and(|id| id.name == name),
        _ => false,
    })
}
