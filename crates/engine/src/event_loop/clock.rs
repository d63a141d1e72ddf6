//! The clock that skips idle time.

use std::cell::Cell;
use std::time::{Duration, Instant, SystemTime};

use boa_engine::context::time::{Clock, JsInstant};

/// Real time, plus every wait that the event loop skipped.
pub(crate) struct SkippingClock {
    started: Instant,
    origin: Duration,
    /// Virtual time. Timers are ordered by this alone, so machine load cannot reorder them.
    pub(super) skipped: Cell<Duration>,
}

impl SkippingClock {
    pub(super) fn new() -> Self {
        let origin = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self { started: Instant::now(), origin, skipped: Cell::default() }
    }

    pub(super) fn origin(&self) -> Duration {
        self.origin
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed() + self.skipped.get()
    }

    pub(super) fn skip_to(&self, time: Duration) {
        self.skipped.set(self.skipped.get().max(time));
    }
}

impl Clock for SkippingClock {
    fn now(&self) -> JsInstant {
        let elapsed = self.elapsed();
        JsInstant::new(elapsed.as_secs(), elapsed.subsec_nanos())
    }

    fn system_time_millis(&self) -> i64 {
        (self.origin + self.elapsed()).as_millis() as i64
    }
}
