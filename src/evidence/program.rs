//! Finds the code of a program that shapes what a prompt sends: a constant that is put into it, text that is added to
//! it, and the call that sends it. The rest of the program can change without calling for a new run.
//!
//! It goes by names alone, in Python and TypeScript alike. Taking in too much costs a run, and too little would miss a
//! change, so a doubtful statement is taken in.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::prompt::is_file_name;
use crate::text::Span;

/// Words that can stand before the name that a statement defines.
const MODIFIERS: [&str; 14] = [
    "export", "default", "const", "let", "var", "async", "static", "private", "public", "readonly", "self", "this",
    "cls", "declare",
];
const BLOCK_WORDS: [&str; 4] = ["def", "function", "class", "enum"];
const CONDITIONS: [&str; 4] = ["if", "match", "switch", "try"];
/// These go on from the branch before them.
const BRANCHES: [&str; 6] = ["elif", "else", "case", "default", "except", "catch"];
const READERS: [&str; 4] = ["read_text", "readFile", "readFileSync", "open"];
/// These start a statement that exports what it does not define by name.
const EXPORTS: [&str; 4] = ["export default", "export {", "module.exports", "exports."];
/// A statement counts as decided by this many conditions at most.
const MAX_GUARDS: usize = 200;

struct Statement {
    span: Span,
    indent: usize,
    /// The statement in whose body it stands, and the one before it there.
    parent: Option<usize>,
    previous: Option<usize>,
}

/// The statements that shape some prompts.
#[derive(Default)]
pub struct Shaping<'p> {
    /// Those that hold the prompts, and the names that they define.
    pub holding: BTreeSet<usize>,
    pub names: BTreeSet<&'p str>,
    direct: BTreeSet<usize>,
    definitions: BTreeSet<usize>,
    /// Without its layout.
    pub code: String,
}

impl Shaping<'_> {
    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.direct.iter().chain(&self.definitions).copied()
    }
}

/// Some code, with its strings told from the rest.
#[derive(Default)]
pub struct Code<'c> {
    /// Without its strings.
    pub bare: String,
    pub strings: Vec<&'c str>,
    /// As it is whatever the formatter.
    pub plain: String,
}

impl<'c> Code<'c> {
    pub fn of(text: &'c str) -> Self {
        let (mut code, mut at) = (Self::default(), 0);
        while let Some(next) = text[at..].chars().next() {
            let end = if "\"'`".contains(next) { string_end(text.as_bytes(), at) } else { at };
            if end > at {
                let string = text[at..=end].trim_matches(next);
                code.strings.push(string);
                code.plain.extend(["\"", &string.replace('\r', ""), "\""]);
                code.bare.push(' ');
                at = end;
            } else if text[at..].starts_with("# ") {
                // The parser reports no comment of a function that it passes over.
                at += text[at..].find('\n').unwrap_or(text.len() - at) - 1;
            } else {
                code.bare.push(next);
                code.plain.extend(Some(next).filter(|c| !c.is_whitespace() && !",;\\".contains(*c)));
            }
            at += next.len_utf8();
        }
        code
    }

    /// Those outside its strings and between braces inside them. `a.b.c` gives `b` and `c` the owner `a`.
    pub fn names(&self) -> BTreeSet<(&str, Option<&str>)> {
        let filled = self.strings.iter().flat_map(|it| it.split('{').skip(1).filter_map(|rest| rest.split('}').next()));
        let parts = filled.chain([&*self.bare]);
        let paths = parts.flat_map(|part| part.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c)));
        paths
            .flat_map(|path| words(path).enumerate().map(move |(nth, it)| (it, words(path).next().filter(|_| nth > 0))))
            .collect()
    }

    /// Whether a string has words, as against a key or a model's name.
    pub fn has_text(&self) -> bool {
        self.strings.iter().any(|it| !it.is_ascii() || it.trim().contains(char::is_whitespace))
    }

    /// Whether it is neither a block nor a number.
    pub fn may_be_text(&self) -> bool {
        let is_number =
            self.strings.is_empty() && words(&self.bare).last().is_some_and(|it| it.starts_with(char::is_numeric));
        !is_number && !self.is_block()
    }

    pub fn calls(&self) -> bool {
        self.bare.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphanumeric() && pair[1] == b'(')
    }

    /// For each file that it reads by a literal name, the paths that it may mean, longest first. The strings before
    /// the name can be its folders.
    pub fn files_read(&self) -> Vec<Vec<String>> {
        const MAX_FOLDERS: usize = 3;
        let is_write_mode = |it: &&str| it.contains(['w', 'a', 'x', '+']) && it.chars().all(|c| "rwaxbt+".contains(c));
        let is_reader = |word| READERS.contains(&word) && (word != "open" || !self.strings.iter().any(is_write_mode));
        if !words(&self.bare).any(is_reader) {
            return Vec::new();
        }
        let parts = self.strings.iter().map(|it| it.rsplit("}/").next().unwrap_or_default().trim_matches('/'));
        let parts: Vec<&str> = parts.filter(|it| !it.contains('*')).collect();
        let is_literal = |&at: &usize| is_file_name(parts[at]) && !parts[at].contains(['{', '%']);
        let paths = |at: usize| (at.saturating_sub(MAX_FOLDERS)..=at).map(|from| parts[from..=at].join("/")).collect();
        (0..parts.len()).filter(is_literal).map(paths).collect()
    }

    /// Whether it starts a function or a class.
    pub fn is_block(&self) -> bool {
        self.bare.contains("=>") || words(&self.bare).any(|word| BLOCK_WORDS.contains(&word))
    }
}

