use serde_json::json;

use crate::evidence::{record, record_run, run_on};
use crate::gate::runs::*;
use crate::support::{Outcome, Sandbox};

const COVERS: &str = "prompts: prompts, cases: cases.yaml, reference_data: 'data/*.csv', depends_on: app.py";
const PROMPT: &str = "Answer the customer's question briefly.\nQuestion: {{question}}\n";

fn covering(settings: &str) -> Sandbox {
    let sandbox = project(&format!("{COVERS}, {settings}"), &plain("P"));
    for (path, text) in
        [("prompts/a.txt", PROMPT), ("cases.yaml", "one"), ("data/prices.csv", "1"), ("app.py", ""), ("other.md", "")]
    {
        sandbox.write(path, text);
    }
    sandbox
}

/// Its results are of 2020-01-01.
fn recorded(settings: &str) -> Sandbox {
    let sandbox = covering(settings);
    record_run(&sandbox, "2020-01-01", &plain("P"), &[]);
    sandbox
}

fn on(sandbox: &Sandbox, today: &str) -> Judged {
    gate(sandbox, &["--today", today])
}

fn commit_on(sandbox: &Sandbox, date: &str) {
    sandbox.git(&["init", "-q"]);
    sandbox.git(&["add", "-A"]);
    let mut git = std::process::Command::new("git");
    git.current_dir(sandbox.path()).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    git.env("GIT_COMMITTER_DATE", format!("{date}T12:00:00Z")).env("GIT_CONFIG_NOSYSTEM", "1");
    assert_eq!(
        Outcome::of(git.args(["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", date]))
            .code,
        0
    );
}

#[test]
fn the_model_changed() {
    let sandbox = recorded("model: small-1");
    on(&sandbox, "2020-01-02").passes();
    sandbox.write("promptflow.yaml", config(&format!("{COVERS}, model: small-2")));
    on(&sandbox, "2020-01-02").fails("stale", "the results are from small-1, and the suite uses small-2");

    sandbox.write("run.jsonl", file(json!({"model": "acme:chat:small-2"}), &plain("P")));
    gate(&sandbox, &["--fresh"]).passes();
    sandbox.write("run.jsonl", file(json!({"model": "acme:chat:very-small-2"}), &plain("P")));
    on(&sandbox, "2020-01-02").fails("stale", "the model changed");
}

#[test]
fn a_covered_prompt_changed() {
    let sandbox = recorded("");
    sandbox.write("other.md", "not covered");
    sandbox.write("prompts/.DS_Store", "litter");
    sandbox.write("prompts/a.txt", PROMPT.replace('\n', "\r\n"));
    std::fs::rename(sandbox.path().join("prompts/a.txt"), sandbox.path().join("prompts/moved.txt")).unwrap();
    on(&sandbox, "2020-01-02").passes().notes("the record of 2020-01-01");
    sandbox.write("prompts/b.txt", "Sign off.");
    on(&sandbox, "2020-01-02").fails("stale", "a prompt changed since the results were made: prompts/b.txt");
}

#[test]
fn a_dependency_changed() {
    let sandbox = recorded("");
    sandbox.write("app.py", "changed");
    on(&sandbox, "2020-01-02").fails("stale", "depends on changed since the results were made: app.py");
}

#[cfg(unix)]
#[test]
fn a_linked_folder_of_prompts_is_covered() {
    let sandbox = covering("");
    sandbox.write("common/tone.txt", "Be kind.");
    for (target, link) in [("../common", "prompts/common"), ("../prompts", "common/loop")] {
        std::os::unix::fs::symlink(target, sandbox.path().join(link)).unwrap();
    }
    record(&sandbox, &[]);
    sandbox.write("common/tone.txt", "Be curt.");
    gate(&sandbox, &[]).fails("stale", "prompts/common/tone.txt");
}

