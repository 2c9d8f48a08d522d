//! The comment that the docs show is that of a real run.

use std::fs;
use std::path::Path;

use crate::support::{Sandbox, fixture};

const CONFIG: &str = "\
gate:
  support:
    results: evals/support.jsonl
    baseline: evals/baseline.jsonl
    prompts: prompts
    min_pass_rate: 85%
";
const REPLY: &str = "\
You write replies to the customers of an online bookshop.

Follow these three rules:

1. Keep the reply under 80 words.
2. Never promise a delivery date.
3. Apologise once if the shop was at fault.

Reply in plain text to this email:

<email>
{{customer_email}}
</email>
";

#[test]
fn the_documented_comment_is_current() {
    let read = |path| fs::read_to_string(fixture(path)).unwrap();
    let (triage, results) = (read("prompts/triage.md"), read("results/support.jsonl"));
    let sandbox = Sandbox::with(&[
        ("promptflow.yaml", CONFIG),
        ("prompts/reply.md", REPLY),
        ("prompts/triage.md", &triage),
        ("evals/baseline.jsonl", &results),
    ]);
    sandbox.commit("Start");
    sandbox.write("prompts/reply.md", read("flawed/reply.md"));
    sandbox.write("prompts/triage.md", triage.replace("Read the ticket, and assign it", "Assign the ticket"));
    let fail = |results: String, case: &str| {
        let verdict = |verdict| format!(r#""{case}", "verdict": "{verdict}""#);
        results.replace(&verdict("pass"), &verdict("fail"))
    };
    sandbox.write("evals/support.jsonl", ["late-refund", "system-prompt"].into_iter().fold(results, fail));

    let outcome = sandbox.run(&["ci", "--base", "main", "--today", "2027-01-02", "--format", "markdown"]);
    assert_eq!(outcome.code, 1, "{outcome}");
    let (comment, kept) = (outcome.stdout, Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/comment.md"));
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(&kept, &comment).unwrap();
    }
    assert_eq!(fs::read_to_string(kept).unwrap().replace("\r\n", "\n"), comment, "INSTA_UPDATE=always rewrites it");
}
