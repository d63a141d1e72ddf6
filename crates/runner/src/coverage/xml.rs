//! The XML formats that CI systems read: Clover's and Cobertura's.

use std::fmt::Write;
use std::path::Path;
use std::time::UNIX_EPOCH;

use htmlize::{escape_attribute, escape_text};

use super::summary::{Measured, Summary, by_folder};
use crate::path_from;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

fn now() -> u128 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_millis()
}

fn package_name(folder: &str) -> String {
    escape_attribute(folder).replace('/', ".")
}

pub(super) fn clover(files: &[Measured]) -> String {
    let metrics = |Summary { lines, branches, functions, .. }| {
        let kinds = [("statements", lines), ("conditionals", branches), ("methods", functions)];
        let elements = kinds.iter().fold((0, 0), |(total, covered), (_, it)| (total + it.total, covered + it.covered));
        let kinds = kinds.map(|(name, it)| format!(r#"{name}="{}" covered{name}="{}""#, it.total, it.covered));
        format!(r#"<metrics {} elements="{}" coveredelements="{}"/>"#, kinds.join(" "), elements.0, elements.1)
    };
    let mut xml = format!("{DECLARATION}\n<coverage generated=\"{}\" clover=\"3.2.0\">\n", now());
    let _ =
        writeln!(xml, "  <project timestamp=\"{}\" name=\"All files\">\n    {}", now(), metrics(Summary::of(files)));
    for (folder, files) in by_folder(files) {
        let totals = metrics(Summary::of(files.iter().copied()));
        let _ = writeln!(xml, "    <package name=\"{}\">\n      {totals}", package_name(&folder));
        for file in files {
            let (name, path) = (escape_attribute(file.name()), escape_attribute(&file.coverage.path));
            let _ = writeln!(xml, "      <file name=\"{name}\" path=\"{path}\">\n        {}", metrics(file.summary));
            for (line, count) in &file.lines {
                let kind = file.branch_lines.get(line).map_or(r#""stmt""#.to_owned(), |paths| {
                    format!(r#""cond" truecount="{}" falsecount="{}""#, paths.covered, paths.total - paths.covered)
                });
                let _ = writeln!(xml, r#"        <line num="{line}" count="{count}" type={kind}/>"#);
            }
            xml += "      </file>\n";
        }
        xml += "    </package>\n";
    }
    xml + "  </project>\n</coverage>\n"
}

/// Paths start from `base`.
pub(super) fn cobertura(files: &[Measured], base: &Path) -> String {
    let rates = |it: Summary| {
        let [lines, branches] = [it.lines, it.branches].map(|ratio| ratio.percent() / 100.0);
        format!(r#"line-rate="{lines:.4}" branch-rate="{branches:.4}" complexity="0""#)
    };
    let all = Summary::of(files);
    let totals = [("lines", all.lines), ("branches", all.branches)]
        .map(|(name, it)| format!(r#"{name}-valid="{}" {name}-covered="{}""#, it.total, it.covered))
        .join(" ");
    let mut xml =
        format!("{DECLARATION}\n<coverage {totals} {} timestamp=\"{}\" version=\"0.1\">\n", rates(all), now());
    let _ =
        writeln!(xml, "  <sources><source>{}</source></sources>\n  <packages>", escape_text(base.to_string_lossy()));
    for (folder, files) in by_folder(files) {
        let summary = Summary::of(files.iter().copied());
        let _ = writeln!(xml, "    <package name=\"{}\" {}><classes>", package_name(&folder), rates(summary));
        for file in files {
            let (name, path) = (escape_attribute(file.name()), escape_attribute(path_from(base, file.path())));
            let _ = writeln!(xml, "      <class name=\"{name}\" filename=\"{path}\" {}><methods>", rates(file.summary));
            for function in &file.coverage.functions {
                let (name, hits) = (escape_attribute(&function.name), function.body.count);
                let line =
                    format!(r#"<lines><line number="{}" hits="{hits}"/></lines>"#, function.declaration.start.line);
                let _ = writeln!(xml, r#"        <method name="{name}" hits="{hits}" signature="()V">{line}</method>"#);
            }
            xml += "      </methods><lines>\n";
            for (line, count) in &file.lines {
                let branch = file.branch_lines.get(line).map_or(r#""false""#.to_owned(), |it| {
                    format!(r#""true" condition-coverage="{}% ({}/{})""#, it.percent(), it.covered, it.total)
                });
                let _ = writeln!(xml, r#"        <line number="{line}" hits="{count}" branch={branch}/>"#);
            }
            xml += "      </lines></class>\n";
        }
        xml += "    </classes></package>\n";
    }
    xml + "  </packages>\n</coverage>\n"
}
