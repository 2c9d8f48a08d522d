//! Programs that are broken, or built to exhaust a parser.

use crate::support::Sandbox;

const PROMPT: &str = "SYSTEM_PROMPT = 'Answer questions about trains.'\n";

#[test]
fn no_nesting_overflows_the_stack() {
    let python = ["(", "(')',", "-", "not ", "lambda:", "a if b else ", "a+", "a.", "a**", "await ", "f'{"];
    let script = [
        "(",
        "(')',",
        "[']',",
        "{a:'}',b:",
        "{'}';",
        "!",
        "new ",
        "a=",
        "a=>",
        "a?b:",
        "a+",
        "a.",
        "if(a)",
        "do ",
        "`}${",
    ];
    let typed = ["<a>", "a<", "a as b<", "a as keyof "];
    for (path, units) in [("a.py", &python[..]), ("a.js", &script), ("a.tsx", &typed)] {
        for unit in units {
            let sandbox = Sandbox::with(&[(path, &format!("{PROMPT}{}a", unit.repeat(8000)))]);
            assert!(sandbox.run(&["check", path]).code < 2, "{unit} in {path}");
        }
    }
}

#[test]
fn names_that_refer_to_each_other_end() {
    let sandbox =
        Sandbox::with(&[("a.py", &format!("{PROMPT}def f():\n  return a.format()\na = b\nb = a + a\na = a.strip()"))]);
    assert_eq!(sandbox.run(&["check"]).code, 0);
}

#[test]
fn a_syntax_error_fails_the_check_only_where_prompts_are_at_stake() {
    let sandbox =
        Sandbox::with(&[("app.py", PROMPT), ("old.py", "print 'the prompt'"), ("flow.js", "let prompt: ?string")]);
    assert_eq!(sandbox.run(&["check"]).code, 0);
    sandbox.write("prompts.ts", "export const A = `Wrap the code in ``` marks`` please`;;)");
    let report = sandbox.json(&["check"]);
    assert_eq!(report["prompts"][1]["findings"][0]["rule"], "invalid-file", "{report}");
}
