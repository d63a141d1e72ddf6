//! The names that Vue looks for in the objects of a render, as bits, so that a missing one costs one test.

use std::ops::BitOr;

use boa_engine::property::PropertyKey;
use boa_engine::string::JsStrVariant;

use crate::util::k;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Fields(u64);

macro_rules! fields {
    ($($bit:literal $constant:ident $name:tt,)*) => {
        impl Fields {
            $(pub(crate) const $constant: Self = Self(1 << $bit);)*

            /// The member that `key` names, if any.
            pub(crate) fn of(key: &PropertyKey) -> Self {
                let name = match key {
                    PropertyKey::String(name) => name,
                    PropertyKey::Symbol(_) => return Self::SYMBOL,
                    PropertyKey::Index(_) => return Self::NONE,
                };
                match name.variant() {
                    $(JsStrVariant::Latin1(bytes) if bytes == $name.as_bytes() => Self::$constant,)*
                    JsStrVariant::Latin1(_) => Self::NONE,
                    JsStrVariant::Utf16(_) => {
                        [$(Self::$constant,)*].into_iter().find(|field| field.key() == *key).unwrap_or_default()
                    }
                }
            }

            /// The key of a single member.
            #[inline]
            pub(crate) fn key(self) -> PropertyKey {
                match self.0.trailing_zeros() {
                    $($bit => k!($name),)*
                    _ => k!(""),
                }
            }
        }
    };
}

fields! {
    // VNode data.
    0 ATTRS "attrs",
    1 CLASS "class",
    2 STATIC_CLASS "staticClass",
    3 STYLE "style",
    4 STATIC_STYLE "staticStyle",
    5 NORMALIZED_STYLE "normalizedStyle",
    6 DOM_PROPS "domProps",
    7 ON "on",
    8 NATIVE_ON "nativeOn",
    9 HOOK "hook",
    10 DIRECTIVES "directives",
    11 REF "ref",
    12 KEY "key",
    13 IS "is",
    14 SLOT "slot",
    15 SCOPED_SLOTS "scopedSlots",
    16 PROPS "props",
    17 MODEL "model",
    18 TRANSITION "transition",
    19 SHOW "show",
    20 KEEP_ALIVE "keepAlive",
    21 PRE "pre",
    22 INLINE_TEMPLATE "inlineTemplate",
    // Its hooks.
    23 INIT "init",
    24 CREATE "create",
    25 INSERT "insert",
    26 PREPATCH "prepatch",
    27 UPDATE "update",
    28 POSTPATCH "postpatch",
    29 REMOVE "remove",
    30 DESTROY "destroy",
    // The events that the compiler leaves to the runtime.
    31 RANGE_EVENT "__r",
    32 CHECKBOX_EVENT "__c",
    // Scoped slots.
    33 STABLE "$stable",
    34 CONTENT_HASH "$key",
    35 FN "fn",
    36 PROXY "proxy",
    // `componentOptions`.
    37 CTOR "Ctor",
    38 PROPS_DATA "propsData",
    39 LISTENERS "listeners",
    40 TAG "tag",
    41 CHILDREN "children",
    // The marks of reactivity.
    42 OBSERVER "__ob__",
    43 SKIP "__v_skip",
    44 IS_REF "__v_isRef",
    45 ATTR_PROXY "_v_attr_proxy",
}

impl Fields {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u64::MAX);
    /// Any symbol.
    pub(crate) const SYMBOL: Self = Self(1 << 63);

    /// Whether any of `other` is here.
    #[inline]
    pub(crate) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Fields {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
