//! Tables, and their sections, rows and cells.

use vuelet_dom::{Dom, NodeId, Tag};

use super::create;
use crate::Node;
use crate::bindings::{Error, Fallible, Members};

type Items = fn(&Dom, NodeId) -> Vec<NodeId>;

/// The parts of which a table has one: the member, its two methods and the element.
const PARTS: [(&str, &str, &str, &str); 3] = [
    ("caption", "createCaption", "deleteCaption", "caption"),
    ("tHead", "createTHead", "deleteTHead", "thead"),
    ("tFoot", "createTFoot", "deleteTFoot", "tfoot"),
];

pub(super) fn members(members: &Members<'_, Node>) {
    members.strings("align border frame rules summary width").legacy_strings("bgColor cellPadding cellSpacing");
    members.collection("tBodies", |dom, id| children(dom, id, &[Tag::Tbody]));
    members.method("createTBody", 0, |table, _, _| Ok(add_part(&mut table.dom_mut(), table.id(), "tbody")));
    define_items(members, ["rows", "insertRow", "deleteRow"], "tr", table_rows);
    for (member, create_method, delete_method, name) in PARTS {
        let tag = Tag::from_name(name.as_bytes());
        members.accessor(
            member,
            move |table, _| Ok(table.dom().child_with_tag(table.id(), tag)),
            move |table, value, _| {
                let (part, mut dom) = (Node::from_value(value).map(|part| part.id()), table.dom_mut());
                if !value.is_null_or_undefined() && part.is_none_or(|part| dom.tag(part) != tag) {
                    return Err(Error::dom(
                        "HierarchyRequestError",
                        format!("Cannot set a non-{name} element as a table's {name}"),
                    ));
                }
                remove_part(&mut dom, table.id(), tag);
                let before = place_of(&dom, table.id(), tag);
                Ok(part.map_or(Ok(()), |part| dom.insert_before(table.id(), part, before))?)
            },
        );
        members.method(create_method, 0, move |table, _, _| {
            let mut dom = table.dom_mut();
            Ok(dom.child_with_tag(table.id(), tag).unwrap_or_else(|| add_part(&mut dom, table.id(), name)))
        });
        members.method(delete_method, 0, move |table, _, _| {
            remove_part(&mut table.dom_mut(), table.id(), tag);
            Ok(())
        });
    }
}

pub(super) fn section(members: &Members<'_, Node>) {
    members.strings("align ch=char chOff=charoff vAlign");
    define_items(members, ["rows", "insertRow", "deleteRow"], "tr", rows);
}

pub(super) fn row(members: &Members<'_, Node>) {
    members.strings("align ch=char chOff=charoff vAlign").legacy_strings("bgColor");
    members.read("rowIndex", |dom, id| index_in(dom, dom.ancestor_with_tag(id, Tag::Table), table_rows, id));
    members.read("sectionRowIndex", |dom, id| index_in(dom, dom.parent(id), rows, id));
    define_items(members, ["cells", "insertCell", "deleteCell"], "td", cells);
}

pub(super) fn cell(members: &Members<'_, Node>) {
    members.strings("headers abbr align axis height width ch=char chOff=charoff vAlign").legacy_strings("bgColor");
    members.spans("colSpan", 1..=1000).spans("rowSpan", 0..=65534).flags("noWrap");
    members.keywords("scope", &["", "row", "col", "rowgroup", "colgroup"]);
    members.read("cellIndex", |dom, id| index_in(dom, dom.parent(id).filter(|&id| dom.tag(id) == Tag::Tr), cells, id));
}

fn children(dom: &Dom, id: NodeId, tags: &[Tag]) -> Vec<NodeId> {
    dom.children(id).filter(|&id| tags.contains(&dom.tag(id))).collect()
}

fn cells(dom: &Dom, row: NodeId) -> Vec<NodeId> {
    children(dom, row, &[Tag::Td, Tag::Th])
}

fn rows(dom: &Dom, section: NodeId) -> Vec<NodeId> {
    children(dom, section, &[Tag::Tr])
}

/// Those of the head, then the bodies, then the foot.
fn table_rows(dom: &Dom, table: NodeId) -> Vec<NodeId> {
    let parts = [&[Tag::Thead][..], &[Tag::Tbody, Tag::Tr], &[Tag::Tfoot]]
        .into_iter()
        .flat_map(|tags| children(dom, table, tags));
    parts.flat_map(|part| if dom.tag(part) == Tag::Tr { vec![part] } else { rows(dom, part) }).collect()
}

fn index_in(dom: &Dom, owner: Option<NodeId>, items: Items, id: NodeId) -> i32 {
    owner.and_then(|owner| items(dom, owner).iter().position(|&item| item == id)).map_or(-1, |index| index as i32)
}

/// The child before which a new part of this kind goes.
fn place_of(dom: &Dom, table: NodeId, tag: Tag) -> Option<NodeId> {
    match tag {
        Tag::Caption => dom.first_child(table),
        Tag::Thead => dom.child_elements(table).find(|&id| !matches!(dom.tag(id), Tag::Caption | Tag::Colgroup)),
        Tag::Tbody => dom.next_sibling(children(dom, table, &[Tag::Tbody]).pop()?),
        _ => None,
    }
}

fn add_part(dom: &mut Dom, table: NodeId, name: &str) -> NodeId {
    let part = create(dom, table, name);
    dom.insert(table, part, place_of(dom, table, dom.tag(part)));
    part
}

fn remove_part(dom: &mut Dom, table: NodeId, tag: Tag) {
    if let Some(part) = dom.child_with_tag(table, tag) {
        dom.remove(part);
    }
}

/// A collection of rows or cells, with its two methods. An index of -1 stands for the end.
fn define_items(
    members: &Members<'_, Node>,
    [collection, insert, delete]: [&'static str; 3],
    name: &'static str,
    items: Items,
) {
    members.collection(collection, items);
    members.method(insert, 0, move |owner, args, cx| {
        let index = args.given(0).map_or(Ok(-1), |index| index.to_i32(cx))?;
        let (mut dom, owner) = (owner.dom_mut(), owner.id());
        let items = items(&dom, owner);
        let before = position(index, items.len() + 1)?.and_then(|index| items.get(index)).copied();
        let parent = match before.or(items.last().copied()).and_then(|item| dom.parent(item)) {
            None if dom.tag(owner) == Tag::Table => {
                children(&dom, owner, &[Tag::Tbody]).pop().unwrap_or_else(|| add_part(&mut dom, owner, "tbody"))
            }
            parent => parent.unwrap_or(owner),
        };
        let item = create(&mut dom, owner, name);
        dom.insert(parent, item, before);
        Ok(item)
    });
    members.method(delete, 1, move |owner, args, cx| {
        let (index, mut dom) = (args.at(0).to_i32(cx)?, owner.dom_mut());
        let items = items(&dom, owner.id());
        if let Some(index) = position(index, items.len())? {
            dom.remove(items[index]);
        }
        Ok(())
    });
}

/// One of `count` positions; `None` if the last is asked for and there is none.
fn position(index: i32, count: usize) -> Fallible<Option<usize>> {
    match usize::try_from(index) {
        Ok(index) if index < count => Ok(Some(index)),
        _ if index == -1 => Ok(count.checked_sub(1)),
        _ => Err(super::reflect::index_size_error()),
    }
}
