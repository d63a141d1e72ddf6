//! Automatic mocks: the outline of a module is taken once, and each mock is built from that.
//!
//! Functions become mock functions and arrays become empty. Objects keep their members, inherited ones included,
//! and primitives and collections stay as they are.

use std::collections::HashMap;
use std::rc::Rc;

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::js;

use super::{function, is_mock};
use crate::value::{Inspect, array, check_depth, regexp, string};

pub(super) struct Outline {
    id: usize,
    kind: Kind,
    members: Vec<(PropertyKey, Rc<Outline>)>,
}

enum Kind {
    Same(JsValue),
    Object,
    Array,
    RegExp,
    /// Its name, and its implementation if it is a mock already.
    Function(String, JsValue),
    /// An object that was met before, under this outline's `id`.
    Repeat,
}

impl Outline {
    /// `None` for values that have no mock, such as dates and promises.
    pub(super) fn of(value: &JsValue, cx: &mut Context) -> JsResult<Option<Rc<Self>>> {
        Survey { ids: HashMap::new(), depth: 0 }.outline(value, cx)
    }

    pub(super) fn build(self: &Rc<Self>, cx: &mut Context) -> JsResult<JsValue> {
        self.build_with(&mut HashMap::new(), cx)
    }

    fn build_with(self: &Rc<Self>, built: &mut HashMap<usize, JsValue>, cx: &mut Context) -> JsResult<JsValue> {
        let mock = match &self.kind {
            Kind::Same(value) => return Ok(value.clone()),
            Kind::Repeat => return Ok(built.get(&self.id).cloned().unwrap_or_default()),
            Kind::Object => js::object(cx).into(),
            Kind::Array => array([], cx),
            Kind::RegExp => regexp(&[string("")], cx)?,
            Kind::Function(name, implementation) => function::create_like(self, name, implementation.clone(), cx)?,
        };
        built.insert(self.id, mock.clone());
        let object = mock.to_object(cx)?;
        for (key, member) in &self.members {
            object.set(key.clone(), member.build_with(built, cx)?, false, cx)?;
        }
        if let Some(prototype) = mock.prop("prototype", cx)?.as_plain_object() {
            js::set(&prototype, "constructor", mock.clone(), cx)?;
        }
        Ok(mock)
    }
}

/// Gives a new instance of a mocked class mocks of its own, which fall back on those of the prototype.
pub(super) fn mock_instance_methods(class: &Outline, instance: &JsValue, cx: &mut Context) -> JsResult<()> {
    let prototype = class.members.iter().filter(|(key, _)| js::eq(&js::key_string(key), "prototype"));
    for (key, member) in prototype.flat_map(|(_, prototype)| &prototype.members) {
        if matches!(member.kind, Kind::Function(..)) {
            let method = member.build(cx)?;
            method.assign("_protoImpl", instance.prop(key, cx)?, cx)?;
            instance.assign(key, method, cx)?;
        }
    }
    Ok(())
}

struct Survey {
    ids: HashMap<JsObject, usize>,
    depth: usize,
}

impl Survey {
    fn outline(&mut self, value: &JsValue, cx: &mut Context) -> JsResult<Option<Rc<Outline>>> {
        let leaf = |id: usize, kind: Kind| Ok(Some(Rc::new(Outline { id, kind, members: Vec::new() })));
        if let Some(&id) = value.as_object().and_then(|object| self.ids.get(&object)) {
            return leaf(id, Kind::Repeat);
        }
        let mocked = value.is_callable() && is_mock(value, cx)?;
        let kind = match value.tag(cx)?.as_str() {
            _ if value.is_callable() => {
                let implementation =
                    if mocked { value.invoke("getMockImplementation", &[], cx)? } else { JsValue::undefined() };
                let name = value.prop("name", cx)?.as_text().unwrap_or_default();
                Kind::Function(name.trim_start_matches("bound ").to_owned(), implementation)
            }
            _ if value.is_array(cx) => Kind::Array,
            "Object" | "Module" => Kind::Object,
            "RegExp" => Kind::RegExp,
            "Undefined" | "Null" | "Number" | "String" | "Boolean" | "Symbol" | "Map" | "WeakMap" | "Set" => {
                return leaf(0, Kind::Same(value.clone()));
            }
            _ => return Ok(None),
        };
        let id = self.ids.len();
        self.ids.insert(value.to_object(cx)?, id);
        self.depth += 1;
        check_depth(self.depth)?;
        let mut members = Vec::new();
        for key in if matches!(kind, Kind::Array) { Vec::new() } else { slots(value, cx)? } {
            if !(mocked && js::text(&js::key_string(&key)).starts_with("mock")) {
                members.extend(self.outline(&value.prop(&key, cx)?, cx)?.map(|member| (key, member)));
            }
        }
        self.depth -= 1;
        Ok(Some(Rc::new(Outline { id, kind, members })))
    }
}

/// The names of an object's data properties, own or inherited. A module's exports count even if they are getters.
fn slots(value: &JsValue, cx: &mut Context) -> JsResult<Vec<PropertyKey>> {
    let classes = cx.intrinsics().constructors();
    let roots = [classes.object(), classes.function(), classes.regexp()].map(|class| class.prototype());
    let (mut slots, mut holder) = (Vec::new(), value.clone());
    while let Some(object) = holder.as_object().filter(|object| !roots.contains(object)) {
        let is_module = holder.prop("__esModule", cx)?.to_boolean();
        for key in object.own_property_keys(cx)? {
            let name = js::text(&js::key_string(&key));
            let fixed =
                object.is_callable() && matches!(name.as_str(), "arguments" | "caller" | "callee" | "name" | "length");
            if fixed || matches!(key, PropertyKey::Symbol(_)) || slots.contains(&key) {
                continue;
            }
            if is_module
                || js::own_property(&object, &key, cx)?.is_some_and(|it| !it.get().is_some_and(JsValue::is_callable))
            {
                slots.push(key);
            }
        }
        holder = holder.prototype(cx)?;
    }
    Ok(slots)
}
