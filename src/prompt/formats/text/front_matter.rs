//! Separates a file's front matter from its body, as the tool that owns the format does.

use crate::prompt::Problem;
use crate::prompt::formats::tree::{Node, Syntax, Tree};
use crate::prompt::formats::{Format, Source};
use crate::text::{MappedText, Span};

#[derive(Default)]
pub struct FrontMatter {
    /// The opening `---`, if there is one.
    pub opening: Option<Span>,
    /// Null where there is none, or it cannot be parsed.
    pub root: Node,
    pub comments: Vec<Span>,
    pub problems: Vec<Problem>,
    body: Span,
}

impl FrontMatter {
    pub fn read(source: &Source, format: Format) -> Self {
        let text = source.text;
        let mut front = Self { body: Span::new(0, text.len()), ..Self::default() };
        front.unwrap_fence(text, format);
        let skips_lead = matches!(format, Format::Prompty | Format::Dotprompt);
        let is_owned = format.is_only_for_prompts();
        let is_comment = |line: &str| match skips_lead {
            true => line.starts_with('#'),
            false => is_owned && line.starts_with("<!--") && line.trim_end().ends_with("-->"),
        };
        let is_lead = |line: &Span| line.of(text).trim().is_empty() || is_comment(line.of(text));
        let mut lines = lines(text, front.body).skip_while(is_lead);
        let Some(opening) = lines.next().filter(|line| line.of(text).trim_end() == "---") else { return front };
        let mut content = lines.clone().map(|line| line.of(text));
        let starts_with_key =
            content.find(|line| !line.trim().is_empty() && !line.starts_with('#')).is_some_and(is_key);
        let Some(closing) = lines.find(|line| line.of(text).trim_end() == "---") else {
            if starts_with_key && is_owned {
                front.opening = Some(opening.trimmed(text));
                front.report(text, opening, "the front matter is never closed", "End it with a line of `---`.");
            }
            return front;
        };
        let inside = Span::new(opening.end, closing.start);
        // In plain Markdown, two rules can stand around ordinary text.
        let is_lower_case = inside.of(text).trim_start().starts_with(|c: char| c.is_ascii_lowercase());
        let parsed = parse(text, inside, format);
        let is_data = parsed.as_ref().map_or(starts_with_key && is_lower_case, |tree| tree.root.is_map());
        if !(is_data || is_owned && (starts_with_key || opening.start == 0)) {
            return front;
        }
        if opening.start > front.body.start && is_owned && !skips_lead {
            let message = "the front matter does not start on the first line, so it is read as text";
            front.report(text, opening, message, "Move it to the very top.");
        }
        let lead = self::lines(text, Span::new(front.body.start, opening.start));
        front.comments.extend(lead.map(|line| line.trimmed(text)).filter(|line| !line.is_empty()));
        front.opening = Some(opening.trimmed(text));
        front.body.start = closing.end;
        front.take(parsed);
        front
    }

    pub fn body(&self, source: &Source) -> MappedText {
        MappedText::verbatim(source.text, self.body)
    }

    fn take(&mut self, parsed: Result<Tree, Problem>) {
        match parsed {
            Ok(tree) => {
                self.root = tree.root;
                self.comments.extend(tree.comments);
            }
            Err(problem) => {
                let help = "Correct the YAML. A value that holds `: ` or starts with `*`, `[` or `{` needs quotes.";
                self.problems.push(Problem::new(
                    problem.span,
                    format!("the front matter is {}", problem.message),
                    help,
                ));
            }
        }
    }

    fn report(&mut self, text: &str, line: Span, message: &str, help: &str) {
        self.problems.push(Problem::new(line.trimmed(text), message, help));
    }

    /// A file that was copied out of a chat still has the fence that showed it.
    fn unwrap_fence(&mut self, text: &str, format: Format) {
        if !text.starts_with("```") || !format.is_only_for_prompts() {
            return;
        }
        let mut lines = lines(text, self.body);
        let (Some(fence), Some(second)) = (lines.next(), lines.next()) else { return };
        if second.of(text).trim_end() == "---" {
            let whole = text.trim_end();
            self.body = Span::new(
                fence.end,
                if whole.ends_with("```") { whole.trim_end_matches('`').len() } else { text.len() },
            );
            let message = "the file is wrapped in a code fence, so its front matter is read as text";
            self.report(text, fence, message, "Remove the fence's first and last line.");
        }
    }
}

/// Cursor and Claude Code take a value to the end of its line, where YAML would refuse it.
fn parse(text: &str, inside: Span, format: Format) -> Result<Tree, Problem> {
    let is_lax = matches!(format, Format::CursorRule | Format::SlashCommand | Format::Subagent);
    Tree::parse(Syntax::Yaml, text, inside).or_else(|problem| {
        let is_claude_code = is_lax || format == Format::AgentInstructions;
        let mut eased = text[..inside.start].to_owned();
        for line in lines(text, inside).map(|line| line.of(text)) {
            let is_free =
                is_key(line) && (is_claude_code || line.starts_with("argument-hint:") || line.starts_with("globs:"));
            match line.split_once(':').filter(|(_, value)| is_free && !is_word_or_block(value)) {
                Some((key, value)) => eased.extend(key.chars().chain([':']).chain(blanked(value))),
                None => eased.push_str(line),
            }
        }
        Tree::parse(Syntax::Yaml, &eased, inside)
            .map_err(|_| problem)
            .or_else(|problem| if is_lax { Ok(Tree::default()) } else { Err(problem) })
    })
}

fn is_word_or_block(value: &str) -> bool {
    value.trim().bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'|' | b'>'))
}

/// A plain value of the same length, so that every position stays.
fn blanked(value: &str) -> impl Iterator<Item = char> {
    value.bytes().map(|byte| match byte {
        b'\n' => '\n',
        b' ' | b'\r' => ' ',
        _ => 'x',
    })
}

fn is_key(line: &str) -> bool {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '$');
    line.split_once(':').is_some_and(|(key, _)| !key.is_empty() && key.chars().all(is_part))
}

/// Each line of a part of the text, with its line break.
pub fn lines(text: &str, part: Span) -> impl Iterator<Item = Span> + Clone {
    part.of(text).split_inclusive('\n').scan(part.start, |start, line| {
        *start += line.len();
        Some(Span::new(*start - line.len(), *start))
    })
}
