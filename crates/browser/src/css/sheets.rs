//! `document.styleSheets`, and the sheets and rules in it.

use std::rc::Rc;

use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use vuelet_dom::{Rule, RuleBody, RuleList};
use vuelet_engine::js;

use super::declaration::Declarations;
use crate::bindings::exotic::{self, Exotic};
use crate::bindings::{Builder, Error, Interface, IntoJs};
use crate::{Browser, Node};

pub(super) static STYLE_SHEET_LIST: Interface = Interface::new("StyleSheetList", None, |builder| {
    let members = builder.of::<SheetList>();
    members.getter("length", |list, _| Ok(list.length()));
    members.method("item", 1, |list, args, cx| Ok(list.item(args.index(0, cx)?, cx)));
    builder.iterable(&[]);
});

pub(super) static STYLE_SHEET: Interface = Interface::new("StyleSheet", None, |_| {});

pub(super) static CSS_STYLE_SHEET: Interface = Interface::new("CSSStyleSheet", Some(&STYLE_SHEET), define_rules)
    .constructor(0, |target, _, cx| Ok(js::instance_for(target, Item::sheet(RuleList::default()), cx)?.into()));

pub(super) static CSS_RULE: Interface = Interface::new("CSSRule", None, |builder| {
    builder.constants([
        ("STYLE_RULE", 1),
        ("IMPORT_RULE", 3),
        ("MEDIA_RULE", 4),
        ("FONT_FACE_RULE", 5),
        ("KEYFRAMES_RULE", 7),
        ("SUPPORTS_RULE", 12),
    ]);
    let members = builder.of::<JsObject<Item>>();
    members.getter("cssText", |item, _| Ok(rule(item).map(|rule| rule.css_text())));
    members.getter("type", |item, _| Ok(rule(item).map(|rule| rule_type(&rule))));
});

pub(super) static CSS_STYLE_RULE: Interface = Interface::new("CSSStyleRule", Some(&CSS_RULE), |builder| {
    let members = builder.of::<JsObject<Item>>();
    members.getter("selectorText", |item, _| Ok(rule(item).map(|rule| rule.prelude.clone())));
    members.getter("style", |item, cx| {
        let profile = Browser::of(cx).dom().profile();
        Ok(rule(item).map(|rule| Declarations::Rule(rule, profile).into_object(cx)).transpose()?)
    });
});

pub(super) static CSS_MEDIA_RULE: Interface = Interface::new("CSSMediaRule", Some(&CSS_RULE), |builder| {
    let condition =
        |item: &JsObject<Item>| rule(item).and_then(|rule| Some(rule.prelude.split_once(' ')?.1.trim().to_owned()));
    let members = builder.of::<JsObject<Item>>();
    members.getter("conditionText", move |item, _| Ok(condition(item)));
    members.getter("media", move |item, cx| Ok(js::object_from([("mediaText", condition(item).into_js(cx))], cx)));
    define_rules(builder);
});

pub(super) static CSS_IMPORT_RULE: Interface = Interface::new("CSSImportRule", Some(&CSS_RULE), |_| {});

#[derive(Clone, Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct SheetList(Node);

impl Exotic for SheetList {
    fn length(&self) -> Option<usize> {
        Some(self.0.dom_mut().sheet_owners(self.0.id()).len())
    }

    fn item(&self, index: usize, cx: &mut Context) -> Option<JsValue> {
        let owner = *self.0.dom_mut().sheet_owners(self.0.id()).get(index)?;
        sheet_of(&self.0.browser().node(owner), cx).map(JsValue::from)
    }
}

/// A sheet or a rule.
#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_no_drop)]
struct Item {
    #[unsafe_ignore_trace]
    rule: Option<Rc<Rule>>,
    #[unsafe_ignore_trace]
    children: RuleList,
    /// `cssRules`, once it has been asked for; edits then go to both.
    child_objects: Option<JsObject>,
}

impl Item {
    fn sheet(children: RuleList) -> Self {
        Self { rule: None, children, child_objects: None }
    }
}

