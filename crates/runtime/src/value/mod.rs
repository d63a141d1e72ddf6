//! JavaScript values that are not made until a script looks at them.
//!
//! A template's render makes many objects, arrays and functions that only Vue will ever read. They stay in Rust,
//! and become JavaScript objects when they are handed to a script. From then on the object is the truth: it keeps
//! its identity, and what the script writes to it counts.

mod array;
mod builtin;
mod fields;
mod list;
mod object;
mod record;
mod roster;

use std::rc::Rc;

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
use crate::util::undefined;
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
