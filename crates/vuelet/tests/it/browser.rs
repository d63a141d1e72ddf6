//! What scripts cannot see of the browser: memory, patch's operations and page loading.

use std::cell::Cell;
use std::rc::Rc;

use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};
use boa_gc::{Finalize, Gc, GcRefCell, Trace};
use vuelet_browser::{Browser, Callback, Event, ListenerOptions, NativeListener, Node};
use vuelet_engine::{eval_script, js, new_context, with_large_stack};

fn with_page(test: impl FnOnce(&Browser, &mut Context)) {
    with_large_stack(|| {
        let cx = &mut new_context(Default::default());
        vuelet_browser::install(cx, Default::default()).unwrap();
        test(&Browser::of(cx), cx);
    });
}

fn eval(cx: &mut Context, source: &str) -> String {
    let value = eval_script(cx, source, "test.js").unwrap();
    js::to_text(&value, cx).unwrap()
}

/// Holds its own node, as the listeners of a component do.
#[derive(Trace, Finalize)]
struct Counter {
    node: Node,
    #[unsafe_ignore_trace]
    calls: Rc<Cell<u32>>,
    function: GcRefCell<Option<JsObject>>,
}

impl NativeListener for Counter {
    fn call(this: &Gc<Self>, _: &JsValue, _: &Event, _: &mut Context) -> JsResult<()> {
        this.calls.update(|calls| calls + 1);
        Ok(())
    }

    fn to_function(this: &Gc<Self>, cx: &mut Context) -> JsObject {
        this.existing_function().unwrap_or_else(|| {
            let body = |target: &JsValue, args: &[JsValue], this: &Gc<Self>, cx: &mut Context| {
                Self::call(this, target, &Event::from_value(&args[0]).unwrap(), cx).map(|()| JsValue::undefined())
            };
            this.function.borrow_mut().insert(js::closure("", 1, this.clone(), body, cx)).clone()
        })
    }

    fn existing_function(&self) -> Option<JsObject> {
        self.function.borrow().clone()
    }
}

fn listen(node: &Node, calls: &Rc<Cell<u32>>, cx: &mut Context) -> Callback {
    let counter = Counter { node: node.clone(), calls: calls.clone(), function: GcRefCell::default() };
    let callback = Callback::from(Gc::new(counter));
    node.browser().add_listener(node, &js_string!("ping"), callback.clone(), ListenerOptions::default(), cx).unwrap();
    callback
}

fn ping(node: &Node, cx: &mut Context) {
    js::global("target", node.wrapper(cx), cx);
    eval(cx, "target.dispatchEvent(new Event('ping', { bubbles: true })); delete globalThis.target");
}

fn tree(browser: &Browser, children: usize, cx: &mut Context) -> Node {
    let root = browser.create_element(&js_string!("div"), cx).unwrap();
    for _ in 0..children {
        let child = browser.create_element(&js_string!("p"), cx).unwrap();
        browser.append_child(&root, &child, cx).unwrap();
    }
    root
}

#[test]
fn trees_that_no_script_has_seen_are_freed_without_a_collection() {
    with_page(|browser, cx| {
        for _ in 0..300 {
            tree(browser, 100, cx);
            assert!(browser.dom().node_count() < 5000);
        }
    });
}

#[test]
fn large_trees_in_cycles_force_a_collection() {
    with_page(|browser, cx| {
        let calls = Rc::default();
        for _ in 0..300 {
            listen(&tree(browser, 1000, cx), &calls, cx);
            assert!(browser.dom().node_count() < 150_000);
        }
    });
}

#[test]
fn cycles_through_wrappers_listeners_and_observers_are_freed() {
    with_page(|browser, cx| {
        let source = "for (let i = 0; i < 3000; i++) {
            const div = document.body.appendChild(document.createElement('div'));
            div.innerHTML = '<p>x</p>'.repeat(10);
            div.owner = { div };
            div.firstChild.addEventListener('click', () => div);
            new MutationObserver(() => div).observe(div, { attributes: true });
            div.remove();
        }";
        eval(cx, source);
        assert!(browser.dom().node_count() < 40_000, "of 63,000, {} are left", browser.dom().node_count());
    });
}

