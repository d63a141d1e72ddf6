//! vuelet's side of `cargo xtask bench compile api`. It times as `tests/bench/repeat.js` does, and prints the same JSON.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

use serde::Serialize;
use serde_json::{Value, json};
use vuelet::{Options, Page, compiler};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<()> {
    let args: Vec<_> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["compile", templates] => {
            let templates: Vec<String> = serde_json::from_slice(&fs::read(templates)?)?;
            let options = compiler::Options::default();
            repeat(|| {
                let compiled = templates.iter().map(|template| compiler::compile(template, &options));
                Ok(compiled.map(|result| (result.render, result.static_render_fns)).collect::<Vec<_>>())
            })
        }
        ["render", component, props] => {
            let props: Value = serde_json::from_slice(&fs::read(props)?)?;
            let component = Page::new(Options::new())?.component(component)?;
            repeat(|| Ok(component.render(&props)?))
        }
        _ => {
            println!("run this through `cargo xtask bench compile api`");
            Ok(())
        }
    }
}

fn repeat<T: Serialize>(work: impl Fn() -> Result<T>) -> Result<()> {
    let mean_ms = || {
        let (start, mut calls) = (Instant::now(), 0.0);
        while start.elapsed() < Duration::from_secs(1) {
            black_box(work()?);
            calls += 1.0;
        }
        Result::Ok(start.elapsed().as_secs_f64() * 1e3 / calls)
    };
    mean_ms()?;
    println!("{}", json!({ "ms": mean_ms()?, "output": work()? }));
    Ok(())
}
