//! `data.staticClass` and `data.class`, merged over every node that shares the element.

use boa_engine::{JsResult, JsString, js_str, js_string};
use smallvec::SmallVec;
use vuelet_engine::js;

use super::Step;
use crate::cx::Cx;
use crate::util::{Js, k};
use crate::value::{Fields, Value};
use crate::vdom::Node;

type Parts = SmallVec<[JsString; 4]>;

pub(super) fn update(step: &Step<'_>, cx: &mut Cx) -> JsResult<()> {
    let (chain, mut parts, mut bindings) = (step.chain(), Parts::new(), SmallVec::<[Value; 2]>::new());
    for vnode in &chain {
        let data = vnode.data();
        let fields = data.fields(cx)?;
        if fields.has(Fields::STATIC_CLASS)
            && let Some(class) = data.field(Fields::STATIC_CLASS, cx)?.truthy()
        {
            parts.push(class.as_string().map_or_else(|| class.to_js(cx)?.to_string(cx), Ok)?);
        }
        if fields.has(Fields::CLASS) {
            bindings.push(data.field(Fields::CLASS, cx)?);
        }
    }
    let is_own = chain.len() == 1 && (!parts.is_empty() || bindings.iter().any(Value::is_def));
    if !is_own && !step.has_any([Fields::CLASS, Fields::STATIC_CLASS], cx)? {
        return Ok(());
    }
    bindings.iter().try_for_each(|binding| collect(binding, &mut parts, cx))?;
    if cx.rt.has_transitions.get()
        && let Some(el) = step.elm.existing_wrapper()
    {
        collect(&el.at(k!("_transitionClasses"), cx)?.into(), &mut parts, cx)?;
    }
    let class = match parts.as_slice() {
        [] => js_string!(),
        [only] => only.clone(),
        _ => {
            let spaced = parts.iter().flat_map(|part| [js_str!(" "), part.as_str()]).skip(1);
            JsString::concat_array(&spaced.collect::<SmallVec<[_; 8]>>())
        }
    };
    if chain[0].get().data.class.as_ref() == Some(&class) {
        return Ok(());
    }
    chain[0].get_mut().data.class = Some(class.clone());
    cx.rt.browser.set_attribute(&step.elm, &js_string!("class"), &class, cx)
}

fn collect(class: &Value, parts: &mut Parts, cx: &mut Cx) -> JsResult<()> {
    if let Some(text) = class.as_string() {
        parts.extend((!text.is_empty()).then_some(text));
    } else if class.is_array(cx) {
        let _level = js::descend()?;
        class.items(cx)?.iter().try_for_each(|item| collect(item, parts, cx))?;
    } else if class.is_object() {
        // Vue puts a space before every name but the first, even an empty one.
        let before = parts.len();
        class.for_each(cx, |name, on, _| {
            let name = on.is_truthy().then(|| js::key_string(name));
            parts.extend(name.filter(|name| !name.is_empty() || parts.len() > before));
            Ok(())
        })?;
    }
    Ok(())
}
