//! A project's own transformers. They run in a context of their own, and the loader takes what they give.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use boa_engine::{Context, JsResult, JsValue};
use serde_json::{Value, json};
use vuelet_engine::{js, modules};
use vuelet_loader::{Transform, Transformer};

use super::scripts::{self, to_json};
use super::{Scripts, babel};

/// Marks the `process` that changes nothing.
const STAND_IN: &str = "isStandIn";

/// What is done in place of the transformer in `module`, or else how it is run.
pub(super) fn load(module: PathBuf, options: Value, root: &Path, scripts: &mut Scripts) -> Transform {
    // Jest, too, lets a broken transformer be until a file needs it.
    let only_wraps_babel = scripts.run(&module, |cx| {
        let process = js::get_value(&instance(&module, &options, cx)?, "process", cx)?;
        js::get_value(&process, STAND_IN, cx).map(|mark| mark == js::string("babel-jest"))
    });
    if matches!(only_wraps_babel, Ok(true)) {
        return Transform::Script;
    }
    let config = json!({ "rootDir": root, "cwd": root, "globals": {} });
    Transform::Custom(Transformer(Arc::new(move |path, source| {
        let mut settings = config.clone();
        (settings["config"], settings["transformerConfig"]) = (config.clone(), options.clone());
        let cx = &mut scripts::open().map_err(|error| error.to_string())?;
        process(&module, path, source, &settings, cx).map_err(|error| vuelet_engine::describe_error(cx, &error))
    })))
}

/// `settings` is both the configuration, as Jest 26 passed it, and the object around that of later versions.
fn process(module: &Path, path: &Path, source: &str, settings: &Value, cx: &mut Context) -> JsResult<String> {
    let transformer = instance(module, &settings["transformerConfig"], cx)?;
    let settings = JsValue::from_json(settings, cx)?;
    let args = [js::string(source), js::string(&path.to_string_lossy()), settings, js::object(cx).into()];
    let output = js::call_method(&transformer, "process", &args, cx)?;
    let code = if output.is_object() { js::get_value(&output, "code", cx)? } else { output };
    code.as_string().map(|code| js::text(&code)).ok_or_else(|| js::type_error("`process` gave no code"))
}

fn instance(module: &Path, options: &Value, cx: &mut Context) -> JsResult<JsValue> {
    let exports = modules::default_export(&modules::load_file(cx, module)?, cx)?;
    if !js::get_value(&exports, "createTransformer", cx)?.is_callable() {
        return Ok(exports);
    }
    let options = JsValue::from_json(options, cx)?;
    js::call_method(&exports, "createTransformer", &[options], cx)
}

/// The transformers that others build on hand their input back, since the loader does their work afterwards.
pub(super) fn register_stand_ins(cx: &mut Context) {
    for name in ["babel-jest", "vue-jest", "@vue/vue2-jest"] {
        modules::register_builtin(cx, name, move |cx| {
            let process: js::Native =
                |_, args, cx| Ok(js::object_from([("code", js::arg(args, 0).clone())], cx).into());
            let (exports, process) = (js::object(cx), js::function("process", 1, process, cx));
            js::put(&process, STAND_IN, js::string(name));
            let create = |_: &JsValue, args: &[JsValue], process: &JsValue, cx: &mut Context| {
                babel::check_options(&to_json(js::arg(args, 0), cx)?).map_err(js::error)?;
                Ok(js::object_from([("process", process.clone())], cx).into())
            };
            let create = js::closure("createTransformer", 1, JsValue::from(process.clone()), create, cx);
            js::put(&exports, "createTransformer", create);
            js::put(&exports, "process", process);
            js::put(&exports, "default", exports.clone());
            Ok(exports.into())
        });
    }
}
