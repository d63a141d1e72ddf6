//! What Web IDL does for a browser: interfaces, arguments, results and exceptions.

mod exception;
pub(crate) mod exotic;
mod interface;
mod values;

pub use exception::dom_exception;
pub(crate) use exception::{DOM_EXCEPTION, Error, Fallible};
pub(crate) use interface::{Builder, Interface, Members, This};
pub(crate) use values::{Args, IntoJs, member, nullable_string, string_or_empty};
