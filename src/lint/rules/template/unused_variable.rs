use rustc_hash::FxHashSet;

use super::names::Name;
use super::{look_alikes, variables};
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::Message;
use crate::prompt::template::{Engine, MarkerKind};

/// An eval tool hands each of its graders the whole test row, and a grader reads the answer and what else it needs.
const GRADED: [&str; 2] = ["answer", "response"];
const TEST_ROW: [&str; 6] = ["question", "query", "context", "ground_truth", "tool_calls", "tool_definitions"];

pub fn check(context: &Context) -> Vec<Defect> {
    let prompt = context.prompt;
    if prompt.inputs.declared.iter().all(|input| input.span.is_none()) || prompt.messages.iter().any(may_use_any) {
        return Vec::new();
    }
    let mut used: FxHashSet<&str> = variables(prompt).flat_map(|(_, it)| [it.root(), &it.path]).collect();
    // template-syntax reports those.
    used.extend(look_alikes::find(context).iter().map(|look_alike| look_alike.name));
    let is_grader = GRADED.iter().any(|name| used.contains(name));
    // Programs pass spare arguments to `format` freely. That matters only where the material itself is left out.
    let is_passed = context.file.parsed.format.is_source_code() && !prompt.inputs.complete;
    let is_spare =
        |name: &str| is_grader && TEST_ROW.contains(&name) || is_passed && Name::of(name).content().is_none();
    let unused = prompt.inputs.declared.iter().filter(|input| !used.contains(&*input.name) && !is_spare(&input.name));
    let defects = unused.filter_map(|input| {
        let defect = Defect::new(format!("The input `{}` is declared, but the prompt never uses it", input.name));
        Some(defect.at(input.span?, "never reaches the model").subject(&*input.name))
    });
    defects.collect()
}

/// A partial or a called function sees every input, and a template with an error was not read in full.
fn may_use_any(message: &Message) -> bool {
    let template = &message.template;
    let mut includes = template.markers.iter().filter(|marker| marker.kind == MarkerKind::Include);
    let is_helper = |tag: &str| tag.starts_with("media") || tag.starts_with("history");
    !template.errors.is_empty()
        || template.engine == Engine::None
        || template.variables.iter().any(|variable| variable.path == "this")
        || includes.any(|marker| !is_helper(marker.span.of(message.as_str()).trim_start_matches(['{', '~', ' '])))
}
