//! The DOM through its public API. Expected values are jsdom's.

use boa_string::JsString;
use vuelet_dom::text::JsText;
use vuelet_dom::{Dom, MAX_PARSE_DEPTH, Mutation, NodeId, ObserveOptions, ObserverId, Profile, Property, StyleValue};

struct Page {
    dom: Dom,
    document: NodeId,
}

impl Page {
    fn new(body: &str) -> Self {
        Self::with_profile(Profile::Jsdom24, body)
    }

    fn with_profile(profile: Profile, body: &str) -> Self {
        let mut dom = Dom::with_profile(profile);
        let document = dom.create_document(true);
        dom.parse_document(document, &format!("<!DOCTYPE html><body>{body}"), true).unwrap();
        Self { dom, document }
    }

    fn get(&self, selector: &str) -> NodeId {
        self.dom.query_selector(self.document, &selector.into()).unwrap().unwrap()
    }

    fn html(&self) -> String {
        self.dom.inner_html(self.get("body")).utf8().into_owned()
    }
}

#[test]
fn markup_is_repaired_and_escaped() {
    let page =
        Page::new("<p a='\"&<'>1 < 2&nbsp;<br><table><td>é编</table><template><i>t</template><style>a>b{}</style>");
    let expected = "<p a=\"&quot;&amp;<\">1 &lt; 2&nbsp;<br></p><table><tbody><tr><td>é编</td></tr></tbody></table>\
                    <template><i>t</i></template><style>a>b{}</style>";
    assert_eq!(page.html(), expected);
}

#[test]
fn lone_surrogates_survive_serialization() {
    let mut page = Page::new("<p></p>");
    let p = page.get("p");
    page.dom.set_text_content(p, JsString::from(&[0xD800, u16::from(b'&')]));
    assert_eq!(page.dom.inner_html(p).to_vec(), [0xD800].into_iter().chain("&amp;".encode_utf16()).collect::<Vec<_>>());
}

#[test]
fn wide_strings_do_not_equal_their_prefix() {
    assert!(!JsString::from("id编").is("id"));
    assert!(JsString::from(&[u16::from(b'i'), u16::from(b'd')]).is("id"));
}

#[test]
fn malformed_trees_are_refused() {
    let mut page = Page::new("<div><p>text</p></div><i></i>");
    let [div, p, i] = ["div", "p", "i"].map(|selector| page.get(selector));
    let text = page.dom.first_child(p).unwrap();
    for (parent, node, child, name) in [
        (p, div, None, "HierarchyRequestError"),
        (i, i, None, "HierarchyRequestError"),
        (text, i, None, "HierarchyRequestError"),
        (page.document, i, None, "HierarchyRequestError"),
        (div, i, Some(text), "NotFoundError"),
    ] {
        assert_eq!(page.dom.insert_before(parent, node, child).unwrap_err().name, name);
    }
    assert_eq!(page.html(), "<div><p>text</p></div><i></i>");
}

#[test]
fn random_moves_keep_the_links_in_step_with_a_list() {
    let mut page = Page::new(&"<i></i>".repeat(12));
    let body = page.get("body");
    let all: Vec<NodeId> = page.dom.children(body).collect();
    let mut model = all.clone();
    let mut seed = 1_u64;
    let mut pick = |count: usize| {
        seed = seed * 48_271 % 0x7FFF_FFFF;
        seed as usize % count
    };
    for _ in 0..2000 {
        let (node, other) = (all[pick(all.len())], model.get(pick(model.len() + 1)).copied());
        let replaces = pick(3) == 0;
        match other {
            Some(other) if replaces => page.dom.replace_child(body, node, other).unwrap(),
            _ => page.dom.insert_before(body, node, other).unwrap(),
        }
        if other != Some(node) {
            model.retain(|&id| id != node);
            model.insert(model.iter().position(|&id| Some(id) == other).unwrap_or(model.len()), node);
            model.retain(|&id| !replaces || Some(id) != other);
        }
        assert!(page.dom.children(body).eq(model.iter().copied()));
        let backwards = std::iter::successors(page.dom.last_child(body), |&id| page.dom.previous_sibling(id));
        assert!(backwards.eq(model.iter().rev().copied()));
    }
}

#[test]
fn a_very_deep_tree_is_copied_written_and_freed() {
    let mut page = Page::new("");
    let count = page.dom.node_count();
    let mut root = page.dom.create_text(page.document, "x".into());
    for _ in 0..50_000 {
        let parent = page.dom.create_element(page.document, "b".into()).unwrap();
        page.dom.insert(parent, root, None);
        root = parent;
    }
    let copy = page.dom.clone_node(root, page.document, true);
    assert!(page.dom.is_equal_node(root, copy));
    assert_eq!(page.dom.outer_html(copy).len(), 50_000 * "<b></b>".len() + 1);
    [root, copy].into_iter().for_each(|id| page.dom.free(id, drop));
    assert_eq!(page.dom.node_count(), count);
}

