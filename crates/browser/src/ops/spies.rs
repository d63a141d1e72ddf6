//! Notices when a script has replaced a member that patch would call.

use std::cell::{Cell, RefCell};

use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsObject, JsString, JsValue, js_string};
use vuelet_engine::js;

use crate::{Browser, Node, custom_elements};

macro_rules! members {
    ($($variant:ident = $name:literal,)*) => {
        /// A member of the DOM that patch uses.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Member { $($variant,)* }

        impl Member {
            const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(super) fn name(self) -> JsString {
                match self { $(Self::$variant => js_string!($name),)* }
            }
        }
    };
}

members! {
    CreateElement = "createElement",
    CreateElementNs = "createElementNS",
    CreateTextNode = "createTextNode",
    CreateComment = "createComment",
    AppendChild = "appendChild",
    InsertBefore = "insertBefore",
    RemoveChild = "removeChild",
    ParentNode = "parentNode",
    NextSibling = "nextSibling",
    TagName = "tagName",
    TextContent = "textContent",
    GetAttribute = "getAttribute",
    SetAttribute = "setAttribute",
    RemoveAttribute = "removeAttribute",
    SetAttributeNs = "setAttributeNS",
    RemoveAttributeNs = "removeAttributeNS",
    AddEventListener = "addEventListener",
    RemoveEventListener = "removeEventListener",
}

impl Member {
    fn bit(self) -> u32 {
        1 << self as u32
    }

    fn key(self) -> PropertyKey {
        PropertyKey::String(self.name())
    }

    fn is_own(self, object: &JsObject) -> bool {
        object.borrow().properties().contains_key(&self.key())
    }

    /// The functions behind `object`'s own property.
    fn functions(self, object: &JsObject) -> Option<Functions> {
        let functions = |it: PropertyDescriptor| (it.value().or(it.get()).cloned(), it.set().cloned());
        object.borrow().properties().get(&self.key()).map(functions)
    }
}

type Functions = (Option<JsValue>, Option<JsValue>);

/// The members that are replaced on a prototype or on the document, one bit each.
#[derive(Default)]
pub(crate) struct Spies(Cell<u32>);

impl Spies {
    #[inline]
    pub(super) fn has(&self, member: Member) -> bool {
        self.0.get() & member.bit() != 0
    }
}

/// The prototypes of nodes that exist so far, each with what it was built with for every [`Member`].
#[derive(Default)]
struct Prototypes(RefCell<Vec<(JsObject, Vec<Option<Functions>>)>>);

/// Remembers the members of a prototype that no script has seen yet.
pub(crate) fn watch_prototype(prototype: &JsObject, cx: &mut Context) {
    let originals = Member::ALL.iter().map(|member| member.functions(prototype)).collect();
    js::state::<Prototypes>(cx).0.borrow_mut().push((prototype.clone(), originals));
}

impl Browser {
    /// Looks for replaced members on the prototypes and on `document`. Call it when a root mount or a flush starts;
    /// a node's own members are checked at each use.
    pub fn refresh_spies(&self, cx: &mut Context) {
        let mut replaced = 0;
        for (prototype, originals) in js::state::<Prototypes>(cx).0.borrow().iter() {
            for (member, original) in Member::ALL.iter().zip(originals) {
                if member.functions(prototype) != *original {
                    replaced |= member.bit();
                }
            }
        }
        if let Some(document) = self.document().existing_wrapper() {
            let creators = &Member::ALL[..=Member::CreateComment as usize];
            replaced |= creators.iter().filter(|it| it.is_own(&document)).map(|it| it.bit()).sum::<u32>();
        }
        if custom_elements::any_defined(cx) {
            replaced |= Member::CreateElement.bit();
        }
        self.0.spies.0.set(replaced);
    }

    #[inline]
    pub(super) fn is_spied(&self, member: Member, node: &Node) -> bool {
        self.0.spies.has(member)
            || node.attached(|it| it.wrapper.as_ref().is_some_and(|wrapper| member.is_own(wrapper))) == Some(true)
    }
}
