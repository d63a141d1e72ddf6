//! Which interface each HTML element has, with the members of those that only mirror attributes.

use vuelet_dom::{Dom, NodeData, NodeId, Tag};

use super::element::HTML_ELEMENT;
use super::reflect::{SIGNED, UNSIGNED};
use super::{controls, embedded, form, hyperlink, input, media, select, table};
use crate::bindings::{Interface, Members, member};
use crate::events::handlers;
use crate::{Node, css, custom_elements, nodes};

macro_rules! interfaces {
    ($($id:ident $name:literal [$($tag:ident)*] => $members:expr,)*) => {
        $(pub(super) static $id: Interface = Interface::new($name, Some(&HTML_ELEMENT), |builder| {
            let members: fn(&Members<'_, Node>) = $members;
            members(&builder.of());
        })
        .constructor(0, custom_elements::construct);)*

        pub(crate) static ELEMENT_INTERFACES: &[&Interface] = &[$(&$id,)*];

        pub(super) fn interface_for_tag(tag: Tag) -> &'static Interface {
            match tag {
                $($(Tag::$tag)|* => &$id,)*
                Tag::Audio => &media::AUDIO,
                Tag::Video => &media::VIDEO,
                _ => &HTML_ELEMENT,
            }
        }
    };
}

interfaces! {
    ANCHOR "HTMLAnchorElement" [A] => hyperlink::anchor,
    AREA "HTMLAreaElement" [Area] => hyperlink::area,
    BASE "HTMLBaseElement" [Base] => |m| { m.page_urls("href").strings("target"); },
    BODY "HTMLBodyElement" [Body] => body,
    BR "HTMLBRElement" [Br] => |m| { m.strings("clear"); },
    BUTTON "HTMLButtonElement" [Button] => controls::button,
    CANVAS "HTMLCanvasElement" [Canvas] => embedded::canvas,
    DATA "HTMLDataElement" [Data] => |m| { m.strings("value"); },
    DATA_LIST "HTMLDataListElement" [Datalist] => |m| {
        m.collection("options", |dom, id| dom.descendants(id).filter(|&id| dom.tag(id) == Tag::Option).collect());
    },
    DETAILS "HTMLDetailsElement" [Details] => |m| { m.flags("open"); },
    DIALOG "HTMLDialogElement" [Dialog] => |m| { m.flags("open"); },
    DIRECTORY "HTMLDirectoryElement" [Dir] => |m| { m.flags("compact"); },
    DIV "HTMLDivElement" [Div] => |m| { m.strings("align"); },
    DLIST "HTMLDListElement" [Dl] => |m| { m.flags("compact"); },
    EMBED "HTMLEmbedElement" [Embed] => |m| { m.urls("src").strings("type width height align name"); },
    FIELD_SET "HTMLFieldSetElement" [Fieldset] => controls::fieldset,
    FONT "HTMLFontElement" [Font] => |m| { m.legacy_strings("color").strings("face size"); },
    FORM "HTMLFormElement" [Form] => form::members,
    FRAME "HTMLFrameElement" [Frame] => embedded::frame,
    FRAME_SET "HTMLFrameSetElement" [Frameset] => |m| handlers::define(m.strings("cols rows").holder, handlers::WINDOW, m.cx),
    HEAD "HTMLHeadElement" [Head] => |_| {},
    HEADING "HTMLHeadingElement" [H1 H2 H3 H4 H5 H6] => |m| { m.strings("align"); },
    HR "HTMLHRElement" [Hr] => |m| { m.strings("align color size width").flags("noShade"); },
    HTML "HTMLHtmlElement" [Html] => |m| { m.strings("version"); },
    IFRAME "HTMLIFrameElement" [Iframe] => embedded::iframe,
    IMAGE "HTMLImageElement" [Img] => embedded::image,
    INPUT "HTMLInputElement" [Input] => input::members,
    LABEL "HTMLLabelElement" [Label] => controls::label,
    LEGEND "HTMLLegendElement" [Legend] => controls::legend,
    LI "HTMLLIElement" [Li] => |m| { m.integers("value", 0, SIGNED).strings("type"); },
    LINK "HTMLLinkElement" [Link] => link,
    MAP "HTMLMapElement" [Map] => |m| {
        m.strings("name").collection("areas", |dom, id| dom.descendants(id).filter(|&id| dom.tag(id) == Tag::Area).collect());
    },
    MARQUEE "HTMLMarqueeElement" [Marquee] => marquee,
    MENU "HTMLMenuElement" [Menu] => |m| { m.flags("compact"); },
    META "HTMLMetaElement" [Meta] => |m| { m.strings("name httpEquiv=http-equiv content scheme"); },
    METER "HTMLMeterElement" [Meter] => controls::meter,
    MOD "HTMLModElement" [Del Ins] => |m| { m.urls("cite").strings("dateTime"); },
    OBJECT "HTMLObjectElement" [Object] => embedded::object,
    OLIST "HTMLOListElement" [Ol] => |m| { m.flags("reversed compact").integers("start", 1, SIGNED).strings("type"); },
    OPT_GROUP "HTMLOptGroupElement" [Optgroup] => |m| { m.flags("disabled").strings("label"); },
    OPTION "HTMLOptionElement" [Option] => select::option,
    OUTPUT "HTMLOutputElement" [Output] => controls::output,
    PARAGRAPH "HTMLParagraphElement" [P] => |m| { m.strings("align"); },
    PARAM "HTMLParamElement" [Param] => |m| { m.strings("name value type valueType"); },
    PICTURE "HTMLPictureElement" [Picture] => |_| {},
    PRE "HTMLPreElement" [Listing Pre Xmp] => |m| { m.integers("width", 0, SIGNED); },
    PROGRESS "HTMLProgressElement" [Progress] => controls::progress,
    QUOTE "HTMLQuoteElement" [Blockquote Q] => |m| { m.urls("cite"); },
    SCRIPT "HTMLScriptElement" [Script] => script,
    SELECT "HTMLSelectElement" [Select] => select::members,
    SLOT "HTMLSlotElement" [Slot] => slot,
    SOURCE "HTMLSourceElement" [Source] => |m| { m.urls("src").strings("type srcset sizes media"); },
    SPAN "HTMLSpanElement" [Span] => |_| {},
    STYLE "HTMLStyleElement" [Style] => |m| {
        m.strings("media type").getter("sheet", |node, cx| Ok(css::sheet_of(node, cx)));
    },
    TABLE "HTMLTableElement" [Table] => table::members,
    TABLE_CAPTION "HTMLTableCaptionElement" [Caption] => |m| { m.strings("align"); },
    TABLE_CELL "HTMLTableCellElement" [Td Th] => table::cell,
    TABLE_COL "HTMLTableColElement" [Col Colgroup] => |m| {
        m.spans("span", 1..=1000).strings("align ch=char chOff=charoff vAlign width");
    },
    TABLE_ROW "HTMLTableRowElement" [Tr] => table::row,
    TABLE_SECTION "HTMLTableSectionElement" [Tbody Tfoot Thead] => table::section,
    TEMPLATE "HTMLTemplateElement" [Template] => |m| { m.read("content", Dom::template_content); },
    TEXT_AREA "HTMLTextAreaElement" [Textarea] => input::textarea,
    TIME "HTMLTimeElement" [Time] => |m| { m.strings("dateTime"); },
    TITLE "HTMLTitleElement" [Title] => |m| { m.text("text", Dom::child_text); },
    TRACK "HTMLTrackElement" [Track] => media::track,
    ULIST "HTMLUListElement" [Ul] => |m| { m.flags("compact").strings("type"); },
    UNKNOWN "HTMLUnknownElement" [Applet Bgsound Keygen] => |_| {},
}

