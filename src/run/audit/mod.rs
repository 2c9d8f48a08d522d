//! Checks the health of a suite's eval set.

use super::gate::{Inputs, examine};
use crate::config::Project;
use crate::error::Result;
use crate::evidence::audit::{Auditor, SuiteAudit};
use crate::gate::Suite;

pub fn audit(project: &Project, name: &str, suite: &Suite, inputs: &Inputs) -> Result<SuiteAudit> {
    let mut auditor = Auditor::default();
    let examined = examine(project, name, suite, inputs, Some(&mut |trial| auditor.see(trial)))?;
    let rulings = examined.rulings();
    Ok(auditor.finish(name, &rulings, examined.leaks(&rulings).as_deref(), &examined.history))
}