/// `document.styleSheets`.
pub(crate) fn style_sheets(document: &Node, cx: &mut Context) -> JsResult<JsObject> {
    document.cached("styleSheets", || exotic::instance(&STYLE_SHEET_LIST, SheetList(document.clone()), cx))
}

/// A `<style>` element's `sheet`, which is the same object until its text changes.
pub(crate) fn sheet_of(element: &Node, cx: &mut Context) -> Option<JsObject> {
    let rules = element.dom_mut().sheet(element.id())?;
    let is_current =
        |sheet: &JsObject| sheet.downcast_ref::<Item>().is_some_and(|item| Rc::ptr_eq(&item.children, &rules));
    element.slot("sheet").and_then(|sheet| sheet.as_object()).filter(is_current).or_else(|| {
        let sheet = CSS_STYLE_SHEET.instance(Item::sheet(rules.clone()), cx);
        element.set_slot("sheet", sheet.clone().into());
        Some(sheet)
    })
}

fn rule(item: &JsObject<Item>) -> Option<Rc<Rule>> {
    item.borrow().data().rule.clone()
}

fn rule_type(rule: &Rule) -> u8 {
    let types = [("import", 3), ("media", 4), ("font-face", 5), ("keyframes", 7), ("supports", 12)];
    let Some(keyword) = rule.prelude.strip_prefix('@').and_then(|rest| rest.split([' ', '(']).next()) else { return 1 };
    types.into_iter().find(|(name, _)| keyword.ends_with(name)).map_or(0, |(_, number)| number)
}

fn rule_object(rule: &Rc<Rule>, cx: &mut Context) -> JsValue {
    let (interface, children) = match &rule.body {
        RuleBody::Declarations(_) => (&CSS_STYLE_RULE, RuleList::default()),
        RuleBody::Rules(children) => (&CSS_MEDIA_RULE, children.clone()),
        RuleBody::None => (&CSS_IMPORT_RULE, RuleList::default()),
    };
    interface.instance(Item { rule: Some(rule.clone()), children, child_objects: None }, cx).into()
}

fn define_rules(builder: &Builder<'_>) {
    let members = builder.of::<JsObject<Item>>();
    members.getter("cssRules", |item, cx| {
        let (children, existing) = parts(item);
        let objects = existing.unwrap_or_else(|| {
            let objects: Vec<JsValue> = children.borrow().iter().map(|rule| rule_object(rule, cx)).collect();
            js::array(objects, cx)
        });
        item.borrow_mut().data_mut().child_objects = Some(objects.clone());
        Ok(objects)
    });
    members.method("insertRule", 1, |item, args, cx| {
        let (text, index) = (args.text(0, cx)?, args.index(1, cx)?);
        let rule = Rule::parse_list(&text).take().into_iter().next();
        let rule = rule.ok_or_else(|| Error::dom("SyntaxError", format!("'{text}' is not a valid rule")))?;
        splice(item, index, Some(rule), cx)?;
        Ok(index)
    });
    members.method("deleteRule", 1, |item, args, cx| Ok(splice(item, args.index(0, cx)?, None, cx)?));
}

fn parts(item: &JsObject<Item>) -> (RuleList, Option<JsObject>) {
    let item = item.borrow();
    (item.data().children.clone(), item.data().child_objects.clone())
}

/// Inserts `rule` at `index`, or with none, deletes the rule there.
fn splice(item: &JsObject<Item>, index: usize, rule: Option<Rc<Rule>>, cx: &mut Context) -> JsResult<()> {
    let (children, objects) = parts(item);
    let deleted = usize::from(rule.is_none());
    if index + deleted > children.borrow().len() {
        return Err(js::range_error("INDEX_SIZE_ERR"));
    }
    children.borrow_mut().splice(index..index + deleted, rule.clone());
    if let Some(objects) = objects {
        let args: Vec<JsValue> =
            [index.into(), deleted.into()].into_iter().chain(rule.map(|rule| rule_object(&rule, cx))).collect();
        js::call_method(&objects.into(), "splice", &args, cx)?;
    }
    Ok(())
}
