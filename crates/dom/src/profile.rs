//! Where generations of jsdom disagree, and users' snapshots depend on which one they had.

/// The generation of jsdom whose behaviour a page follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// jsdom 24 with cssstyle 4.6.
    #[default]
    Jsdom24,
    /// jsdom 20 with cssstyle 2.3, as Jest 29 installs them.
    Jsdom20,
    /// jsdom 14 with cssstyle 1.4, which is the same but for the values that it did not know yet.
    Jsdom14,
}
