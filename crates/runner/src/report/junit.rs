//! JUnit XML, with the names and options of jest-junit.

use std::path::{Path, PathBuf};
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite, XmlString};
use vuelet_testing::{Failure, Status, TestResult};

use super::{FileReport, Reporter, Run, write_file};
use crate::config::JunitOptions;
use crate::{Error, path_from};

pub(super) struct Junit {
    pub(super) options: JunitOptions,
    /// The folder that paths start from.
    pub(super) base: PathBuf,
}

impl Reporter for Junit {
    fn finish(&mut self, run: &Run) -> Result<(), Error> {
        let files = run.sorted_files();
        let mut report = Report::new(xml(self.options.get("suiteName")));
        report.set_time(run.start.elapsed().unwrap_or_default());
        report.add_test_suites(files.into_iter().map(|file| self.suite(file)));
        let text = report.to_string().map_err(|cause| Error::file(&self.options.output, cause))?;
        write_file(&self.options.output, &text)
    }
}

impl Junit {
    fn suite(&self, file: &FileReport) -> TestSuite {
        let options = &self.options;
        let path = Path::new(options.get("filePathPrefix")).join(path_from(&self.base, &file.path));
        let (name, path) = (path.file_name().unwrap_or_default().to_string_lossy(), path.to_string_lossy());
        let title = file.result.tests.first().and_then(|test| test.ancestor_titles.first()).map_or(&*path, |it| it);
        let of_file = [("filepath", &*path), ("filename", &*name), ("suitename", title), ("displayName", "")];

        let mut suite = TestSuite::new(match options.get("suiteNameTemplate") {
            "{title}" if options.is_on("usePathForSuiteName") => xml(&path),
            template => fill(template, &[&of_file[..], &[("title", title)]].concat()),
        });
        suite.set_time(file.duration).set_timestamp(chrono::DateTime::<chrono::Utc>::from(file.start));
        let tests = file.result.tests.iter().map(|test| self.case(test, &of_file));
        // A file that did not load is always listed, or a CI system would show the run as green.
        let broken = (!file.result.errors.is_empty()).then(|| {
            let mut case = TestCase::new(xml(&path), self.failed(NonSuccessKind::Error, &file.result.errors));
            case.set_classname("Test suite failed to run");
            case
        });
        for mut case in tests.chain(broken) {
            case.extra.extend(options.is_on("addFileAttribute").then(|| ("file".into(), xml(&path))));
            suite.add_test_case(case);
        }
        suite.extra.insert("skipped".into(), suite.disabled.to_string().into());
        if options.is_on("includeConsoleOutput") && !file.console.is_empty() {
            suite.set_system_out(xml(&file.console.iter().map(|it| format!("{}\n", it.message)).collect::<String>()));
        }
        suite
    }

    fn case(&self, test: &TestResult, of_file: &[(&str, &str)]) -> TestCase {
        let blocks = test.ancestor_titles.join(self.options.get("ancestorSeparator"));
        let values = [of_file, &[("classname", &blocks), ("title", &test.title)]].concat();
        let status = match test.status {
            Status::Passed => TestCaseStatus::success(),
            Status::Failed => self.failed(NonSuccessKind::Failure, &test.failures),
            Status::Pending | Status::Todo => TestCaseStatus::skipped(),
        };
        let mut case = TestCase::new(fill(self.options.get("titleTemplate"), &values), status);
        case.set_classname(fill(self.options.get("classNameTemplate"), &values));
        case.set_time(Duration::from_millis(test.duration.unwrap_or(0)));
        case
    }

    fn failed(&self, kind: NonSuccessKind, failures: &[Failure]) -> TestCaseStatus {
        let describe = |it: &Failure| {
            if self.options.is_on("noStackTrace") {
                it.message.clone()
            } else {
                format!("{}\n{}", it.message, it.stack)
            }
        };
        let text = failures.iter().map(describe).collect::<Vec<_>>().join("\n\n");
        let mut status = TestCaseStatus::non_success(kind);
        status.set_message(xml(text.lines().next().unwrap_or_default())).set_description(xml(text.trim_end()));
        status
    }
}

/// `template` with each `{name}` replaced. A value is never searched for names itself.
fn fill(template: &str, values: &[(&str, &str)]) -> XmlString {
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let known = |(name, rest)| Some((values.iter().find(|(known, _)| *known == name)?.1, rest));
        let (value, rest) = part.split_once('}').and_then(known).unwrap_or(("{", part));
        text.extend([value, rest]);
    }
    xml(&text)
}

/// The library drops colours and control characters, but not these two, which XML forbids as well.
fn xml(text: &str) -> XmlString {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}").replace('\t', "  ").into()
}
