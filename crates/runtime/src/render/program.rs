//! A render plan, made ready to run: strings become keys, and constant data is built once.

use std::rc::Rc;

use boa_engine::property::PropertyKey;
use boa_engine::{JsString, JsValue};
use rustc_hash::FxHashMap;
use vuelet_loader::render::{BinaryOp, Expr, Helper, LogicalOp, Param, Plan, Script, is_allowed_global};

use super::block::Block;
use super::helpers::builtin;
use crate::util::{Known, Name, Names};
use crate::value::{Builtin, Entries, Entry, Fields, Value};
use crate::vdom::Normalization;

/// It holds primitives and nothing that is collected.
pub(super) struct Program {
    pub(super) root: Op,
    pub(super) functions: Vec<Function>,
    pub(super) scripts: Vec<Script>,
    /// The helpers that it calls without looking them up.
    pub(super) helpers: Vec<(Known, &'static Builtin)>,
}

pub(super) struct Function {
    /// Each takes the argument whole, or these keys of it.
    pub(super) params: Vec<Option<Vec<PropertyKey>>>,
    pub(super) body: Op,
}

pub(super) enum Op {
    Const(Value),
    Local(usize),
    /// What a step of its [`Block`] gave.
    Input(usize),
    Name {
        name: Rc<Name>,
        may_be_global: bool,
    },
    Global(PropertyKey),
    Setup(PropertyKey),
    Member(Box<Member>),
    Call(Box<Call>),
    /// `_c`, `_v` or `_e`.
    Block(Box<Block>),
    /// `_c` with arguments whose meaning is known only when it runs.
    CreateElement(Vec<Op>),
    /// `_t`.
    Slot(Vec<Op>),
    /// `_u`.
    ScopedSlots(Vec<Op>),
    /// `String(…)`.
    Stringify(Box<Op>),
    /// `_s`.
    Display(Box<Op>),
    /// `+` over strings.
    Concat(Vec<Op>),
    /// `_l` with a planned function.
    Loop(Box<Op>, usize),
    Helper(&'static Builtin, Vec<Op>),
    Not(Box<Op>),
    Binary(BinaryOp, Box<[Op; 2]>),
    Logical(LogicalOp, Box<[Op; 2]>),
    Conditional(Box<[Op; 3]>),
    Array(Vec<Op>),
    Object(Vec<(PropertyKey, Fields, Op)>),
    Function(usize),
    Handler(usize),
    Script(usize),
}

pub(super) struct Member {
    pub(super) object: Op,
    pub(super) key: Result<Rc<Name>, Op>,
    pub(super) at: u32,
}

pub(super) struct Call {
    pub(super) callee: Op,
    pub(super) args: Vec<Op>,
    pub(super) text: String,
    pub(super) at: u32,
}

impl Program {
    pub(super) fn new(plan: Plan, names: &Names) -> Self {
        let mut lowering = Lowering {
            names,
            scripts: &plan.scripts,
            waiting: plan.functions.into_iter().map(Some).collect(),
            functions: FxHashMap::default(),
            locals: 0,
            helpers: Vec::new(),
        };
        let root = lowering.lower(plan.root);
        let Lowering { waiting, mut functions, helpers, .. } = lowering;
        let unused = || Function { params: Vec::new(), body: Op::Const(Value::UNDEFINED) };
        let functions = (0..waiting.len()).map(|index| functions.remove(&index).unwrap_or_else(unused)).collect();
        Self { root, functions, helpers: helpers.into_iter().filter_map(builtin).collect(), scripts: plan.scripts }
    }
}

struct Lowering<'a> {
    names: &'a Names,
    scripts: &'a [Script],
    /// A function is lowered where it stands, since that tells how many variables are in scope.
    waiting: Vec<Option<vuelet_loader::render::Function>>,
    functions: FxHashMap<usize, Function>,
    locals: usize,
    helpers: Vec<Helper>,
}

impl Lowering<'_> {
    fn function(&mut self, index: usize) -> Op {
        if let Some(function) = self.waiting[index].take() {
            let param = |param| match param {
                Param::Whole => None,
                Param::Keys(keys) => Some(keys.iter().map(|name| self.key(name)).collect::<Vec<_>>()),
            };
            let params: Vec<_> = function.params.into_iter().map(param).collect();
            let outer = self.locals;
            self.locals += params.iter().map(|keys| keys.as_ref().map_or(1, Vec::len)).sum::<usize>();
            let body = self.lower(function.body);
            self.locals = outer;
            self.functions.insert(index, Function { params, body });
        }
        Op::Function(index)
    }

    /// The key that all who use this name share, and can compare by its address.
    fn key(&self, name: &str) -> PropertyKey {
        self.names.get(&name.into()).key.clone()
    }

    fn all(&mut self, expressions: Vec<Expr>) -> Vec<Op> {
        expressions.into_iter().map(|it| self.lower(it)).collect()
    }

