//! What `vue-cli-service test:unit` does before it starts Jest: both steps fill `process.env`.

use std::path::Path;

use boa_engine::object::builtins::JsProxy;
use boa_engine::{Context, JsResult, JsValue};
use serde_json::Value;
use vuelet_engine::js;
use vuelet_loader::{Config, Loader};

use super::scripts::set_variable;
use super::{Scripts, read_json};
use crate::Error;

/// The packages that only a build needs.
pub(super) const BUILD_TOOLS: &str = r"^(@[^/]+/)?[\w-]*webpack[\w-]*(/|$)|^@vue/cli-service$";

/// Reads the `.env` files and runs `vue.config.js`, in a project that has Vue CLI's plugin for Jest.
pub(super) fn prepare(root: &Path, scripts: &mut Scripts) -> Result<(), Error> {
    let manifest: Value = read_json(&root.join("package.json")).unwrap_or_default();
    if ["dependencies", "devDependencies"].iter().all(|list| manifest[list]["@vue/cli-plugin-unit-jest"].is_null()) {
        return Ok(());
    }
    let loader = Loader::new(Config { env_files: true, ..Config::jest(root) });
    for (name, value) in loader.map_err(|cause| Error::file(root, cause))?.env() {
        // Only builds are given a default for this one.
        if (name.as_str(), value.as_str()) != ("BASE_URL", "/") {
            set_variable(&name, &value);
        }
    }
    let file = ["vue.config.js", "vue.config.cjs"].map(|name| root.join(name)).into_iter().find(|it| it.is_file());
    scripts.run_hook(file.as_deref())
}

/// Stands in for a build tool: a function that hands back its argument, and is each of its own members.
pub(super) fn build_tool(cx: &mut Context) -> JsResult<JsValue> {
    let target = js::ClassBuilder::new("tool", 0, |_, _, cx| Ok(js::object(cx).into()), cx).build();
    let tool = JsProxy::builder(target.constructor)
        .apply(|_, args, cx| js::get_value(js::arg(args, 2), 0_usize, cx))
        .get(|_, args, cx| {
            let (target, key) = (js::arg(args, 0).to_object(cx)?, js::arg(args, 1).to_property_key(cx)?);
            let is_known = js::arg(args, 1).is_symbol() || target.has_property(key.clone(), cx)?;
            if is_known { js::get(&target, key, cx) } else { Ok(js::arg(args, 2).clone()) }
        });
    Ok(tool.build(cx)?.into())
}
