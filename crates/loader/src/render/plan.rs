//! The render plan: render code as a tree, with Boa called only for what the tree cannot say.

pub use oxc::syntax::operator::{BinaryOperator as BinaryOp, LogicalOperator as LogicalOp};

use super::Rewritten;

/// The plan of one render function.
#[derive(Debug)]
pub struct Plan {
    /// What the function returns.
    pub root: Expr,
    /// The bodies of `v-for`, slots and slot fallbacks.
    pub functions: Vec<Function>,
    /// The expressions that are left to the engine.
    pub scripts: Vec<Script>,
}

/// An expression. `at` is its offset in the render code.
#[derive(Debug)]
pub enum Expr {
    Undefined,
    Null,
    Bool(bool),
    Number(f64),
    String(String),
    /// A loop or slot variable, numbered from the outermost.
    Local(usize),
    /// A member of the instance or render context.
    Name(String),
    /// A global variable.
    Global(String),
    /// A binding of `<script setup>`.
    Setup(String),
    Member {
        object: Box<Expr>,
        key: Box<Expr>,
        at: u32,
    },
    /// A call of the user's; `text` is the callee's source.
    Call {
        callee: Box<Expr>,
        args: Vec<Expr>,
        text: String,
        at: u32,
    },
    Helper(Helper, Vec<Expr>),
    Not(Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
    Logical(LogicalOp, Box<[Expr; 2]>),
    Conditional(Box<[Expr; 3]>),
    Array(Vec<Expr>),
    /// An object literal whose keys are distinct and keep their order.
    Object(Vec<(String, Expr)>),
    /// An index into [`Plan::functions`].
    Function(usize),
    /// A function literal, made only when needed: an index into [`Plan::scripts`].
    Handler(usize),
    /// Anything else: an index into [`Plan::scripts`].
    Script(usize),
}

/// A function whose body is planned too. Its parameters become the next locals.
#[derive(Debug)]
pub struct Function {
    /// Its parameters.
    pub params: Vec<Param>,
    /// What it returns.
    pub body: Expr,
}

/// A parameter of a [`Function`].
#[derive(Debug)]
pub enum Param {
    /// One local.
    Whole,
    /// A local for each of these keys.
    Keys(Vec<String>),
}

/// An expression for the engine, as the source of a `function(_vm, $$scope, ...locals)` that returns its value.
///
/// `_vm` is the render proxy or render context. `$$scope(_vm, name, fallback)` returns the object that holds `name`:
/// `_vm` if it has it, else `fallback` or the global object.
#[derive(Debug)]
pub struct Script {
    /// The function's source.
    pub source: Rewritten,
    /// The locals that it takes.
    pub locals: Vec<usize>,
    /// It stands outside any nested function, so its `this` is the render function's.
    pub top_level: bool,
}

macro_rules! helpers {
    ($($variant:ident $name:literal,)*) => {
        /// A render helper, by the name of its function in Vue.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Helper {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Helper {
            /// Every helper.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name that render code calls it by.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The helper that render code calls `name`.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

helpers! {
    CreateElement "_c",
    MarkOnce "_o",
    ToNumber "_n",
    ToString "_s",
    RenderList "_l",
    RenderSlot "_t",
    LooseEqual "_q",
    LooseIndexOf "_i",
    RenderStatic "_m",
    ResolveFilter "_f",
    CheckKeyCodes "_k",
    BindObjectProps "_b",
    CreateTextVNode "_v",
    CreateEmptyVNode "_e",
    ResolveScopedSlots "_u",
    BindObjectListeners "_g",
    BindDynamicKeys "_d",
    PrependModifier "_p",
}
