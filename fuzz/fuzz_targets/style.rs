//! Inline styles, style sheets and selectors under both profiles; dates, and the values of inputs.

#![no_main]

#[expect(dead_code, reason = "only the parser is called")]
#[path = "../../crates/engine/src/mends/date/parse.rs"]
mod date;

use vuelet_dom::{Dom, InputType, Profile, Property, Rule, Style, StyleValue};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    for profile in [Profile::Jsdom20, Profile::Jsdom24] {
        let mut style = Style::new(profile);
        style.set_css_text(&text);
        for (name, value) in text.split(';').filter_map(|declaration| declaration.split_once(':')) {
            if let Some(property) = Property::from_name(profile, name.trim()) {
                style.set(property, StyleValue::Text(value));
                style.get(property);
            }
        }
        style.css_text();
        for rule in Rule::parse_list(&text).borrow().iter() {
            rule.style(profile);
            rule.css_text();
        }
    }

    let mut dom = Dom::with_profile(Profile::Jsdom24);
    let document = dom.create_document(true);
    dom.parse_document(document, "<p id=a class=b lang=en><input checked>", true).unwrap();
    let _ = dom.query_selector_all(document, &text.as_ref().into());

    date::parse(&text);
    for kind in [InputType::Date, InputType::Month, InputType::Week, InputType::Time, InputType::DateTime] {
        kind.parse_moment(&text);
    }
});
