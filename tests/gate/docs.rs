//! The docs' examples are real.

use promptflow::config::Config;
use promptflow::evals::cases::CaseFile;
use promptflow::gate::Suite;
use promptflow::text::from_yaml;

const PAGES: [&str; 5] = [
    include_str!("../../docs/gate.md"),
    include_str!("../../docs/baselines.md"),
    include_str!("../../docs/rubrics.md"),
    include_str!("../../docs/evidence.md"),
    include_str!("../../docs/first-evals.md"),
];

#[test]
fn each_yaml_example_is_a_config_a_suite_or_a_case_file() {
    let examples =
        PAGES.iter().flat_map(|page| page.split("```yaml").skip(1)).filter_map(|rest| rest.split("```").next());
    for example in examples.map(str::trim_start) {
        match example.split(':').next() {
            Some("cases") => assert_eq!(CaseFile::parse(example).unwrap().cases.len(), 20),
            Some("gate" | "policy_changes") => {
                Config::parse(example).unwrap().gate.values().for_each(|suite| suite.validate().unwrap())
            }
            _ => from_yaml::<Suite>(example).unwrap().validate().unwrap(),
        }
    }
}
