//! Walks a plan, in the order that the engine would evaluate its code.

use boa_engine::builtins::function::BoundFunction;
use boa_engine::native_function::NativeFunctionObject;
use boa_engine::property::PropertyKey;
use boa_engine::{JsResult, JsString, JsValue};
use smallvec::SmallVec;
use vuelet_engine::js;
use vuelet_loader::render::{BinaryOp, LogicalOp};

use super::closure::{Closure, Env};

use super::program::{Call, Member, Op};
use super::reuse::Previous;
use crate::cx::Cx;
use crate::instance::warn_of_missing;
use crate::util::{Js, Name, k, to_display_string, to_string, undefined};
use crate::value::{Args, Value};
use crate::vdom::{Normalization, create_from_args};

impl Env {
    pub(super) fn eval(&self, op: &Op, cx: &mut Cx) -> JsResult<Value> {
        Ok(match op {
            Op::Const(value) => value.clone(),
            Op::Local(index) => self.locals[*index].clone(),
            Op::Name { name, may_be_global } => self.name(name, *may_be_global, cx)?.into(),
            Op::Global(key) => global(key, cx)?.into(),
            Op::Setup(key) => js::get_value(&self.setup(cx)?, key, cx)?.into(),
            Op::Member(member) if let Op::Local(index) = member.object => {
                self.member(member, &self.locals[index], cx)?
            }
            Op::Member(member) => self.member(member, &self.eval(&member.object, cx)?, cx)?,
            Op::Call(call) => self.call_user(call, cx)?,
            Op::Block(_) | Op::Slot(_) | Op::Loop(..) => self.child(op, &mut Previous::default(), cx)?,
            Op::Input(_) => Value::UNDEFINED,
            Op::CreateElement(args) => create_from_args(&self.context, &self.args(args, cx)?, Normalization::None, cx)?,

            Op::Stringify(value) => to_string(&self.js(value, cx)?, cx)?.into(),
            Op::Display(_) | Op::Concat(_) => self.text(op, cx)?.into(),
            Op::Helper(helper, args) => (helper.body)(&self.context.vm.value(), &self.args(args, cx)?, cx)?,
            Op::Not(operand) => (!self.eval(operand, cx)?.is_truthy()).into(),
            Op::Binary(operator, operands) => {
                binary(*operator, &self.js(&operands[0], cx)?, &self.js(&operands[1], cx)?, cx)?.into()
            }
            Op::Logical(operator, operands) => {
                let left = self.eval(&operands[0], cx)?;
                let decides = match operator {
                    LogicalOp::And => !left.is_truthy(),
                    LogicalOp::Or => left.is_truthy(),
                    LogicalOp::Coalesce => left.is_def(),
                };
                if decides { left } else { self.eval(&operands[1], cx)? }
            }
            Op::Conditional(parts) => self.eval(self.branch(parts, cx)?, cx)?,
            Op::Array(_) | Op::Object(_) | Op::ScopedSlots(_) => self.build(op, &[], cx)?,
            Op::Function(index) => Value::Closure(Closure::new(self, *index, true)),
            Op::Handler(index) => Value::Closure(Closure::new(self, *index, false)),
            Op::Script(index) => self.run_script(*index, cx)?.into(),
        })
    }

