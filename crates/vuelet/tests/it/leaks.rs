//! Memory stays flat while apps come and go. Bytes are counted, so nothing here depends on time or load.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fs;

use vuelet::{Options, Page};

use crate::command::repository;

thread_local! {
    /// Each test has a thread, and so a count, of its own.
    static ALLOCATED: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size() as isize);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        ALLOCATED.set(ALLOCATED.get() - layout.size() as isize);
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn live_bytes() -> isize {
    // What a weak entry holds goes one collection after its key.
    vuelet_engine::with_large_stack(|| (0..4).for_each(|_| boa_gc::force_collect()));
    ALLOCATED.get()
}

/// Allows each round less than any node, watcher or object takes. What is left is DOM nodes that wait for a sweep.
fn assert_flat(rounds: isize, mut work: impl FnMut(isize)) {
    // Caches and tables fill first.
    work(rounds / 5);
    let before = live_bytes();
    work(rounds);
    let growth = live_bytes() - before;
    assert!(growth < rounds * 100, "{growth} bytes more after {rounds} rounds");
}

fn open() -> Page {
    let page = Page::new(Options::new()).unwrap();
    page.execute(include_str!("leaks.js")).unwrap();
    page
}

fn call(page: &Page, function: &str, count: isize) {
    // Tables keep the size that they had with the most garbage about, so that is collected at a steady pace.
    for _ in 0..count / 100 {
        page.eval::<()>(&format!("{function}(100)")).unwrap();
        vuelet_engine::with_large_stack(boa_gc::force_collect);
    }
    assert_eq!(page.warnings(), Vec::<String>::new());
}

fn assert_flat_in_page(function: &str) {
    let page = open();
    assert_flat(10_000, |count| call(&page, function, count));
}

#[test]
fn apps_that_are_mounted_and_destroyed() {
    assert_flat_in_page("mountAndDestroy");
}

#[test]
fn one_app_that_renders_again() {
    assert_flat_in_page("renderAgain");
}

#[test]
fn screens_under_keep_alive_and_a_transition() {
    assert_flat_in_page("switchScreens");
}

#[test]
fn pages_that_are_dropped_with_their_apps_running() {
    assert_flat(1000, |count| {
        for _ in 0..count {
            // The update is left in the middle of a transition.
            open().execute("renderAgain(1); mount(Screens).n++").unwrap();
        }
    });
}

/// Runs a script with a collection in the middle of each component's render and patch, and gives what it printed.
fn run_with_collections(source: &str) -> String {
    let page = Page::new(Options::new()).unwrap();
    let collect = |_: Vec<()>| {
        boa_gc::force_collect();
        Ok::<_, String>(())
    };
    page.expose("collect", collect).unwrap();
    page.execute("Vue.mixin({ beforeMount: () => collect(), beforeUpdate: () => collect() })").unwrap();
    page.execute(source).unwrap();
    page.run_until_idle().unwrap();
    page.console().iter().map(|message| format!("{}\n", message.text)).collect()
}

/// A handle that is counted but not traced is freed too soon, and one that is neither is never freed.
///
/// `CASES=text` runs only those whose path contains `text`, which is quick enough for valgrind.
#[test]
fn vue_cases_survive_collections_and_leave_nothing() {
    let folder = repository("tests/cases/vue");
    let (filter, mut faults) = (std::env::var("CASES").unwrap_or_default(), Vec::new());
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|it| it == "js") && path.to_string_lossy().contains(&filter) {
            let (source, before) = (fs::read_to_string(&path).unwrap(), live_bytes());
            let is_right = run_with_collections(&source) == fs::read_to_string(path.with_extension("out")).unwrap();
            // A page that is kept whole takes several times this.
            let growth = live_bytes() - before;
            if !is_right || growth > 200_000 {
                faults.push(format!("{}: right is {is_right}, {growth} bytes are left", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
