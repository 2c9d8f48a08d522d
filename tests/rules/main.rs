#[path = "../support/mod.rs"]
mod support;

use support::Sandbox;

#[test]
fn every_example_in_the_rules_files_holds() {
    let outcome = Sandbox::new().run(&["rules", "--test"]);
    assert_eq!(outcome.code, 0, "{outcome}");
}
