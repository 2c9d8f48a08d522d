//! A prompt file through its reader, every rule, the fixes and every renderer. The first byte picks its name.
#![no_main]

use promptflow::lint::{FileReport, Safety};
use promptflow::run::check::{Checker, Flags, Target};
use promptflow::text::decode;
use promptflow_fuzz::{in_project, pick, render_check};

const NAMES: &[&str] = &[
    "a.md",
    "a.txt",
    "a.j2",
    "a.hbs",
    "a.mustache",
    "a.liquid",
    "a.prompty",
    "a.prompt",
    "a.rdt.md",
    "skprompt.txt",
    "AGENTS.md",
    "SKILL.md",
    ".claude/agents/a.md",
    ".claude/commands/a.md",
    "a.mdc",
    "a.prompt.md",
    "a.instructions.md",
    "a.agent.md",
    "a.prompt.yml",
    "promptfooconfig.yaml",
    ".gemini/commands/a.toml",
    "agents.yaml",
    "a.yaml",
    "a.json",
    "a.jsonl",
    "a.toml",
    "a.py",
    "a.ts",
    "a.tsx",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((name, bytes)) = pick(NAMES, input) else { return };
    in_project("", &[], |project| {
        let checker =
            Checker::new(project, Flags { max_tokens: Some(200), sections: true, ..Flags::default() }).unwrap();
        let target = Target { path: name.into(), named: true };
        let file = checker.check_bytes(&target, bytes, checker.disk());
        assert_placed(&file, &decode(bytes).unwrap_or_else(|lossy| lossy));
        if file.prompts.iter().flat_map(|prompt| &prompt.findings).any(|finding| finding.fix.is_some()) {
            checker.rewrite(&target, bytes, Safety::Suggestion);
        }
        render_check(&checker, file);
    });
});

fn assert_placed(file: &FileReport, text: &str) {
    let widths: Vec<usize> = text.split('\n').map(|line| line.chars().count()).collect();
    for finding in file.prompts.iter().flat_map(|prompt| &prompt.findings) {
        assert!(!finding.locations.is_empty(), "{} has no place", finding.rule);
        for place in &finding.locations {
            let (at, rule) = (place.location, &finding.rule);
            assert!(text.get(place.span.range()).is_some(), "{rule} points at no text: {:?}", place.span);
            assert!(at.column <= widths[at.line - 1] + 1 && at.end_column <= widths[at.end_line - 1] + 1, "{rule}");
        }
    }
}
