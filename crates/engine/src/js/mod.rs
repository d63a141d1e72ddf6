//! Short helpers for writing JavaScript's side of an API in Rust.
//!
//! The context comes last, as in Boa. A key is anything that is a [`Key`]: a `&str` is converted on each
//! call, so hot paths pass `js_string!("name")`, which is static.

mod builder;
mod builtin;
mod class;
mod contained;
mod depth;
mod error;
mod function;
mod lazy;
mod object;
pub(crate) mod promise;
mod string;

use std::rc::Rc;

use boa_engine::Context;

pub(crate) use builder::StringBuilder;
pub use builtin::{bytes_of, call_json, constructor_name, date_time, map_entries, proxy, set_items, type_tag, unboxed};
pub use class::{Class, ClassBuilder, instance, instance_for, this_data};
pub use contained::contained;
pub use depth::{Level, descend};
pub use error::{
    dom_exception, error, error_value, range_error, reference_error, stack_overflow, syntax_error, type_error,
};
pub use function::{
    Native, arg, call, call_method, callable_arg, closure, constructible, function, native_function, noop, rest,
    string_arg,
};
pub(crate) use lazy::settle_lazy_global;
pub use lazy::{intrinsic, lazy_global};
pub use object::{
    HIDDEN, Key, PLAIN, accessor, array, define, define_accessor, element, elements, entries, for_in_keys, get,
    get_value, global, hidden, is_array, key_string, keys, length, method, object, object_from, object_with,
    own_property, put, set,
};
pub use promise::when_settled;
pub use string::{eq, is_text, same_text, string, text, to_string, to_text};

/// The context's one `T`, made on first use. It is dropped with the context.
pub fn state<T: Default + 'static>(cx: &mut Context) -> Rc<T> {
    if let Some(state) = cx.get_data::<Rc<T>>() {
        return state.clone();
    }
    let state = Rc::new(T::default());
    cx.insert_data(state.clone());
    state
}
