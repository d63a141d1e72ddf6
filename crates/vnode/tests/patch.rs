//! Patches random trees into each other over a toy DOM.

use std::convert::Infallible;

use boa_gc::{Finalize, Trace};
use boa_string::JsString;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use vuelet_vnode::{Backend, Data, Fields, Platform, VNode, patch};

struct Toy;

#[derive(Default, Clone, Trace, Finalize)]
struct ToyData {
    key: Option<u8>,
    title: Option<u8>,
}

impl Platform for Toy {
    type Node = usize;
    type Data = ToyData;
}

impl Data for ToyData {
    fn is_defined(&self) -> bool {
        self.title.is_some()
    }
    fn is_keyed(&self) -> bool {
        self.key.is_some()
    }
    fn same_identity(&self, other: &Self) -> bool {
        self.key == other.key
    }
    fn for_clone(&self) -> Self {
        self.clone()
    }
    fn inherit(&mut self, _: &Self) {}
    fn inherit_static(&mut self, _: &Self) {}
}

#[derive(Default)]
struct Node {
    name: String,
    text: String,
    title: Option<u8>,
    parent: Option<usize>,
    children: Vec<usize>,
}

#[derive(Default)]
struct Dom {
    nodes: Vec<Node>,
    moves: usize,
}

type Done<T = ()> = Result<T, Infallible>;

impl Dom {
    fn add(&mut self, name: &str, text: &JsString) -> Done<usize> {
        self.nodes.push(Node { name: name.into(), text: text.to_std_string_lossy(), ..Node::default() });
        Ok(self.nodes.len() - 1)
    }

    fn print(&self, id: usize) -> String {
        let node = &self.nodes[id];
        let children: Vec<_> = node.children.iter().map(|&child| self.print(child)).collect();
        format!("{} {:?} {:?} {children:?}", node.name, node.text, node.title)
    }

    fn patch(&mut self, old: Option<&VNode<Toy>>, new: &VNode<Toy>) -> usize {
        patch(self, old, Some(new), false).unwrap().unwrap()
    }
}

impl Backend<Toy> for Dom {
    type Error = Infallible;
    type Key = Option<u8>;

    fn create_element(&mut self, _: &VNode<Toy>, tag: &JsString, _: bool) -> Done<usize> {
        self.add(&tag.to_std_string_lossy(), &JsString::default())
    }
    fn create_text(&mut self, text: &JsString) -> Done<usize> {
        self.add("#text", text)
    }
    fn create_comment(&mut self, text: &JsString) -> Done<usize> {
        self.add("#comment", text)
    }
    fn append_child(&mut self, parent: &usize, node: &usize) -> Done {
        self.insert_before(parent, node, None)
    }
    fn insert_before(&mut self, parent: &usize, node: &usize, next: Option<&usize>) -> Done {
        if let Some(old) = self.nodes[*node].parent {
            self.moves += 1;
            self.remove_child(&old, node)?;
        }
        let children = &mut self.nodes[*parent].children;
        let index = next.map_or(children.len(), |next| children.iter().position(|child| child == next).unwrap());
        children.insert(index, *node);
        self.nodes[*node].parent = Some(*parent);
        Ok(())
    }
    fn remove_child(&mut self, parent: &usize, node: &usize) -> Done {
        self.nodes[*parent].children.retain(|child| child != node);
        self.nodes[*node].parent = None;
        Ok(())
    }
    fn parent_node(&mut self, node: &usize) -> Done<Option<usize>> {
        Ok(self.nodes[*node].parent)
    }
    fn next_sibling(&mut self, node: &usize) -> Done<Option<usize>> {
        let siblings = self.nodes[*node].parent.map(|parent| &self.nodes[parent].children);
        Ok(siblings.and_then(|all| all.iter().skip_while(|child| *child != node).nth(1).copied()))
    }
    fn set_text_content(&mut self, node: &usize, text: &JsString) -> Done {
        self.nodes[*node].text = text.to_std_string_lossy();
        Ok(())
    }
    fn key(&mut self, vnode: &VNode<Toy>) -> Done<Option<u8>> {
        Ok(vnode.get().data.key)
    }
    fn create(&mut self, vnode: &VNode<Toy>, _: bool) -> Done<bool> {
        self.update(vnode, vnode).map(|()| false)
    }
    fn update(&mut self, _: &VNode<Toy>, vnode: &VNode<Toy>) -> Done {
        self.nodes[vnode.elm().unwrap()].title = vnode.get().data.title;
        Ok(())
    }
}

