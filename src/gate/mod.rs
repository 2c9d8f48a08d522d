//! Policy over cases: thresholds, safety, rubrics, baselines and their statistics.

use serde::{Deserialize, Serialize};

/// One suite of the config.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Suite {}

#[derive(Debug, Default, Serialize)]
pub struct GateReport {
    pub suites: Vec<SuiteReport>,
}

#[derive(Debug, Default, Serialize)]
pub struct SuiteReport {
    pub passed: bool,
}

impl GateReport {
    pub fn passed(&self) -> bool {
        self.suites.iter().all(|suite| suite.passed)
    }
}
