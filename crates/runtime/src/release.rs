//! The release of Vue that a project's tests were written for, where they can tell it from 2.7.16.

use boa_engine::Context;

struct Release([u32; 3]);

/// Keeps the habits of an earlier `version` of Vue.
pub fn follow_release(cx: &mut Context, version: [u32; 3]) {
    cx.insert_data(Release(version));
}

pub(crate) fn is_before(version: [u32; 3], cx: &Context) -> bool {
    cx.get_data::<Release>().is_some_and(|release| release.0 < version)
}
