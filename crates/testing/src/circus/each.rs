//! `.each`, with a table as an array or as a tagged template.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use vuelet_engine::console;
use vuelet_engine::js::{self, arg};

use super::define;
use crate::pretty::{self, Options};
use crate::value::{Inspect, array, callback, error, record, regexp, string, throw};

/// Stands for a `%` that is text while a title is being formatted.
const PERCENT: &str = "@@__JEST_EACH_PLACEHOLDER_ESCAPE__@@";

/// A title and the arguments for the callback.
type Row = (String, Vec<JsValue>);

/// Gives `define` its `each`. With `done`, a callback that has a parameter to spare gets a `done` function there.
pub(super) fn attach(define: &JsObject, done: bool, cx: &Context) {
    let take_table = move |table: &[JsValue], define: &JsValue, cx: &mut Context| {
        let expand = move |args: &[JsValue], (define, table): &(JsValue, Vec<JsValue>), cx: &mut Context| {
            define_rows(define, table, args, done, cx)
        };
        Ok(callback((define.clone(), table.to_vec()), expand, cx))
    };
    js::put(define, "each", callback(JsValue::from(define.clone()), take_table, cx));
}

fn define_rows(
    define: &JsValue,
    table: &[JsValue],
    args: &[JsValue],
    done: bool,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let (title, body) = (define::title(arg(args, 0), cx)?, arg(args, 1));
    let mut define_all = || {
        let rows = match table {
            [strings, cells @ ..] if !cells.is_empty() => template_rows(&title, strings, cells, cx)?,
            _ => array_rows(&title, arg(table, 0), cx)?,
        };
        rows.into_iter().try_for_each(|(title, row)| {
            let spare = usize::from(done && row.len() < body.length(cx)?);
            let call =
                move |_: &JsValue, given: &[JsValue], (body, row): &(JsValue, Vec<JsValue>), cx: &mut Context| {
                    body.run(&[row.as_slice(), &given[..spare.min(given.len())]].concat(), cx)
                };
            let call = js::closure("", spare, (body.clone(), row), call, cx);
            define.run(&[string(&title), call.into(), arg(args, 2).clone()], cx).map(drop)
        })
    };
    // A bad table fails one test, not the file.
    if let Err(problem) = define_all() {
        let fail = callback(js::error_value(problem, cx), |_, problem, _| throw(problem.clone()), cx);
        define.run(&[string(&title), fail], cx)?;
    }
    Ok(JsValue::undefined())
}

fn brief(value: &JsValue, cx: &mut Context) -> JsResult<String> {
    pretty::format(value, &Options::default().minified().with_depth(1), cx)
}

fn array_rows(title: &str, table: &JsValue, cx: &mut Context) -> JsResult<Vec<Row>> {
    if !table.is_array(cx) {
        let given = format!("Instead was called with: {}", brief(table, cx)?);
        return Err(error(format!("`.each` must be called with an Array or Tagged Template Literal.\n\n{given}\n")));
    }
    let rows = table.items(cx)?;
    let problem = match (table.prop("raw", cx)?.is_undefined(), rows.first()) {
        (true, Some(_)) => None,
        (true, None) => Some("an empty Array of table data"),
        (false, first) if first.and_then(Inspect::as_text).is_some_and(|text| text.trim().is_empty()) => {
            Some("an empty Tagged Template Literal of table data")
        }
        (false, _) => Some("a Tagged Template Literal with no data, remember to interpolate with ${expression} syntax"),
    };
    if let Some(problem) = problem {
        return Err(error(format!("Error: `.each` called with {problem}.\n")));
    }
    let escaped = title.replace("%%", PERCENT);
    let is_grid = rows.iter().all(|row| row.is_array(cx));
    let by_name = !is_grid && placeholder(&escaped).is_none() && rows.iter().all(|row| row.as_plain_object().is_some());
    let row = |(index, row): (usize, JsValue)| {
        if by_name {
            return Ok((interpolate(title, &row, index, cx)?.replace("%%", "%"), vec![row]));
        }
        let cells = if is_grid { row.items(cx)? } else { vec![row] };
        Ok((printf(escaped.replacen("%#", &index.to_string(), 1), &cells, cx)?, cells))
    };
    rows.into_iter().enumerate().map(row).collect()
}

