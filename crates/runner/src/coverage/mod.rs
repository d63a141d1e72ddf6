//! Coverage: the workers' counts added up, written in Istanbul's formats, and held against the thresholds.
//!
//! A worker sends bare counts. What they stand for is worked out here, once a file, by instrumenting it again. Each
//! worker inherits what the set-up files counted, so that is added once a test file, as it is under Jest.

mod html;
mod lcov;
mod summary;
mod table;
mod thresholds;
mod xml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use console::style;
use serde_json::{Map, Value, json};
use vuelet_loader::{FileCoverage, Loader, Module};

use crate::config::{CoverageSettings, Project, ReportOptions};
use crate::report::{self, FileReport, Run, write_file};
use crate::selection::Selection;
use crate::{Error, Options};
use summary::{Measured, Summary};

/// The files that have been measured, by their paths.
#[derive(Default)]
pub(crate) struct Measurements(BTreeMap<PathBuf, FileCoverage>);

impl Measurements {
    /// Adds what a project's test files counted.
    pub(crate) fn add(
        &mut self,
        project: &Project,
        Selection { files, focus, .. }: &Selection,
        reports: &[FileReport],
        settings: &CoverageSettings,
    ) -> Result<(), Error> {
        let loader = Loader::new(project.modules.clone()).map_err(|cause| Error::file(project.root(), cause))?;
        let mut counted: BTreeMap<&PathBuf, Vec<&[u32]>> = BTreeMap::new();
        for (path, counts) in reports.iter().flat_map(|report| &report.observed.counts) {
            counted.entry(path).or_default().push(counts);
        }
        if let Some(instrument) = project.modules.instrument.as_ref().filter(|_| !settings.sources.is_empty()) {
            for path in files.modules.iter().filter(|it| instrument.0(it) && !it.starts_with(&settings.directory)) {
                counted.entry(path).or_default();
            }
        }
        for (path, all_counts) in
            counted.into_iter().filter(|(path, _)| focus.as_ref().is_none_or(|it| it.contains(*path)))
        {
            let skip = |cause: &str| report::warnings(&[format!("no coverage for {}: {cause}", path.display())]);
            match loader.load(path) {
                Ok(Module::Program(program)) => {
                    let Some(counters) = program.coverage else { continue };
                    if all_counts.iter().any(|counts| counts.len() != counters.counts.len()) {
                        skip("it changed during the run");
                        continue;
                    }
                    let file = self.0.entry(path.clone()).or_insert_with(|| counters.describe());
                    all_counts.into_iter().for_each(|counts| file.add(counts));
                }
                Ok(Module::Json(_)) => {}
                Err(error) => skip(&error.to_string()),
            }
        }
        Ok(())
    }

    /// Writes the reports, and notes in `run` whether a threshold was missed.
    pub(crate) fn report(
        self,
        settings: &CoverageSettings,
        options: &Options,
        root: &Path,
        run: &mut Run,
    ) -> Result<(), Error> {
        let files: Vec<Measured> = self.0.into_values().map(Measured::new).collect();
        for (name, report_options) in &settings.reporters {
            let output = Output { settings, options: report_options, has_stdout: !options.prints_json() };
            output.write(name, &files, root)?;
        }
        let missed = thresholds::check(&settings.thresholds, &files);
        missed.iter().for_each(|line| report::show(&format!("{}\n", style(line).red().bold())));
        run.missed_threshold = !missed.is_empty();
        run.coverage = options.json.then(|| by_path(&files, |file| file.coverage.to_istanbul()).into());
        Ok(())
    }
}

fn by_path(files: &[Measured], describe: impl Fn(&Measured) -> Value) -> Map<String, Value> {
    files.iter().map(|file| (file.coverage.path.clone(), describe(file))).collect()
}

/// Where one reporter writes.
struct Output<'a> {
    settings: &'a CoverageSettings,
    options: &'a ReportOptions,
    /// False if standard output is taken by `--json`.
    has_stdout: bool,
}

impl Output<'_> {
    fn write(&self, reporter: &str, files: &[Measured], root: &Path) -> Result<(), Error> {
        let (options, folder) = (self.options, &self.settings.directory);
        let base = std::env::current_dir().unwrap_or_default().join(options.project_root.clone().unwrap_or_default());
        let base = base.canonicalize().unwrap_or_else(|_| root.to_owned());
        match reporter {
            "text" => self.print(&table::table(files, options)),
            "text-summary" => self.print(&table::totals(&Summary::of(files))),
            "text-lcov" => self.print(&lcov::records(files, &base)),
            "json" => self.save("coverage-final.json", &json!(by_path(files, |it| it.coverage.to_istanbul()))),
            "json-summary" => {
                let mut summaries = Map::from_iter([("total".to_owned(), Summary::of(files).to_json())]);
                summaries.extend(by_path(files, |file| file.summary.to_json()));
                self.save("coverage-summary.json", &Value::from(summaries))
            }
            "lcovonly" => self.save("lcov.info", &lcov::records(files, &base)),
            "lcov" => {
                self.write("lcovonly", files, root).and_then(|()| html::write(files, &folder.join("lcov-report")))
            }
            "html" | "html-spa" => html::write(files, &folder.join(&options.subdir)),
            "clover" => self.save("clover.xml", &xml::clover(files)),
            "cobertura" => self.save("cobertura-coverage.xml", &xml::cobertura(files, &base)),
            "none" => Ok(()),
            _ => {
                report::warnings(&[format!("the coverage reporter `{reporter}` is not built in, and is not run")]);
                Ok(())
            }
        }
    }

    fn save(&self, default_name: &str, content: &impl ToString) -> Result<(), Error> {
        let path = self.settings.directory.join(self.options.file.as_deref().unwrap_or(default_name));
        write_file(&path, &content.to_string())
    }

    fn print(&self, text: &str) -> Result<(), Error> {
        match &self.options.file {
            Some(name) if name != "-" => return self.save(name, &console::strip_ansi_codes(text)),
            _ if !self.has_stdout => report::show(text),
            _ => report::print(text),
        }
        Ok(())
    }
}