    fn lower(&mut self, expression: Expr) -> Op {
        let primitive = |value: JsValue| Op::Const(value.into());
        match expression {
            Expr::Undefined => Op::Const(Value::UNDEFINED),
            Expr::Null => Op::Const(Value::NULL),
            Expr::Bool(value) => primitive(value.into()),
            Expr::Number(value) => primitive(value.into()),
            Expr::String(text) => primitive(JsString::from(text).into()),
            Expr::Local(index) => Op::Local(index),
            Expr::Name(name) => {
                Op::Name { may_be_global: is_allowed_global(&name), name: self.names.get(&name.into()) }
            }
            Expr::Global(name) => Op::Global(self.key(&name)),
            Expr::Setup(name) => Op::Setup(self.key(&name)),
            Expr::Member { object, key: property, at } => {
                let key = match *property {
                    Expr::String(name) => Ok(self.names.get(&name.into())),
                    computed => Err(self.lower(computed)),
                };
                Op::Member(Box::new(Member { object: self.lower(*object), key, at }))
            }
            Expr::Call { callee, args, text, at } => {
                Op::Call(Box::new(Call { callee: self.lower(*callee), args: self.all(args), text, at }))
            }
            Expr::Helper(helper, args) => self.helper(helper, args),
            Expr::Not(operand) => Op::Not(Box::new(self.lower(*operand))),
            Expr::Binary(operator, operands) => match operands.map(|it| self.lower(it)) {
                [left, right] if operator == BinaryOp::Addition && is_text(&left) && is_text(&right) => {
                    let mut parts = if let Op::Concat(parts) = left { parts } else { vec![left] };
                    parts.push(right);
                    Op::Concat(parts)
                }
                operands => Op::Binary(operator, Box::new(operands)),
            },
            Expr::Logical(operator, operands) => Op::Logical(operator, Box::new(operands.map(|it| self.lower(it)))),
            Expr::Conditional(parts) => Op::Conditional(Box::new(parts.map(|it| self.lower(it)))),
            Expr::Array(items) => Op::Array(self.all(items)),
            Expr::Object(entries) => {
                let lower =
                    |(name, value): (String, _)| (self.key(&name), Fields::of(&self.key(&name)), self.lower(value));
                Op::Object(entries.into_iter().map(lower).collect())
            }
            Expr::Function(index) => self.function(index),
            Expr::Handler(index) => Op::Handler(index),
            Expr::Script(index) => Op::Script(index),
        }
    }

    fn helper(&mut self, helper: Helper, args: Vec<Expr>) -> Op {
        if !self.helpers.contains(&helper) {
            self.helpers.push(helper);
        }
        let has_data = match args.get(1) {
            Some(Expr::Object(_) | Expr::Helper(Helper::BindObjectProps | Helper::BindObjectListeners, _)) => {
                Some(true)
            }
            None | Some(Expr::Array(_) | Expr::Helper(Helper::RenderList, _)) => Some(false),
            _ => None,
        };
        let mut args = self.all(args);
        match (helper, builtin(helper), args.as_slice()) {
            (Helper::CreateTextVNode, _, [_]) => Op::Block(Box::new(Block::text(args.remove(0)))),
            (Helper::CreateEmptyVNode, _, []) => Op::Block(Box::new(Block::comment())),
            (Helper::RenderSlot, ..) => Op::Slot(args),
            (Helper::ResolveScopedSlots, ..) => Op::ScopedSlots(args),
            (Helper::ToString, _, [_]) => Op::Display(Box::new(args.remove(0))),
            (Helper::RenderList, _, &[_, Op::Function(index)]) => Op::Loop(Box::new(args.remove(0)), index),
            (_, Some((_, builtin)), _) => Op::Helper(builtin, args),
            (_, None, _) if let Some(has_data) = has_data => self.element(args, has_data),
            (_, None, _) => Op::CreateElement(args),
        }
    }

    fn element(&self, args: Vec<Op>, has_data: bool) -> Op {
        let mut args = args.into_iter();
        let mut next = || args.next().unwrap_or(Op::Const(Value::UNDEFINED));
        let tag = match next() {
            Op::Const(tag) if let Some(name) = tag.as_string().filter(|name| !name.is_empty()) => {
                Ok(self.names.get(&name))
            }
            other => Err(other),
        };
        let data = if has_data { hoist(next()) } else { Op::Const(Value::UNDEFINED) };
        let children = next();
        let always = matches!(next(), Op::Const(mode) if mode.same(&2_usize.into()));
        let normalization = if always { Normalization::Always } else { Normalization::None };
        let captures = |function: &Op| match function {
            Op::Handler(script) => self.scripts[*script].locals.clone(),
            _ => (0..self.locals).collect(),
        };
        Op::Block(Box::new(Block::element(tag, data, children, normalization, &captures)))
    }
}

fn is_text(op: &Op) -> bool {
    matches!(op, Op::Display(_) | Op::Concat(_)) || matches!(op, Op::Const(value) if value.as_string().is_some())
}

/// Builds the constant parts of an element's data once. The user's own literals are left alone, because each render
/// must give a new object.
fn hoist(data: Op) -> Op {
    let Op::Object(entries) = data else { return data };
    let hoist_part = |(key, field, value): (_, Fields, _)| match value {
        Op::Object(entries) if field.has(Fields::ATTRS | Fields::STATIC_STYLE) => (key, field, constant(entries)),
        value => (key, field, value),
    };
    constant(entries.into_iter().map(hoist_part).collect())
}

fn constant(entries: Vec<(PropertyKey, Fields, Op)>) -> Op {
    let mut constant = Entries::with_capacity(entries.len());
    for (key, field, value) in &entries {
        let Op::Const(value) = value else { return Op::Object(entries) };
        constant.push(Entry { key: key.clone(), field: *field, value: value.clone() });
    }
    Op::Const(Value::Const(Rc::new(constant)))
}
