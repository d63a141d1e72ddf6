//! Templates against both builds of Vue's compiler: code, errors, tips, code frames, and the blocks of a `.vue` file.

mod generate;

use anyhow::Result;
use serde_json::{Value, json};
use vuelet_compiler::{BindingType, Block, Build, Message, Options, Pad, SfcOptions, Whitespace};

use super::{Comparison, shrink};
use crate::reference::Oracle;

pub(super) struct Templates {
    oracle: Oracle,
    /// How many syntax errors Vue found, and how many of them we word otherwise than V8.
    syntax_errors: usize,
    reworded: usize,
}

impl Templates {
    pub(super) fn start() -> Result<Self> {
        Ok(Self { oracle: Oracle::start("compile-templates.js")?, syntax_errors: 0, reworded: 0 })
    }

    /// The first field that differs, with both values. Where Vue itself throws, there is nothing to agree with.
    fn compare(&mut self, input: &Value) -> Result<Option<String>> {
        let (mut ours, mut theirs) = (answer(input), self.oracle.ask(input)?);
        if theirs.get("threw").is_some() {
            return Ok(None);
        }
        let (our_causes, their_causes) = (take_causes(&mut ours), take_causes(&mut theirs));
        self.syntax_errors += their_causes.len();
        self.reworded += our_causes.iter().zip(&their_causes).filter(|(ours, theirs)| ours != theirs).count();
        let mut fields = theirs.as_object().into_iter().flatten();
        Ok(fields.find(|(name, value)| ours[name] != **value).map(|(name, theirs)| {
            let ours = &ours[name];
            let mut items = ours.as_array().into_iter().flatten().zip(theirs.as_array().into_iter().flatten());
            let (ours, theirs) = items.find(|(ours, theirs)| ours != theirs).unwrap_or((ours, theirs));
            format!("  vuelet's {name}: {ours}\n  Vue's    {name}: {theirs}")
        }))
    }
}

impl Comparison for Templates {
    fn difference(&mut self, seed: u64) -> Result<Option<String>> {
        let mut input = generate::input(seed);
        if self.compare(&input)?.is_none() {
            return Ok(None);
        }
        let template: Vec<char> = input["template"].as_str().unwrap_or_default().chars().collect();
        let smallest = shrink(template, |template| {
            input["template"] = String::from_iter(template).into();
            Ok(self.compare(&input)?.is_some())
        })?;
        input["template"] = String::from_iter(smallest).into();
        Ok(self.compare(&input)?.map(|difference| format!("{input}\n{difference}")))
    }

    fn remark(&self) -> Option<String> {
        Some(format!("{} of {} syntax errors have a cause in other words than V8's", self.reworded, self.syntax_errors))
    }
}

/// Cuts out of each "invalid expression" error the words of the JavaScript engine, which vary from one to the next.
fn take_causes(answer: &mut Value) -> Vec<String> {
    let errors = answer["errors"].as_array_mut().into_iter().flatten();
    let take = |error: &mut Value| {
        let (head, tail) = error["msg"].as_str().filter(|msg| msg.starts_with("invalid "))?.split_once(" in\n\n")?;
        let (kind, cause) = head.split_once(": ")?;
        let (msg, cause) = (format!("{kind}: … in\n\n{tail}"), cause.to_owned());
        error["msg"] = msg.into();
        Some(cause)
    };
    errors.filter_map(take).collect()
}

/// What `compile-templates.js` answers, from our compiler.
fn answer(input: &Value) -> Value {
    let template = input["template"].as_str().unwrap_or_default();
    let compiled = vuelet_compiler::compile(template, &options(input));
    let in_utf16 = |messages: &[Message]| Vec::from_iter(messages.iter().map(|message| message.in_utf16(template)));
    let framed = compiled.errors.iter().filter(|_| !template.contains('\r'));

    let pad = input["sfc"]["pad"].as_str().map(|pad| if pad == "space" { Pad::Space } else { Pad::Line });
    let file = vuelet_compiler::parse_component_with(
        template,
        SfcOptions { pad, deindent: input["sfc"]["deindent"].as_bool() },
    );
    let describe =
        |block: Block| json!([block.tag, block.content, vuelet_compiler::utf16_offset(template, block.start)]);
    let lists = file.styles.into_iter().chain(file.custom_blocks).map(Some);
    let blocks = [file.template, file.script, file.script_setup].into_iter().chain(lists);
    json!({
        "render": compiled.render,
        "staticRenderFns": compiled.static_render_fns,
        "errors": in_utf16(&compiled.errors),
        "tips": in_utf16(&compiled.tips),
        "warnings": compiled.warnings.len(),
        "frames": Vec::from_iter(framed.map(|error| error.code_frame(template))),
        "blocks": Vec::from_iter(blocks.map(|block| block.map(describe))),
        "blockErrors": Vec::from_iter(file.errors.iter().map(|error| &error.msg)),
    })
}

fn options(input: &Value) -> Options {
    let given = &input["options"];
    let bindings = given["bindings"].as_object().into_iter().flatten();
    Options {
        build: if input["browser"] == true { Build::Browser } else { Build::Node },
        whitespace: given["whitespace"].as_str().map(|mode| match mode {
            "condense" => Whitespace::Condense,
            _ => Whitespace::Preserve,
        }),
        preserve_whitespace: given["preserveWhitespace"] != false,
        comments: given["comments"] == true,
        delimiters: serde_json::from_value(given["delimiters"].clone()).unwrap_or_default(),
        should_decode_newlines: given["shouldDecodeNewlines"] == true,
        should_decode_newlines_for_href: given["shouldDecodeNewlinesForHref"] == true,
        optimize: given["optimize"] != false,
        bindings: bindings
            .filter_map(|(name, kind)| Some((name.clone(), BindingType::from_name(kind.as_str()?)?)))
            .collect(),
        marks: true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line holds an input and what `compile-templates.js` answers to it, so this needs no Node.
    #[test]
    fn answers_as_vue_did() {
        for line in include_str!("recorded.jsonl").lines() {
            let case: Value = serde_json::from_str(line).unwrap();
            assert_eq!(answer(&case["input"]), case["expected"], "{}", case["input"]);
        }
    }
}