    /// The side of a conditional that its test picks.
    #[inline]
    pub(super) fn branch<'a>(&self, parts: &'a [Op; 3], cx: &mut Cx) -> JsResult<&'a Op> {
        Ok(&parts[if self.eval(&parts[0], cx)?.is_truthy() { 1 } else { 2 }])
    }

    #[inline]
    pub(super) fn js(&self, op: &Op, cx: &mut Cx) -> JsResult<JsValue> {
        self.eval(op, cx)?.into_js(cx)
    }

    #[inline]
    pub(super) fn args(&self, args: &[Op], cx: &mut Cx) -> JsResult<Args> {
        self.build_all(args, &[], cx)
    }

    fn text(&self, op: &Op, cx: &mut Cx) -> JsResult<JsString> {
        match op {
            Op::Const(text) if let Some(text) = text.as_string() => Ok(text),
            Op::Display(value) => to_display_string(&self.js(value, cx)?, cx),
            Op::Concat(parts) => {
                let parts = parts.iter().map(|part| self.text(part, cx)).collect::<JsResult<SmallVec<[_; 6]>>>()?;
                Ok(JsString::from(parts.as_slice()))
            }
            _ => to_string(&self.js(op, cx)?, cx),
        }
    }

    /// Reads a name as the render proxy would.
    #[inline]
    fn name(&self, name: &Name, may_be_global: bool, cx: &mut Cx) -> JsResult<JsValue> {
        let (vm, key) = (&self.context.vm, &name.key);
        let value = cx.read_member(vm, name)?;
        if !value.is_undefined() || cx.has_member(vm, name)? {
            return Ok(value);
        }
        if may_be_global { global(key, cx) } else { warn_of_missing(&vm.value(), key, cx).map(|()| value) }
    }

    fn setup(&self, cx: &mut Cx) -> JsResult<JsValue> {
        self.context.vm.object.at(k!("_setupProxy"), cx)
    }

    #[inline]
    fn member(&self, member: &Member, object: &Value, cx: &mut Cx) -> JsResult<Value> {
        if let (Ok(name), Some(object)) = (&member.key, object.as_js().and_then(JsValue::as_object)) {
            return cx.read_name(&object, name, None).map(Value::Js);
        }
        let computed;
        let key = match &member.key {
            Ok(name) => &name.key,
            Err(key) => {
                computed = self.js(key, cx)?.to_property_key(cx)?;
                &computed
            }
        };
        match object {
            Value::Js(value) if let Some(object) = value.as_object() => cx.read(&object, key, None).map(Value::Js),
            // What a literal inherits, such as `toString`, needs the real object.
            Value::Record(_) if object.owns(key, cx)? => object.get(key, cx),
            _ => js::get_value(&object.to_js(cx)?, key, cx)
                .map(Value::Js)
                .map_err(|it| self.template.locate(it, member.at, cx)),
        }
    }

    fn call_user(&self, call: &Call, cx: &mut Cx) -> JsResult<Value> {
        let (callee, this) = match &call.callee {
            Op::Member(member) => {
                let object = self.eval(&member.object, cx)?;
                (self.member(member, &object, cx)?, object.to_js(cx)?)
            }
            Op::Name { name, may_be_global } => {
                let callee = self.name(name, *may_be_global, cx)?;
                // A method is bound, and needs no proxy to be made.
                let ignores_this = *may_be_global || callee.as_object().is_some_and(|it| it.is::<BoundFunction>());
                (callee.into(), if ignores_this { undefined() } else { self.context.vm.render_proxy(cx)? })
            }
            Op::Setup(_) => (self.eval(&call.callee, cx)?, self.setup(cx)?),
            other => (self.eval(other, cx)?, undefined()),
        };
        let args = self.args(&call.args, cx)?;
        if !callee.is_function() {
            return Err(self.template.locate(js::type_error(format!("{} is not a function", call.text)), call.at, cx));
        }
        callee.call(&this, &args, cx).map_err(|error| match &callee {
            // A built-in has no frame of its own to show.
            Value::Js(it) if it.as_object().is_some_and(|it| it.is::<NativeFunctionObject>()) => {
                self.template.locate(error, call.at, cx)
            }
            _ => error,
        })
    }
}

pub(super) fn global(key: &PropertyKey, cx: &mut Cx) -> JsResult<JsValue> {
    let global = cx.global_object();
    if global.has(key, cx)? { global.at(key, cx) } else { Err(js::reference_error(format!("{key} is not defined"))) }
}

fn binary(operator: BinaryOp, a: &JsValue, b: &JsValue, cx: &mut Cx) -> JsResult<JsValue> {
    Ok(match operator {
        BinaryOp::StrictEquality => a.strict_equals(b).into(),
        BinaryOp::StrictInequality => (!a.strict_equals(b)).into(),
        BinaryOp::Equality => a.equals(b, cx)?.into(),
        BinaryOp::Inequality => (!a.equals(b, cx)?).into(),
        BinaryOp::LessThan => a.lt(b, cx)?.into(),
        BinaryOp::LessEqualThan => a.le(b, cx)?.into(),
        BinaryOp::GreaterThan => a.gt(b, cx)?.into(),
        BinaryOp::GreaterEqualThan => a.ge(b, cx)?.into(),
        BinaryOp::Addition => a.add(b, cx)?,
        BinaryOp::Subtraction => a.sub(b, cx)?,
        // Boa's shortcuts for integers lose the sign of zero, and can overflow.
        _ => match (operator, a.as_number().zip(b.as_number())) {
            (BinaryOp::Multiplication, Some((a, b))) => (a * b).into(),
            (BinaryOp::Division, Some((a, b))) => (a / b).into(),
            (_, Some((a, b))) => (a % b).into(),
            (BinaryOp::Multiplication, None) => a.mul(b, cx)?,
            (BinaryOp::Division, None) => a.div(b, cx)?,
            (_, None) => a.rem(b, cx)?,
        },
    })
}
