//! The environment that a test file runs in, from the configuration and from the file's first comment.

use std::path::Path;

use serde::Deserialize;

use super::options::Written;
use super::{installed::Installed, package_of, read_text};
use crate::Error;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Environment {
    /// False for `node`.
    pub(crate) has_dom: bool,
    pub(crate) page: Page,
}

/// `testEnvironmentOptions`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Page {
    pub(crate) url: Option<String>,
    pub(crate) html: Option<String>,
    pub(crate) user_agent: Option<String>,
}

impl Environment {
    pub(super) fn read(written: &Written, installed: &Installed) -> Result<Self, Error> {
        let has_dom = match written.get::<String>("testEnvironment")? {
            Some(name) => has_dom(&name).map_err(|problem| Error::option("testEnvironment", problem))?,
            None => installed.jest.is_none() || installed.jest_is_before(27),
        };
        let mut page: Page = written.get("testEnvironmentOptions")?.unwrap_or_default();
        page.url = page.url.or(written.get("testURL")?);
        Ok(Self { has_dom, page })
    }

    /// This one, changed by the `@jest-environment` and `@jest-environment-options` of a file.
    pub(crate) fn for_file(&self, path: &Path) -> Result<Self, String> {
        let source = read_text(path).map_err(|error| error.to_string())?;
        let comment = source.trim_start().strip_prefix("/*").and_then(|rest| rest.split("*/").next());
        let mut environment = self.clone();
        for line in comment.unwrap_or_default().lines() {
            match line.trim_start_matches([' ', '\t', '*']).split_once([' ', '\t']) {
                Some(("@jest-environment", name)) => environment.has_dom = has_dom(name.trim())?,
                Some(("@jest-environment-options", json)) => {
                    let Page { url, html, user_agent } =
                        serde_json::from_str(json).map_err(|cause| format!("@jest-environment-options: {cause}"))?;
                    let page = environment.page;
                    environment.page = Page {
                        url: url.or(page.url),
                        html: html.or(page.html),
                        user_agent: user_agent.or(page.user_agent),
                    };
                }
                _ => {}
            }
        }
        Ok(environment)
    }
}

fn has_dom(name: &str) -> Result<bool, String> {
    let package = package_of(name);
    match package.strip_prefix("jest-environment-").unwrap_or(package) {
        "jsdom" | "jsdom-thirteen" | "jsdom-fourteen" | "jsdom-fifteen" | "jsdom-sixteen" => Ok(true),
        "node" => Ok(false),
        _ => Err(format!("vuelet cannot use the test environment `{name}`; it has `jsdom` and `node`")),
    }
}
