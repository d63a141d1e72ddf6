//! The names that are never looked for on disk: Node's modules, and every spelling of Vue.

use std::path::Path;

const NODE: &[&str] = &[
    "assert",
    "async_hooks",
    "buffer",
    "child_process",
    "cluster",
    "console",
    "constants",
    "crypto",
    "dgram",
    "diagnostics_channel",
    "dns",
    "domain",
    "events",
    "fs",
    "http",
    "http2",
    "https",
    "inspector",
    "module",
    "net",
    "os",
    "path",
    "perf_hooks",
    "process",
    "punycode",
    "querystring",
    "readline",
    "repl",
    "stream",
    "string_decoder",
    "timers",
    "tls",
    "tty",
    "url",
    "util",
    "v8",
    "vm",
    "worker_threads",
    "zlib",
];

pub(super) const VUE: &str = "vue";
pub(super) const VUE_RUNTIME: &str = "vuelet:vue-runtime";
pub(super) const COMPOSITION_API: &str = "vuelet:composition-api";
const COMPILER: &str = "vue-template-compiler";

/// Whether Node would take `specifier` for one of its own modules.
pub(super) fn is_node(specifier: &str) -> bool {
    specifier.starts_with("node:") || NODE.contains(&specifier.strip_suffix("/promises").unwrap_or(specifier))
}

/// The built-in module that stands for `specifier`, if it is a spelling of Vue or its compiler.
pub(super) fn vue(specifier: &str, runtime_only: bool) -> Option<&'static str> {
    match specifier.split_once('/').unwrap_or((specifier, "")) {
        (VUE, "") if runtime_only => Some(VUE_RUNTIME),
        (VUE, file) if file.starts_with("dist/vue.runtime") => Some(VUE_RUNTIME),
        (VUE, file) if file.is_empty() || file.starts_with("dist/vue") => Some(VUE),
        (COMPILER, file) if file != "package.json" => Some(COMPILER),
        _ => None,
    }
}

/// Whether `specifier` is the package that gave Vue 2.6 the Composition API.
pub(super) fn is_composition_api(specifier: &str) -> bool {
    specifier.strip_prefix("@vue/composition-api").is_some_and(|file| file.is_empty() || file.starts_with("/dist/"))
}

/// The same as [`vue`] for a path into an installed package.
pub(super) fn vue_at(path: &Path, runtime_only: bool) -> Option<&'static str> {
    vue(path.to_str()?.rsplit_once("node_modules/")?.1, runtime_only)
}
