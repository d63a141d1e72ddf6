//! What making a placeholder needs to know of a component's constructor.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::{JsResult, JsString, JsValue, js_string};

use crate::cx::Cx;
use crate::global_api::is_extended;
use crate::instance::Vm;
use crate::options::resolve_constructor_options;
use crate::util::{Js, Keys, Name, Question, component_name, for_in, is_object, k, known};
use crate::value::Value;

pub(crate) struct Class {
    pub(super) constructor: JsValue,
    pub(super) options: JsValue,
    pub(super) props: Option<Rc<Keys>>,
    pub(super) is_functional: bool,
    pub(super) is_abstract: bool,
    /// `Vue.extend` made the constructor.
    pub(crate) is_extended: bool,
    /// The last result of [`Self::tag`], with the id of the name that it was for.
    tag: RefCell<Option<(Option<u64>, JsString)>>,
}

/// `definition`, extended if it is an object of options. `vm` is the instance that uses it.
pub(crate) fn constructor_of(definition: JsValue, vm: &Vm, cx: &mut Cx) -> JsResult<JsValue> {
    if !is_object(&definition) {
        return Ok(definition);
    }
    let extend = |cx: &mut Cx| {
        let base = vm.option(known!("_base"), cx)?;
        Value::Js(base.at(k!("extend"), cx)?).call(&base, &[definition.clone().into()], cx)?.into_js(cx)
    };
    match vm.registry_stamp(cx) {
        Some(stamp) => cx.rt.memo.values.about(&definition, Question::Extended(stamp), cx, extend),
        None => extend(cx),
    }
}

impl Class {
    /// `None` for the factory of an async component.
    pub(crate) fn of(constructor: &JsValue, cx: &mut Cx) -> JsResult<Option<Rc<Self>>> {
        cx.rt.memo.classes.about(constructor, (), cx, |cx| {
            constructor.defined(k!("cid"), cx)?.map(|_| Self::new(constructor, cx)).transpose()
        })
    }

    pub(super) fn new(constructor: &JsValue, cx: &mut Cx) -> JsResult<Rc<Self>> {
        let options = resolve_constructor_options(constructor, cx)?;
        Ok(Rc::new(Self {
            constructor: constructor.clone(),
            props: options.defined(k!("props"), cx)?.map(|props| for_in(&props, cx)).transpose()?,
            is_functional: options.at(k!("functional"), cx)?.as_boolean() == Some(true),
            is_abstract: options.at(k!("abstract"), cx)?.as_boolean() == Some(true),
            is_extended: constructor.as_object().is_some_and(|it| is_extended(&it, cx)),
            options,
            tag: RefCell::default(),
        }))
    }

    /// The tag of a placeholder, such as `vue-component-3-todo-item`, where a template calls the component `written`.
    pub(super) fn tag(&self, written: Option<&Name>, cx: &mut Cx) -> JsResult<JsString> {
        let id = written.map(|name| name.id);
        if let Some((_, tag)) = self.tag.borrow().as_ref().filter(|(known, _)| *known == id) {
            return Ok(tag.clone());
        }
        let mut tag = js_string!(&js_string!("vue-component-"), &self.constructor.at(k!("cid"), cx)?.to_string(cx)?);
        let name = component_name(&self.options, cx)?.map(|name| name.to_string(cx)).transpose()?;
        if let Some(name) = name.as_ref().or(written.map(|name| &name.string)) {
            tag = js_string!(&tag, &js_string!("-"), name);
        }
        self.tag.replace(Some((id, tag.clone())));
        Ok(tag)
    }
}
