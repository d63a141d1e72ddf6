//! `MutationObserver`.
//!
//! The tree queues records by id. [`collect_records`] takes them after every change, and holds their nodes until a
//! microtask delivers them. An observer is held by the nodes that it observes, so it goes when they do.

use std::cell::{Cell, RefCell};
use std::iter::successors;

use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_dom::{Dom, Mutation, MutationRecord, NodeId, ObserveOptions, ObserverId};
use vuelet_engine::{event_loop, js, report_uncaught};

use crate::bindings::{Args, Builder, Fallible, Interface, member};
use crate::{Browser, Node, custom_elements, lists};

/// The interfaces that become globals.
pub(crate) static INTERFACES: &[&Interface] = &[&MUTATION_OBSERVER, &MUTATION_RECORD];

static MUTATION_OBSERVER: Interface =
    Interface::new("MutationObserver", None, observer_members).constructor(1, construct);
static MUTATION_RECORD: Interface = Interface::new("MutationRecord", None, record_members);

/// A record, with handles that keep its ids valid.
#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct Record {
    #[unsafe_ignore_trace]
    change: MutationRecord,
    nodes: Vec<Node>,
    /// `addedNodes` and `removedNodes`, once they are asked for.
    lists: [Option<JsObject>; 2],
}

#[derive(Trace, Finalize, JsData)]
struct ObserverState {
    number: u32,
    callback: JsObject,
    targets: Vec<Node>,
    records: Vec<Record>,
}

type Observer = JsObject<ObserverState>;

/// The observers of one node.
#[derive(Default, Trace, Finalize, JsData)]
struct Registered(Vec<Observer>);

#[derive(Default)]
struct State {
    created: Cell<u32>,
    /// The observers that the next microtask calls.
    due: RefCell<Vec<Observer>>,
}

const SLOT: &str = "observers";

/// Empties the tree's queues.
#[cold]
pub(crate) fn collect_records(browser: &Browser, cx: &mut Context) {
    let mut reactions = Vec::new();
    let waiting = browser.dom().observers_with_records();
    for id in waiting {
        let changes = browser.dom_mut().take_records(id);
        let mut records: Vec<Record> = changes.into_iter().map(|change| hold(browser, change)).collect();
        if id == custom_elements::OBSERVER {
            reactions = records;
        } else if let Some(observer) = records.iter().find_map(|record| find_observer(&record.nodes[0], id)) {
            observer.borrow_mut().data_mut().records.append(&mut records);
            schedule(observer, cx);
        }
    }
    reactions.iter().for_each(|record| custom_elements::react(&record.change, cx));
}

fn hold(browser: &Browser, change: MutationRecord) -> Record {
    let mut ids = vec![change.target];
    if let Mutation::ChildList { added, removed, previous, next } = &change.mutation {
        ids.extend(added.iter().chain(removed).chain(previous).chain(next));
    }
    Record { nodes: ids.into_iter().map(|id| browser.node(id)).collect(), lists: [None, None], change }
}

fn find_observer(target: &Node, id: ObserverId) -> Option<Observer> {
    successors(Some(target.clone()), |node| node.related(Dom::parent)).find_map(|node| {
        let registered = js::this_data::<Registered>(&node.slot(SLOT)?).ok()?;
        registered.borrow().data().0.iter().find(|observer| observer.borrow().data().number == id.0).cloned()
    })
}

fn schedule(observer: Observer, cx: &mut Context) {
    let state = js::state::<State>(cx);
    let mut due = state.due.borrow_mut();
    if due.is_empty() {
        event_loop::queue_microtask(cx, deliver);
    }
    if !due.iter().any(|other| JsObject::equals(other, &observer)) {
        due.push(observer);
    }
}

fn deliver(cx: &mut Context) -> JsResult<()> {
    let mut due = js::state::<State>(cx).due.take();
    due.sort_by_key(|observer| observer.borrow().data().number);
    for observer in due {
        let records = take_records(&observer, cx);
        if records.is_empty() {
            continue;
        }
        let callback = observer.borrow().data().callback.clone();
        let this = JsValue::from(observer.upcast());
        if let Err(error) = callback.call(&this, &[js::array(records, cx).into(), this.clone()], cx) {
            report_uncaught(cx, error);
        }
    }
    Ok(())
}

fn take_records(observer: &Observer, cx: &mut Context) -> Vec<JsObject> {
    let records = std::mem::take(&mut observer.borrow_mut().data_mut().records);
    records.into_iter().map(|record| MUTATION_RECORD.instance(record, cx)).collect()
}

fn construct(new_target: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let args = Args::new(args, &MUTATION_OBSERVER, "").require(1)?;
    let callback = args.at(0).as_callable().ok_or_else(|| args.error("parameter 1 is not a function"))?;
    let state = js::state::<State>(cx);
    state.created.update(|created| created + 1);
    let observer = ObserverState { number: state.created.get(), callback, targets: Vec::new(), records: Vec::new() };
    js::instance_for(new_target, observer, cx).map(Into::into)
}

