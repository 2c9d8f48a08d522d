use crate::support::Sandbox;

fn fixed(file: &str, text: &str) -> String {
    let sandbox = Sandbox::with(&[(file, text)]);
    let outcome = sandbox.run(&["check", "--fix", file]);
    assert!(outcome.code < 2, "{outcome}");
    sandbox.read(file)
}

#[test]
fn a_mismatched_closing_tag_takes_the_name_of_the_open_one() {
    let text = "Summarize the notes.\r\n<notes>\r\n{{notes}}\r\n</note>\r\n";
    assert_eq!(fixed("prompt.md", text), text.replace("</note>", "</notes>"));
}

#[test]
fn a_forgotten_slash_is_added() {
    let text = "次の議事録を要約してください。\n<議事録>\n{{minutes}}\n<議事録>\n";
    assert_eq!(fixed("prompt.md", text), text.replace("}\n<", "}\n</"));
}

#[test]
fn tags_stay_where_a_sentence_uses_the_closing_name() {
    let text = "Summarize what is in the <report> tags.\n<notes>\n{{notes}}\n</report>\n";
    assert_eq!(fixed("prompt.md", text), text);
}

#[test]
fn a_closing_tag_stays_where_two_parts_may_each_have_lost_a_tag() {
    for (open, end) in [
        ("input", "output"),
        ("user_input", "user_output"),
        ("doc_a", "doc_b"),
        ("user", "user_question"),
        ("入力", "出力"),
    ] {
        let text = format!("Answer like this.\n<{open}>\nWhere is my book?\nIt ships on Monday.\n</{end}>\n");
        assert_eq!(fixed("prompt.md", &text), text);
    }
    for (content, end) in [("{{notes}}", "text"), ("We met.\nWe left.", "mintues")] {
        let text = format!("Summarize this.\n<minutes>\n{content}\n</{end}>\n");
        assert_eq!(fixed("prompt.md", &text), text.replace(&format!("</{end}"), "</minutes"));
    }
}

const STEPS: &str = "1. Read the email.\n2. Find the order.\n4. Check the stock.\n5. Write the reply.\n";

#[test]
fn only_a_list_that_is_to_be_carried_out_is_renumbered() {
    for lead in ["Follow these steps:", "Here are the steps:", "Work step by step.", "以下の手順で対応してください。"]
    {
        let text = format!("You help the customers of a shop.\n{lead}\n{STEPS}");
        assert_eq!(fixed("a.md", &text), text.replace('4', "3").replace('5', "4"));
    }
    for lead in [
        "Follow these steps from SOP-12:",
        "Do one of the following:",
        "Translate these steps:",
        "What is missing here?",
        "Classify the ticket by its workflow step:",
        "以下の手順書を英訳してください。",
        "次のいずれかを実行してください。",
    ] {
        let text = format!("You help the customers of a shop.\n{lead}\n{STEPS}");
        assert_eq!(fixed("a.md", &text), text);
    }
}

#[test]
fn steps_stay_however_they_are_referred_to() {
    let steps = format!("You help the customers of a shop.\nFollow these steps:\n{STEPS}\n");
    let references = [
        "④は省略可。",
        "Skip IV.",
        "Four is optional.",
        "Resume at step {{n}}.",
        "Report the `failed_step`.",
        "{% include 'b.j2' %}",
    ];
    for text in references
        .map(|it| format!("{steps}{it}\n"))
        .into_iter()
        .chain([steps.replace("\n4.", "\n**3.** Wait for it.\n4.")])
    {
        assert_eq!(fixed("a.j2", &text), text);
    }
    let code = |rest: &str| format!("SYSTEM_PROMPT = \"\"\"{steps}\"\"\"\n{rest}\n");
    for text in [code("NOTE = 'Skip step 4.'"), code("RETRY_PROMPT = 'Go back to step four and try again.'")] {
        assert_eq!(fixed("a.py", &text), text);
    }
    assert!(fixed("a.py", &code("RETRIES = 10")).contains("3. Check"));
}

#[test]
fn a_list_is_renumbered_in_its_own_digits_and_file_syntax() {
    let text = "返信を書いてください。\n１．挨拶する\n２．回答する\n４．締める\n";
    assert_eq!(fixed("prompt.md", text), text.replace('４', "３"));
    let text = r#"[{"role": "user", "content": "Triage the bug.\n1. Read it.\n1. Run it.\n2. Label it."}]"#;
    assert_eq!(fixed("chat.json", text), text.replace("2. Label", "3. Label").replace("1. Run", "2. Run"));
}

#[test]
fn numbers_that_mean_something_stay() {
    for text in [
        "Triage the bug.\n1. Read it.\n2. Run it.\n4. Label it.\nIf it is a duplicate, skip step 4.\n",
        "Reply with the number of the queue:\n1. Sales\n2. Support\n4. Press\n",
        "Triage the bug.\n## 1. Read\nRead it.\n## 2. Run\nRun it.\n## 4. Label\nLabel it.\n",
    ] {
        assert_eq!(fixed("prompt.md", text), text);
    }
}

#[test]
fn not_even_a_suggestion_renumbers_a_code_or_a_step_that_is_referred_to() {
    for text in [
        "Sort the mail.\n1. Orders\n2. Complaints\n4. Job applications\n",
        "Sort the mail.\n1. Keep the orders.\n2. File the bills.\n4. Drop the rest.\nReply as {\"action\": 4}.\n",
        "Sort the mail.\n1. Keep the orders.\n2. File the bills.\n4. Drop the rest.\nReply with one digit.\n",
        "Sort the mail.\n1. Open the box.\n2. Read each letter.\n4. File the bills.\nSkip step four on Sundays.\n",
        "## Step 1: Open\nIf it is empty, go to step 4.\n## Step 2: Read\nRead it.\n## Step 4: Close\nClose it.\n",
        "問い合わせを振り分けてください。\n１．請求\n２．配送\n４．返品\n",
        "返信してください。\n1. 挨拶を書いてください。\n2. 回答を書いてください。\n4. 署名を書いてください。\n4は省略できます。\n",
    ] {
        let sandbox = Sandbox::with(&[("prompt.md", text)]);
        let outcome = sandbox.run(&["check", "--fix", "--suggestions", "prompt.md"]);
        assert!(outcome.stdout.contains("list-numbering"), "{outcome}");
        assert_eq!(sandbox.read("prompt.md"), text);
    }
}
