//! `vModel` and `vOn:event_modifier`, as the attributes that they stand for.

use oxc::ast::ast::Expression;
use vuelet_compiler::camelize;

use super::{Part, Parts, data::Attribute, fill, text};
use crate::text::quote;

/// Each named key, with its codes and its names.
const KEYS: &[(&str, &str, &str)] = &[
    ("esc", "27", "['Esc','Escape']"),
    ("tab", "9", "'Tab'"),
    ("enter", "13", "'Enter'"),
    ("space", "32", "' '"),
    ("up", "38", "['Up','ArrowUp']"),
    ("left", "37", "['Left','ArrowLeft']"),
    ("right", "39", "['Right','ArrowRight']"),
    ("down", "40", "['Down','ArrowDown']"),
    ("delete", "[8,46]", "['Backspace','Delete']"),
];
const SYSTEM_KEYS: &[&str] = &["ctrl", "shift", "alt", "meta"];

fn named<'e, 'a>(name: &str, value: Parts<'e, 'a>) -> Attribute<'e, 'a> {
    Attribute::Named { name: name.to_owned(), value, is_literal: false }
}

/// Removes the first attribute that `is_wanted`, and gives its name and value.
fn take<'e, 'a>(all: &mut Vec<Attribute<'e, 'a>>, is_wanted: impl Fn(&str) -> bool) -> Option<(String, Parts<'e, 'a>)> {
    let index = all.iter().position(|it| matches!(it, Attribute::Named { name, .. } if is_wanted(&camelize(name))))?;
    let Attribute::Named { name, value, .. } = all.remove(index) else { return None };
    Some((name, value))
}

pub(super) fn expand(
    attributes: &mut Vec<Attribute<'_, '_>>,
    tag: &str,
    input_type: Option<&str>,
) -> Result<(), String> {
    if let Some((name, value)) = take(attributes, |name| name.split('_').next() == Some("vModel")) {
        Model { value, modifiers: name.split('_').skip(1).collect() }.expand(attributes, tag, input_type)?;
    }
    while let Some((name, handler)) = take(attributes, |name| name.starts_with("vOn:")) {
        let mut words = name.split_once(':').unwrap_or_default().1.split('_');
        attributes.push(listener(words.next().unwrap_or_default(), words.collect(), handler));
    }
    Ok(())
}

struct Model<'m, 'e, 'a> {
    value: Parts<'e, 'a>,
    modifiers: Vec<&'m str>,
}

impl<'e, 'a> Model<'_, 'e, 'a> {
    fn assign(&self, new: &Parts<'e, 'a>) -> Parts<'e, 'a> {
        let (object, key) = match self.value[..] {
            [Part::User(Expression::StaticMemberExpression(it))] => (&it.object, text(quote(&it.property.name))),
            [Part::User(Expression::ComputedMemberExpression(it))] => (&it.object, vec![Part::User(&it.expression)]),
            _ => return fill("(@0=@1)", &[&self.value, new]),
        };
        let template =
            if matches!(object, Expression::ThisExpression(_)) { "(@0[@1]=@2)" } else { "this.$set(@0,@1,@2)" };
        fill(template, &[&vec![Part::User(object)], &key, new])
    }

    fn cast(&self, value: Parts<'e, 'a>) -> Parts<'e, 'a> {
        if self.modifiers.contains(&"number") { fill("this._n(@0)", &[&value]) } else { value }
    }

    fn expand(
        &self,
        attributes: &mut Vec<Attribute<'e, 'a>>,
        tag: &str,
        input_type: Option<&str>,
    ) -> Result<(), String> {
        let has = |modifier| self.modifiers.contains(&modifier);
        if !vuelet_compiler::is_reserved_tag(tag) {
            let new = self.cast(text(if has("trim") { "typeof $$v==='string'?$$v.trim():$$v" } else { "$$v" }));
            attributes.push(named("model", fill("{value:@0,callback:$$v=>{@1}}", &[&self.value, &self.assign(&new)])));
            return Ok(());
        }
        let mut binding = |wanted: &str| take(attributes, |name| name == wanted).map(|(_, value)| value);
        let (event, handler, property) = match (tag, input_type) {
            ("select", _) => {
                let options = "Array.prototype.filter.call($event.target.options,o=>o.selected)";
                let each = self.cast(text("'_value' in o?o._value:o.value"));
                let assign = self.assign(&text("$event.target.multiple?$$all:$$all[0]"));
                ("change", fill(&format!("const $$all={options}.map(o=>@0);@1"), &[&each, &assign]), None)
            }
            ("input", Some("checkbox")) => {
                let (handler, checked) = self.checkbox(binding("value"), binding("trueValue"), binding("falseValue"));
                ("change", handler, Some(named("domProps-checked", checked)))
            }
            ("input", Some("radio")) => {
                let own = self.cast(binding("value").unwrap_or_else(|| text("null")));
                (
                    "change",
                    self.assign(&own),
                    Some(named("domProps-checked", fill("this._q(@0,@1)", &[&self.value, &own]))),
                )
            }
            ("input" | "textarea", _) => {
                let new =
                    self.cast(text(if has("trim") { "$event.target.value.trim()" } else { "$event.target.value" }));
                let guard = text(if has("lazy") { "" } else { "if($event.target.composing)return;" });
                let handler = fill("@0@1", &[&guard, &self.assign(&new)]);
                if has("trim") || has("number") {
                    attributes.insert(0, named("on-blur", text("$event=>{this.$forceUpdate()}")));
                }
                (
                    if has("lazy") { "change" } else { "input" },
                    handler,
                    Some(named("domProps-value", self.value.clone())),
                )
            }
            _ => return Err(format!("vModel is not supported on <{tag}>")),
        };
        attributes.insert(0, named(&format!("on-{event}"), fill("$event=>{@0}", &[&handler])));
        attributes.extend(property);
        let flags: String = self.modifiers.iter().map(|it| format!("{}:true,", quote(it))).collect();
        let directive = format!("{{directives:[{{name:'model',value:@0,modifiers:{{{flags}}}}}]}}");
        attributes.push(Attribute::Spread(fill(&directive, &[&self.value])));
        Ok(())
    }

    /// The handler of a checkbox, and whether it is checked.
    fn checkbox(
        &self,
        own: Option<Parts<'e, 'a>>,
        on: Option<Parts<'e, 'a>>,
        off: Option<Parts<'e, 'a>>,
    ) -> (Parts<'e, 'a>, Parts<'e, 'a>) {
        let own = own.unwrap_or_else(|| text("null"));
        let is_on = on.as_ref().map_or(self.value.clone(), |on| fill("this._q(@0,@1)", &[&self.value, on]));
        let checked = fill("Array.isArray(@0)?this._i(@0,@1)>-1:@2", &[&self.value, &own, &is_on]);
        let single = fill("$$on?@0:@1", &[&on.unwrap_or_else(|| text("true")), &off.unwrap_or_else(|| text("false"))]);
        let handler = fill(
            "const $$a=@0,$$on=$event.target.checked;if(!Array.isArray($$a)){@1;return}\
             const $$v=@2,$$i=this._i($$a,$$v);if($$on&&$$i<0)@3;else if(!$$on&&$$i>-1)@4",
            &[
                &self.value,
                &self.assign(&single),
                &self.cast(own),
                &self.assign(&text("$$a.concat([$$v])")),
                &self.assign(&text("$$a.slice(0,$$i).concat($$a.slice($$i+1))")),
            ],
        );
        (handler, checked)
    }
}

