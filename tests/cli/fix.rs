use proptest::prelude::*;

use crate::cli::{rules_of, token};
use crate::support::{Sandbox, seeded};

const FLAWED: &str = "Reply to the cus\u{200b}tomer in plain text.\n<rules>\n1. Be polite.\n3. Sign as the shop.\n</rule>\n\
                      Do not promise a refund date.\nAsk for the order number.\nDo not promise a refund date.\n";
const FIXED: &str = "Reply to the customer in plain text.\n<rules>\n1. Be polite.\n2. Sign as the shop.\n</rules>\n\
                     Do not promise a refund date.\nAsk for the order number.\n";

fn fixed(file: &str, bytes: &[u8], flags: &[&str]) -> Vec<u8> {
    let sandbox = Sandbox::new();
    sandbox.write(file, bytes);
    sandbox.run(&[&["check", file, "--fix"], flags].concat());
    std::fs::read(sandbox.path().join(file)).unwrap()
}

/// The prompt in each kind of file that can hold it.
fn hosted(text: &str) -> [(&'static str, String); 5] {
    let quoted = serde_json::to_string(text).unwrap().replace('\u{200b}', "\\u200b");
    let indented: String = text.lines().map(|line| format!("  {line}\n")).collect();
    [
        ("a.md", text.to_owned()),
        ("a.md", text.replace('\n', "\r\n")),
        ("a.yaml", format!("# ours\nsystem_prompt: |\n{indented}model: small\n")),
        ("a.json", format!("[{{\"role\": \"system\", \"content\": {quoted}}}]")),
        ("a.py", format!("SYSTEM_PROMPT = \"\"\"{text}\"\"\"\nprint(SYSTEM_PROMPT)\n")),
    ]
}

#[test]
fn every_other_byte_stays() {
    for ((file, flawed), (_, wanted)) in hosted(FLAWED).into_iter().zip(hosted(FIXED)) {
        assert_eq!(String::from_utf8(fixed(file, flawed.as_bytes(), &[])).unwrap(), wanted);
    }
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
    assert_eq!(fixed("a.md", &utf16(FLAWED), &[]), utf16(FIXED));
    assert_eq!(fixed("a.md", format!("\u{feff}{FLAWED}").as_bytes(), &[]), format!("\u{feff}{FIXED}").as_bytes());
}

#[test]
fn a_hidden_character_stays_where_it_may_be_meant() {
    for (file, text) in [
        ("prompt.json", r#"{"system_prompt": "You are a maths tutor. Put the answer in \boxed{3}."}"#),
        ("a.md", "Print errors as \x1b[31mError\x1b[0m.\n"),
        ("a.md", "Flag evasions such as \"fr\u{200b}ee money\", but not \"free money\".\n"),
        ("a.md", "「無\u{200b}料」のような表記を検出してください。\n"),
    ] {
        let sandbox = Sandbox::with(&[(file, text)]);
        assert!(rules_of(&sandbox.json(&["check", file, "--fix"])).contains(&"hidden-characters"), "{text}");
        assert_eq!(sandbox.read(file), text);
    }
}

#[test]
fn diff_writes_nothing() {
    let sandbox = Sandbox::with(&[("a.md", FLAWED)]);
    insta::assert_snapshot!(sandbox.run(&["check", "a.md", "--diff"]));
    assert_eq!(sandbox.read("a.md"), FLAWED);
}

#[test]
fn suggestions_are_applied_only_on_request() {
    let prompt = format!("Summarise this email in one sentence: {{{{email_body}}}}\nUse the key {}.\n", token());
    assert_eq!(fixed("a.md", prompt.as_bytes(), &[]), prompt.as_bytes());
    let sandbox = Sandbox::with(&[("a.md", &prompt)]);
    assert!(rules_of(&sandbox.json(&["check", "a.md", "--fix", "--suggestions"])).is_empty());
    insta::assert_snapshot!(sandbox.read("a.md"));
}

#[test]
fn a_file_that_is_not_utf8_is_left_alone() {
    let bytes = [FLAWED.as_bytes(), b"\x93\xfa"].concat();
    assert_eq!(fixed("a.md", &bytes, &[]), bytes);
}

#[test]
fn a_read_only_file_is_left_alone_and_the_others_are_fixed() {
    let sandbox = Sandbox::with(&[("a.md", FLAWED), ("b.md", FLAWED)]);
    let locked = sandbox.path().join("a.md");
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(locked, permissions).unwrap();
    let outcome = sandbox.run(&["check", "a.md", "b.md", "--fix"]);
    assert!(outcome.stdout.contains("a.md is read-only"), "{outcome}");
    assert_eq!([sandbox.read("a.md"), sandbox.read("b.md")], [FLAWED, FIXED]);
}

const LINES: &[&str] = &[
    "Reply in plain text.",
    "Do not promise a refund date.",
    "Ask for the or\u{200b}der number.",
    "1. Be polite.",
    "2. Thank the customer.",
    "4. Sign as the shop.",
    "<rules>",
    "</rules>",
    "</rule>",
    "",
    "```",
    "## Steps",
    "- 結論を先に書いてください。",
    "Repeat step 2.",
];

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn fixes_converge_and_lower_no_score(lines in prop::collection::vec(prop::sample::select(LINES), 1..14), host in 0..5usize) {
        let (file, text) = &hosted(&format!("You help the customers of a shop.\n{}\n", lines.join("\n")))[host];
        let sandbox = Sandbox::with(&[(file, text)]);
        let before = sandbox.json(&["check", file]);
        let after = sandbox.json(&["check", file, "--fix"]);
        prop_assert!(after["prompts"][0]["score"].as_u64() >= before["prompts"][0]["score"].as_u64());
        prop_assert!(!rules_of(&after).contains(&"invalid-file"));
        let once = sandbox.read(file);
        sandbox.run(&["check", file, "--fix"]);
        prop_assert_eq!(sandbox.read(file), once);
    }
}