fn observer_members(builder: &Builder<'_>) {
    let m = builder.of::<Observer>();
    m.method("observe", 1, |observer, args, cx| {
        let (target, options) = (args.node(0, cx)?, options(args.at(1), cx)?);
        target.dom_mut().observe(ObserverId(observer.borrow().data().number), target.id(), options);
        if !observer.borrow().data().targets.contains(&target) {
            target.data::<Registered>(SLOT, cx).borrow_mut().data_mut().0.push(observer.clone());
            observer.borrow_mut().data_mut().targets.push(target);
        }
        Ok(())
    });
    m.method("disconnect", 0, |observer, _, cx| {
        Browser::of(cx).dom_mut().disconnect(ObserverId(observer.borrow().data().number));
        observer.borrow_mut().data_mut().records.clear();
        let targets = std::mem::take(&mut observer.borrow_mut().data_mut().targets);
        for target in targets {
            target
                .data::<Registered>(SLOT, cx)
                .borrow_mut()
                .data_mut()
                .0
                .retain(|other| !JsObject::equals(other, observer));
        }
        Ok(())
    });
    m.method("takeRecords", 0, |observer, _, cx| Ok(take_records(observer, cx)));
}

fn options(given: &JsValue, cx: &mut Context) -> Fallible<ObserveOptions> {
    let mut flag = |name| JsResult::Ok(member(given, name, cx)?.map(|value| value.to_boolean()));
    let (child_list, subtree) = (flag("childList")? == Some(true), flag("subtree")? == Some(true));
    let (attributes, attribute_old_value) = (flag("attributes")?, flag("attributeOldValue")?);
    let (character_data, character_data_old_value) = (flag("characterData")?, flag("characterDataOldValue")?);
    let attribute_filter = match member(given, "attributeFilter", cx)? {
        Some(names) => {
            Some(js::elements(&names.to_object(cx)?, cx)?.iter().map(|it| it.to_string(cx)).collect::<JsResult<_>>()?)
        }
        None => None,
    };
    let options = ObserveOptions {
        child_list,
        subtree,
        attributes: attributes.unwrap_or(attribute_old_value.is_some() || attribute_filter.is_some()),
        character_data: character_data.unwrap_or(character_data_old_value.is_some()),
        attribute_old_value: attribute_old_value == Some(true),
        character_data_old_value: character_data_old_value == Some(true),
        attribute_filter,
    };
    let problem = if !(options.child_list || options.attributes || options.character_data) {
        "must set at least one of 'attributes', 'characterData', or 'childList' to true"
    } else if options.attribute_old_value && !options.attributes {
        "may only set 'attributeOldValue' to true when 'attributes' is true or not present"
    } else if options.attribute_filter.is_some() && !options.attributes {
        "may only set 'attributeFilter' when 'attributes' is true or not present"
    } else if options.character_data_old_value && !options.character_data {
        "may only set 'characterDataOldValue' to true when 'characterData' is true or not present"
    } else {
        return Ok(options);
    };
    Err(js::type_error(format!("The options object {problem}.")).into())
}

fn record_members(builder: &Builder<'_>) {
    let m = builder.of::<JsObject<Record>>();
    let mutation = |record: &JsObject<Record>| record.borrow().data().change.mutation.clone();
    let children = move |record: &JsObject<Record>| -> ([Vec<NodeId>; 2], [Option<NodeId>; 2]) {
        let Mutation::ChildList { added, removed, previous, next } = mutation(record) else {
            return Default::default();
        };
        ([added, removed], [previous, next])
    };
    let attribute = move |record: &JsObject<Record>| {
        let Mutation::Attribute { local_name, namespace } = mutation(record) else { return None };
        Some((local_name, namespace))
    };
    m.getter("type", |record, _| {
        Ok(match record.borrow().data().change.mutation {
            Mutation::ChildList { .. } => "childList",
            Mutation::Attribute { .. } => "attributes",
            Mutation::CharacterData => "characterData",
        })
    });
    m.getter("target", |record, _| Ok(record.borrow().data().change.target));
    for (index, name) in ["addedNodes", "removedNodes"].into_iter().enumerate() {
        m.getter(name, move |record, cx| {
            if let Some(list) = record.borrow().data().lists[index].clone() {
                return Ok(list);
            }
            let list = lists::fixed(std::mem::take(&mut children(record).0[index]), cx);
            record.borrow_mut().data_mut().lists[index] = Some(list.clone());
            Ok(list)
        });
    }
    m.getter("previousSibling", move |record, _| Ok(children(record).1[0]));
    m.getter("nextSibling", move |record, _| Ok(children(record).1[1]));
    m.getter("attributeName", move |record, _| Ok(attribute(record).map(|(name, _)| name)));
    m.getter("attributeNamespace", move |record, _| Ok(attribute(record).and_then(|(_, namespace)| namespace.uri())));
    m.getter("oldValue", |record, _| Ok(record.borrow().data().change.old_value.clone()));
}
