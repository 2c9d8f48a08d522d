use crate::prompt::PromptFile;
use crate::prompt::formats::Source;

pub fn read(_source: &Source) -> PromptFile {
    PromptFile::default()
}
