//! Listeners: `@click.stop="save"` becomes `function($event){$event.stopPropagation();return save.apply(…)}`.

use super::{MarkKind, Output};
use crate::ast::{Handler, Modifiers};
use crate::js::{self, is_identifier_part, split_while, trim_start};

/// The native or the other handlers, event by event, in the order that they run.
pub(crate) fn in_order<'h, 'a>(handlers: &'h [Handler<'a>], native: bool) -> Vec<&'h Handler<'a>> {
    let mut ordered: Vec<&Handler> = Vec::new();
    for handler in handlers.iter().filter(|handler| handler.native == native) {
        let is_same_event = |other: &&Handler| other.name == handler.name;
        let place = match handler.important {
            true => ordered.iter().position(is_same_event),
            false => ordered.iter().rposition(is_same_event).map(|last| last + 1),
        };
        ordered.insert(place.unwrap_or(ordered.len()), handler);
    }
    ordered.sort_by_key(|handler| js::key_rank(&handler.name));
    ordered
}

pub(super) fn write_handlers(out: &mut Output, handlers: &[Handler], native: bool) {
    let handlers = in_order(handlers, native);
    if handlers.is_empty() {
        return;
    }
    let events = handlers.chunk_by(|a, b| a.name == b.name);
    // Vue forgets that a name is computed when it has several handlers.
    let is_dynamic = |event: &&[&Handler]| matches!(event, [only] if only.dynamic);
    let has_dynamic = events.clone().any(|event| is_dynamic(&event));

    out.extend([if native { "nativeOn:" } else { "on:" }, if has_dynamic { "_d({" } else { "{" }]);
    for event in events.clone().filter(|event| !is_dynamic(event)) {
        out.extend(["\"", &event[0].name, if event.len() > 1 { "\":[" } else { "\":" }]);
        event.iter().for_each(|handler| write_handler(out, handler));
        if event.len() > 1 {
            out.close_list("],");
        }
    }
    out.close_list("},");
    if has_dynamic {
        out.push("[");
        for event in events.filter(is_dynamic) {
            out.extend([&event[0].name, ","]);
            write_handler(out, event[0]);
        }
        out.close_list("]),");
    }
}

fn write_handler(out: &mut Output, handler: &Handler) {
    let (start, code) = (out.code.len(), &*handler.value.code);
    let is_path = is_simple_path(code);
    let is_function = !is_path && is_function_expression(code);
    if handler.modifiers.is_none() && (is_path || is_function) {
        out.push(code);
    } else {
        out.push("function($event){");
        if let Some(modifiers) = &handler.modifiers {
            write_guards(out, modifiers);
        }
        if is_path {
            out.extend(["return ", code, ".apply(null, arguments)}"]);
        } else if is_function {
            out.extend(["return (", code, ").apply(null, arguments)}"]);
        } else {
            out.extend([if callee(code).is_some_and(is_simple_path) { "return " } else { "" }, code, "}"]);
        }
    }
    out.mark(MarkKind::Handler, start, handler.value.span);
    out.push(",");
}

/// Keys are tested first, so that `.prevent` and `.stop` act on the wanted key alone.
fn write_guards(out: &mut Output, modifiers: &Modifiers) {
    let is_key = |name: &str| matches!(name, "left" | "right") || (name != "exact" && guard(name).is_none());
    if modifiers.iter().any(|name| is_key(name)) {
        out.push("if(!$event.type.indexOf('key')");
        modifiers.iter().filter(|name| is_key(name)).for_each(|key| write_key_test(out, key));
        out.push(")return null;");
    }
    for &name in modifiers {
        if name == "exact" {
            let others = ["ctrl", "shift", "alt", "meta"].into_iter().filter(|key| !modifiers.contains(key));
            let tests: Vec<String> = others.map(|key| format!("$event.{key}Key")).collect();
            out.extend(["if(", &tests.join("||"), ")return null;"]);
        }
        out.push(guard(name).unwrap_or_default());
    }
}

