//! Templates, the blocks of a `.vue` file, and the code frames of their errors.

#![no_main]

use vuelet_compiler::{
    Build, Options, Pad, SfcOptions, Whitespace, code_frame, compile, parse_component_with, parse_style_text,
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    // The length picks the options, so that any file is a seed as it stands.
    let on = |bit: usize| data.len() >> bit & 1 == 1;
    let options = Options {
        build: if on(0) { Build::Browser } else { Build::Node },
        whitespace: on(1).then_some(Whitespace::Condense),
        comments: on(2),
        marks: on(3),
        delimiters: (on(4) && on(5)).then(|| ("${".to_owned(), "}".to_owned())),
        ..Options::default()
    };
    let compiled = compile(&text, &options);
    assert!(compiled.render.starts_with("with(this){return "));
    for message in compiled.errors.iter().take(3) {
        let start = message.start.unwrap_or(0);
        code_frame(&text, start, message.end.unwrap_or(start));
    }

    let pad = on(0).then_some(if on(1) { Pad::Line } else { Pad::Space });
    let descriptor = parse_component_with(&text, SfcOptions { pad, deindent: on(2).then_some(on(3)) });
    for block in descriptor.template.iter().chain(&descriptor.script).chain(&descriptor.styles) {
        block.source_offset(block.content.len() / 2);
    }
    parse_style_text(&text);
});
