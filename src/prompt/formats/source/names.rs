//! What a name says about the string that is bound to it, and what the string says about itself.

/// How surely a string is a prompt, going by where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    /// It is said to be something else.
    Against,
    None,
    /// A name such as `template` or `instructions`, which other things have too.
    Weak,
    /// A name such as `SUMMARY_PROMPT`.
    Strong,
    /// It goes to a model's SDK.
    Sent,
}

const OTHER_THINGS: &[&str] = &[
    "id",
    "name",
    "key",
    "path",
    "file",
    "dir",
    "url",
    "label",
    "title",
    "placeholder",
    "description",
    "desc",
    "error",
    "err",
    "warning",
    "help",
    "doc",
    "docs",
    "tooltip",
    "tip",
    "regex",
    "re",
    "pattern",
    "type",
    "class",
    "style",
    "styles",
    "css",
    "html",
    "sql",
    "query",
    "log",
    "usage",
    "version",
    "script",
    "code",
    "notice",
    "banner",
    "summary",
    "reason",
];
const NOT_FOR_MODELS: &[&str] = &[
    "cli",
    "terminal",
    "shell",
    "console",
    "confirm",
    "confirmation",
    "password",
    "login",
    "install",
    "negative",
    "mock",
    "fake",
    "dummy",
    "jailbreak",
    "attack",
    "attacks",
    "malicious",
    "adversarial",
    "suggested",
    "starter",
    "sample",
];
const WEAK: &[&str] = &[
    "template",
    "templates",
    "tmpl",
    "instruction",
    "instructions",
    "system",
    "persona",
    "preamble",
    "backstory",
    "guidelines",
    "rubric",
    "prefix",
    "suffix",
];
const PIECES: &[&str] = &[
    "prefix",
    "suffix",
    "header",
    "footer",
    "part",
    "parts",
    "section",
    "sections",
    "rules",
    "guidelines",
    "guidance",
    "example",
    "examples",
    "context",
    "format",
    "user",
    "human",
    "addendum",
    "hint",
    "reminder",
    "note",
    "base",
    "intro",
    "extra",
    "additional",
    "snippet",
    "fragment",
    "block",
    "lines",
    "continue",
    "retry",
    "instructions",
    "instruction",
    "backstory",
];
/// How a prompt opens, and little else does.
const OPENINGS: &[&str] =
    &["You are a ", "You are an ", "You are the ", "You're a ", "You're an ", "Your task is", "Act as ", "あなたは"];
const ADDRESSES: &[&str] = &[
    "you are a",
    "you are the",
    "you are given",
    "you will be given",
    "you will receive",
    "your task",
    "your job",
    "your goal",
    "your role",
    "your answer",
    "your response",
    "respond with",
    "respond in",
    "respond only",
    "reply with",
    "answer the",
    "return only",
    "output only",
    "only return",
    "given the following",
    "based on the following",
    "summarize the",
    "the user's",
    "step by step",
    "あなたは",
    "出力して",
    "回答して",
    "答えて",
    "要約して",
    "生成して",
    "抽出して",
    "翻訳して",
];

/// The words of `snake_case`, `camelCase` and `SCREAMING_CASE`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let same_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() && b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    };
    let chunks = name.as_bytes().chunk_by(same_word).filter(|chunk| chunk[0].is_ascii_alphabetic());
    chunks.map(|chunk| String::from_utf8_lossy(chunk).to_ascii_lowercase()).collect()
}

pub fn has_word(name: &str, among: &[&str]) -> bool {
    words(name).iter().any(|word| among.contains(&word.as_str()))
}

pub fn hint(name: &str) -> Hint {
    let words = words(name);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let prompt_at = words.iter().position(|word| word.ends_with("prompt") || word.ends_with("prompts"));
    let names_another = |last: &&str| {
        OTHER_THINGS.contains(last) && !(prompt_at == Some(0) && matches!(*last, "summary" | "query" | "code" | "sql"))
    };
    if words.last().is_some_and(names_another) || words.iter().any(|word| NOT_FOR_MODELS.contains(word)) {
        return Hint::Against;
    }
    let is_system_message = |pair: &[&str]| {
        matches!(pair, ["system" | "sys", "message" | "msg" | "instruction" | "instructions" | "template" | "content"])
    };
    if prompt_at.is_some() || words.windows(2).any(is_system_message) {
        Hint::Strong
    } else if words.iter().any(|word| WEAK.contains(word)) {
        Hint::Weak
    } else {
        Hint::None
    }
}

pub fn names_piece(name: &str) -> bool {
    has_word(name, PIECES) && !has_word(name, &["system"]) || has_word(name, &PIECES[..8])
}

/// Whether the text, with its holes left out, is a prompt.
pub fn is_prompt(text: &str, hint: Hint) -> bool {
    let addresses_model = || {
        let lower = text[..text.floor_char_boundary(2000)].to_lowercase();
        ADDRESSES.iter().any(|phrase| lower.contains(phrase))
    };
    let opens_like_prompt = || OPENINGS.iter().any(|opening| text.trim_start().starts_with(opening));
    match hint {
        Hint::Against => false,
        _ if !is_prose(text) => false,
        Hint::Sent => true,
        _ if is_code(text) => false,
        Hint::Strong => !asks_a_person(text) || addresses_model(),
        Hint::Weak => addresses_model(),
        Hint::None => text.len() >= 80 && opens_like_prompt(),
    }
}

/// At least a short sentence, as against an id, a label or a layout of holes.
fn is_prose(text: &str) -> bool {
    let is_word = |word: &&str| {
        word.trim_matches(|c: char| c.is_ascii_punctuation()).chars().all(char::is_alphabetic)
            && word.contains(char::is_alphabetic)
    };
    text.split_whitespace().filter(is_word).nth(3).is_some()
        || text.chars().filter(|&c| c >= 'ぁ' && c.is_alphabetic()).nth(9).is_some()
}

fn is_code(text: &str) -> bool {
    const STARTS: &[&str] = &[
        "SELECT ",
        "INSERT INTO",
        "UPDATE ",
        "DELETE FROM",
        "CREATE TABLE",
        "ALTER TABLE",
        "WITH ",
        "<!DOCTYPE",
        "<html",
        "<div",
        "<svg",
        "#!/",
        "import ",
        "query ",
        "mutation ",
    ];
    let text = text.trim_start();
    STARTS.iter().any(|start| text.starts_with(start)) || text.starts_with("SELECT\n") || text.contains('\x1b')
}

/// A line that waits at a terminal or in a dialog, such as "Overwrite the file? [y/N] ".
fn asks_a_person(text: &str) -> bool {
    let (line, lower) = (text.trim(), text.to_lowercase());
    let waits = line.ends_with([':', '?', '>', ']', ')', '：', '？']) && !text.ends_with('\n');
    let asks = [
        "y/n",
        "yes/no)",
        "press enter",
        "enter to ",
        "please enter",
        "enter your",
        "enter the",
        "would you like",
        "do you want",
        "入力してください",
    ];
    line.len() < 240
        && (waits && line.len() < 100 && !line.contains(['\n', '{'])
            || asks.iter().any(|phrase| lower.contains(phrase)))
}
