//! What Vue derives from a tag, prop, attribute or event name, worked out once.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use boa_engine::property::PropertyKey;
use boa_engine::{JsString, js_string};
use rustc_hash::FxHashMap;
use vuelet_compiler as compiler;
use vuelet_engine::js;

pub(crate) struct Name {
    /// No other name has it, even after this one is dropped.
    pub(crate) id: u64,
    pub(crate) string: JsString,
    pub(crate) key: PropertyKey,
    pub(crate) text: String,
    camel: OnceCell<PropertyKey>,
    pascal: OnceCell<PropertyKey>,
    hyphenated: OnceCell<PropertyKey>,
    lower: OnceCell<Option<PropertyKey>>,
    tag: OnceCell<(bool, Option<JsString>)>,
    pub(crate) attribute: OnceCell<crate::modules::AttributeKind>,
    /// The property of `el.style` that it stands for.
    pub(crate) style: OnceCell<Option<JsString>>,
}

fn key_of(text: &str) -> PropertyKey {
    JsString::from(text).into()
}

impl Name {
    pub(crate) fn camel(&self) -> &PropertyKey {
        self.camel.get_or_init(|| key_of(&compiler::camelize(&self.text)))
    }

    pub(crate) fn pascal(&self) -> &PropertyKey {
        self.pascal.get_or_init(|| key_of(&compiler::capitalize(&compiler::camelize(&self.text))))
    }

    pub(crate) fn hyphenated(&self) -> &PropertyKey {
        self.hyphenated.get_or_init(|| key_of(&compiler::hyphenate(&self.text)))
    }

    /// The name in lower case, where that differs.
    pub(crate) fn lower(&self) -> Option<&PropertyKey> {
        let lower = || Some(self.text.to_lowercase()).filter(|lower| *lower != self.text).map(|lower| key_of(&lower));
        self.lower.get_or_init(lower).as_ref()
    }

    fn tag(&self) -> &(bool, Option<JsString>) {
        self.tag.get_or_init(|| {
            (compiler::is_reserved_tag(&self.text), compiler::tag_namespace(&self.text).map(|ns| js_string!(ns)))
        })
    }

    /// Whether this is an HTML or SVG tag.
    pub(crate) fn is_reserved_tag(&self) -> bool {
        self.tag().0
    }

    /// Whether Vue keeps this attribute for itself.
    pub(crate) fn is_reserved_attribute(&self) -> bool {
        matches!(&*self.text, "key" | "ref" | "slot" | "slot-scope" | "slotScope" | "is" | "style" | "class")
    }

    /// `svg` or `math`, for their tags.
    pub(crate) fn namespace(&self) -> Option<&JsString> {
        self.tag().1.as_ref()
    }
}

#[derive(Default)]
pub(crate) struct Names(RefCell<FxHashMap<JsString, Rc<Name>>>);

static NEXT_ID: AtomicU64 = AtomicU64::new(0);

impl Names {
    /// Names can be made from data, so the table starts again when it gets this large.
    const LIMIT: usize = 1 << 14;

    pub(crate) fn get(&self, string: &JsString) -> Rc<Name> {
        let mut names = self.0.borrow_mut();
        if let Some(name) = names.get(string) {
            return name.clone();
        }
        if names.len() == Self::LIMIT {
            names.clear();
        }
        let name = Rc::new(Name {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            string: string.clone(),
            key: string.clone().into(),
            text: js::text(string),
            camel: OnceCell::new(),
            pascal: OnceCell::new(),
            hyphenated: OnceCell::new(),
            lower: OnceCell::new(),
            tag: OnceCell::new(),
            attribute: OnceCell::new(),
            style: OnceCell::new(),
        });
        names.insert(string.clone(), name.clone());
        name
    }

    pub(crate) fn of_key(&self, key: &PropertyKey) -> Rc<Name> {
        match key {
            PropertyKey::String(string) => self.get(string),
            _ => self.get(&js::key_string(key)),
        }
    }
}
