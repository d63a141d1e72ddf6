//! The HTML beautifier, HTML and XML into the tree and out again, and snapshot files.

#![no_main]

#[expect(dead_code, reason = "nothing is written to disk")]
#[path = "../../crates/testing/src/snapshot/file.rs"]
mod snapshot;

use vuelet_dom::{Dom, Profile, pretty::pretty};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    pretty(&text);

    let mut dom = Dom::with_profile(Profile::Jsdom24);
    let (html, xml) = (dom.create_document(true), dom.create_document(false));
    if dom.parse_document(html, &text, true).is_ok() {
        dom.inner_html(html);
    }
    if dom.parse_xml(xml, &text).is_ok() {
        dom.outer_xml(xml);
    }

    // Any text comes back from a snapshot file as it went in. Carriage returns are gone before it is stored.
    let lines = text.replace('\r', "\n");
    let entries: snapshot::Entries = lines.split('<').map(|part| (part.to_owned(), part.to_owned())).collect();
    assert_eq!(snapshot::parse(&snapshot::print(&entries)), Ok(entries));
});