fn guard(modifier: &str) -> Option<&'static str> {
    Some(match modifier {
        "stop" => "$event.stopPropagation();",
        "prevent" => "$event.preventDefault();",
        "self" => "if($event.target !== $event.currentTarget)return null;",
        "ctrl" => "if(!$event.ctrlKey)return null;",
        "shift" => "if(!$event.shiftKey)return null;",
        "alt" => "if(!$event.altKey)return null;",
        "meta" => "if(!$event.metaKey)return null;",
        "left" => "if('button' in $event && $event.button !== 0)return null;",
        "middle" => "if('button' in $event && $event.button !== 1)return null;",
        "right" => "if('button' in $event && $event.button !== 2)return null;",
        _ => return None,
    })
}

fn write_key_test(out: &mut Output, key: &str) {
    let sign = usize::from(key.starts_with(['+', '-']));
    let digits = split_while(&key[sign..], |byte| byte.is_ascii_digit()).0;
    if let Some(number) = key[..sign + digits.len()].parse::<f64>().ok().filter(|&number| number != 0.0) {
        out.push("&&$event.keyCode!==");
        return out.push_number(number);
    }
    let (codes, names) = match key {
        "esc" => ("27", r#"["Esc","Escape"]"#),
        "tab" => ("9", r#""Tab""#),
        "enter" => ("13", r#""Enter""#),
        "space" => ("32", r#"[" ","Spacebar"]"#),
        "up" => ("38", r#"["Up","ArrowUp"]"#),
        "left" => ("37", r#"["Left","ArrowLeft"]"#),
        "right" => ("39", r#"["Right","ArrowRight"]"#),
        "down" => ("40", r#"["Down","ArrowDown"]"#),
        "delete" => ("[8,46]", r#"["Backspace","Delete","Del"]"#),
        _ => ("undefined", "undefined"),
    };
    out.push("&&_k($event.keyCode,");
    out.push_quoted(key);
    out.extend([",", codes, ",$event.key,", names, ")"]);
}

/// Whether the code is a name with members like `.b`, `['b']`, `[0]` and `[b]`.
fn is_simple_path(code: &str) -> bool {
    let mut rest = strip_name(code);
    while let Some(text) = rest.filter(|text| !text.is_empty()) {
        rest = match text.as_bytes() {
            [b'.', ..] => strip_name(&text[1..]),
            [b'[', key @ ..] => match key {
                [quote @ (b'\'' | b'"'), ..] => text[2..].split_once(*quote as char).map(|(_, rest)| rest),
                [b'0'..=b'9', ..] => Some(split_while(&text[1..], |byte| byte.is_ascii_digit()).1),
                _ => strip_name(&text[1..]),
            }
            .and_then(|rest| rest.strip_prefix(']')),
            _ => None,
        };
    }
    rest.is_some()
}

fn strip_name(code: &str) -> Option<&str> {
    let (name, rest) = split_while(code, is_identifier_part);
    name.starts_with(|c: char| !c.is_ascii_digit()).then_some(rest)
}

fn is_function_expression(code: &str) -> bool {
    let (word, rest) = split_while(code, is_identifier_part);
    let after_parameters = match word {
        "" => code.strip_prefix('(').and_then(|rest| rest.split_once(')')).map(|(_, rest)| rest),
        _ => Some(rest),
    };
    after_parameters.is_some_and(|rest| trim_start(rest).starts_with("=>"))
        || (word == "function" && trim_start(split_while(trim_start(rest), is_identifier_part).1).starts_with('('))
}

/// What comes before the last argument list, if the code ends with one that has no `)` inside.
fn callee(code: &str) -> Option<&str> {
    let open = code.trim_end_matches(';').strip_suffix(')')?;
    let from = open.rfind(')').map_or(0, |paren| paren + 1);
    Some(&open[..from + open[from..].find('(')?])
}
