//! The local time zone.

use std::cell::OnceCell;
use std::rc::Rc;

use boa_engine::Context;
use jiff::Timestamp;
use jiff::tz::{AmbiguousOffset, TimeZone};

use crate::js;

/// The context's zone, looked up on first use.
#[derive(Default)]
pub(crate) struct LocalZone(OnceCell<TimeZone>);

impl LocalZone {
    pub(crate) fn new(name: Option<String>) -> Self {
        Self(name.as_deref().map(find).map(OnceCell::from).unwrap_or_default())
    }

    pub(crate) fn of(cx: &mut Context) -> Rc<Self> {
        js::state(cx)
    }

    pub(crate) fn get(&self) -> TimeZone {
        self.0.get_or_init(|| TimeZone::try_system().unwrap_or(TimeZone::UTC)).clone()
    }

    /// Seconds east of UTC at the instant `ms`.
    pub(crate) fn offset_at(&self, ms: f64) -> i32 {
        self.get().to_offset(timestamp(ms)).seconds()
    }

    /// What clocks read at the instant `ms`, as if that were UTC.
    pub(crate) fn to_local(&self, ms: f64) -> f64 {
        ms + f64::from(self.offset_at(ms)) * 1000.0
    }

    /// The instant at which clocks read `local`. In a gap or a fold, the offset from before the change applies.
    pub(crate) fn to_utc(&self, local: f64) -> f64 {
        let reading = TimeZone::UTC.to_datetime(timestamp(local));
        let (AmbiguousOffset::Unambiguous { offset }
        | AmbiguousOffset::Gap { before: offset, .. }
        | AmbiguousOffset::Fold { before: offset, .. }) = self.get().to_ambiguous_timestamp(reading).offset();
        local - f64::from(offset.seconds()) * 1000.0
    }
}

/// The nearest instant that the time-zone library can hold.
pub(crate) fn timestamp(ms: f64) -> Timestamp {
    Timestamp::from_second((ms / 1000.0).floor() as i64).unwrap_or(if ms < 0.0 {
        Timestamp::MIN
    } else {
        Timestamp::MAX
    })
}

/// As in Node, a name that is not known means UTC.
fn find(name: &str) -> TimeZone {
    TimeZone::get(name).or_else(|_| TimeZone::posix(name)).unwrap_or(TimeZone::UTC)
}