/// The letter of the first placeholder.
fn placeholder(title: &str) -> Option<u8> {
    title.as_bytes().windows(2).find(|pair| pair[0] == b'%' && b"sdifjoOp#".contains(&pair[1])).map(|pair| pair[1])
}

fn printf(mut title: String, cells: &[JsValue], cx: &mut Context) -> JsResult<String> {
    for cell in cells {
        let cell = cell.as_text().map_or_else(|| cell.clone(), |text| string(&text.replace('%', PERCENT)));
        title = match placeholder(&title) {
            None => break,
            // JavaScript's `replace`, since Jest's titles show its treatment of `$`.
            Some(b'p') => {
                string(&title).invoke("replace", &[string("%p"), string(&brief(&cell, cx)?)], cx)?.text(cx)?
            }
            Some(_) => console::format(&[string(&title), cell], cx)?,
        };
    }
    Ok(title.replace(PERCENT, "%"))
}

/// Fills in `$name`, `$name.path` and `$#`.
fn interpolate(title: &str, row: &JsValue, index: usize, cx: &mut Context) -> JsResult<String> {
    let names: Vec<String> = row.keys(cx)?.iter().map(|key| js::text(&js::key_string(key))).collect();
    let pattern = regexp(&[string(&format!(r"\$({})[.\w]*", names.join("|"))), string("g")], cx)?;
    let look_up = |found: &[JsValue], row: &JsValue, cx: &mut Context| {
        let mut value = row.clone();
        for key in arg(found, 0).text(cx)?.trim_start_matches('$').split('.') {
            if key.is_empty() || !value.has_own(key, cx)? {
                break;
            }
            value = value.prop(key, cx)?;
        }
        Ok(string(&if value.is_object() { brief(&value, cx)? } else { value.text(cx)? }))
    };
    let filled = string(title).invoke("replace", &[pattern, callback(row.clone(), look_up, cx)], cx)?;
    Ok(filled.text(cx)?.replacen("$#", &index.to_string(), 1))
}

fn template_rows(title: &str, strings: &JsValue, cells: &[JsValue], cx: &mut Context) -> JsResult<Vec<Row>> {
    let (head, layout) = (strings.prop(0, cx)?, regexp(&[string(r"^\n\s*\S+\s*(\|\s*\S+\s*)*\n")], cx)?);
    let Some(line) = layout.invoke("exec", std::slice::from_ref(&head), cx)?.prop(0, cx)?.as_text() else {
        let formats = format!("heading1 | headingN\n\nReceived:\n\n{}", brief(&head, cx)?);
        return Err(error(format!("Table headings do not conform to expected format:\n\n{formats}")));
    };
    let line: String = line.split_whitespace().collect();
    let headings: Vec<&str> = line.split('|').collect();
    let missing = cells.len().next_multiple_of(headings.len()) - cells.len();
    if missing > 0 {
        let (headings, received) =
            (headings.join(" | "), pretty::format(&array(cells.to_vec(), cx), &Options::default(), cx)?);
        let plural = if missing == 1 { "" } else { "s" };
        return Err(error(format!(
            "Not enough arguments supplied for given headings:\n{headings}\n\n\
             Received:\n{received}\n\nMissing {missing} argument{plural}"
        )));
    }
    let row = |(index, cells): (usize, &[JsValue])| {
        let row = record(headings.iter().copied().zip(cells.iter().cloned()), cx);
        Ok((interpolate(title, &row, index, cx)?, vec![row]))
    };
    cells.chunks(headings.len()).enumerate().map(row).collect()
}