pub struct Program {
    /// With spaces in place of its comments.
    code: String,
    statements: Vec<Statement>,
    /// For each name, the statements that define or alter it, and those that hold it at all.
    defining: FxHashMap<String, Vec<usize>>,
    using: FxHashMap<String, Vec<usize>>,
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn blanked(text: &str, spans: &[Span]) -> String {
    let mut code = text.as_bytes().to_vec();
    for span in spans {
        code.get_mut(span.range()).into_iter().flatten().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8(code).unwrap_or_else(|_| text.to_owned())
}

/// The name that a statement gives a value or a body, or calls a method of, as `RULES.append(..)` does.
fn defined(statement: &str) -> Option<&str> {
    let mut names = words(statement).skip_while(|word| MODIFIERS.contains(word));
    let name = names.next()?;
    if BLOCK_WORDS.contains(&name) {
        return names.next();
    }
    let after = statement.split_once(name)?.1.trim_start();
    let is_set = after.starts_with([':', '[', '.', ',']) || after.trim_start_matches(['+', '|']).starts_with('=');
    (is_set && !["else", "try", "finally", "except"].contains(&name)).then_some(name)
}

impl Program {
    pub fn new(text: &str, comments: &[Span]) -> Self {
        let code = blanked(text, comments);
        let statements = statements(&code);
        let (mut defining, mut using) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
        for (index, statement) in statements.iter().enumerate() {
            let statement = statement.span.of(&code);
            defined(statement).into_iter().for_each(|name| defining.entry(name.to_owned()).or_default().push(index));
            // A docstring speaks of a name, and does not use it.
            let names: BTreeSet<&str> = words(statement).filter(|_| !is_docstring(statement)).collect();
            names.into_iter().for_each(|name| using.entry(name.to_owned()).or_default().push(index));
        }
        Self { code, statements, defining, using }
    }

    /// The code that shapes the prompts at `own`. `all` holds every prompt of the file, whose
    /// texts have hashes of their own. `variables` are the names in the texts at `own`.
    pub fn shaping(&self, own: &[Span], all: &[Span], variables: &[&str]) -> Shaping<'_> {
        let without_prompts = blanked(&self.code, all);
        let holding = own.iter().flat_map(|span| {
            (self.statement_at(span.start)..self.statements.len())
                .take_while(|&at| self.statements[at].span.start < span.end)
        });
        let holding: BTreeSet<usize> = holding.collect();
        let names: BTreeSet<&str> = holding.iter().filter_map(|&at| defined(self.text(at, &self.code))).collect();
        let users = names.iter().filter_map(|name| self.using.get(*name)).flatten().copied();
        let direct: BTreeSet<usize> = users.chain(holding.iter().copied()).collect();

        let mut wanted: Vec<&str> = direct.iter().flat_map(|&at| words(self.text(at, &without_prompts))).collect();
        wanted.extend(variables.iter().flat_map(|variable| words(variable)));
        let (mut seen, mut definitions) = (names.clone(), BTreeSet::new());
        while let Some(name) = wanted.pop() {
            for &start in self.defining.get(name).filter(|_| seen.insert(name)).into_iter().flatten() {
                for at in self.with_body(start) {
                    let statement = self.text(at, &self.code);
                    if !direct.contains(&at) && !is_docstring(statement) && definitions.insert(at) {
                        wanted.extend(names_in(statement));
                    }
                }
            }
        }
        let code = direct.iter().map(|&at| self.text(at, &without_prompts));
        let code = code.chain(definitions.iter().map(|&at| self.text(at, &self.code)));
        // A formatter changes spaces, quotes and trailing commas.
        let code = code.flat_map(str::chars).filter(|c| !c.is_whitespace() && !"\"'`,;\\".contains(*c)).collect();
        Shaping { holding, names, direct, definitions, code }
    }

    pub fn count(&self) -> usize {
        self.statements.len()
    }

    pub fn statement_at(&self, byte: usize) -> usize {
        self.statements.partition_point(|statement| statement.span.end <= byte)
    }

    pub fn code(&self, at: usize) -> Code<'_> {
        Code::of(self.text(at, &self.code))
    }

