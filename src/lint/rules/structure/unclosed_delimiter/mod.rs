//! Tags and fences that do not end where their author meant them to.

mod fences;
mod tags;

use super::MOST_DEFECTS;
use crate::lint::context::Context;
use crate::lint::defect::Defect;
use crate::prompt::Role;

pub fn check(context: &Context) -> Vec<Defect> {
    let mut defects = Vec::new();
    let messages = &context.prompt.messages;
    for (index, message) in messages.iter().enumerate() {
        // The model goes on with a last message in its own name, and closes what that leaves open.
        if message.role != Role::Assistant || index + 1 < messages.len() {
            defects.extend(fences::check(context, message));
            defects.extend(tags::check(context, message));
        }
    }
    defects.truncate(MOST_DEFECTS);
    defects
}
