//! AST to code: `<p v-if="a">{{ b }}</p>` becomes `with(this){return (a)?_c('p',[_v(_s(b))]):_e()}`.
//!
//! The code is, byte for byte, that of [Vue's generator](https://github.com/vuejs/vue/tree/v2.7.16/src/compiler/codegen).

mod children;
mod data;
pub(crate) mod events;
pub(crate) mod model;
mod output;
mod slots;

use std::mem;

use output::Output;
pub use output::{Mark, MarkKind};

use crate::ast::{Ast, ElementId};
use crate::limits;
use crate::message::Report;
use crate::options::Options;
use crate::util::{camelize, capitalize};

pub(crate) struct Code {
    pub(crate) render: String,
    pub(crate) static_render_fns: Vec<String>,
    pub(crate) marks: Vec<Mark>,
}

pub(crate) fn generate(ast: &mut Ast, options: &Options, template_length: usize, report: &mut Report) -> Code {
    let root = ast.root;
    let out = Output::new(options.marks, template_length + 64);
    let mut generator = Generator { ast, options, report, out, state: State::default() };
    generator.render_function(root);

    let mut marks = generator.out.marks.unwrap_or_default();
    let mut static_render_fns = Vec::new();
    for (index, function) in generator.state.static_render_fns.into_iter().enumerate() {
        marks.extend(function.marks.into_iter().flatten().map(|mark| Mark { function: Some(index), ..mark }));
        static_render_fns.push(function.code);
    }
    Code { render: generator.out.code, static_render_fns, marks }
}

struct Generator<'a, 'b> {
    ast: &'b mut Ast<'a>,
    options: &'b Options,
    report: &'b mut Report,
    out: Output,
    state: State,
}

/// What an `inline-template` does not share with the template around it.
#[derive(Default)]
struct State {
    static_render_fns: Vec<Output>,
    once_id: u32,
    in_v_pre: bool,
}

/// Which of an element's wrappers are already open around the code being written.
#[derive(Clone, Copy, Default)]
struct Opened {
    hoist: bool,
    once: bool,
    v_for: bool,
    v_if: bool,
}

impl Generator<'_, '_> {
    fn render_function(&mut self, root: Option<ElementId>) {
        self.out.push("with(this){return ");
        match root {
            None => self.out.push("_c(\"div\")"),
            Some(root) if self.ast[root].tag == "script" => self.out.push("null"),
            Some(root) => self.element(root, Opened::default()),
        }
        self.out.push("}");
    }

    /// Gives what `write` writes, instead of adding it to the output.
    fn apart(&mut self, write: impl FnOnce(&mut Self)) -> Output {
        let outer = mem::replace(&mut self.out, Output::new(self.options.marks, 256));
        write(self);
        mem::replace(&mut self.out, outer)
    }

    /// Marks what `write` writes as standing for the element.
    fn marked(&mut self, kind: MarkKind, id: ElementId, write: impl FnOnce(&mut Self)) {
        let start = self.out.code.len();
        write(self);
        self.out.mark(kind, start, self.ast[id].span);
    }

    fn element(&mut self, id: ElementId, opened: Opened) {
        if self.ast[id].parent.is_some_and(|parent| self.ast[parent].pre) {
            self.ast[id].pre = true;
        }
        let element = &self.ast[id];
        if element.static_root && !opened.hoist {
            self.hoist(id, opened);
        } else if element.once && !opened.once {
            self.once(id, opened);
        } else if element.looped().is_some() && !opened.v_for {
            self.v_for(id, opened, Self::element);
        } else if element.has_if() && !opened.v_if {
            self.v_if(id, opened, Self::branch, "_e()");
        } else {
            limits::descend(|| self.marked(MarkKind::Element, id, |this| this.bare_element(id)));
        }
    }

    fn bare_element(&mut self, id: ElementId) {
        let element = &self.ast[id];
        let has_children = !element.inline_template && !element.children.is_empty();
        if element.tag == "template" && element.slot_target.is_none() && !self.state.in_v_pre {
            return self.children_or(id, "void 0");
        } else if element.tag == "slot" {
            return self.slot(id);
        }

        self.out.push("_c(");
        if let Some(component) = &element.component {
            self.out.wrap("", component, ",");
            // Vue makes these children before the data, which shows in the numbers of static trees.
            let children = has_children.then(|| self.apart(|this| this.children_argument(id)));
            self.data(id);
            children.into_iter().for_each(|children| self.out.append(children));
        } else {
            match self.setup_binding(id) {
                Some(variable) => self.out.push(&variable),
                None => self.out.extend(["'", element.tag, "'"]),
            }
            if !element.plain || (element.pre && element.maybe_component()) {
                self.out.push(",");
                self.data(id);
            }
            if has_children {
                self.children_argument(id);
            }
        }
        self.out.push(")");
    }

