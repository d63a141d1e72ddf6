//! The variables that scripts see in `process.env`.

use std::collections::BTreeMap;

use crate::Config;

/// The process's own variables, then those of the `.env` files from the most specific, then the defaults.
pub(crate) fn variables(config: &Config) -> BTreeMap<String, String> {
    let mut variables = BTreeMap::from([("NODE_ENV".to_owned(), config.mode.clone())]);
    if config.env_files {
        variables.insert("BASE_URL".to_owned(), "/".to_owned());
        let mode = &config.mode;
        for name in [".env", ".env.local", &format!(".env.{mode}"), &format!(".env.{mode}.local")] {
            let text = std::fs::read_to_string(config.root.join(name)).unwrap_or_default();
            let text: String = text.trim_start_matches('\u{feff}').lines().map(quote_spaces).collect();
            variables.extend(dotenvy::from_read_iter(text.as_bytes()).flatten());
        }
    }
    let own = std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
    variables.extend(own);
    variables
}

/// Node's dotenv takes `TITLE=My App`, where a shell, and so the parser, needs quotes.
fn quote_spaces(line: &str) -> String {
    match line.split_once('=') {
        Some((name, value)) if !value.contains(['"', '\'', '\\']) => {
            format!("{name}=\"{}\"\n", value.split('#').next().unwrap_or_default().trim())
        }
        _ => format!("{line}\n"),
    }
}
