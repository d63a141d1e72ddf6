//! The JavaScript engine of vuelet: Boa, mended, with modules and an event loop.
