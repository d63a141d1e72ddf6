//! Stand-ins for the functions of a large file, each of which becomes its function when it is first called.
//!
//! The stand-in is an ordinary function, so it can trade its code and scope for those of the one that is compiled.
//! It keeps its identity and properties, and later calls cost nothing more.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::property::Attribute;
use boa_engine::vm::SourcePath;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, Source, js_string};
use vuelet_loader::{Capture, Code, Deferred};

use super::sources;
use crate::js;

/// Given [`first_call`], these make a stand-in that can be constructed, and one that cannot.
const SHELLS: &str = "'use strict';c=>[\
    (n,l)=>function __vuelet_stand_in(...a){return c(__vuelet_stand_in,n,l,this,a,new.target)},\
    (n,l)=>{const f={__vuelet_stand_in(...a){return c(f,n,l,this,a)}}['__vuelet_stand_in'];return f}]";

struct Entry {
    function: Deferred,
    whole: Rc<Code>,
    name: JsString,
    /// What was compiled so far, by which of the captures have readers.
    factories: RefCell<Vec<(Vec<bool>, JsValue)>>,
}

#[derive(Default)]
struct State {
    is_off: Cell<bool>,
    entries: RefCell<Vec<Rc<Entry>>>,
    /// What [`SHELLS`] gave. Called with this as `this`, a stand-in only becomes its function.
    shells: OnceCell<JsObject>,
}

/// Sets whether the functions of files that are compiled from now on wait for their first call, as they do at first.
pub fn defer_functions(cx: &mut Context, defers: bool) {
    js::state::<State>(cx).is_off.set(!defers);
}

/// The part of `code` that has to be compiled now.
pub(super) fn take_functions(code: Code, cx: &mut Context) -> Code {
    let state = js::state::<State>(cx);
    if state.is_off.get() || !code.is_worth_deferring() {
        return code;
    }
    let mut entries = state.entries.borrow_mut();
    let Some((rest, functions)) = code.defer(entries.len()) else { return code };
    let whole = Rc::new(code);
    entries.extend(functions.into_iter().map(|function| {
        let name = function.name.as_str().into();
        Rc::new(Entry { function, whole: whole.clone(), name, factories: RefCell::default() })
    }));
    rest
}

impl State {
    fn entry(&self, number: &JsValue) -> JsResult<Rc<Entry>> {
        let entry = number.as_number().and_then(|number| self.entries.borrow().get(number as usize).cloned());
        entry.ok_or_else(|| js::range_error("There is no such deferred function"))
    }

    fn shells(&self, cx: &mut Context) -> JsResult<&JsObject> {
        if let Some(shells) = self.shells.get() {
            return Ok(shells);
        }
        let first_call = js::function("", 0, first_call, cx).into();
        let shells = js::call(&cx.eval(Source::from_bytes(SHELLS))?, &JsValue::undefined(), &[first_call], cx)?;
        shells.to_object(cx).map(|shells| self.shells.get_or_init(|| shells))
    }
}

/// [`vuelet_loader::helper::DEFER`].
pub(super) fn stand_in(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = js::state::<State>(cx);
    let entry = state.entry(js::arg(args, 0))?;
    let signature = entry.function.signature;
    let shell = js::element(state.shells(cx)?, usize::from(!signature.is_constructor), cx)?;
    let function = js::call(&shell, &JsValue::undefined(), args, cx)?.to_object(cx)?;
    js::define(&function, js_string!("length"), signature.length, Attribute::CONFIGURABLE);
    js::define(&function, js_string!("name"), entry.name.clone(), Attribute::CONFIGURABLE);
    Ok(function.into())
}

/// Makes `value` its function, if it is a stand-in.
pub(super) fn reveal(value: &JsValue, cx: &mut Context) -> JsResult<()> {
    let is_stand_in = value.as_object().is_some_and(|object| {
        object.downcast_ref::<OrdinaryFunction>().is_some_and(|function| {
            let code = function.codeblock();
            js::eq(code.name(), "__vuelet_stand_in") && matches!(code.path(), SourcePath::None)
        })
    });
    match js::state::<State>(cx).shells.get() {
        Some(shells) if is_stand_in => js::call(value, &shells.clone().into(), &[], cx).map(drop),
        _ => Ok(()),
    }
}

fn first_call(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let [stand_in, number, list, this, passed, new_target] = std::array::from_fn(|index| js::arg(args, index));
    let (state, stand_in) = (js::state::<State>(cx), stand_in.to_object(cx)?);
    let function = state.entry(number)?.instantiate(&stand_in, list, cx)?;
    if let Some((mut a, mut b)) = stand_in.downcast_mut::<OrdinaryFunction>().zip(function.downcast_mut()) {
        std::mem::swap(&mut *a, &mut *b);
    }
    if this.as_object().as_ref() == state.shells.get() {
        return Ok(JsValue::undefined());
    }
    let passed = js::elements(&passed.to_object(cx)?, cx)?;
    match new_target.as_object() {
        Some(new_target) => stand_in.construct(&passed, Some(&new_target), cx).map(Into::into),
        None => stand_in.call(this, &passed, cx),
    }
}

impl Entry {
    /// The function, over the variables that `list` gives.
    fn instantiate(&self, stand_in: &JsObject, list: &JsValue, cx: &mut Context) -> JsResult<JsObject> {
        let call = |function: &JsValue, cx: &mut Context| js::call(function, &JsValue::undefined(), &[], cx);
        let listed = if list.is_undefined() { Vec::new() } else { js::elements(&call(list, cx)?.to_object(cx)?, cx)? };
        let mut listed = listed.into_iter();
        let capture = |(_, capture): &(String, Capture)| {
            let item = if *capture == Capture::Itself { Some(stand_in.clone().into()) } else { listed.next() };
            let item = item.unwrap_or_default();
            // Reading a `const` before its declaration throws, which is for the function to find out.
            let value = (*capture == Capture::Pending).then(|| js::contained(cx, |cx| call(&item, cx)).ok()).flatten();
            match value.filter(|value| !value.is_undefined()) {
                Some(value) => (value, false),
                None => (item, matches!(capture, Capture::Pending | Capture::Changing)),
            }
        };
        let (captures, has_reader): (Vec<_>, Vec<_>) = self.function.captures.iter().map(capture).unzip();
        let holder = js::call(&self.factory(has_reader, cx)?, &JsValue::undefined(), &captures, cx)?;
        js::get_value(&holder, &self.name, cx)?.to_object(cx)
    }

    fn factory(&self, has_reader: Vec<bool>, cx: &mut Context) -> JsResult<JsValue> {
        if let Some((_, factory)) = self.factories.borrow().iter().find(|(known, _)| *known == has_reader) {
            return Ok(factory.clone());
        }
        let factory = sources::compile_as_it_is(cx, self.function.script(&self.whole, &has_reader))?.evaluate(cx)?;
        self.factories.borrow_mut().push((has_reader, factory.clone()));
        Ok(factory)
    }
}