    /// The `<script setup>` variable that the tag names.
    fn setup_binding(&self, id: ElementId) -> Option<String> {
        let (element, bindings) = (&self.ast[id], &self.options.bindings);
        if bindings.is_empty() || element.is_reserved {
            return None;
        }
        let camel = camelize(element.tag).into_owned();
        let pascal = capitalize(&camel);
        let spellings = [element.tag.to_owned(), camel, pascal].into_iter();
        spellings.filter(|name| bindings.contains_key(name)).min_by_key(|name| bindings[name])
    }

    fn hoist(&mut self, id: ElementId, opened: Opened) {
        let was_in_v_pre = self.state.in_v_pre;
        self.state.in_v_pre |= self.ast[id].pre;
        let function = self.apart(|this| {
            this.out.push("with(this){return ");
            this.element(id, Opened { hoist: true, ..opened });
            this.out.push("}");
        });
        self.state.in_v_pre = was_in_v_pre;
        self.out.push("_m(");
        self.out.push_number(self.state.static_render_fns.len() as u32);
        self.out.push(if self.ast[id].static_in_for { ",true)" } else { ")" });
        self.state.static_render_fns.push(function);
    }

    fn once(&mut self, id: ElementId, opened: Opened) {
        let opened = Opened { once: true, ..opened };
        let element = &self.ast[id];
        if element.has_if() && !opened.v_if {
            return self.v_if(id, opened, Self::branch, "_e()");
        } else if !element.static_in_for {
            return self.hoist(id, opened);
        }
        let key = self.ast.ancestors(id).find(|parent| parent.looped().is_some()).and_then(|parent| parent.key.clone());
        let Some(key) = key else {
            let msg = "v-once can only be used inside v-for that is keyed. ";
            self.report.error(msg, element.raw_attrs.location("v-once"));
            return self.element(id, opened);
        };
        self.out.push("_o(");
        self.element(id, opened);
        self.out.push(",");
        self.out.push_number(self.state.once_id);
        self.state.once_id += 1;
        self.out.wrap(",", &key, ")");
    }

    fn branch(&mut self, id: ElementId, opened: Opened) {
        if self.ast[id].once { self.once(id, opened) } else { self.element(id, opened) }
    }

    fn v_if(&mut self, id: ElementId, opened: Opened, body: fn(&mut Self, ElementId, Opened), otherwise: &str) {
        let mut last = id;
        for index in 0..self.ast[id].if_conditions.len() {
            let condition = &self.ast[id].if_conditions[index];
            let (block, is_last) = (condition.block, condition.exp.is_none());
            if let Some(exp) = &condition.exp {
                self.out.wrap("(", exp, ")?");
            }
            let opened = if block == id { Opened { v_if: true, ..opened } } else { Opened::default() };
            self.marked(MarkKind::Branch, block, |this| body(this, block, opened));
            if is_last {
                return;
            }
            self.out.push(":");
            last = block;
        }
        self.marked(MarkKind::NoBranch, last, |this| this.out.push(otherwise));
    }

    fn v_for(&mut self, id: ElementId, opened: Opened, body: fn(&mut Self, ElementId, Opened)) {
        let element = &self.ast[id];
        let Some(v_for) = element.looped() else { return };
        if element.maybe_component() && !matches!(element.tag, "slot" | "template") && element.key.is_none() {
            let msg = format!(
                "<{} v-for=\"{} in {}\">: component lists rendered with v-for should have explicit keys. See \
                 https://v2.vuejs.org/v2/guide/list.html#key for more info.",
                element.tag, v_for.alias, v_for.source.code
            );
            self.report.tip(msg, element.raw_attrs.location("v-for"));
        }
        self.out.wrap("_l((", &v_for.source, "),function(");
        self.out.push(&v_for.alias);
        for iterator in [&v_for.iterator1, &v_for.iterator2].into_iter().flatten().filter(|name| !name.is_empty()) {
            self.out.extend([",", iterator]);
        }
        self.out.push("){return ");
        self.marked(MarkKind::ForBody, id, |this| body(this, id, Opened { v_for: true, ..opened }));
        self.out.push("})");
    }
}