fn body(members: &Members<'_, Node>) {
    members.legacy_strings("text link vLink aLink bgColor").strings("background");
    handlers::define(members.holder, handlers::WINDOW, members.cx);
}

fn link(members: &Members<'_, Node>) {
    members.urls("href").nullable_strings("crossOrigin").strings("rel media hreflang type charset rev target");
    members.tokens("relList", "rel").fixed(&["sheet"], None::<bool>);
}

fn marquee(members: &Members<'_, Node>) {
    members.strings("behavior bgColor direction height width").flags("trueSpeed");
    members.integers("hspace vspace scrollAmount scrollDelay", 0, UNSIGNED);
}

fn script(members: &Members<'_, Node>) {
    members.urls("src").strings("type charset event htmlFor=for").flags("defer").nullable_strings("crossOrigin");
    members.text("text", Dom::child_text);
}

fn slot(members: &Members<'_, Node>) {
    members.strings("name");
    for (name, only_elements) in [("assignedNodes", false), ("assignedElements", true)] {
        members.method(name, 0, move |slot, args, cx| {
            let flatten = member(args.at(0), "flatten", cx)?.is_some_and(|flatten| flatten.to_boolean());
            let dom = slot.dom();
            let ids = assigned_nodes(&dom, slot.id(), flatten).into_iter();
            Ok(ids.filter(|&id| !only_elements || dom.is_element(id)).collect::<Vec<_>>())
        });
    }
}

/// With `flatten`, a slot that is given nothing yields its own children, and slots among the result are replaced.
fn assigned_nodes(dom: &Dom, slot: NodeId, flatten: bool) -> Vec<NodeId> {
    let mut result = Vec::new();
    let mut pending = vec![slot];
    while let Some(id) = pending.pop() {
        let is_slot = id == slot || flatten && dom.tag(id) == Tag::Slot;
        match *dom.data(dom.root(id)) {
            NodeData::ShadowRoot { host, .. } if is_slot => {
                let mut nodes: Vec<NodeId> =
                    dom.children(host).filter(|&child| nodes::assigned_slot(dom, child) == Some(id)).collect();
                if flatten && nodes.is_empty() {
                    nodes.extend(dom.children(id).filter(|&child| dom.is_element(child) || dom.is_text(child)));
                }
                pending.extend(nodes.into_iter().rev());
            }
            _ => result.extend((id != slot).then_some(id)),
        }
    }
    result
}