#[test]
fn a_handle_that_rust_holds_keeps_the_listeners_of_its_whole_tree() {
    with_page(|browser, cx| {
        let calls = Rc::default();
        let root = tree(browser, 1, cx);
        listen(&root, &calls, cx);
        let leaf = root.related(vuelet_dom::Dom::first_child).unwrap();
        drop(root);
        boa_gc::force_collect();
        ping(&leaf, cx);
        assert_eq!((calls.get(), Rc::strong_count(&calls)), (1, 2));
        drop(leaf);
        boa_gc::force_collect();
        assert_eq!(Rc::strong_count(&calls), 1);
    });
}

#[test]
fn a_dropped_context_lets_go_of_its_document() {
    let calls = Rc::default();
    with_page(|browser, cx| drop(listen(&browser.document(), &calls, cx)));
    boa_gc::force_collect();
    assert_eq!(Rc::strong_count(&calls), 1);
}

#[test]
fn operations_call_the_members_that_a_script_has_replaced() {
    with_page(|browser, cx| {
        let spy = "var seen = [];
            function spy(holder, name) {
                const original = holder[name];
                holder[name] = function (...args) { seen.push(name); return original.apply(this, args); };
            }";
        eval(cx, spy);
        let (calls, early) = (Rc::default(), tree(browser, 0, cx));
        let direct = listen(&early, &calls, cx);
        js::global("early", early.wrapper(cx), cx);
        eval(
            cx,
            "spy(document, 'createElement'); spy(HTMLElement.prototype, 'appendChild'); spy(early, 'setAttribute')",
        );
        eval(cx, "spy(EventTarget.prototype, 'removeEventListener')");
        browser.refresh_spies(cx);

        for node in [&early, &tree(browser, 1, cx)] {
            browser.set_attribute(node, &js_string!("id"), &js_string!("a"), cx).unwrap();
        }
        browser.remove_listener(&early, &js_string!("ping"), &direct, false, cx).unwrap();
        ping(&early, cx);
        assert_eq!(eval(cx, "seen"), "createElement,createElement,appendChild,setAttribute,removeEventListener");
        assert_eq!((eval(cx, "early.id").as_str(), calls.get()), ("a", 0));
    });
}

#[test]
fn operations_can_be_recorded() {
    with_page(|browser, cx| {
        browser.record_operations();
        tree(browser, 1, cx);
        let lines: Vec<String> = browser.take_operations().iter().map(ToString::to_string).collect();
        assert_eq!(lines, [r#"createElement div#1 "div""#, r#"createElement p#2 "p""#, "appendChild div#1 p#2"]);
    });
}

#[test]
fn a_page_runs_its_scripts_and_handlers_in_order() {
    with_page(|_, cx| {
        let html = r#"<body onload="log.push('load')"><script type="module">log.push('module')</script>
            <script>var log = [document.readyState, box.tagName]; document.write('<i>', '</i>')</script>
            <script type="text/x-template">no</script><b id="box" onclick="log.push(id, event.type)"></b>
            <script>document.addEventListener('DOMContentLoaded', () => box.click());
                const added = document.createElement('script');
                added.textContent = 'log.push(document.querySelector("script + i").tagName)';
                document.head.append(added);</script>"#;
        for script in vuelet_browser::load_page(cx, html).unwrap() {
            vuelet_browser::set_current_script(cx, Some(&script.element));
            eval(cx, &script.text);
        }
        vuelet_browser::finish_loading(cx).unwrap();
        assert_eq!(eval(cx, "log"), "loading,B,I,module,box,click,load");
    });
}