    pub fn name(&self, at: usize) -> Option<&str> {
        defined(self.text(at, &self.code))
    }

    pub fn with_body(&self, start: usize) -> impl Iterator<Item = usize> {
        let is_in_body = move |at: &usize| self.statements[*at].indent > self.statements[start].indent;
        [start].into_iter().chain((start + 1..self.count()).take_while(is_in_body))
    }

    /// The statements outside any function or class.
    pub fn outermost(&self) -> impl Iterator<Item = usize> {
        (0..self.count()).filter(|&at| self.is_outermost(at))
    }

    pub fn uses(&self, name: &str) -> impl Iterator<Item = usize> {
        self.using.get(name).into_iter().flatten().copied()
    }

    /// The statements that define or alter a name, or else those that export it.
    pub fn definitions(&self, name: &str, in_functions: bool) -> Vec<usize> {
        // Each export of a script alters these.
        if ["module", "exports"].contains(&name) {
            return Vec::new();
        }
        let own = self.defining.get(name).into_iter().flatten().copied();
        let own: Vec<usize> = own.filter(|&at| in_functions || self.is_outermost(at)).collect();
        let starts = |at: usize, start: &str| self.text(at, &self.code).starts_with(start);
        let exports = self.uses(name).filter(|&at| EXPORTS.iter().any(|start| starts(at, start)));
        let is_one_value = |&at: &usize| starts(at, "module.exports =") && !self.code(at).bare.contains('{');
        let whole = self.uses("exports").filter(|at| name == "default" && is_one_value(at));
        if own.is_empty() { exports.chain(whole).collect() } else { own }
    }

    /// The arguments, items and other parts of a statement that hold one of the names, as `PROMPT + rules` does.
    pub fn expressions_with(&self, at: usize, names: &BTreeSet<&str>) -> Vec<&str> {
        let text = self.text(at, &self.code);
        let (mut found, mut open, mut at, mut from) = (Vec::new(), vec![(0, false)], 0, 0);
        while at <= text.len() {
            let byte = text.as_bytes().get(at).copied().unwrap_or(b',');
            if b"\"'`".contains(&byte) {
                at = string_end(text.as_bytes(), at);
            } else if let Some((start, holds)) = open.last_mut().filter(|_| b"([{}]),".contains(&byte)) {
                *holds |= words(&Code::of(&text[from..at]).bare).any(|word| names.contains(word));
                from = at + 1;
                if !b"([{".contains(&byte) {
                    found.extend(holds.then(|| &text[*start..at]));
                    open.pop();
                }
                open.extend((b"([{,".contains(&byte) || open.is_empty()).then_some((from, false)));
            }
            at += 1;
        }
        found
    }

    /// The fields of a class that are plain text constants. A function has none.
    pub fn text_fields(&self, class: usize) -> impl Iterator<Item = usize> {
        let is_class = words(&self.code(class).bare).any(|word| word == "class" || word == "enum");
        let is_text = |code: Code| !code.calls() && !code.strings.is_empty();
        self.with_body(class)
            .filter(move |&at| is_class && self.statements[at].parent == Some(class) && is_text(self.code(at)))
    }

    /// Whether it is a docstring or an import, which send nothing by themselves.
    pub fn is_inert(&self, at: usize) -> bool {
        let is_import = |at| ["import", "from"].contains(&self.keyword(at));
        self.text(at, &self.code).trim_start().starts_with("\"\"\"")
            || is_import(at)
            || self.statements[at].parent.is_some_and(is_import)
    }

