//! Small pieces that every part of Vue uses.

mod access;
mod debug;
mod direct;
mod error;
mod keys;
mod lang;
mod memo;
mod names;
mod next_tick;
mod slot;

pub(crate) use access::{Js, accessor, call_global, def, is_missing, k, mark, marked, same_key, undefined};
pub(crate) use debug::{component_name, format_component_name, tip, warn, warn_js};
pub(crate) use direct::{Direct, Getters};
pub(crate) use error::{handle_error, invoke_with_error_handling};
pub(crate) use keys::{Keys, KeysCache, field_of, fields_in, for_in, lacks, own_keys};
pub(crate) use lang::{
    extend, has_changed, is_nan, is_object, is_plain_object, is_primitive, is_promise, is_reserved, loose_equal,
    loose_index_of, remove, stringify, text_of, to_display_string, to_number,
};
pub(crate) use memo::{Known, Memo, Question, address_of, known};
pub(crate) use names::{Name, Names};
pub(crate) use next_tick::{Tick, Ticks, next_tick};
pub(crate) use slot::{Slot, Traced};
pub(crate) use vuelet_engine::js::to_string;
