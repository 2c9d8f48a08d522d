use rustc_hash::FxHashSet;

use super::{Use, one_per_name, variables};
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::template::Engine;
use crate::text::nearest;

/// A slip is looked for among no more inputs than this.
const MAX_SUGGESTED: usize = 64;

pub fn check(context: &Context) -> Vec<Defect> {
    let inputs = &context.prompt.inputs;
    if !inputs.complete {
        return Vec::new();
    }
    let declared: FxHashSet<&str> = inputs.declared.iter().map(|input| &*input.name).collect();
    let undefined = variables(context.prompt)
        .filter(|(_, it)| !it.local && !it.optional && !declared.contains(it.root()) && !declared.contains(&*it.path));
    let uses = undefined.map(|(message, variable)| {
        let is_reference = message.template.engine == Engine::Dify;
        (
            if is_reference { &variable.path } else { variable.root() },
            Use { message, span: variable.span },
            is_reference,
        )
    });
    one_per_name(uses, "gets no value", |name, _, is_reference| {
        if is_reference {
            let help = "Pick the variable again in the node's editor. Its node may have been deleted or copied.";
            return Defect::new(format!("`{name}` is no output of any node in this workflow")).help(help);
        }
        let defect = Defect::new(format!("`{name}` is used, but is not among the declared inputs"));
        match nearest(name, inputs.declared.iter().take(MAX_SUGGESTED).map(|input| &*input.name)) {
            Some(meant) => defect.help(format!("Did you mean `{meant}`? If not, declare the input.")),
            None => defect,
        }
    })
}
