//! Each example, driven by its steps, prints what real Vue on jsdom prints.

use std::process::Command;
use std::{env, fs};

use crate::command::{repository, vuelet};

fn check(name: &str, args: &[&str]) {
    let expected = fs::read_to_string(repository(&format!("tests/examples/{name}.out"))).unwrap();
    vuelet(&repository("examples").join(name), &[&["render", "--script", "steps.js"], args].concat()).prints(&expected);
}

#[test]
fn pages() {
    for name in ["templates", "todomvc", "grid", "tree", "modal"] {
        check(name, &["index.html"]);
    }
}

#[test]
fn templates_compile() {
    let folder = repository("examples/templates");
    vuelet(&folder, &["compile", "text.html"]).prints(r#"with(this){return _c('div',[_v("编译")])}"#);
    vuelet(&folder, &["compile", "profile.html"]).prints(concat!(
        r#"with(this){return _c('div',{key:"112",staticStyle:{"color":"red","margin":"120px"},attrs:{"id":"app"}},"#,
        r#"[_c('div',[_v(_s(name)+" "),_c('span',{staticClass:"footer"},[_v("text1 "+_s(age)+" text2 "+_s(name)+" text3")]),"#,
        r#"_v(" 你好 ")]),_v(" "),_c('span',[_v(_s(age))]),_v(" "),_c('br')])}"#
    ));
}

/// The project's packages come from npm. Only CI insists on having that.
#[test]
fn bookshelf() {
    let folder = repository("examples/bookshelf");
    let install = || Command::new("npm").args(["install", "--no-audit", "--no-fund"]).current_dir(&folder).output();
    if !folder.join("node_modules/vuex").exists() && !install().is_ok_and(|npm| npm.status.success()) {
        assert!(env::var_os("CI").is_none(), "npm install failed in {}", folder.display());
        return eprintln!("skipped: npm could not install the packages of examples/bookshelf");
    }
    check("bookshelf", &["src/main.js", "--route", "/api/books=api/books.json"]);
}