#[test]
fn markup_past_the_depth_limit_is_refused_and_nothing_is_lost() {
    let mut page = Page::new("<p>kept</p>");
    let body = page.get("body");
    for depth in [MAX_PARSE_DEPTH + 1, 1_000_000] {
        assert!(page.dom.set_inner_html(body, &"<div>".repeat(depth).into()).is_err());
        assert_eq!(page.html(), "<p>kept</p>");
    }
    assert!(page.dom.set_inner_html(body, &"<div>".repeat(MAX_PARSE_DEPTH).into()).is_ok());
}

#[test]
fn observers_get_only_what_they_asked_for() {
    let mut page = Page::new("<div><p id=a></p></div>");
    let [div, p] = ["div", "p"].map(|selector| page.get(selector));
    let options = ObserveOptions { attributes: true, attribute_old_value: true, subtree: true, ..Default::default() };
    page.dom.observe(ObserverId(1), div, options);
    page.dom.observe(ObserverId(2), div, ObserveOptions { child_list: true, ..Default::default() });
    page.dom.set_attr(p, "id", Some("b".into()));
    page.dom.set_text_content(p, "below".into());
    page.dom.remove(p);
    let [first, second] = [1, 2].map(|id| page.dom.take_records(ObserverId(id)));
    assert_eq!(first.iter().map(|it| (it.target, it.old_value.clone())).collect::<Vec<_>>(), [(p, Some("a".into()))]);
    let removal = Mutation::ChildList { added: vec![], removed: vec![p], previous: None, next: None };
    assert_eq!(second.into_iter().map(|it| it.mutation).collect::<Vec<_>>(), [removal]);
}

#[test]
fn xml_is_read_and_written_back() {
    let xml = r#"<a xmlns="urn:a" xmlns:p="urn:p"><p:b p:c="1&amp;"/>x &lt; y<![CDATA[<]]><!--c--></a>"#;
    let mut dom = Dom::new();
    let document = dom.create_document(false);
    dom.parse_xml(document, xml).unwrap();
    assert_eq!(dom.outer_xml(document).utf8(), xml);
    for broken in ["", "<a>", "<a></b>", "<a/><b/>", "<p:a/>", "<a>&nbsp;</a>"] {
        let document = dom.create_document(false);
        assert!(dom.parse_xml(document, broken).is_err(), "{broken}");
    }
}

#[test]
fn each_profile_prints_styles_its_own_way() {
    for (member, value, jsdom24, jsdom20) in [
        ("color", "#F00", "color: rgb(255, 0, 0);", "color: rgb(255, 0, 0);"),
        ("color", "var(--a)", "color: var(--a);", ""),
        ("color", "hsl(120,50%,50%)", "color: rgb(64, 191, 64);", "color: rgb(64, 64, 64);"),
        ("top", "auto", "top: auto;", ""),
        ("width", "1.50em", "width: 1.5em;", "width: 1.50em;"),
        ("width", "calc(10px + 50%)", "width: calc(50% + 10px);", "width: calc(10px + 50%);"),
        ("width", "calc((100% - 10px) / 2)", "width: calc(0.5 * (100% - 10px));", ""),
        ("margin", "calc(100% - 10px)", "margin: calc(100% - 10px);", ""),
        ("backgroundImage", "url(\"a.png\")", "background-image: url(\"a.png\");", "background-image: url(a.png);"),
        ("border", "1px solid #CCC", "border: 1px solid rgb(204, 204, 204);", "border: 1px solid #ccc;"),
        ("flex", "1", "flex: 1 1 0%;", "flex: 1;"),
        ("webkitTransform", "none", "-webkit-transform: none;", "webkit-transform: none;"),
    ] {
        for (profile, expected) in [(Profile::Jsdom24, jsdom24), (Profile::Jsdom20, jsdom20)] {
            let mut page = Page::with_profile(profile, "<p></p>");
            let (p, property) = (page.get("p"), Property::from_member(profile, member).unwrap());
            page.dom.update_style(p, |style| style.set(property, StyleValue::Text(value)));
            assert_eq!(page.dom.attr(p, "style").cloned().unwrap_or_default().utf8(), expected, "{profile:?}");
        }
    }
}

#[test]
fn no_style_value_panics() {
    let pieces = [
        "calc(",
        "rgb(",
        "url(",
        "var(",
        "(",
        ")",
        ",",
        " ",
        "/",
        "*",
        "/*",
        "\"",
        "\\",
        "é",
        "#",
        "1",
        "-",
        ".",
        "e",
        "px",
        ";",
        ":",
        "!important",
    ];
    let mut seed = 7_usize;
    for profile in [Profile::Jsdom24, Profile::Jsdom20] {
        let mut page = Page::with_profile(profile, "<p></p>");
        let p = page.get("p");
        for _ in 0..2000 {
            let mut next = || {
                seed = seed * 48_271 % 0x7FFF_FFFF;
                seed
            };
            let value: String = (0..next() % 7).map(|_| pieces[next() % pieces.len()]).collect();
            page.dom.update_style(p, |style| {
                style.set_css_text(&format!("top:{value}"));
                for name in ["color", "width", "background", "font", "border", "flex", "clip", "margin"] {
                    style.set_property(name, StyleValue::Text(&value), false);
                }
                style.set_property("left", StyleValue::Text("0"), false);
            });
            assert!(page.dom.attr(p, "style").unwrap().utf8().contains("left: 0px;"), "{value}");
        }
    }
}
