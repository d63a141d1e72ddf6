//! `Vue.extend`.

use boa_engine::builtins::object::OrdinaryObject;
use boa_engine::{JsObject, JsResult, JsValue};
use vuelet_engine::{eval_script, js};

use crate::cx::Cx;
use crate::instance::{define_computed, define_prop};
use crate::options::{merge_options, validate_component_name};
use crate::util::{Js, component_name, for_in, k, mark, marked, text_of, undefined};
use crate::value::{Builtin, js_args};

/// A native constructor would not see `this` in `Base.call(this)`, which classes compiled to ES5 rely on.
/// Test stubs print this text into snapshots.
const CONSTRUCTOR: &str = "'use strict';() => function VueComponent(options) {
            this._init(options);
        }";

pub(super) static EXTEND: Builtin = Builtin::new("extend", 1, |this, args, cx| {
    let [options] = js_args(args, cx)?;
    let options = if options.to_boolean() { options } else { js::object(cx).into() };
    extend(this, &options, cx).map(Into::into)
});

/// Whether `extend` made this constructor, which then does nothing but call `_init`.
pub(crate) fn is_extended(constructor: &JsObject, cx: &Cx) -> bool {
    marked::<()>(constructor, cx).is_some()
}

fn extend(parent: &JsValue, own: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    let parent_id = js::get_value(parent, k!("cid"), cx)?.to_property_key(cx)?;
    let cache = own.ensure(k!("_Ctor"), |cx| js::object(cx), cx)?;
    if let Some(constructor) = cache.truthy(&parent_id, cx)? {
        return Ok(constructor);
    }
    let inherited = parent.at(k!("options"), cx)?;
    let name = match component_name(own, cx)? {
        Some(name) => Some(name),
        None => component_name(&inherited, cx)?,
    };
    if let Some(name) = &name {
        validate_component_name(&text_of(name, cx)?, cx)?;
    }

    let factory = cx.singleton(|cx| eval_script(cx, CONSTRUCTOR, "vue")?.to_object(cx))?;
    let constructor = factory.call(&undefined(), &[], cx)?.to_object(cx)?;
    let prototype = JsObject::from_proto_and_data(parent.at(k!("prototype"), cx)?.as_object(), OrdinaryObject);
    js::put(&prototype, k!("constructor"), constructor.clone());
    constructor.assign(k!("prototype"), prototype.clone(), cx)?;
    mark(&constructor, (), cx);
    js::put(&constructor, k!("cid"), cx.rt.cids.next() + 1);
    let options = merge_options(&inherited, own, &undefined(), cx)?;
    js::put(&constructor, k!("options"), options.clone());
    js::put(&constructor, k!("super"), parent.clone());

    for (index, key) in for_in(&options.at(k!("props"), cx)?, cx)?.iter().enumerate() {
        define_prop(&prototype, key, index, cx);
    }
    let computed = options.at(k!("computed"), cx)?;
    for (index, key) in for_in(&computed, cx)?.iter().enumerate() {
        define_computed(&prototype, key, index, &computed.at(key, cx)?, cx)?;
    }
    for key in [k!("extend"), k!("mixin"), k!("use"), k!("component"), k!("directive"), k!("filter")] {
        js::put(&constructor, &key, parent.at(&key, cx)?);
    }
    if let Some(name) = name {
        options.at(k!("components"), cx)?.assign(name.to_property_key(cx)?, constructor.clone(), cx)?;
    }
    let sealed = JsValue::from(js::object(cx));
    crate::util::extend(&sealed, &options.into(), cx)?;
    js::put(&constructor, k!("superOptions"), inherited);
    js::put(&constructor, k!("extendOptions"), own.clone());
    js::put(&constructor, k!("sealedOptions"), sealed);
    cache.assign(parent_id, constructor.clone(), cx).map(|()| constructor.into())
}
