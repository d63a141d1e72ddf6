//! Mounts a `.vue` file from Rust, gives it a Rust function, fills in its form and reads the event that it emits.

use std::convert::Infallible;

use serde::{Deserialize, Serialize};
use vuelet::{Options, Page};

#[derive(Serialize)]
struct Props {
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    name: &'static str,
    cents: u32,
}

#[derive(Deserialize)]
struct Order {
    total: u32,
}

fn main() -> vuelet::Result<()> {
    let page = Page::new(Options::new().source("Invoice.vue", include_str!("Invoice.vue")))?;
    page.expose("formatEuros", |(cents,): (u32,)| Ok::<_, Infallible>(format!("€{}.{:02}", cents / 100, cents % 100)))?;

    let lines = vec![Line { name: "Paper", cents: 450 }, Line { name: "Ink", cents: 1999 }];
    let invoice = page.component("Invoice.vue")?.mount(Props { lines })?;
    invoice.find("input")?.type_text("3")?;
    invoice.find("button")?.click()?;

    println!("{}", invoice.html()?);
    for (order,) in invoice.emitted::<(Order,)>("order")? {
        println!("ordered for {} cents", order.total);
    }
    Ok(())
}
