pub(crate) fn any_defined(_: &mut boa_engine::Context) -> bool {
    false
}
