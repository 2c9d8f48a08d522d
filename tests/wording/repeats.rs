use crate::support::Sandbox;

fn fixed(file: &str, text: &str) -> String {
    let sandbox = Sandbox::with(&[(file, text)]);
    let done = sandbox.run(&["check", "--fix", file]);
    assert!(done.code < 2, "{done}");
    sandbox.read(file)
}

#[test]
fn an_exact_line_is_removed_and_no_other_byte() {
    let cases = [
        ("a.md", "Answer the question.\n- Name the page.\n- Be kind.\n<- Name the page.\n>"),
        ("a.md", "Answer the question.\r\nName the page.\r\nBe kind.<\r\nName the page.>"),
        ("a.md", "Answer the question.\n\nName the page.\n\n<Name the page.\n\n>Be kind.\n"),
        ("a.md", "質問に答えてください。\n- 出典を書いてください。\n<- 出典を書いてください。\n>"),
        (
            "a.prompt.yml",
            "messages:\n  - role: user\n    content: |\n      Name the page.\n      Be kind.\n<      Name the page.\n>",
        ),
    ];
    for (file, marked) in cases {
        let [before, repeat, after] = marked.split(['<', '>']).collect::<Vec<_>>()[..] else { panic!("{marked}") };
        assert_eq!(fixed(file, &format!("{before}{repeat}{after}")), format!("{before}{after}"));
    }
}

#[test]
fn a_repeat_stays_where_removing_it_could_change_something() {
    let cases = [
        ("a.md", "Answer the question.\n1. Name the page.\n2. Be kind.\n3. Name the page.\n"),
        ("a.md", "Answer the question.\nNever guess a date.\nDo not guess a date.\n"),
        ("a.md", "Answer the question.\nName the page.\nName the page. Be kind.\n"),
        ("a.md", "Answer the question.\n- Name the page.\n- Name the page.\n  - In bold.\n"),
        ("a.py", "SYSTEM_PROMPT = \"\"\"You answer questions.\nName the page.\nBe kind.\nName the page.\"\"\"\n"),
    ];
    for (file, text) in cases {
        let report = Sandbox::with(&[(file, text)]).run(&["check", file]);
        assert!(report.stdout.contains("duplicate-instruction"), "{text}: {report}");
        assert_eq!(fixed(file, text), text);
    }
}

#[test]
fn a_repeat_stays_where_it_may_depend_on_the_line_above() {
    for text in [
        "The customer may give a card number.\nNever repeat it in your reply.\nThe customer may give a password.\nNever repeat it in your reply.\n",
        "- Look up the order.\n- If the call fails, alert the owner.\n- Charge the card.\n- If the call fails, alert the owner.\n",
        "A customer may want a refund.\nHand the chat to an agent.\nA customer may threaten to sue.\nHand the chat to an agent.\n",
        "Ask for the order number.\nCheck the spelling twice.\nAsk for the postcode.\nCheck the spelling twice.\n",
        "Name the page.\nBe kind.\nName the page.\nPut it in bold.\n",
        "タイトルを書いてください。\n20文字以内にしてください。\n副題を考えてください。\n20文字以内にしてください。\n",
        "タイトルを書いてください。\n絵文字は使わないでください。\n副題を書いてください。\n絵文字は使わないでください。\n",
    ] {
        assert_eq!(fixed("a.md", text), text);
    }
}
