//! An npm tarball whose `vuelet` command is the binary itself, so that no Node starts before it.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;

use crate::reference::{self, repository};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A binary for this platform to pack, instead of a new release build
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Where the tarball goes [default: target/dist]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let binary = args.binary.map_or_else(reference::release, Ok)?;
    let stage = tempfile::tempdir()?;
    let stage = stage.path();
    fs::create_dir(stage.join("bin"))?;
    fs::copy(&binary, stage.join("bin/vuelet")).with_context(|| format!("cannot read {}", binary.display()))?;
    for name in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        fs::copy(repository().join("crates/vuelet").join(name), stage.join(name))?;
    }
    let (version, os) = (env!("CARGO_PKG_VERSION"), OS.replace("macos", "darwin"));
    let cpu = ARCH.replace("x86_64", "x64").replace("aarch64", "arm64");
    let manifest = json!({
        "name": "vuelet",
        "version": version,
        "description": "Vue 2.7, headless, in one Rust binary",
        "license": format!("({})", env!("CARGO_PKG_LICENSE")),
        "bin": { "vuelet": "bin/vuelet" },
        "os": [os],
        "cpu": [cpu],
        "preferUnplugged": true,
    });
    fs::write(stage.join("package.json"), format!("{manifest:#}\n"))?;

    reference::npm(&["pack"], stage)?;
    let folder = args.out.map_or_else(|| repository().canonicalize().map(|top| top.join("target/dist")), Ok)?;
    let tarball = folder.join(format!("vuelet-{version}-{os}-{cpu}.tgz"));
    fs::create_dir_all(&folder)?;
    fs::copy(stage.join(format!("vuelet-{version}.tgz")), &tarball)?;
    println!("{}", tarball.display());
    Ok(())
}
