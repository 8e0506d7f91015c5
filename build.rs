//! Tells the crate which release of `psl`, and so which Public Suffix List, is built in.

fn main() {
    println!("cargo::rerun-if-changed=Cargo.lock");
    let lock = std::fs::read_to_string("Cargo.lock").expect("Cargo.lock is readable");
    let mut after_name = lock.lines().skip_while(|line| *line != r#"name = "psl""#);
    let version = after_name.nth(1).and_then(|line| line.split('"').nth(1));
    let version = version.expect("Cargo.lock lists psl");
    println!("cargo::rustc-env=PSL_VERSION={version}");
}