#[test]
fn recording_again_does_not_make_results_fresh() {
    let sandbox = recorded("");
    sandbox.write("prompts/a.txt", "Answer at length.");
    assert_eq!(record(&sandbox, &["--today", "2020-01-02"])["passed"], false);
    gate(&sandbox, &["--today", "2020-01-02", "--fresh"]).fails("stale", "prompts/a.txt");
    record_run(&sandbox, "2020-01-02", &plain("P"), &[]);
    on(&sandbox, "2020-01-02").passes();
}

#[test]
fn results_in_git_need_no_record_and_a_late_one_does_not_clear_them() {
    let sandbox = covering("model: small-1");
    sandbox.commit("results");
    sandbox.write("other.md", "not covered");
    sandbox.commit("other");
    gate(&sandbox, &[]).passes().notes("known from git");
    sandbox.write("prompts/a.txt", "Answer at length.");
    sandbox.write("promptflow.yaml", config(&format!("{COVERS}, model: small-2")));
    sandbox.commit("prompt");
    gate(&sandbox, &["--fresh"]).fails("stale", "prompts/a.txt").fails("stale", "from small-1");
    record(&sandbox, &[]);
    gate(&sandbox, &[]).fails("stale", "prompts/a.txt").fails("stale", "from small-1");
}

#[test]
fn the_templates_in_a_file_tell_what_it_was_made_from() {
    let row = json!({"success": true, "failureReason": 0, "promptIdx": 0, "testIdx": 0, "vars": {"question": "Hi"},
        "testCase": {"description": "greets", "assert": [{"type": "is-json"}]}, "provider": {"id": "echo"}, "prompt": {"label": "main"}});
    for label in ["main".to_owned(), format!("prompts/a.txt: {PROMPT}")] {
        let prompts = json!([{"raw": PROMPT.trim(), "label": label, "provider": "echo"}]);
        let results =
            json!({"evalId": "e", "results": {"version": 3, "prompts": prompts, "results": [row]}, "config": {}});
        let sandbox = covering("");
        sandbox.write("run.json", results.to_string());
        gate(&sandbox, &["run.json"]).passes().notes("the prompt templates");
        sandbox.write("prompts/a.txt", PROMPT.replace("briefly", "in full"));
        gate(&sandbox, &["run.json", "--fresh"]).fails("stale", "prompts/a.txt");
        sandbox.write("prompts/a.txt", "Write a limerick about {{topic}}.");
        gate(&sandbox, &["run.json"]).fails("stale", if label == "main" { "nothing shows" } else { "a.txt" });
        assert_eq!(gate(&sandbox, &["run.json", "--fresh"]).0["passed"], label == "main");
    }
}

#[test]
fn one_part_of_a_file_does_not_vouch_for_the_others() {
    let prompts = ["Be brief.", "Be kind."].map(|raw| json!({"raw": raw, "label": format!("prompts/a.txt: {raw}")}));
    let row = json!({"success": true, "promptIdx": 0, "testCase": {"assert": [{"type": "is-json"}]}, "provider": {"id": "echo"}, "vars": {}});
    let sandbox = covering("");
    sandbox.write(
        "run.json",
        json!({"evalId": "e", "results": {"version": 3, "prompts": prompts, "results": [row]}}).to_string(),
    );
    sandbox.write("prompts/a.txt", "Be brief.\n---\nBe kind.\n");
    gate(&sandbox, &["run.json"]).passes();
    sandbox.write("prompts/a.txt", "Be brief.\n---\nBe curt.\n");
    gate(&sandbox, &["run.json"]).fails("stale", "prompts/a.txt");
}

#[test]
fn reference_data_has_thirty_days_from_its_first_change() {
    let sandbox = recorded("");
    for (date, prices) in [("2020-01-02", "1"), ("2020-01-10", "2"), ("2020-02-05", "3")] {
        sandbox.write("data/prices.csv", prices);
        commit_on(&sandbox, date);
    }
    on(&sandbox, "2020-02-09").passes().notes("rerun the eval by 2020-02-09");
    on(&sandbox, "2020-02-10").fails("stale", "changed on 2020-01-10, over 30 days ago: data/prices.csv");
}

