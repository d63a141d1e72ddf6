//! The npm tarball installs, and `npx vuelet` runs the binary in it.

use std::process::Command;

#[test]
fn npx_runs_the_packed_binary() {
    if Command::new("npm").arg("--version").output().is_err() && std::env::var_os("CI").is_none() {
        return eprintln!("skipped: npm is not installed");
    }
    let project = tempfile::TempDir::with_prefix("mon été ").unwrap();
    let run = |program: &str, args: &[&str]| {
        let output = Command::new(program).args(args).current_dir(&project).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    std::fs::write(project.path().join("package.json"), "{}").unwrap();
    let tarball = run(env!("CARGO_BIN_EXE_xtask"), &["dist", "--binary", "/bin/echo", "--out", "."]);
    run("npm", &["install", "--offline", "--no-audit", "--no-fund", &tarball]);
    assert_eq!(run("npx", &["--offline", "vuelet", "test", "a b"]), "test a b");
    assert!(project.path().join("node_modules/vuelet/LICENSE-MIT").is_file());
}
