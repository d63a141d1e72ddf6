//! From a template's text to render functions: `Vue.compile`, and what a `.vue` file's loader calls.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::{JsObject, JsResult, JsString, JsValue};
use rustc_hash::FxHashMap;
use vuelet_compiler::{Build, Compiled};
use vuelet_engine::{js, modules};
use vuelet_loader::render::{Dialect, RenderCode, TemplateSource};

use super::Template;
use crate::cx::Cx;
use crate::instance::Vm;
use crate::report::{Report, report};
use crate::template_compiler::read_options;
use crate::util::{Js, k, known, text_of, tip, undefined, warn, warn_js};

/// `{ render, staticRenderFns }` by compiler and text. As in Vue, only the delimiters count among the options.
#[derive(Default)]
pub(crate) struct CompiledTemplates(RefCell<FxHashMap<(bool, JsString), JsObject>>);

/// `Vue.compile(template, options, vm)`.
pub(crate) fn compile(_: &JsValue, args: &[JsValue], cx: &mut Cx) -> JsResult<JsValue> {
    let (template, vm) = (js::arg(args, 0).to_string(cx)?, Vm::of(js::arg(args, 2), cx)?);
    compile_to_functions(&template, js::arg(args, 1), Build::Browser, vm.as_ref(), cx).map(Into::into)
}

/// Compiles the template of an instance that is being mounted.
pub(crate) fn compile_for_instance(template: &JsString, vm: &Vm, cx: &mut Cx) -> JsResult<JsObject> {
    let delimiters = vm.option(known!("delimiters"), cx)?;
    if !delimiters.to_boolean()
        && let Some(known) = cx.rt.templates.0.borrow().get(&(true, template.clone()))
    {
        return Ok(known.clone());
    }
    let comments = vm.option(known!("comments"), cx)?;
    let options =
        js::object_from([("outputSourceRange", true.into()), ("delimiters", delimiters), ("comments", comments)], cx);
    compile_to_functions(template, &options.into(), Build::Browser, Some(vm), cx)
}

pub(crate) fn compile_to_functions(
    template: &JsString,
    options: &JsValue,
    build: Build,
    vm: Option<&Vm>,
    cx: &mut Cx,
) -> JsResult<JsObject> {
    let delimiters = options.truthy(k!("delimiters"), cx)?.map(|it| it.to_string(cx)).transpose()?.unwrap_or_default();
    let key = (build == Build::Browser, JsString::concat(delimiters.as_str(), template.as_str()));
    if let Some(known) = cx.rt.templates.0.borrow().get(&key) {
        return Ok(known.clone());
    }
    let source = js::text(template);
    let compiler_options = read_options(options, build, cx)?;
    let compiled = vuelet_compiler::compile(&source, &compiler_options);
    let complaints = Complaints { options, build, vm };
    complaints.about(&compiled, &source, cx)?;

    let name = format!("<template {}>", cx.rt.templates.0.borrow().len() + 1);
    let template = Some(Rc::new(TemplateSource::new(name, &source, &compiler_options, &compiled)));
    let mut faults = Vec::new();
    let mut make = |code: &String, cx: &mut Cx| {
        let template = Template::new(RenderCode {
            text: code.as_str().into(),
            dialect: Dialect::With,
            template: template.clone(),
        });
        match template.prepare(cx) {
            Ok(_) => Ok(template.to_function(cx)),
            Err(error) => {
                faults.push(format!("{} in\n\n{code}\n", text_of(&js::error_value(error, cx), cx)?));
                Ok(cx.function("noop", 0, |_, _, _| Ok(undefined())))
            }
        }
    };
    let functions = render_functions(&compiled.render, &compiled.static_render_fns, &mut make, cx)?;
    if compiled.errors.is_empty() && !faults.is_empty() {
        complaints.error(&format!("Failed to generate render function:\n\n{}", faults.join("\n")), cx)?;
    }
    cx.rt.templates.0.borrow_mut().insert(key, functions.clone());
    Ok(functions)
}

fn render_functions(
    render: &String,
    statics: &[String],
    make: &mut dyn FnMut(&String, &mut Cx) -> JsResult<JsObject>,
    cx: &mut Cx,
) -> JsResult<JsObject> {
    let render = make(render, cx)?;
    let statics = statics.iter().map(|code| make(code, cx)).collect::<JsResult<Vec<_>>>()?;
    Ok(js::object_from([(k!("render"), render.into()), (k!("staticRenderFns"), js::array(statics, cx).into())], cx))
}

struct Complaints<'a> {
    options: &'a JsValue,
    build: Build,
    vm: Option<&'a Vm>,
}

impl Complaints<'_> {
    fn about(&self, compiled: &Compiled<'_>, source: &str, cx: &mut Cx) -> JsResult<()> {
        compiled.warnings.iter().try_for_each(|warning| warn(&warning.msg, None, cx))?;
        if self.options.flag(k!("outputSourceRange"), cx)? {
            for error in &compiled.errors {
                self.error(&format!("Error compiling template:\n\n{}\n\n{}", error.msg, error.code_frame(source)), cx)?;
            }
        } else if !compiled.errors.is_empty() {
            let list: String = compiled.errors.iter().map(|error| format!("- {}\n", error.msg)).collect();
            self.error(&format!("Error compiling template:\n\n{source}\n\n{list}"), cx)?;
        }
        compiled.tips.iter().try_for_each(|advice| tip(&advice.msg, self.vm, cx))
    }

    fn error(&self, message: &str, cx: &mut Cx) -> JsResult<()> {
        let vm = self.vm.map_or(undefined(), Vm::value);
        if let Some(handler) = self.options.truthy(k!("warn"), cx)? {
            return js::call(&handler, &undefined(), &[js::string(message), vm], cx).map(drop);
        }
        // vue-template-compiler has a configuration of its own, which nobody can reach.
        if self.build == Build::Node {
            let console = cx.global_object().at(k!("console"), cx)?;
            console.invoke(k!("error"), &[js::string(&format!("[Vue warn]: {message}"))], cx)?;
        } else {
            warn_js(message, &vm, cx)?;
            if cx.rt.config.flag(k!("warnHandler"), cx)? {
                return Ok(());
            }
        }
        report(cx, |_| Ok(Report::CompileError { message: message.into() }))
    }
}

/// The module `vuelet:template`: a function from the code of a `.vue` file's template to its render functions.
pub(crate) fn template_module(cx: &Cx) -> JsObject {
    cx.function("template", 1, |_, args, cx| {
        let given = js::arg(args, 0);
        let texts =
            |key, cx: &mut Cx| given.items(key, cx)?.iter().map(|it| text_of(it, cx)).collect::<JsResult<Vec<_>>>();
        let dialect =
            Dialect::Stripped { functional: given.flag(k!("functional"), cx)?, setup: texts(k!("setup"), cx)? };
        let (render, file) = (text_of(&given.at(k!("render"), cx)?, cx)?, text_of(&given.at(k!("file"), cx)?, cx)?);
        let template = modules::template_source(cx, &file);
        let mut make = |code: &String, cx: &mut Cx| {
            let code = RenderCode { text: code.as_str().into(), dialect: dialect.clone(), template: template.clone() };
            Ok(Template::new(code).to_function(cx))
        };
        let functions = render_functions(&render, &texts(k!("staticRenderFns"), cx)?, &mut make, cx)?;
        functions.at(k!("render"), cx)?.assign(k!("_withStripped"), true, cx).map(|()| functions.into())
    })
}
