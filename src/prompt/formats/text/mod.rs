//! Files that are a prompt's text, after any front matter.

mod agent;
mod dotprompt;
mod front_matter;
mod keys;
mod plain;
mod prompty;
mod rubberduck;

use self::front_matter::FrontMatter;
use super::{Format, Source, links};
use crate::prompt::PromptFile;

pub fn read(source: &Source, format: Format) -> PromptFile {
    if format == Format::Rubberduck {
        return PromptFile { format, prompts: rubberduck::read(source), ..PromptFile::default() };
    }
    if let Some(prompts) = (format == Format::Text).then(|| plain::read_parted(source)).flatten() {
        return PromptFile { format, prompts, ..PromptFile::default() };
    }
    let is_open = format == Format::Markdown && source.options.format.is_none();
    let format = if is_open { agent::format_of_markdown(source) } else { format };
    let mut front = FrontMatter::read(source, format);
    let mut prompt = match format {
        Format::Prompty => prompty::read(source, &front),
        Format::Dotprompt => dotprompt::read(source, &front),
        Format::Skprompt => plain::read_skprompt(source, &front),
        _ if format.is_only_for_prompts() => agent::read(source, format, &front),
        _ => plain::read(source, format, &front),
    };
    keys::check(source, format, &mut front);
    prompt.model = super::declarations::model(&front.root);
    prompt.front_matter_problems = front.problems;
    links::find_missing(source, format, &mut prompt);
    PromptFile { format, prompts: vec![prompt], comments: front.comments, ..PromptFile::default() }
}
