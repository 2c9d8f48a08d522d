#[path = "../support/mod.rs"]
mod support;

use support::Sandbox;

#[test]
fn bad_usage_exits_with_2() {
    assert_eq!(Sandbox::new().run(&["check", "--min-score", "101"]).code, 2);
}
