//! Input whose cost would grow faster than its size.

use crate::support::Sandbox;

const SCRIPT: &str = "const systemPrompt = 'Answer questions about trains.';\n";

#[test]
fn a_script_that_would_exhaust_its_parser_is_invalid() {
    for (unit, times) in [("a<(b=", 40), ("a <\n{[", 40), ("a<", 20_000), ("a<b,", 20_000), ("a?(b):c=>", 20_000)] {
        let sandbox = Sandbox::with(&[("a.ts", &format!("{SCRIPT}x = {}1", unit.repeat(times)))]);
        let finding = &sandbox.json(&["check", "a.ts"])["prompts"][0]["findings"][0];
        assert_eq!(finding["rule"], "invalid-file", "{unit}");
        assert!(finding["message"].as_str().unwrap().contains("nested too deeply"), "{finding}");
    }
}

#[test]
fn a_long_script_of_ordinary_comparisons_and_arrows_is_read() {
    let line = "if (a < b) c = d.map((e) => f<G<H>>([e]))\n";
    let report = Sandbox::with(&[("a.ts", &(line.repeat(5_000) + SCRIPT))]).json(&["check", "a.ts"]);
    assert_eq!((&report["passed"], &report["prompts"][0]["name"]), (&true.into(), &"systemPrompt".into()));
}
