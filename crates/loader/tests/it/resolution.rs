use std::fs;
use std::path::{Path, PathBuf};

use vuelet_loader::{Config, Loader, Target};

use crate::assert_has;

/// A folder that holds a project in `my äpp`, and `files` by their path from that project.
struct Disk {
    _folder: tempfile::TempDir,
    root: PathBuf,
}

fn disk(files: &[(&str, &str)]) -> Disk {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap().join("my äpp");
    fs::create_dir_all(root.join("src")).unwrap();
    for (name, text) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), text).unwrap();
    }
    Disk { _folder: folder, root }
}

fn resolve_from(loader: &Loader, from: &Path, specifier: &str) -> String {
    let root = &loader.config().root;
    match loader.resolve(&root.join(from), specifier, &|name| name == "path").map(|found| found.target) {
        Ok(Target::Builtin(name)) => format!("builtin {name}"),
        Ok(Target::File(path)) => path.strip_prefix(root).unwrap_or(&path).display().to_string(),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn check(config: Config, cases: &[(&str, &str)]) {
    let loader = Loader::new(config).unwrap();
    for (specifier, expected) in cases {
        assert_eq!(resolve_from(&loader, "src/main.js".as_ref(), specifier), *expected);
    }
}

const PACKAGES: &[(&str, &str)] = &[
    ("src/A.vue", ""),
    ("src/lib/index.ts", ""),
    ("node_modules/dual/package.json", r#"{ "main": "node.js", "browser": "web.js" }"#),
    ("node_modules/dual/node.js", ""),
    ("node_modules/dual/web.js", ""),
    ("node_modules/esm/package.json", r#"{ "exports": { "import": "./a.mjs" } }"#),
    ("node_modules/esm/a.mjs", ""),
    (
        "tsconfig.json",
        "\u{feff}{ /* a comment */ \"compilerOptions\": { \"paths\": { \"lib/*\": [\"./src/lib/*\"] } } }",
    ),
    ("vite.config.js", "export default { resolve: { alias: { '~': resolve(__dirname, 'src', 'lib') } } }"),
];

#[test]
fn an_app_resolves_as_its_bundler_does() {
    check(
        Config::app(&disk(PACKAGES).root),
        &[
            ("./A", "src/A.vue"),
            ("@/A", "src/A.vue"),
            ("/src/A.vue", "src/A.vue"),
            ("./lib/index.js", "src/lib/index.ts"),
            ("lib/index", "src/lib/index.ts"),
            ("~/index", "src/lib/index.ts"),
            ("dual", "node_modules/dual/web.js"),
            ("esm", "node_modules/esm/a.mjs"),
            ("node:path", "builtin path"),
            ("./none", "Cannot find module './none' from 'src/main.js'"),
            ("http", "Node's module 'http', which 'src/main.js' asks for, is not available in vuelet"),
        ],
    );
}

#[test]
fn tests_resolve_as_jest_does() {
    let disk = disk(PACKAGES);
    let mut config = Config::jest(&disk.root);
    let source = disk.root.join("src").display().to_string();
    config.name_mapper = vec![("^(?=x)x/(.*)$".to_owned(), vec!["/none/$1".to_owned(), format!("{source}/$1")])];
    config.module_directories.push(source);
    check(config.clone(), &[("dual", "node_modules/dual/node.js"), ("x/A", "src/A.vue"), ("A", "src/A.vue")]);
    assert_has(
        &resolve_from(&Loader::new(config).unwrap(), "a.js".as_ref(), "x/B"),
        &["Could not locate module x/B mapped as"],
    );
}

#[test]
fn every_vue_is_the_built_in_one() {
    let (full, runtime) = ("builtin vue", "builtin vuelet:vue-runtime");
    let two = disk(&[("node_modules/vue/package.json", r#"{ "version": "2.6.14" }"#)]);
    let spellings = [
        ("vue", full),
        ("vue/dist/vue.esm.js", full),
        ("vue/dist/vue.runtime.common", runtime),
        ("../node_modules/vue/dist/vue.js", full),
        ("vue-template-compiler/browser", "builtin vue-template-compiler"),
        ("vue/package.json", "node_modules/vue/package.json"),
    ];
    check(Config::app(&two.root), &spellings);
    check(Config { runtime_only_vue: true, ..Config::jest(&two.root) }, &[("vue", runtime)]);
    let three = disk(&[("node_modules/vue/package.json", r#"{ "version": "3.4.0" }"#)]);
    check(Config::app(&three.root), &[("vue", "This project has Vue 3.4.0 installed, and vuelet runs Vue 2 only")]);
}

#[cfg(unix)]
#[test]
fn scripts_reach_only_the_project_and_its_packages() {
    let disk = disk(&[
        ("../private.json", "{}"),
        ("../store/a/node_modules/a/package.json", "{}"),
        ("../store/a/node_modules/a/index.js", ""),
        ("../store/a/node_modules/a/inner.js", ""),
        ("../store/b/node_modules/b/index.js", ""),
        ("node_modules/.keep", ""),
    ]);
    let store = disk.root.with_file_name("store");
    std::os::unix::fs::symlink(store.join("a/node_modules/a"), disk.root.join("node_modules/a")).unwrap();
    std::os::unix::fs::symlink(store.join("b/node_modules/b"), store.join("a/node_modules/b")).unwrap();
    let loader = Loader::new(Config::app(&disk.root)).unwrap();
    let a = PathBuf::from(resolve_from(&loader, "main.js".as_ref(), "a"));
    assert_eq!(a, store.join("a/node_modules/a/index.js"));
    assert!(resolve_from(&loader, &a, "./inner").ends_with("a/inner.js") && loader.may_read(&a));
    assert!(resolve_from(&loader, &a, "b").ends_with("store/b/node_modules/b/index.js"));
    let private = disk.root.with_file_name("private.json");
    for specifier in ["../private.json", private.to_str().unwrap(), "a/../../../private.json", "@/../../private.json"] {
        assert_has(&resolve_from(&loader, "main.js".as_ref(), specifier), &["outside the project"]);
    }
    assert!(!loader.may_read(&private));
}

#[test]
fn env_files_are_read_from_the_least_specific() {
    let disk =
        disk(&[(".env", "\u{feff}VITE_A=1\r\nVITE_TITLE=My App # note\r\n"), (".env.development", "VITE_A='2'")]);
    let env = Loader::new(Config::app(&disk.root)).unwrap().env();
    assert_eq!([&env["VITE_A"], &env["VITE_TITLE"]], ["2", "My App"]);
    assert!(!Loader::new(Config::jest(&disk.root)).unwrap().env().contains_key("VITE_A"));
}

#[test]
fn an_app_imports_a_packages_es_module() {
    let disk = disk(&[
        ("src/main.js", "import 'fields'"),
        ("node_modules/fields/package.json", r#"{ "main": "common.js", "module": "es.js" }"#),
        ("node_modules/fields/common.js", ""),
        ("node_modules/fields/es.js", ""),
        ("node_modules/both/package.json", r#"{ "exports": { "require": "./common.js", "import": "./es.js" } }"#),
        ("node_modules/both/common.js", ""),
        ("node_modules/both/es.js", ""),
    ]);
    let builds = |config| {
        let loader = Loader::new(config).unwrap();
        loader.load(&disk.root.join("src/main.js")).unwrap();
        let build = |from: &str, name| resolve_from(&loader, from.as_ref(), name).contains("es.js");
        ["src/main.js", "src/old.cjs"].map(|from| ["fields", "both"].map(|name| build(from, name)))
    };
    // A package without `exports` is loaded once, in the build that was asked for first.
    assert_eq!(builds(Config::app(&disk.root)), [[true, true], [true, false]]);
    assert_eq!(builds(Config::jest(&disk.root)), [[false; 2]; 2]);
}
