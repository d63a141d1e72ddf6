//! JavaScript values that are not made until a script looks at them.
//!
//! A template's render makes many objects, arrays and functions that only Vue will ever read. They stay in Rust,
//! and become JavaScript objects when they are handed to a script. From then on the object is the truth: it keeps
//! its identity, and what the script writes to it counts.

mod builtin;
mod fields;
mod list;
mod record;
mod roster;

use std::collections::VecDeque;
use std::rc::Rc;

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue};
use boa_gc::{Finalize, Trace};
use smallvec::SmallVec;
use vuelet_browser::Node;
use vuelet_engine::js;

pub(crate) use builtin::{Builtin, Builtins};
pub(crate) use fields::Fields;
pub(crate) use list::List;
pub(crate) use record::{Entries, Entry, Record};

use crate::cx::Cx;
use crate::render::{Closure, Previous};
use crate::util::{Js, field_of, fields_in, for_in, k, lacks, undefined};
use crate::vdom::{Invoker, VNode, View};

#[derive(Clone, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(crate) enum Value {
    Js(JsValue),
    /// An object literal that every render shares, so it holds nothing collected. Writing to it makes a copy.
    Const(#[unsafe_ignore_trace] Rc<Entries>),
    Record(Record),
    List(List),
    VNode(VNode),
    Elm(Node),
    /// A function literal in a template.
    Closure(Closure),
    Invoker(Invoker),
    Builtin(#[unsafe_ignore_trace] &'static Builtin),
}

impl Default for Value {
    #[inline]
    fn default() -> Self {
        Self::UNDEFINED
    }
}

macro_rules! conversions {
    ($($type:ty => $variant:ident,)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions! {
    JsValue => Js,
    JsObject => Js,
    JsString => Js,
    bool => Js,
    usize => Js,
    Record => Record,
    List => List,
    VNode => VNode,
    Node => Elm,
    Invoker => Invoker,
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::UNDEFINED, Into::into)
    }
}

/// The argument at `index`, or `undefined`.
#[inline]
pub(crate) fn arg(args: &[Value], index: usize) -> Value {
    args.get(index).cloned().unwrap_or_default()
}

pub(crate) type Args = SmallVec<[Value; 4]>;

pub(crate) fn values(args: &[JsValue]) -> Args {
    args.iter().cloned().map(Value::Js).collect()
}

impl Value {
    pub(crate) const UNDEFINED: Self = Self::Js(undefined());
    pub(crate) const NULL: Self = Self::Js(JsValue::null());

    /// The value as scripts see it.
    #[inline]
    pub(crate) fn to_js(&self, cx: &mut Cx) -> JsResult<JsValue> {
        match self {
            Self::Js(value) => Ok(value.clone()),
            _ => self.make(cx).map(Into::into),
        }
    }

    /// [`Self::to_js`], without a copy.
    #[inline]
    pub(crate) fn into_js(self, cx: &mut Cx) -> JsResult<JsValue> {
        match self {
            Self::Js(value) => Ok(value),
            _ => self.make(cx).map(Into::into),
        }
    }

    fn make(&self, cx: &mut Cx) -> JsResult<JsObject> {
        match self {
            Self::Js(value) => value.to_object(cx),
            Self::Const(entries) => entries.to_object(cx),
            Self::Record(record) => record.to_object(cx),
            Self::List(list) => list.to_array(cx),
            Self::VNode(vnode) => View::of(vnode, cx),
            Self::Elm(node) => Ok(node.wrapper(cx)),
            Self::Closure(closure) => closure.to_function(cx),
            Self::Invoker(invoker) => invoker.to_function(cx),
            Self::Builtin(builtin) => Ok(builtin.to_function(cx)),
        }
    }

    /// The JavaScript value, if there is one yet.
    fn made(&self) -> Option<JsValue> {
        match self {
            Self::Js(value) => return Some(value.clone()),
            Self::Record(record) => record.made(),
            Self::List(list) => list.made(),
            Self::VNode(vnode) => vnode.get().data.view.clone(),
            Self::Closure(closure) => closure.made(),
            Self::Invoker(invoker) => invoker.made(),
            Self::Const(_) | Self::Elm(_) | Self::Builtin(_) => None,
        }
        .map(Into::into)
    }

    /// `self === other`. A constant stands for a fresh object each time, and so equals nothing.
    #[inline]
    pub(crate) fn same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Js(a), Self::Js(b)) => a.is_object() == b.is_object() && a.strict_equals(b),
            (Self::Record(a), Self::Record(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::VNode(a), Self::VNode(b)) => a == b,
            (Self::Elm(a), Self::Elm(b)) => a == b,
            (Self::Closure(a), Self::Closure(b)) => a == b,
            (Self::Invoker(a), Self::Invoker(b)) => a == b,
            (Self::Builtin(a), Self::Builtin(b)) => std::ptr::eq(*a, *b),
            (Self::Elm(node), Self::Js(value)) | (Self::Js(value), Self::Elm(node)) => {
                Node::from_value(value).as_ref() == Some(node)
            }
            (Self::Js(value), lazy) | (lazy, Self::Js(value)) => lazy.made().is_some_and(|it| it.strict_equals(value)),
            _ => false,
        }
    }

    #[inline]
    pub(crate) fn as_js(&self) -> Option<&JsValue> {
        if let Self::Js(value) = self { Some(value) } else { None }
    }

    #[inline]
    pub(crate) fn as_string(&self) -> Option<JsString> {
        self.as_js()?.as_string()
    }

    #[inline]
    pub(crate) fn is_def(&self) -> bool {
        !self.as_js().is_some_and(JsValue::is_null_or_undefined)
    }

    #[inline]
    pub(crate) fn is_undefined(&self) -> bool {
        self.as_js().is_some_and(JsValue::is_undefined)
    }

    #[inline]
    pub(crate) fn is_truthy(&self) -> bool {
        self.as_js().is_none_or(JsValue::to_boolean)
    }

    #[inline]
    pub(crate) fn is_true(&self) -> bool {
        self.as_js().and_then(JsValue::as_boolean) == Some(true)
    }

    #[inline]
    pub(crate) fn is_function(&self) -> bool {
        match self {
            Self::Js(value) => value.is_callable(),
            _ => matches!(self, Self::Closure(_) | Self::Invoker(_) | Self::Builtin(_)),
        }
    }

    /// An object or array, but no function.
    #[inline]
    pub(crate) fn is_object(&self) -> bool {
        self.as_js().is_none_or(JsValue::is_object) && !self.is_function()
    }

    #[inline]
    pub(crate) fn is_array(&self, cx: &mut Context) -> bool {
        match self {
            Self::Js(value) => js::is_array(value, cx),
            _ => matches!(self, Self::List(_)),
        }
    }

    /// `self || None`.
    #[inline]
    pub(crate) fn truthy(self) -> Option<Self> {
        self.is_truthy().then_some(self)
    }

    /// The node that this is, or is the view of.
    #[inline]
    pub(crate) fn as_vnode(&self) -> Option<VNode> {
        match self {
            Self::VNode(vnode) => Some(vnode.clone()),
            Self::Js(value) => View::vnode(value),
            _ => None,
        }
    }

    /// The node of the page that this is, or is the wrapper of.
    pub(crate) fn as_elm(&self) -> Option<Node> {
        match self {
            Self::Elm(node) => Some(node.clone()),
            _ => Node::from_value(self.as_js()?),
        }
    }

    /// Reads the entries of an object that is still in Rust.
    #[inline]
    fn entries<T>(&self, read: impl FnOnce(&Entries) -> T) -> Option<T> {
        match self {
            Self::Const(entries) => Some(read(entries)),
            Self::Record(record) => record.entries(read),
            _ => None,
        }
    }

    /// Whether this is an object that no script has seen.
    pub(crate) fn is_lazy(&self) -> bool {
        self.entries(|_| ()).is_some()
    }

    /// `self?.[key]`.
    #[inline]
    pub(crate) fn get(&self, key: &PropertyKey, cx: &mut Cx) -> JsResult<Self> {
        match self.entries(|entries| entries.get(key).cloned()) {
            Some(value) => Ok(value.unwrap_or_default()),
            None if !self.is_def() => Ok(Self::UNDEFINED),
            None => self.to_js(cx)?.at(key, cx).map(Self::Js),
        }
    }

    /// `self?.[key]`, as scripts see it.
    pub(crate) fn get_js(&self, key: &PropertyKey, cx: &mut Cx) -> JsResult<JsValue> {
        self.get(key, cx)?.into_js(cx)
    }

    /// [`Self::fields`], where no script has to be asked.
    #[inline]
    pub(crate) fn known_fields(&self) -> Option<Fields> {
        self.entries(|entries| entries.fields)
    }

    /// The [`Fields`] that this may have.
    #[inline]
    pub(crate) fn fields(&self, cx: &mut Cx) -> JsResult<Fields> {
        match self.known_fields() {
            Some(fields) => Ok(fields),
            None if !self.is_def() => Ok(Fields::NONE),
            None if let Self::Js(value) = self => fields_in(value, cx),
            None => fields_in(&self.to_js(cx)?, cx),
        }
    }

    /// [`Self::field`], where no script has to be asked.
    #[inline]
    pub(crate) fn known_field(&self, field: Fields) -> Option<Self> {
        self.entries(|entries| entries.field(field).cloned().unwrap_or_default())
    }

    /// [`Self::get`], for one of [`Fields`].
    #[inline]
    pub(crate) fn field(&self, field: Fields, cx: &mut Cx) -> JsResult<Self> {
        match self.known_field(field) {
            Some(value) => Ok(value),
            None if !self.is_def() => Ok(Self::UNDEFINED),
            None => self.read_field(field, cx),
        }
    }

    fn read_field(&self, field: Fields, cx: &mut Cx) -> JsResult<Self> {
        Ok(Self::Js(match self {
            Self::Js(value) if let Some(object) = value.as_object() => field_of(&object, field, cx)?,
            _ => self.to_js(cx)?.at(field.key(), cx)?,
        }))
    }

    /// `hasOwn(self, key)`.
    pub(crate) fn owns(&self, key: &PropertyKey, cx: &mut Cx) -> JsResult<bool> {
        self.entries(|entries| entries.get(key).is_some()).map_or_else(|| self.to_js(cx)?.owns(key, cx), Ok)
    }

    /// `self[key]`, if that is an own property.
    pub(crate) fn own(&self, key: &PropertyKey, cx: &mut Cx) -> JsResult<Option<Self>> {
        match self.entries(|entries| entries.get(key).cloned()) {
            Some(value) => Ok(value),
            None => self.owns(key, cx)?.then(|| self.get(key, cx)).transpose(),
        }
    }

    /// [`Self::own`], which it then deletes.
    pub(crate) fn take(&mut self, key: &PropertyKey, cx: &mut Cx) -> JsResult<Option<Self>> {
        if let Self::Record(record) = self
            && let Some(value) = record.try_take(key)
        {
            return Ok(value);
        }
        self.own(key, cx)?.map(|value| self.delete(key, cx).map(|()| value)).transpose()
    }

    /// `key in self`.
    pub(crate) fn has(&self, key: &PropertyKey, cx: &mut Cx) -> JsResult<bool> {
        self.entries(|entries| entries.get(key).is_some()).map_or_else(|| self.to_js(cx)?.has(key, cx), Ok)
    }

    /// Makes this safe to write to: a constant becomes a copy, and nothing becomes `{}`.
    #[inline]
    pub(crate) fn make_mut(&mut self) -> &mut Self {
        match self {
            Self::Record(_) => {}
            Self::Const(entries) => *self = Record::new(Entries::clone(entries)).into(),
            _ if !self.is_truthy() => *self = Record::default().into(),
            _ => {}
        }
        self
    }

    /// `self[key] = value`, after [`Self::make_mut`].
    pub(crate) fn set(&mut self, key: &PropertyKey, value: impl Into<Self>, cx: &mut Cx) -> JsResult<()> {
        let value = match self.make_mut() {
            Self::Record(record) => record.try_set(key, value.into()),
            _ => Some(value.into()),
        };
        let Some(value) = value else { return Ok(()) };
        let value = value.to_js(cx)?;
        let object = self.to_js(cx)?;
        match object.as_object() {
            // With nothing to inherit a setter from, this spares the walk along the prototypes.
            Some(object) if lacks(&object, Fields::of(key), cx) && object.is_extensible(cx)? => {
                js::put(&object, key, value)
            }
            _ => object.assign(key, value, cx)?,
        }
        Ok(())
    }

    /// [`Self::set`], for one of [`Fields`].
    #[inline]
    pub(crate) fn set_field(&mut self, field: Fields, value: Self, cx: &mut Cx) -> JsResult<()> {
        let value = match self.make_mut() {
            Self::Record(record) => record.try_set_field(field, value),
            _ => Some(value),
        };
        value.map_or(Ok(()), |value| self.set(&field.key(), value, cx))
    }

    /// `self[key] ||= {}`, ready to be written to.
    pub(crate) fn child_mut(&mut self, key: &PropertyKey, cx: &mut Cx) -> JsResult<Self> {
        let mut child = self.get(key, cx)?;
        if matches!(child, Self::Const(_)) || !child.is_truthy() {
            self.set(key, child.make_mut().clone(), cx)?;
        }
        Ok(child)
    }

    /// `delete self[key]`, after [`Self::make_mut`].
    pub(crate) fn delete(&mut self, key: &PropertyKey, cx: &mut Cx) -> JsResult<()> {
        match self.make_mut() {
            Self::Record(record) if record.try_take(key).is_some() => Ok(()),
            other => other.make(cx)?.delete_property_or_throw(key.clone(), cx).map(drop),
        }
    }

    /// `for (key in self)`.
    #[inline]
    pub(crate) fn for_each(
        &self,
        cx: &mut Cx,
        mut visit: impl FnMut(&PropertyKey, Self, &mut Cx) -> JsResult<()>,
    ) -> JsResult<()> {
        if !self.is_def() {
            return Ok(());
        }
        let mut index = 0;
        while let Some(entry) = self.entries(|entries| entries.at(index).cloned()) {
            let Some(entry) = entry else { return Ok(()) };
            visit(&entry.key, entry.value, cx)?;
            index += 1;
        }
        // A visit may have handed the object to a script, which leaves the rest to this loop.
        let object = self.to_js(cx)?;
        for_in(&object, cx)?.iter().skip(index).try_for_each(|key| visit(key, object.at(key, cx)?.into(), cx))
    }

    /// The keys that [`Self::for_each`] visits, without reading their values.
    pub(crate) fn keys(&self, cx: &mut Cx) -> JsResult<Vec<PropertyKey>> {
        let lazy = self.entries(|entries| (0..).map_while(|index| Some(entries.at(index)?.key.clone())).collect());
        lazy.map_or_else(|| Ok(for_in(&self.to_js(cx)?, cx)?.to_vec()), Ok)
    }

    /// Whether there are no such keys.
    pub(crate) fn is_empty(&self, cx: &mut Cx) -> JsResult<bool> {
        let lazy = self.entries(|entries| entries.at(0).is_none());
        lazy.map_or_else(|| Ok(!self.is_def() || self.keys(cx)?.is_empty()), Ok)
    }

    /// Vue's `extend(self, from)`.
    pub(crate) fn extend(&mut self, from: &Self, cx: &mut Cx) -> JsResult<()> {
        self.make_mut();
        from.for_each(cx, |key, value, cx| self.set(key, value, cx))
    }

    /// `extend({}, self)`.
    pub(crate) fn copy(&self, cx: &mut Cx) -> JsResult<Self> {
        let mut copy = Self::UNDEFINED;
        copy.extend(self, cx)?;
        Ok(copy)
    }

    /// Reads the elements of an array that is still in Rust.
    #[inline]
    pub(crate) fn known_items<T>(&self, read: impl FnOnce(&VecDeque<Self>) -> T) -> Option<T> {
        if let Self::List(list) = self { list.items(read) } else { None }
    }

    /// A copy of the elements of an array, or none.
    pub(crate) fn items(&self, cx: &mut Cx) -> JsResult<Vec<Self>> {
        if let Some(items) = self.known_items(|items| items.iter().cloned().collect()) {
            return Ok(items);
        }
        let Some(array) = self.to_js(cx)?.as_object() else { return Ok(Vec::new()) };
        Ok(js::elements(&array, cx)?.into_iter().map(Self::Js).collect())
    }

    /// `self[index]`, of an array.
    pub(crate) fn item(&self, index: usize, cx: &mut Cx) -> JsResult<Self> {
        match self {
            Self::List(list) if let Some(item) = list.items(|items| items.get(index).cloned()) => Ok(item.into()),
            _ => self.get(&index.into(), cx),
        }
    }

    /// `self[index] = item`, of an array.
    pub(crate) fn set_item(&self, index: usize, item: Self, cx: &mut Cx) -> JsResult<()> {
        let item = if let Self::List(list) = self { list.try_set(index, item) } else { Some(item) };
        item.map_or(Ok(()), |item| self.clone().set(&index.into(), item, cx))
    }

    /// `[].concat(self)`.
    pub(crate) fn spread(self, cx: &mut Cx) -> JsResult<Vec<Self>> {
        if self.is_array(cx) { self.items(cx) } else { Ok(vec![self]) }
    }

    /// `self.includes(item)`.
    pub(crate) fn includes(&self, item: &Self, cx: &mut Cx) -> JsResult<bool> {
        match self {
            Self::List(list) if let Some(found) = list.try_includes(item) => Ok(found),
            _ => Ok(self.to_js(cx)?.invoke(k!("includes"), &[item.to_js(cx)?], cx)?.to_boolean()),
        }
    }

    /// `self.push(item)`.
    pub(crate) fn push(&self, item: Self, cx: &mut Cx) -> JsResult<()> {
        let item = if let Self::List(list) = self { list.try_push(item) } else { Some(item) };
        let Some(item) = item else { return Ok(()) };
        let item = item.to_js(cx)?;
        self.to_js(cx)?.invoke(k!("push"), &[item], cx).map(drop)
    }

    /// Takes `item` out of an array.
    pub(crate) fn remove(&self, item: &Self, cx: &mut Cx) -> JsResult<()> {
        match self {
            Self::List(list) if list.try_remove(item) => Ok(()),
            _ => crate::util::remove(&self.to_js(cx)?, &item.to_js(cx)?, cx),
        }
    }

    /// `self.splice(index, 1)`.
    pub(crate) fn remove_at(&self, index: usize, cx: &mut Cx) -> JsResult<()> {
        match self {
            Self::List(list) if list.try_remove_at(index) => Ok(()),
            _ => self.to_js(cx)?.invoke(k!("splice"), &[index.into(), 1.into()], cx).map(drop),
        }
    }

    /// `self.call(this, ...args)`. Vue's own functions take their arguments as they are.
    pub(crate) fn call(&self, this: &JsValue, args: &[Self], cx: &mut Cx) -> JsResult<Self> {
        match self {
            Self::Builtin(builtin) => (builtin.body)(this, args, cx),
            Self::Closure(closure) => closure.render(this, args, &mut Previous::default(), cx),
            Self::Invoker(invoker) => invoker.call(args, cx),
            _ if let Some(builtin) = self.as_builtin(cx) => (builtin.body)(this, args, cx),
            _ => {
                let args = args.iter().map(|arg| arg.to_js(cx)).collect::<JsResult<SmallVec<[_; 4]>>>()?;
                js::call(&self.to_js(cx)?, this, &args, cx).map(Self::Js)
            }
        }
    }

    /// [`Self::call`], for a slot. One that a template made may keep its `previous` nodes.
    pub(crate) fn render(
        &self,
        this: &JsValue,
        args: &[Self],
        previous: &mut Previous<'_>,
        cx: &mut Cx,
    ) -> JsResult<Self> {
        if let Self::Closure(closure) = self {
            closure.render(this, args, previous, cx)
        } else {
            self.call(this, args, cx)
        }
    }

    #[inline]
    pub(crate) fn as_builtin(&self, cx: &Cx) -> Option<&'static Builtin> {
        match self {
            Self::Builtin(builtin) => Some(builtin),
            _ => cx.rt.builtins.behind(&self.as_js()?.as_object()?),
        }
    }

    pub(crate) fn is_builtin(&self, builtin: &'static Builtin, cx: &Cx) -> bool {
        self.as_builtin(cx).is_some_and(|found| std::ptr::eq(found, builtin))
    }
}

/// The first `N` arguments, as scripts see them.
pub(crate) fn js_args<const N: usize>(args: &[Value], cx: &mut Cx) -> JsResult<[JsValue; N]> {
    let mut made = [const { undefined() }; N];
    for (slot, arg) in made.iter_mut().zip(args) {
        *slot = arg.to_js(cx)?;
    }
    Ok(made)
}
