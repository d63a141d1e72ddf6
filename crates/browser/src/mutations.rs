pub(crate) fn collect_records(_: &crate::Browser, _: &mut boa_engine::Context) {}
