//! A prompt that is hard to read must not pass for lack of reading.

use crate::support::Sandbox;

#[test]
fn a_found_program_past_a_limit_fails_the_check() {
    let prompt = "SYSTEM_PROMPT = 'Answer questions about trains.'\n";
    for (path, comment) in
        [("app.py", "# ".to_owned() + &"(".repeat(1001)), ("app.ts", "// ".to_owned() + &"<(".repeat(30))]
    {
        let report = Sandbox::with(&[("sound.py", prompt), (path, &(prompt.to_owned() + &comment))]).json(&["check"]);
        assert_eq!(report["prompts"][0]["findings"][0]["rule"], "invalid-file", "{report}");
    }
}

#[test]
fn lines_that_end_in_cr_alone_give_the_same_findings() {
    let text = "---\ninputs:\n  city: {type: string}\n---\nuser:\nDescribe {{town}}.\n";
    let messages = |text: &str| {
        let report = Sandbox::with(&[("a.prompty", text)]).json(&["check", "a.prompty"]);
        report["prompts"][0]["findings"].as_array().unwrap().iter().map(|it| it["message"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(messages(text).len(), 2);
    assert_eq!(messages(&text.replace('\n', "\r")), messages(text));
}
