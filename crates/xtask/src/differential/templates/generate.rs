//! Random templates: a tree of likely parts, which is then, one time in three, damaged.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

// Each table is a list of choices with `¦` between them.
const TAGS: &str = "div¦div¦div¦span¦p¦ul¦li¦a¦b¦template¦template¦template¦slot¦my-comp¦my-comp¦MyComp¦component¦input¦\
    input¦select¦option¦textarea¦pre¦br¦img¦video¦svg¦foreignObject¦math¦table¦tr¦td¦transition-group¦script¦style¦DIV¦\
    Slot¦a:b¦é-é¦x-é¦progress";
const LITERALS: &str = "id¦class¦class¦style¦type¦key¦ref¦slot¦is¦name¦value¦muted¦href¦true-value¦false-value¦lang¦\
    setup¦data-x¦v-pre¦v-once¦v-once¦v-else¦v-else¦v-cloak¦inline-template¦1¦名";
const VALUES: &str = "¦a¦b c¦ a \n b ¦checkbox¦radio¦range¦file¦button¦div¦ts¦text/x-template¦{{ a }}¦a&amp;b&#10;&lt;¦\
    color: red; 1:2;top:0¦background:url(a;b);c:d;c:e¦a:\n b;c:\u{2028}d¦it's¦\\ \t\u{1}😀\u{2028}";
const BOUND: &str = "a¦my-prop¦myProp¦value¦value¦checked¦selected¦muted¦type¦key¦key¦ref¦is¦slot¦name¦class¦style¦\
    inner-html¦true-value¦[a]¦[a.b]¦[a + b]¦[`a`]¦[]";
const BIND_MODIFIERS: &str = "prop¦camel¦sync¦sync¦x¦";
const EVENTS: &str = "click¦click¦input¦change¦blur¦keyup¦update:a¦2¦[a]¦[a]¦[a[b]]¦";
const EVENT_MODIFIERS: &str = "stop¦prevent¦self¦once¦capture¦passive¦native¦exact¦ctrl¦shift¦alt¦meta¦left¦middle¦\
    right¦enter¦esc¦space¦delete¦up¦down¦tab¦13¦0¦7x¦-1¦page-down¦";
const DIRECTIVES: &str = "v-if¦v-if¦v-if¦v-else-if¦v-else-if¦v-show¦v-text¦v-html¦v-bind¦v-bind.prop.sync¦v-on¦v-on.x¦\
    v-x¦v-x:y¦v-x:¦v-x:[y].z.3¦v-x.a..b";
const MODELS: &str = "v-model¦v-model¦v-model.trim¦v-model.number¦v-model.lazy¦v-model.trim.number.lazy";
const TARGETS: &str = "a¦item¦a.b¦a[b]¦a['b]'].c¦a[b[c]]¦ a.b ¦[a]¦a[0][\"x\"]¦a]¦a[[b]";
const SLOTS: &str = "v-slot¦v-slot:a¦#a¦#b¦#default¦#[a]¦#[1]¦#¦v-slot:[a].b¦slot-scope¦slot-scope¦scope";
const PARAMETERS: &str = "¦¦props¦{ a }¦{ a: b = 1, ...c }¦a, b¦[a]¦a b¦1¦{ a¦_empty_";
const ALIASES: &str = "item¦item¦(item, i)¦(item, k, i)¦item, i¦{ a, b }¦({ a, b }, i)¦[a, b]¦(a,)¦(a, b, )¦1¦class¦";
const HANDLERS: &str = "a¦a.b['c'][0]¦a()¦a(b, $event);¦a = b¦a++¦a(); b()¦() => a¦e => a(e)¦function (e) { a }¦\
    function f() {}¦async () => a¦delete(a)¦$delete(a, b)¦if (a) b()¦a(b())¦";
const ATOMS: &str = "a¦b¦i¦item¦item.id¦$event¦1¦0.5¦'s'¦'a|b'¦true¦null¦this.a¦é¦`t${a}`¦/a|b/g¦[]¦{}¦a.class";
const OPERATORS: &str = " + ¦-¦ * ¦ / ¦ === ¦!=¦ < ¦>=¦ && ¦ || ¦ ?? ¦ in ¦, ¦ | ";
const TEXTS: &str = " ¦ ¦\n  ¦\r\n\t¦text¦a  b\n c¦编译¦😀¦&lt;&nbsp;&amp&#x41;&#0;&notit;¦&#32;¦\u{a0}¦\u{2028}x¦a < b¦\
    \"\\¦{{¦}}¦{{}}¦<!-- c -->¦<!-- -->¦<![if x]>¦<!DOCTYPE html>¦</p>¦</br>";
const DAMAGE: &str = "<¦>¦/¦\"¦'¦=¦ ¦\n¦</¦<!--¦-->¦(¦)¦[¦]¦{¦}¦.¦,¦:¦?¦|¦`¦\\¦&¦@¦#¦1¦x¦ if ¦</div>¦<p>";

/// A template and the options to compile it with.
pub(super) fn input(seed: u64) -> Value {
    let mut generator = Generator { rng: Xoshiro256PlusPlus::seed_from_u64(seed), delimiters: ["{{", "}}"] };
    let options = generator.options();
    let mut template = generator.element(0);
    while generator.one_in(8) {
        template = [generator.pick(" ¦\n¦\u{feff}¦x").into(), template, generator.element(2)].concat();
    }
    if generator.one_in(3) {
        template = generator.damage(&template);
    }
    let sfc = json!({
        "pad": generator.one_in(3).then(|| generator.pick("line¦space")),
        "deindent": generator.one_in(3).then(|| generator.one_in(2)),
    });
    json!({ "template": template, "options": options, "browser": generator.one_in(4), "sfc": sfc })
}