#[derive(Clone, Debug)]
enum Tree {
    Text(&'static str),
    Comment,
    Element(&'static str, Option<u8>, Option<u8>, Option<Vec<Tree>>),
}

fn build(tree: &Tree) -> VNode<Toy> {
    match tree {
        Tree::Text(text) => VNode::text((*text).into()),
        Tree::Comment => VNode::comment(JsString::default()),
        Tree::Element(tag, key, title, children) => VNode::new(Fields {
            tag: Some((*tag).into()),
            data: ToyData { key: *key, title: *title },
            children: children.as_ref().map(|children| children.iter().map(build).collect()),
            ..Fields::default()
        }),
    }
}

fn trees() -> impl Strategy<Value = Tree> {
    use prop::{collection::vec, option, sample::select};
    let leaf = prop_oneof![select(&["", "a", "b"][..]).prop_map(Tree::Text), Just(Tree::Comment)];
    leaf.prop_recursive(4, 80, 8, |inner| {
        (select(&["p", "b"][..]), option::of(0..8u8), option::of(0..3u8), option::weighted(0.9, vec(inner, 0..9)))
            .prop_map(|(tag, key, title, children)| Tree::Element(tag, key, title, children))
    })
}

fn root(children: Vec<Tree>) -> VNode<Toy> {
    build(&Tree::Element("div", None, None, Some(children)))
}

fn list(keys: &[u8]) -> VNode<Toy> {
    root(keys.iter().map(|&key| Tree::Element("li", Some(key), Some(key), None)).collect())
}

fn keys() -> impl Strategy<Value = Vec<u8>> {
    prop::sample::subsequence((0..20).collect::<Vec<_>>(), 0..=20).prop_shuffle()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(2716), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_patch_gives_the_tree_of_a_fresh_mount(steps in prop::collection::vec(prop::collection::vec(trees(), 0..8), 2..5)) {
        let (mut dom, mut old) = (Dom::default(), None);
        for step in steps {
            let new = root(step.clone());
            let patched = dom.patch(old.as_ref(), &new);
            let fresh = dom.patch(None, &root(step));
            prop_assert_eq!(dom.print(patched), dom.print(fresh));
            old = Some(new);
        }
    }

    #[test]
    fn keyed_nodes_keep_their_identity(before in keys(), after in keys()) {
        let (mut dom, old) = (Dom::default(), list(&before));
        let id = dom.patch(None, &old);
        let old_nodes = dom.nodes[id].children.clone();
        dom.patch(Some(&old), &list(&after));
        prop_assert_eq!(dom.nodes[id].children.len(), after.len());
        for (key, node) in after.iter().zip(&dom.nodes[id].children) {
            match before.iter().position(|old| old == key) {
                Some(index) => prop_assert_eq!(*node, old_nodes[index]),
                None => prop_assert!(!old_nodes.contains(node)),
            }
        }
    }
}

#[test]
fn a_swap_is_two_moves_and_creates_nothing() {
    let (mut dom, old) = (Dom::default(), list(&[0, 1, 2, 3, 4, 5]));
    dom.patch(None, &old);
    let count = dom.nodes.len();
    dom.patch(Some(&old), &list(&[0, 4, 2, 3, 1, 5]));
    assert_eq!((dom.moves, dom.nodes.len()), (2, count));
}
