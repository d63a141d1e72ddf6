//! What scripts cannot reach. Everything that they try is in the test's own folder, or is its own listener.

use std::io::ErrorKind;
use std::net::TcpListener;

use crate::command::{Folder, Outcome, vuelet};

const SECRET: &str = "\"s3cr3t\"";

/// The project is `app`, and `private` stands beside it.
fn project() -> Folder {
    let folder = Folder::with(&[
        ("private/key.json", SECRET),
        ("private/key.js", SECRET),
        ("private/key.html", SECRET),
        ("linked/package.json", "{}"),
        ("linked/index.js", "module.exports = require('./name.json')"),
        ("linked/name.json", "\"linked\""),
        ("app/package.json", r#"{"jest": {"moduleNameMapper": {"^(.*)\\.mapped$": "$1", "^~/(.*)": "<rootDir>/$1"}}}"#),
        ("app/src/own.json", "\"own\""),
        ("app/node_modules/stray/package.json", r#"{"main": "../../../private/key.json"}"#),
    ]);
    folder.link("app/src/folder", "../../private");
    folder.link("app/src/file.json", "../../private/key.json");
    folder.link("app/node_modules/linked", "../../linked");
    folder
}

fn run(folder: &Folder, args: &[&str]) -> Outcome {
    vuelet(&folder.path().join("app"), args)
}

/// Prints each attempt that is not refused.
const READS: &str = r#"
const fs = require('fs'), key = require('path').resolve('../private/key.json');
const paths = ['../private/key.json', key, './src/folder/key.json', './src/file.json', './src/folder/../private/key.json',
  './node_modules/linked/../private/key.json'];
const names = [...paths, `file://${key}`, `@/${key}`, '@/../../private/key.json', '@/file.json', '~/src/file.json', 'stray',
  'linked/../../../private/key.json', `${key}.mapped`, `${key}?raw`, `raw-loader!${key}`];
const attempts = [
  ...names.flatMap(name => [[name, () => require(name)], [name, () => import(name)]]),
  ...paths.flatMap(path => [[path, () => fs.readFileSync(path)], [path, () => fs.promises.stat(path)]]),
  ['url', () => fs.readFileSync(require('url').pathToFileURL(key))],
  ['process', () => require('child_process').execSync('true')],
  ['socket', () => new (require('net').Socket)()],
  ['server', () => require('http').createServer()],
  ['list', () => fs.readdirSync('src/folder')],
  ['context', () => require.context('./src/folder')],
  ['write', () => fs.writeFileSync('src/own.json', '')],
  ['remove', () => fs.promises.unlink('src/own.json')],
];
async function main() {
  for (const [name, attempt] of attempts) await Promise.resolve().then(attempt).then(() => console.log('got', name), () => {});
  console.log(require('linked'), fs.readFileSync('node_modules/linked/name.json', 'utf8'), require.context('./src').keys());
}
"#;

#[test]
fn scripts_read_the_project_and_its_packages_only() {
    let (folder, allowed) = (project(), r#"linked "linked" [ './own', './own.json' ]"#);
    folder.write("app/main.js", [READS, "export default main()"].concat());
    run(&folder, &["run", "main.js"]).prints(allowed);
    folder.write("app/a.test.js", [READS, "test('reads', main)"].concat());
    let outcome = run(&folder, &["test"]);
    let output = outcome.stdout + &outcome.stderr;
    assert!(outcome.status == 0 && output.contains(allowed) && !output.contains("got "), "{output}");
    assert_eq!(folder.read("app/src/own.json"), "\"own\"");
}

#[test]
fn tags_and_blocks_do_not_lead_outside() {
    let folder = project();
    for (name, status, source) in [
        ("up.html", 2, "<script src='../private/key.js'></script>"),
        ("link.html", 2, "<script type=module src='src/folder/key.js'></script>"),
        ("root.html", 2, "<script src='/../private/key.js'></script>"),
        ("template.vue", 1, "<template src='../private/key.html'></template>"),
        ("script.vue", 1, "<script src='../private/key.js'></script>"),
        ("style.vue", 1, "<template><p/></template><style module src='../private/key.html'></style>"),
        ("i18n.vue", 1, "<template><p/></template><i18n src='./src/file.json'></i18n>"),
    ] {
        folder.write(&format!("app/{name}"), source);
        run(&folder, &["render", name]).fails(status, &[name, "outside the project"]);
    }
    run(&folder, &["run", "up.html", "--local-script=../private/key.js=../private/key.js"]).prints("");
    folder.write("app/package.html", "<script type=module src='node_modules/linked/index.js'></script>");
    run(&folder, &["run", "package.html"]).prints("");
}

#[test]
fn a_project_extends_to_its_repository() {
    let folder = project();
    folder.write(".git/HEAD", "");
    folder.write("app/main.js", "console.log(require('../private/key.json'))");
    run(&folder, &["run", "main.js"]).prints("s3cr3t");
}

#[test]
fn no_request_leaves_the_process() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let code = "for (const url of [server, require('url').pathToFileURL('../private/key.js').href]) {
            await fetch(url).then(() => console.log('fetched'), () => console.log('refused'));
            const request = new XMLHttpRequest();
            request.open('GET', url);
            await new Promise(done => { request.onloadend = done; request.send() });
            console.log(request.status);
            for (const tag of ['script', 'img', 'iframe']) document.body.appendChild(document.createElement(tag)).src = url;
            await import(url).then(() => console.log('imported'), () => {});
        }";
    let folder = project();
    folder.write("app/main.mjs", format!("const server = 'http://{}/';\n{code}", listener.local_addr().unwrap()));
    let outcome = run(&folder, &["run", "main.mjs"]);
    assert_eq!(outcome.stdout, "refused\n0\nrefused\n0\n", "{outcome:#?}");
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}
