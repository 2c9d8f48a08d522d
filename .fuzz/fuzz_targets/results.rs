//! A file of eval results through its reader, the gate, the audit and every renderer. The first byte picks the suite.
#![no_main]

use promptflow_fuzz::{in_project, judge, pick};

/// Each with whether the file is its own baseline.
const SUITES: &[(&str, bool)] = &[
    ("gate: {a: {}}", false),
    ("gate: {a: {prompts: a.md, min_pass_rate: 50%, safety: {tags: [safety]}, segments: {category: {}}}}", true),
    ("gate: {a: {pass_when: {accuracy: {min: 0.5}}, metrics: {latency_p95_ms: {max: 2000}}}}", false),
    ("gate: {a: {columns: {case: id, verdict: passed, scores: [score]}}}", false),
    ("gate: {a: {rubric: {axes: [accuracy, logic], min_total: 4, floors: {accuracy: 2}}}}", true),
];
const PROMPT: &[u8] = b"Answer the customer. For example: How long do I have to return an item? You have 30 days.";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(((settings, against_itself), bytes)) = pick(SUITES, input) else { return };
    in_project(settings, &[("results", bytes), ("a.md", PROMPT)], |project| judge(project, "results", against_itself));
});
