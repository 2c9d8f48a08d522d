//! A link in the place of a file that sets the policy.

use std::os::unix::fs::symlink;

use crate::support::{Outcome, Sandbox};

fn check_with_link(name: &str, target: &str) -> Outcome {
    let sandbox = Sandbox::with(&[("outside", "private: 1"), ("project/a.prompt", "Summarise the text.")]);
    let project = sandbox.path().join("project");
    if name != "promptflow.yaml" {
        sandbox.write("project/promptflow.yaml", "check: {own_rules: [rule.yaml]}");
    }
    symlink(target, project.join(name)).unwrap();
    Outcome::of(sandbox.command(&["check"]).current_dir(project))
}

#[test]
fn one_that_leads_out_of_the_project_is_not_followed() {
    for name in ["promptflow.yaml", "promptflow-accepted.json", "rule.yaml"] {
        let Outcome { code, stderr, .. } = check_with_link(name, "../outside");
        assert!(code == 2 && stderr.contains(&format!("{name}: is a link that leads out")), "{stderr}");
    }
}

#[test]
fn a_config_that_leads_nowhere_does_not_mean_the_defaults() {
    let Outcome { code, stderr, .. } = check_with_link("promptflow.yaml", "gone.yaml");
    assert!(code == 2 && stderr.contains("promptflow.yaml: no such file"), "{stderr}");
}

#[test]
fn an_ignore_file_that_never_ends_is_refused() {
    for folder in ["", "prompts"] {
        let sandbox = Sandbox::with(&[("prompts/a.md", "Summarise the text.")]);
        symlink("/dev/zero", sandbox.path().join(folder).join(".gitignore")).unwrap();
        let Outcome { code, stderr, .. } = sandbox.run(&["check"]);
        assert!(code == 2 && stderr.contains(".gitignore is no plain file"), "{stderr}");
    }
}
