//! Links the binary at a fixed address.
//!
//! Unicode and locale tables hold some 250,000 pointers. In a position-independent executable the system patches
//! them all before `main`, which takes longer than mounting a small app.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