fn listener<'e, 'a>(mut event: &str, mut modifiers: Vec<&str>, handler: Parts<'e, 'a>) -> Attribute<'e, 'a> {
    if event == "click" && modifiers.contains(&"right") {
        modifiers.retain(|modifier| *modifier != "right");
        event = "contextmenu";
    } else if event == "click" && modifiers.contains(&"middle") {
        event = "mouseup";
    }
    let unless = |condition: &str| format!("if({condition})return null;");
    let (mut keys, mut guards) = (String::new(), String::new());
    for &modifier in &modifiers {
        let button = ["left", "middle", "right"].iter().position(|button| *button == modifier);
        let key = KEYS.iter().find(|(name, ..)| *name == modifier);
        match modifier {
            "capture" | "once" | "passive" | "native" => {}
            "stop" => guards += "$event.stopPropagation();",
            "prevent" => guards += "$event.preventDefault();",
            "self" => guards += &unless("$event.target!==$event.currentTarget"),
            "exact" => {
                let others = SYSTEM_KEYS.iter().filter(|key| !modifiers.contains(key));
                guards += &unless(
                    &others.map(|key| format!("$event.{key}Key||")).chain(["false".to_owned()]).collect::<String>(),
                );
            }
            _ if SYSTEM_KEYS.contains(&modifier) => guards += &unless(&format!("!$event.{modifier}Key")),
            _ if modifier.parse::<u32>().is_ok() => keys += &format!("&&$event.keyCode!=={modifier}"),
            _ => {
                guards.extend(button.map(|button| unless(&format!("'button' in $event&&$event.button!=={button}"))));
                let (_, codes, names) = key.unwrap_or(&("", "undefined", "undefined"));
                if modifier != "middle" {
                    keys += &format!("&&this._k($event.keyCode,{},{codes},$event.key,{names})", quote(modifier));
                }
            }
        }
    }
    if !keys.is_empty() {
        guards.insert_str(0, &unless(&format!("!('button' in $event){keys}")));
    }
    let handler =
        if guards.is_empty() { handler } else { fill("$event=>{@0return (@1)($event)}", &[&text(guards), &handler]) };
    let marks = [("passive", "&"), ("once", "~"), ("capture", "!")].into_iter();
    let marks: String = marks.filter(|(name, _)| modifiers.contains(name)).map(|(_, mark)| mark).collect();
    let group = if modifiers.contains(&"native") && marks.is_empty() { "nativeOn" } else { "on" };
    named(&format!("{group}-{marks}{event}"), handler)
}