    /// The heads of the blocks that decide whether a statement runs, or that open a file for it.
    pub fn guards(&self, at: usize, with_loops: bool) -> Vec<usize> {
        let is_branch = |at: &usize| BRANCHES.contains(&self.keyword(*at));
        let earlier = |at: &usize| self.statements[*at].previous.filter(|_| is_branch(at));
        let heads = self.around(at).flat_map(|head| std::iter::successors(Some(head), earlier)).take(MAX_GUARDS);
        let decides = |&head: &usize| match (self.keyword(head), self.text(head, &self.code)) {
            ("with", text) => {
                words(text).last().is_some_and(|it| words(self.text(at, &self.code)).any(|own| own == it))
            }
            ("for" | "while", _) => with_loops,
            ("try" | "except" | "catch", _) => false,
            (word, text) => (CONDITIONS.contains(&word) || is_branch(&head)) && !text.contains("__name__"),
        };
        heads.filter(decides).collect()
    }

    fn around(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.statements[at].parent, |&at| self.statements[at].parent).take(MAX_GUARDS)
    }

    fn is_outermost(&self, at: usize) -> bool {
        let is_control =
            |word| CONDITIONS.contains(&word) || BRANCHES.contains(&word) || ["with", "for", "while"].contains(&word);
        self.around(at).all(|head| is_control(self.keyword(head)))
    }

    fn keyword(&self, at: usize) -> &str {
        let text = self.text(at, &self.code).trim_start_matches(['}', ' ', '\t']);
        text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
    }

    fn text<'c>(&self, index: usize, code: &'c str) -> &'c str {
        code.get(self.statements[index].span.range()).unwrap_or_default()
    }
}

fn is_docstring(statement: &str) -> bool {
    statement.trim_start().starts_with(['"', '\''])
}

/// The words outside a statement's strings, and those between braces inside them.
fn names_in(statement: &str) -> impl Iterator<Item = &str> {
    let parts = statement.split(['"', '`']).enumerate();
    parts.flat_map(|(index, part)| {
        let filled = part.split('{').skip(1).filter_map(|rest| rest.split('}').next());
        filled.chain((index % 2 == 0).then_some(part)).flat_map(words)
    })
}

/// Splits at the line ends that are outside brackets and strings. The braces of a block are no brackets.
fn statements(code: &str) -> Vec<Statement> {
    let (bytes, mut found) = (code.as_bytes(), Vec::new());
    let (mut start, mut at, mut depth, mut last) = (0, 0, 0_usize, b' ');
    while at <= bytes.len() {
        let byte = bytes.get(at).copied().unwrap_or(b'\n');
        match byte {
            b'"' | b'\'' | b'`' => at = string_end(bytes, at),
            b'{' if depth == 0 && opens_block(&code[start..at]) => {}
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b'\n' if at == bytes.len() || depth == 0 && !goes_on(last, &bytes[at + 1..]) => {
                let line = &code[start..at];
                if !line.trim().is_empty() {
                    push(&mut found, code, Span::new(start, at));
                }
                (start, last) = (at + 1, b' ');
            }
            _ => {}
        }
        last = if byte.is_ascii_whitespace() { last } else { byte };
        at += 1;
    }
    found
}

fn push(found: &mut Vec<Statement>, code: &str, span: Span) {
    let indent = span.len() - span.of(code).trim_start().len();
    let (mut parent, mut previous) = (found.len().checked_sub(1), None);
    while let Some(at) = parent.filter(|&at| found[at].indent >= indent) {
        // A closing brace can stand between two branches.
        previous = if found[at].span.of(code).trim() == "}" { found[at].previous } else { Some(at) };
        parent = found[at].parent;
    }
    found.push(Statement { span, indent, parent, previous });
}

fn opens_block(before: &str) -> bool {
    let before = before.trim_end();
    !(before.ends_with(['=', ':', '|', '?', '+']) || before.ends_with("return") || before.ends_with("const"))
}

fn goes_on(last: u8, rest: &[u8]) -> bool {
    let next = rest.iter().find(|byte| !matches!(byte, b' ' | b'\t'));
    b"\\+=,".contains(&last) || next.is_some_and(|next| b"+.?:".contains(next))
}

/// The last byte of the string that starts at `open`. A quote that its line leaves open starts none.
fn string_end(bytes: &[u8], open: usize) -> usize {
    let triple = [bytes[open]; 3];
    let quote = if bytes[open..].starts_with(&triple) { &triple[..] } else { &triple[..1] };
    let mut at = open + quote.len();
    while at < bytes.len() && (bytes[at] != b'\n' || quote.len() == 3 || quote == b"`") {
        if bytes[at..].starts_with(quote) {
            return at + quote.len() - 1;
        }
        at += 1 + usize::from(bytes[at] == b'\\');
    }
    open
}
