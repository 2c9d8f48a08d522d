//! Threats, bribes and dense shouting.

use super::said::{self, Phrase, Said};
use crate::lexicon::lists::pressure_wording as lists;
use crate::lexicon::{Cue, Lists};
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::lint::rules::is_embedded;

/// Shouting is dense from this many sentences on, if they are also one in `SHOUTED_SHARE` of all.
const FEWEST_SHOUTS: usize = 3;
const SHOUTED_SHARE: usize = 2;
const SIGNS: Lists = Lists::of(&[lists::THREAT, lists::BRIBE, lists::ALARM, lists::EXCLAIMING]);

pub fn check(context: &Context) -> Vec<Defect> {
    let (mut pleas, mut shouts) = (Vec::<Phrase>::new(), Vec::new());
    for said in said::authored_with(context.prompt, &SIGNS) {
        let clause = said.clause();
        let plea = clause.first(lists::THREAT).or_else(|| clause.first(lists::BRIBE));
        pleas.extend(plea.filter(|_| !clause.has(lists::REPORTED)).map(|cue| said.phrase(cue)));
        shouts.extend(is_shouted(said).then(|| said.whole()));
    }
    if !pleas.is_empty() {
        return said::one_finding(context, &pleas, "pressure", |phrase| {
            format!("\"{phrase}\" puts pressure on the model and tells it nothing about the task")
        });
    }
    // A string in a program can be the few warnings of a long and calm prompt.
    if shouts.len() < FEWEST_SHOUTS || is_embedded(context) {
        return Vec::new();
    }
    let sentences = said::authored(context.prompt).count();
    if shouts.len() * SHOUTED_SHARE < sentences {
        return Vec::new();
    }
    said::one_finding(context, &shouts, "shouted", |_| {
        format!("{} of {sentences} sentences shout, so that none of them stands out", shouts.len())
    })
}

/// A text wholly in capitals is an old habit of style. Shouting is capitals on the words that insist.
fn is_shouted(said: Said) -> bool {
    let (clause, text) = (said.clause(), said.message.as_str());
    let in_capitals = |cue: &Cue| !said.prose().span_of(*cue).of(text).bytes().any(|byte| byte.is_ascii_lowercase());
    let alarms = clause.all(lists::ALARM).filter(in_capitals).count();
    clause.has(lists::EXCLAIMING) || alarms >= 2 || alarms == 1 && clause.ends_with('!')
}