struct Generator {
    rng: Xoshiro256PlusPlus,
    delimiters: [&'static str; 2],
}

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.rng.random_range(0..bound)
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick(&mut self, table: &'static str) -> &'static str {
        let choices: Vec<_> = table.split('¦').collect();
        choices[self.below(choices.len())]
    }

    fn options(&mut self) -> Value {
        let mut options = json!({});
        let bindings =
            json!({ "MyComp": "setup-maybe-ref", "myComp": "setup-ref", "Component": "setup-const", "a": "props" });
        let choices = [
            ("whitespace", json!(self.pick("condense¦condense¦preserve"))),
            ("preserveWhitespace", json!(false)),
            ("comments", json!(true)),
            ("shouldDecodeNewlines", json!(true)),
            ("shouldDecodeNewlinesForHref", json!(true)),
            ("optimize", json!(false)),
            ("bindings", bindings),
        ];
        for (name, value) in choices {
            if self.one_in(6) {
                options[name] = value;
            }
        }
        if self.one_in(10) {
            self.delimiters = [["${", "}"], ["[[", "]]"], ["%", "%"]][self.below(3)];
            options["delimiters"] = json!(self.delimiters);
        }
        options
    }

    fn element(&mut self, depth: usize) -> String {
        let tag = self.pick(TAGS);
        let mut html = format!("<{tag}");
        let attributes = if self.one_in(4) { 0 } else { self.below(5) };
        for _ in 0..attributes {
            html += self.pick(" ¦ ¦ ¦\n  ");
            html += &self.attribute(tag);
        }
        if vuelet_compiler::is_unary_tag(tag) || self.one_in(10) {
            return html + if vuelet_compiler::is_unary_tag(tag) && self.one_in(2) { ">" } else { "/>" };
        }
        html += ">";
        for _ in 0..self.below(5 - depth) {
            html += &match self.below(6) {
                0 => self.interpolation(),
                1 | 2 => self.pick(TEXTS).into(),
                // The browser build parses this text as HTML, and versions of HTML disagree on misplaced elements.
                _ if tag == "textarea" => self.pick("<b a='>'>b</b>¦<style>&lt;</style>¦<template>t</template>").into(),
                _ => self.element(depth + 1),
            };
        }
        if self.one_in(30) { html } else { format!("{html}</{tag}>") }
    }

    fn interpolation(&mut self) -> String {
        let ([open, close], space) = (self.delimiters, self.pick("¦ ¦ ¦\r\n"));
        format!("{open}{space}{}{}{space}{close}", self.expression(0), self.pick("¦¦¦ | f¦|f(a, 1) | g()"))
    }

    fn attribute(&mut self, tag: &str) -> String {
        let kind = match tag {
            "input" | "select" if self.one_in(2) => [0, 1, 9][self.below(3)],
            "template" if self.one_in(3) => 2,
            _ => self.below(16),
        };
        let (name, value) = match kind {
            0 => (self.pick(MODELS).into(), self.pick(TARGETS).into()),
            1 => (self.pick("type¦type¦:type¦:value¦v-bind").into(), self.pick("checkbox¦radio¦range¦a").into()),
            2 => (self.pick(SLOTS).into(), self.pick(PARAMETERS).into()),
            3 => ("v-for".into(), [self.pick(ALIASES), self.pick(" in ¦ in ¦ of ¦ "), &self.expression(2)].concat()),
            4 | 5 => (self.directive("@¦@¦v-on:", EVENTS, EVENT_MODIFIERS), self.pick(HANDLERS).into()),
            6..=8 => (self.pick(DIRECTIVES).into(), self.expression(0)),
            9..=11 => (self.directive(":¦:¦v-bind:", BOUND, BIND_MODIFIERS), self.expression(0)),
            _ => (self.pick(LITERALS).into(), self.pick(VALUES).into()),
        };
        match self.below(20) {
            0 => name,
            1 => format!("{name} = '{}'", value.replace('\'', "&#39;")),
            2 if value.bytes().all(|byte| byte.is_ascii_alphanumeric()) => format!("{name}={value}"),
            _ => format!("{name}=\"{}\"", value.replace('"', "&quot;")),
        }
    }

    fn directive(&mut self, prefixes: &'static str, arguments: &'static str, modifiers: &'static str) -> String {
        let mut name = [self.pick(prefixes), self.pick(arguments)].concat();
        while self.below(5) < 2 {
            name = [&name, ".", self.pick(modifiers)].concat();
        }
        name
    }

    fn expression(&mut self, depth: usize) -> String {
        let shapes =
            "_¦_¦_¦_~_¦_~_¦!_¦-_¦(_)¦a(_, _)¦a[_]¦a?.b¦_ ? _ : _¦[_, _]¦{ a: _, 'b-c': _, d }¦x => _¦typeof _¦\n_ ";
        let shape = if depth > 2 || self.one_in(2) { return self.pick(ATOMS).into() } else { self.pick(shapes) };
        let fill = |c| match c {
            '_' => self.expression(depth + 1),
            '~' => self.pick(OPERATORS).into(),
            c => c.to_string(),
        };
        let code: String = shape.chars().map(fill).collect();
        if depth == 0 && self.one_in(12) { self.damage(&code) } else { code }
    }

    fn damage(&mut self, text: &str) -> String {
        let mut chars: Vec<char> = text.chars().collect();
        for _ in 0..=self.below(2) {
            let start = self.below(chars.len() + 1);
            let removed = if self.one_in(12) { chars.len() } else { self.below(3) };
            let inserted = if self.one_in(3) { "" } else { self.pick(DAMAGE) };
            chars.splice(start..(start + removed).min(chars.len()), inserted.chars());
        }
        String::from_iter(chars)
    }
}