#[test]
fn a_change_of_reference_data_that_cannot_be_dated_counts_from_the_run() {
    let sandbox = recorded("");
    sandbox.write("data/prices.csv", "2");
    on(&sandbox, "2020-01-31").passes().notes("at some time since 2020-01-01");
    on(&sandbox, "2020-02-01").fails("stale", "the reference data");
}

#[test]
fn the_cases_changed() {
    let sandbox = recorded("");
    sandbox.write("cases.yaml", "one");
    on(&sandbox, "2020-01-02").passes();
    sandbox.write("cases.yaml", "two");
    on(&sandbox, "2020-01-02").fails("stale", "the cases changed since the results were made: cases.yaml");
}

#[test]
fn a_change_of_requirements_came_into_force() {
    let sandbox = recorded("log: [{date: 2020-02-01, kind: requirements_change, note: new refund rules}]");
    on(&sandbox, "2020-01-31").passes().notes("will change on 2020-02-01");
    on(&sandbox, "2020-02-01").fails("stale", "(new refund rules), and the results are from 2020-01-01");
    run_on(&sandbox, "2020-02-01", &plain("P"));
    gate(&sandbox, &["--today", "2020-02-01", "--fresh"]).passes();
    sandbox.write("undated.xml", r#"<testsuites><testsuite><testcase name="a"/></testsuite></testsuites>"#);
    let undated = ["undated.xml", "--baseline", "none", "--today", "2020-02-01", "--fresh"];
    gate(&sandbox, &undated[..5]).fails("stale", "nothing shows that the results are newer");
    gate(&sandbox, &undated).passes();
}

#[test]
fn a_production_failure_has_fourteen_days_to_become_a_case() {
    let logged = |case: &str| {
        recorded(&format!("log: [{{date: 2020-01-10, kind: production_failure, note: wrong total, {case}}}]"))
    };
    on(&logged(""), "2020-01-23").passes().notes("must become a case before 2020-01-24");
    on(&logged(""), "2020-01-24").fails("stale", "has gone 14 days without becoming a case");
    on(&logged("case: c9"), "2020-01-24").fails("stale", "the results have no `c9`");
    on(&logged("case: c0"), "2020-01-24").passes();
}

#[test]
fn results_grow_old() {
    on(&recorded(""), "2020-04-10").passes().notes("rerun the eval by 2020-04-10");
    on(&recorded(""), "2020-04-11").fails("stale", "101 days ago, and the suite allows 100");
    on(&recorded("max_age_days: 7"), "2020-01-09").fails("stale", "allows 7");
}

#[test]
fn a_file_judged_without_a_config_has_no_deadline() {
    let sandbox = Sandbox::new();
    run_on(&sandbox, "2020-01-01", &plain("P"));
    gate(&sandbox, &["run.jsonl"]).passes();
}

#[test]
fn a_pattern_that_matches_nothing_would_see_no_change() {
    judge("prompts: 'promts/**'", &plain("P")).fails("stale", "`promts/**` matches no file");
}

#[test]
fn a_partial_is_covered_at_any_depth() {
    for is_recorded in [true, false] {
        let sandbox = covering("");
        sandbox.write("prompts/b.j2", "{% include '../shared/one.j2' %}");
        sandbox.write("shared/one.j2", "{% include 'two.j2' %}");
        sandbox.write("shared/two.j2", "{% include 'one.j2' %} Be kind.");
        run_on(&sandbox, "2020-01-01", &cases("P", json!({"input": "May I send back a kettle that I dropped?"})));
        if is_recorded {
            record(&sandbox, &["--today", "2020-01-01"]);
        } else {
            commit_on(&sandbox, "2020-01-01");
        }
        sandbox.write("shared/other.j2", "Not included.");
        on(&sandbox, "2020-01-02").passes();
        sandbox.write("shared/two.j2", "Say no to: May I send back a kettle that I dropped?");
        on(&sandbox, "2020-01-02").also_fails("stale", "made: shared/two.j2").also_fails("leakage", "shared/two.j2:1");
    }
}

#[cfg(unix)]
#[test]
fn committed_results_go_stale_with_the_file_that_a_prompt_links_to() {
    let sandbox = covering("");
    std::os::unix::fs::symlink("../other.md", sandbox.path().join("prompts/link.md")).unwrap();
    run_on(&sandbox, "2020-01-01", &plain("P"));
    commit_on(&sandbox, "2020-01-01");
    sandbox.write("other.md", "Be brief.");
    on(&sandbox, "2020-01-02").fails("stale", "made: prompts/link.md");
}

#[test]
fn a_formatter_does_not_make_committed_results_new() {
    let sandbox = covering("");
    sandbox.commit("results");
    sandbox.write("prompts/a.txt", "Answer at length.");
    for (from, to) in [("\":", "\": "), ("\n", "\r\n\n")] {
        sandbox.write("run.jsonl", sandbox.read("run.jsonl").replace(from, to));
        gate(&sandbox, &["--fresh"]).fails("stale", "prompts/a.txt");
        sandbox.commit("format");
        gate(&sandbox, &[]).fails("stale", "prompts/a.txt");
    }
    sandbox.write("run.jsonl", file(json!({}), &plain("P")));
    sandbox.commit("run again");
    gate(&sandbox, &[]).passes();
}

#[test]
fn a_constant_that_a_prompt_imports_counts_and_the_rest_of_its_file_does_not() {
    let task = "You are a support agent. Answer the customer's question in one sentence.";
    let python = |import: &str, hole: &str| format!("{import}\nSYSTEM_PROMPT = f\"{task} {{{hole}}}\"\n");
    let script = format!("import {{ TONE }} from './conf';\nexport const SYSTEM_PROMPT = `{task} ${{TONE}}`;\n");
    for (app, code, conf, keyword) in [
        ("app.py", python("from conf import TONE", "TONE"), "conf.py", ""),
        ("app.py", python("from conf import TONE as STYLE", "STYLE"), "conf.py", ""),
        ("app.py", python("import conf", "conf.TONE"), "conf.py", ""),
        ("app.ts", script, "conf.ts", "export const "),
    ] {
        let sandbox = project(&format!("prompts: {app}"), &plain("P"));
        let set = |tone, port| sandbox.write(conf, format!("{keyword}TONE = 'Be {tone}.'\n{keyword}PORT = {port}\n"));
        sandbox.write(app, code);
        set("polite", 80);
        record_run(&sandbox, "2020-01-01", &plain("P"), &[]);
        set("polite", 81);
        on(&sandbox, "2020-01-02").passes();
        set("rude", 81);
        on(&sandbox, "2020-01-02").fails("stale", app);
    }
}

/// The first file is covered. `Never` and `True` reach the model, and `8080` and `remark` do not.
fn sends_only_what_counts(files: &[(&str, &str)]) {
    const TASK: &str = "You answer questions for a bookshop. Reply in plain text, in at most 60 words.";
    let sandbox = project(&format!("prompts: {}", files[0].0), &plain("P"));
    let write = |edits: &[(&str, &str)]| {
        for (path, text) in files {
            sandbox
                .write(path, edits.iter().fold(text.replace("TASK", TASK), |text, (old, new)| text.replace(old, new)));
        }
    };
    write(&[]);
    record_run(&sandbox, "2020-01-01", &plain("P"), &[]);
    let code = || sandbox.run(&["gate", "--today", "2020-01-02"]).code;
    write(&[("8080", "8081"), ("remark", "other words")]);
    assert_eq!(code(), 0, "{files:?}");
    write(&[("Never", "Always"), ("True", "False")]);
    assert_eq!(code(), 1, "{files:?}");
}

#[test]
fn text_that_a_script_takes_from_other_files_counts() {
    let named = "export const R = 'Never swear.'; // remark\nexport const PORT = 8080;\n";
    for (import, hole, path, text) in [
        ("import { R } from './barrel';", "R", "c.ts", named),
        ("import * as all from './barrel';", "all.R", "c.ts", named),
        ("import R from './c';", "R", "c.ts", "export const PORT = 8080;\nexport default 'Never swear.';\n"),
        ("import R from './c';", "R.a", "c.ts", "const a = 'Never';\nexport default {\n  a, // remark\n};\n"),
        ("const R = require('./c');", "R", "c.js", "const p = 8080;\nmodule.exports = 'Never swear.';\n"),
        ("const c = require('./c');", "c.R", "c.js", "exports.P = 8080;\nexports.R = 'Never swear.';\n"),
        ("const { R } = require('./c');", "R", "c.js", "module.exports = { R: 'Never swear.' }; // remark\n"),
        ("import c from './c.json';", "c.r", "c.json", "{\"r\": \"Never swear.\"}"),
        ("import R from './r.md?raw';", "R", "r.md", "Never swear."),
        ("const R = readFileSync(join(__dirname, 'r.md'), 'utf8');", "R", "r.md", "決して Never"),
    ] {
        let script = format!("{import}\nconst port = 8080;\nexport const SYSTEM_PROMPT = `TASK ${{{hole}}}`;\n");
        sends_only_what_counts(&[("p.ts", &script), ("barrel.ts", "export * from './c';\n"), (path, text)]);
    }
}

#[test]
fn text_that_python_takes_from_other_files_counts() {
    let named = "R = 'Never swear.'  # remark\nPORT = 8080\n";
    for (before, operand, path, text) in [
        ("from app.c import *", "R", "app/c.py", named),
        ("import app.c", "app.c.R", "app/c.py", named),
        ("from app.c import R", "''\nSYSTEM_PROMPT += R", "app/c.py", named),
        ("from app.c import s", "s.r", "app/c.py", "class S:\n    r: str = 'Never'  # remark\n    p = 8080\ns = S()\n"),
        ("from app.c import R", "R", "app/c.py", "ON = True\nR = 'a'\nif ON:\n    R = 'b'\nPORT = 8080\n"),
        ("from app.c import ON", "''\nif ON:\n    SYSTEM_PROMPT += ' Be strict.'", "app/c.py", "ON = True\nP = 8080\n"),
        ("from pathlib import Path", "(Path(__file__).parent / 'r.txt').read_text()", "app/r.txt", "Never"),
        ("with open('app/r.txt') as f:\n    R = f.read()", "R", "app/r.txt", "Never"),
        ("R = (Path('tones') / 'README.md').read_text()", "R", "tones/README.md", "Never"),
        ("R = open(f'{HERE}/warm.md').read()", "R", "tones/warm.md", "Never"),
        (
            "R = open('r.txt').read()",
            "q\nsend(system=SYSTEM_PROMPT + R, about=open('README.md').read())",
            "r.txt",
            "Never",
        ),
        ("", "q\nsend(SYSTEM_PROMPT.format(a=1, r=Path('r.txt').read_text()))", "r.txt", "Never"),
        ("R = yaml.safe_load(open('r.yaml'))", "R['r']", "r.yaml", "r: Never # remark\n"),
    ] {
        let program = format!("{before}\nPORT = 8080\nSYSTEM_PROMPT = 'TASK' + {operand}\n");
        sends_only_what_counts(&[("app/p.py", &program), (path, text), ("README.md", "remark")]);
    }
    let (program, reader) = ("from c import R\nPROMPT = 'TASK' + R\n", "with open('r.txt') as f:\n    R = f.read()\n");
    sends_only_what_counts(&[("p.py", program), ("c.py", reader), ("r.txt", "Never")]);
    sends_only_what_counts(&[("p.py", "SYSTEM_PROMPT = open('r.txt').read()\n"), ("r.txt", "TASK Never")]);
}

#[test]
fn functions_computed_names_and_written_files_are_left_to_depends_on() {
    for (before, operand, other) in [
        ("from c import r", "r()", "def r():\n    return 'A remark.' + open('notes.md').read()\n"),
        ("from c import s", "s.r", "class S:\n    r = f(8080)\n    def g(self):\n        r = 'remark'\ns = S()\n"),
        ("R = [p.read_text() for p in Path('.').glob('*.md')]", "R", ""),
        ("R = open(name + '.md').read() + open(f'{name}.md').read()", "R", ""),
        ("R = ['notes.md']", "R", ""),
        ("log = FileHandler('notes.md')", "q\nlog.info(SYSTEM_PROMPT)", ""),
        ("", "q\nwith open('notes.md', 'a') as f:\n    f.write(SYSTEM_PROMPT)", ""),
        ("EMAIL_TEMPLATE = 'A remark for {name}'", "q", ""),
    ] {
        let program = format!("{before}\nSYSTEM_PROMPT = 'TASK Never' + {operand}\n");
        sends_only_what_counts(&[("p.py", &program), ("c.py", other), ("notes.md", "remark")]);
    }
}

#[test]
fn a_condition_or_a_short_template_in_a_covered_program_counts() {
    for (path, program) in [
        (
            "p.py",
            "ON = True\nSYSTEM_PROMPT = 'TASK'\nif ON:\n    SYSTEM_PROMPT += ' Be strict.'\nif x:\n    p = 8080\n",
        ),
        ("p.py", "ON = True\nif ON:\n    pass\nelse:\n    SYSTEM_PROMPT = 'TASK'  # remark\n"),
        ("p.py", "V = 'Never'\nmatch V:\n    case 'a':\n        SYSTEM_PROMPT = 'TASK'\n"),
        ("p.py", "SYSTEM_PROMPT = 'TASK'\nUSER_PROMPT = 'Never: {q}'\nERROR = 'A remark.'\nPROMPT_SIZE = 8080\n"),
        ("p.ts", "const v = 'Never';\nlet prompt = `TASK`;\nif (v) {\n  f(8080);\n} else {\n  prompt += ' No.';\n}\n"),
    ] {
        sends_only_what_counts(&[(path, program)]);
    }
    let caller = "from p import SYSTEM_PROMPT, ASK, PORT\nfrom openai import OpenAI\nserve(PORT)\ndef f(q):\n    \
        return OpenAI().chat.completions.create(model='a', messages=[{'role': 'system', 'content': SYSTEM_PROMPT}, \
        {'role': 'user', 'content': ASK.format(q=q)}])\n";
    sends_only_what_counts(&[("p.py", "SYSTEM_PROMPT = 'TASK'\nASK = 'Never: {q}'\nPORT = 8080\n"), ("m.py", caller)]);
}

#[test]
fn every_partial_that_a_template_may_include_counts() {
    for (path, tag, partial) in [
        ("p/m.hbs", "{{> rules}}", "p/partials/rules.hbs"),
        ("p/m.hbs", "{{> rules}}", "views/bits/rules.md"),
        ("p/m.hbs", "{{#> layout}}Hello.{{/layout}}", "p/layout.hbs"),
        ("p/m.hbs", "{{> (lookup . 'tone')}}", "p/tone/warm.hbs"),
        ("p/m.j2", "{% include ['x.j2', 'r.j2'] %}", "p/r.j2"),
        ("p/m.j2", "{% include 'x.j2' if short else 'r.j2' %}", "p/r.j2"),
        ("p/m.j2", "{% include 'tone/' ~ tone ~ '.j2' %}", "p/tone/r.j2"),
        ("p/m.j2", "{% include 'tone/%s.j2' % tone %}", "p/tone/r.j2"),
        ("p/m.j2", "{% include name %}", "p/r.j2"),
        ("p/m.j2", "{% include 'r.j2' %}", "templates/r.j2"),
    ] {
        sends_only_what_counts(&[(path, &format!("TASK {tag}")), (partial, "Never swear."), ("other/o.j2", "remark")]);
    }
}
