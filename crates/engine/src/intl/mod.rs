//! `Intl`.

mod zone;

pub(crate) use zone::long_zone_name;
