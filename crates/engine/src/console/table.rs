//! `console.table`.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use indexmap::IndexMap;

use super::layout::width;
use super::{InspectOptions, inspect};
use crate::js;

fn cell(value: &JsValue, cx: &mut Context) -> JsResult<String> {
    if let Some(object) = value.as_object().filter(|object| !object.is_array() && !object.is_callable())
        && js::keys(&object, cx)?.len() > 2
    {
        return Ok(format!("[{}]", js::constructor_name(&object, cx).unwrap_or_else(|| "Object".to_owned())));
    }
    inspect(
        value,
        &InspectOptions { depth: 0, max_array_length: 3, break_length: usize::MAX, ..Default::default() },
        cx,
    )
}

/// The rows of `data` in a box. `wanted` may list the columns to show.
pub(super) fn table(data: &JsObject, wanted: &JsValue, cx: &mut Context) -> JsResult<String> {
    let numbered = |count: usize| ("(iteration index)".to_owned(), (0..count).map(|row| row.to_string()).collect());
    let mut cells = |name: &str, values: Vec<JsValue>| {
        JsResult::Ok((name.to_owned(), values.iter().map(|value| cell(value, cx)).collect::<JsResult<_>>()?))
    };
    if let Some(entries) = js::map_entries(data) {
        let index = numbered(entries.len());
        let (keys, values) = entries.into_iter().unzip();
        return Ok(draw(&[index, cells("Key", keys)?, cells("Values", values)?]));
    }
    if let Some(items) = js::set_items(data) {
        return Ok(draw(&[numbered(items.len()), cells("Values", items)?]));
    }

    let rows = js::entries(data, cx)?;
    let blank = || vec![String::new(); rows.len()];
    let wanted = wanted.as_object().map(|wanted| js::elements(&wanted, cx)).transpose()?;
    let mut columns = IndexMap::new();
    for name in wanted.iter().flatten() {
        columns.insert(js::to_text(name, cx)?, blank());
    }
    let mut values = None;
    for (at, (_, row)) in rows.iter().enumerate() {
        let Some(row) = row.as_object() else {
            values.get_or_insert_with(blank)[at] = cell(row, cx)?;
            continue;
        };
        for (key, value) in js::entries(&row, cx)? {
            let name = key.to_string();
            if wanted.is_none() || columns.contains_key(&name) {
                columns.entry(name).or_insert_with(blank)[at] = cell(&value, cx)?;
            }
        }
    }
    // Numbered columns come first, as the keys of an object do.
    columns.sort_by_cached_key(|name, _| name.parse().unwrap_or(u64::MAX));
    let index = ("(index)".to_owned(), rows.iter().map(|(key, _)| key.to_string()).collect());
    let values = values.map(|values| ("Values".to_owned(), values));
    Ok(draw(&[index].into_iter().chain(columns).chain(values).collect::<Vec<_>>()))
}

fn draw(columns: &[(String, Vec<String>)]) -> String {
    let widest = |(name, cells): &(String, Vec<String>)| cells.iter().map(|it| width(it)).fold(width(name), usize::max);
    let widths: Vec<usize> = columns.iter().map(widest).collect();
    let rule = |left, middle, right| {
        format!("{left}{}{right}", widths.iter().map(|width| "─".repeat(width + 2)).collect::<Vec<_>>().join(middle))
    };
    let row = |at: Option<usize>| {
        let cell = |((name, cells), room): (&(String, Vec<String>), &usize)| {
            let text = at.map_or(name, |at| &cells[at]);
            format!("│ {text}{} ", " ".repeat(room - width(text)))
        };
        columns.iter().zip(&widths).map(cell).collect::<String>() + "│"
    };
    let mut lines = vec![rule("┌", "┬", "┐"), row(None), rule("├", "┼", "┤")];
    lines.extend((0..columns[0].1.len()).map(|at| row(Some(at))));
    lines.push(rule("└", "┴", "┘"));
    lines.join("\n")
}
