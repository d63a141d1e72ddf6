//! Vue 2.7's Composition API.

mod async_component;
mod instance;
mod plugin;
mod reactive;
mod refs;
mod scope;
mod setup;
mod watch;

use boa_engine::{JsObject, JsResult};

pub(crate) use plugin::module as plugin_module;
pub(crate) use reactive::is_readonly;
pub(crate) use refs::is_ref;
pub(crate) use scope::EffectScope;
pub(crate) use setup::{init_setup, sync_setup_proxy, sync_setup_slots};

use crate::cx::Cx;
use crate::global_api::DELETE;

/// Puts the API on the constructor, which is how CommonJS exports it.
pub(crate) fn install(vue: &JsObject, cx: &mut Cx) -> JsResult<()> {
    for functions in [refs::API, reactive::API, watch::API, scope::API, setup::API, instance::API] {
        cx.methods(vue, functions);
    }
    cx.methods(vue, &[("del", 2, DELETE), ("defineAsyncComponent", 1, async_component::define)]);
    instance::install_hooks(vue, cx);
    vuelet_engine::js::put(vue, "EffectScope", cx.singleton(scope::class)?);
    Ok(())
}

type Api = &'static [(&'static str, usize, crate::cx::Native)];
