//! SVG elements, of which jsdom tells only a few apart.

use boa_engine::{JsData, JsObject};
use boa_gc::{Finalize, Trace};
use vuelet_dom::text::JsText;
use vuelet_dom::{Dom, Element, Namespace, NodeId};

use super::element::define_shared;
use super::reflect::{attr, set_attr};
use crate::bindings::Interface;
use crate::{Node, nodes};

pub(super) static SVG_ELEMENT: Interface = Interface::new("SVGElement", Some(&nodes::ELEMENT), |builder| {
    let members = builder.of::<Node>();
    members.getter("className", |node, cx| {
        node.cached("className", || Ok(ANIMATED_STRING.instance(ClassName(node.clone()), cx)))
    });
    members.read("ownerSVGElement", owner_svg);
    members.read("viewportElement", owner_svg);
    define_shared(&members);
});

pub(super) static GRAPHICS: Interface = Interface::new("SVGGraphicsElement", Some(&SVG_ELEMENT), |_| {});
pub(super) static TITLE: Interface = Interface::new("SVGTitleElement", Some(&SVG_ELEMENT), |_| {});

pub(super) static SVG: Interface = Interface::new("SVGSVGElement", Some(&GRAPHICS), |builder| {
    builder.of::<Node>().method("getElementById", 1, |svg, args, cx| {
        let id = args.string(0, cx)?;
        Ok(svg.dom().element_by_id(svg.id(), &id))
    });
});

#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct ClassName(Node);

pub(super) static ANIMATED_STRING: Interface = Interface::new("SVGAnimatedString", None, |builder| {
    let element = |this: &JsObject<ClassName>| this.borrow().data().0.clone();
    let members = builder.of::<JsObject<ClassName>>();
    members.accessor(
        "baseVal",
        move |this, _| Ok(attr(&element(this), "class").unwrap_or_default()),
        move |this, value, cx| set_attr(&element(this), "class", value, cx),
    );
    members.getter("animVal", move |this, _| Ok(attr(&element(this), "class").unwrap_or_default()));
});

pub(super) fn interface_for(element: &Element) -> &'static Interface {
    match &*element.local_name().utf8() {
        "svg" => &SVG,
        "title" => &TITLE,
        _ => &SVG_ELEMENT,
    }
}

fn owner_svg(dom: &Dom, id: NodeId) -> Option<NodeId> {
    let ancestors = dom.ancestors(id).map_while(|id| Some((id, dom.element(id)?)));
    ancestors
        .take_while(|(_, it)| *it.namespace() == Namespace::Svg)
        .find(|(_, it)| it.local_name().is("svg"))
        .map(|(id, _)| id)
}
