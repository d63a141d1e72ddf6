//! The elements of HTML, as a byte that is quick to match on.

use boa_string::{JsStrVariant, JsString};

macro_rules! tags {
    ($($variant:ident = $name:literal,)*) => {
        /// Which HTML element a node is. Each variant is its local name, capitalised.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Tag {
            /// An element in the HTML namespace with any other name.
            Unknown,
            /// An element outside the HTML namespace.
            Foreign,
            $($variant,)*
        }

        impl Tag {
            /// The tag with this lower-case local name.
            pub fn from_name(name: &[u8]) -> Self {
                match name {
                    $($name => Self::$variant,)*
                    _ => Self::Unknown,
                }
            }
        }
    };
}

tags! {
    A=b"a", Abbr=b"abbr", Acronym=b"acronym", Address=b"address", Applet=b"applet", Area=b"area",
    Article=b"article", Aside=b"aside", Audio=b"audio", B=b"b", Base=b"base", Basefont=b"basefont",
    Bdi=b"bdi", Bdo=b"bdo", Bgsound=b"bgsound", Big=b"big", Blockquote=b"blockquote", Body=b"body", Br=b"br",
    Button=b"button", Canvas=b"canvas", Caption=b"caption", Center=b"center", Cite=b"cite", Code=b"code",
    Col=b"col", Colgroup=b"colgroup", Data=b"data", Datalist=b"datalist", Dd=b"dd", Del=b"del",
    Details=b"details", Dfn=b"dfn", Dialog=b"dialog", Dir=b"dir", Div=b"div", Dl=b"dl", Dt=b"dt", Em=b"em",
    Embed=b"embed", Fieldset=b"fieldset", Figcaption=b"figcaption", Figure=b"figure", Font=b"font",
    Footer=b"footer", Form=b"form", Frame=b"frame", Frameset=b"frameset", H1=b"h1", H2=b"h2", H3=b"h3",
    H4=b"h4", H5=b"h5", H6=b"h6", Head=b"head", Header=b"header", Hgroup=b"hgroup", Hr=b"hr", Html=b"html",
    I=b"i", Iframe=b"iframe", Img=b"img", Input=b"input", Ins=b"ins", Kbd=b"kbd", Keygen=b"keygen",
    Label=b"label", Legend=b"legend", Li=b"li", Link=b"link", Listing=b"listing", Main=b"main", Map=b"map",
    Mark=b"mark", Marquee=b"marquee", Menu=b"menu", Meta=b"meta", Meter=b"meter", Nav=b"nav", Nobr=b"nobr",
    Noembed=b"noembed", Noframes=b"noframes", Noscript=b"noscript", Object=b"object", Ol=b"ol",
    Optgroup=b"optgroup", Option=b"option", Output=b"output", P=b"p", Param=b"param", Picture=b"picture",
    Plaintext=b"plaintext", Pre=b"pre", Progress=b"progress", Q=b"q", Rb=b"rb", Rp=b"rp", Rt=b"rt",
    Rtc=b"rtc", Ruby=b"ruby", S=b"s", Samp=b"samp", Script=b"script", Section=b"section", Select=b"select",
    Slot=b"slot", Small=b"small", Source=b"source", Span=b"span", Strike=b"strike", Strong=b"strong",
    Style=b"style", Sub=b"sub", Summary=b"summary", Sup=b"sup", Table=b"table", Tbody=b"tbody", Td=b"td",
    Template=b"template", Textarea=b"textarea", Tfoot=b"tfoot", Th=b"th", Thead=b"thead", Time=b"time",
    Title=b"title", Tr=b"tr", Track=b"track", Tt=b"tt", U=b"u", Ul=b"ul", Var=b"var", Video=b"video",
    Wbr=b"wbr", Xmp=b"xmp",
}

impl Tag {
    #[inline]
    pub(crate) fn of(local_name: &JsString) -> Self {
        match local_name.variant() {
            JsStrVariant::Latin1(bytes) => Self::from_name(bytes),
            JsStrVariant::Utf16(_) => Self::from_name(local_name.to_std_string_lossy().as_bytes()),
        }
    }

    /// Whether the element is written without children or an end tag.
    pub(crate) fn is_void(self) -> bool {
        use Tag::*;
        matches!(self, Area | Base | Basefont | Bgsound | Br | Col | Embed | Frame | Hr | Img | Input | Keygen)
            || matches!(self, Link | Meta | Param | Source | Track | Wbr)
    }
}
