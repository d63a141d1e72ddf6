//! Workflow commands, which GitHub Actions shows as annotations on the lines that failed.

use std::path::PathBuf;

use vuelet_testing::Failure;

use super::{FileReport, Reporter, Run, failure, show};
use crate::{Error, path_from};

pub(super) struct Annotations {
    pub(super) root: PathBuf,
}

impl Reporter for Annotations {
    fn file(&mut self, file: &FileReport) {
        for test in &file.result.tests {
            let title = failure::title(test);
            for (attempt, reason) in (1..).zip(&test.retry_reasons) {
                self.annotate("warning", &format!("RETRY {attempt}: {title}"), reason, file);
            }
            test.failures.iter().for_each(|failure| self.annotate("error", &title, failure, file));
        }
        file.result.errors.iter().for_each(|error| self.annotate("error", "Test suite failed to run", error, file));
    }

    fn finish(&mut self, _: &Run) -> Result<(), Error> {
        Ok(())
    }
}

impl Annotations {
    fn annotate(&self, level: &str, title: &str, failure: &Failure, file: &FileReport) {
        let (path, line) = failure.position.as_ref().map_or((&file.path, 1), |it| (&it.file, it.line));
        let checkout = std::env::var_os("GITHUB_WORKSPACE").and_then(|it| std::fs::canonicalize(it).ok());
        let path = path_from(&checkout.filter(|it| path.starts_with(it)).unwrap_or_else(|| self.root.clone()), path);
        let message = format!("{}\n{}", failure.message.trim_end(), failure::stack(&failure.stack, &self.root));
        let (path, title) = (property(&path), property(title));
        show(&format!("\n::{level} file={path},line={line},title={title}::{}\n", data(message.trim_end())));
    }
}

fn data(text: &str) -> String {
    console::strip_ansi_codes(text).replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
