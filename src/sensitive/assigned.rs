//! Credentials that only their place gives away: after a label, or in a URL.

use std::cell::LazyCell;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::ascii::{is_in_word, run};
use super::lead::{Lead, mentions};
use super::shape;
use super::value::{Kind, Value};
use super::words::assigned::*;
use crate::text::Span;

const LONGEST_PASSWORD: usize = 128;
/// The longest name that is taken for a member of a type, as in `SecurityAlgorithms.HmacSha256`.
const LONGEST_MEMBER: usize = 16;
const LEAD_BYTES: usize = 160;
const TABLE_BYTES: usize = 2000;
/// The most bytes of words between a label and a random value, as in "the password for the staging database is".
const WIDEST_GAP: usize = 54;
/// How many lines a key may be wrapped over.
const MOST_SEQUELS: usize = 6;

/// The secret that starts at `at`, if the words before it announce one.
pub fn secret(text: &str, word: Span, at: usize) -> Option<Value> {
    let rest = text.get(at..).filter(|rest| at > 0 && !rest.starts_with(['*', '%', '/', '~', '.', '=', ':']))?;
    let is_drawn = |name: &str| shape::is_scrambled(name) && shape::looks_random(name);
    if rest.strip_prefix('$').is_some_and(|variable| !is_drawn(token_at(variable))) {
        return None;
    }
    if let Some(value) = mysql_password(text, word, at) {
        return Some(value);
    }
    let (token, password) = (token_at(rest.trim_start_matches('$')), LazyCell::new(|| password_at(text, word, at)));
    let token = &rest[..token.len() + usize::from(rest.starts_with('$'))];
    let is_random = token.len() >= 10 && shape::looks_random(token) && !is_code(token, &rest[token.len()..]);
    let is_chosen = is_announced(&text[..at]) && could_be_password(*password, &rest[password.len()..]);
    // Firebase puts a token in the public address of each stored image.
    let is_media_link = || text[..at].ends_with("alt=media&token=");
    if !is_random && !is_chosen || is_media_link() {
        return None;
    }
    let title = column_title(text, at).filter(|title| is_random && (title.has(PASSWORD) || title.has(KEY)));
    let lead = title.unwrap_or_else(|| Lead::before(text, at, LEAD_BYTES).sentence());
    let password = *password;
    let is_mixed = || shape::has_both_cases(token) && !token.contains('/');
    // No name or id has both cases, a digit and one of these symbols. A link's `#` stands among words.
    let is_strong = is_chosen
        && password.len() >= 10
        && shape::has_both_cases(password)
        && password.contains(char::is_numeric)
        && (password.trim_end_matches('!').contains(['!', '$', '^'])
            || password.contains('#') && shape::is_scrambled(password));
    let is_in_query = || token.len() >= 32 && ["?key=", "&key="].iter().any(|name| text[..at].ends_with(name));
    let read = |is_loose: bool| {
        let is_link = |word| LINKS.contains(&word) || is_loose && LOOSE_LINKS.contains(&word);
        let is_labelled = |labels, may_be_far| match lead.split_at_last(labels) {
            Some((before, _)) if PUBLIC.iter().any(|word| before.ends_with(word)) => false,
            Some((_, gap)) if gap.split_whitespace().all(is_link) => true,
            Some((_, gap)) => may_be_far && gap.len() <= WIDEST_GAP && !mentions(gap, OTHER_THINGS),
            None => false,
        };
        let is_key = |may_be_far| is_labelled(KEY, may_be_far) || is_loose && is_labelled(LOOSE_KEY, may_be_far);
        let is_strong = is_loose && is_strong;
        let may_be_far =
            (is_random && is_mixed() || is_strong) && !run(word.of(text), LEAD_BYTES, |_| true).contains("://");
        if is_labelled(PASSWORD, may_be_far) {
            Some((if password.len() > token.len() { password } else { token }, Kind::Password))
        } else if is_strong && is_key(false) {
            Some((password, Kind::SecretKey))
        } else if is_random && token.len() >= 16 && is_key(may_be_far)
            || is_random
                && token.len() >= 24
                && (is_mixed() || is_loose && is_in_query())
                && is_labelled(BARE_KEY, false)
        {
            Some((token, Kind::SecretKey))
        } else {
            let is_login = may_be_far && (is_strong || token.contains(char::is_numeric)) && is_labelled(LOGIN, true);
            is_login.then_some((password, Kind::Password))
        }
    };
    let (guess, _) = read(true)?;
    // A `$` more often starts a variable.
    let (value, kind) = read(false).filter(|_| !rest.starts_with('$')).unwrap_or((guess, Kind::Guess));
    let is_on_show = !is_random && Lead::before(text, at, LEAD_BYTES).has(ON_SHOW);
    let is_sample = is_on_show || shape::is_stand_in(value) || shape::encodes_stand_in(value);
    (!is_sample).then(|| kind.at(Span::new(at, at + value.len())))
}

/// Passwords of letters alone and quoted phrases, which only the label right before them sets apart from prose.
pub fn worded_passwords(text: &str) -> impl Iterator<Item = Value> {
    static LABELS: LazyLock<[Finder; 4]> =
        LazyLock::new(|| ["assword", "ASSWORD", "assphrase", "パスワード"].map(Finder::new));
    let ends = LABELS.iter().flat_map(|label| label.find_iter(text.as_bytes()).map(|at| at + label.needle().len()));
    ends.filter_map(|end| {
        let marks = [' ', '"', '\'', '`', '*', '\\', '「'];
        let after = text[end..].trim_start_matches(marks);
        let rest =
            [":", "=", "is ", "：", "は"].iter().find_map(|link| after.strip_prefix(link))?.trim_start_matches(marks);
        let at = text.len() - rest.len();
        let quote = text[..at].bytes().last().filter(|byte| b"\"'`".contains(byte));
        let phrase = run(rest, LONGEST_PASSWORD, |byte| byte == b' ' || is_in_word(byte));
        let is_phrase = quote.is_some_and(|quote| rest[phrase.len()..].bytes().take(2).any(|byte| byte == quote))
            && phrase.split(' ').count() > 2
            && phrase.split(' ').any(|word| could_be_password(word, ""));
        let value =
            if is_phrase { phrase } else { run(rest, LONGEST_PASSWORD, is_in_word).trim_end_matches(['.', '*']) };
        let is_letters = value.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_real = (is_phrase || is_letters && shape::is_scrambled(value) && !is_code(value, &rest[value.len()..]))
            && !is_usual_password(value)
            && !shape::is_stand_in(value)
            && !Lead::before(text, at, LEAD_BYTES).has(ON_SHOW);
        is_real.then(|| Kind::Guess.at(Span::new(at, at + value.len())))
    })
}

/// The random values right after a provider's key: the rest of it after a line break, or the secret that goes with it.
pub fn sequels(text: &str, key: Value) -> impl Iterator<Item = Value> {
    let next = move |last: &Value| {
        let at = last.span.end + run(text.get(last.span.end..)?, 12, |byte| b" \t\r\n,:;|\"'".contains(&byte)).len();
        let token = (at > last.span.end).then(|| token_at(&text[at..]))?;
        let is_secret = token.len() >= 12
            && shape::has_both_cases(token)
            && shape::looks_random(token)
            && !is_code(token, &text[at + token.len()..])
            && !shape::is_stand_in(token);
        is_secret.then(|| Kind::Guess.at(Span::new(at, at + token.len())))
    };
    std::iter::successors(matches!(key.kind, Kind::Key(_)).then_some(key), next).skip(1).take(MOST_SEQUELS)
}

/// The title of the Markdown table's column whose cell starts at `at`.
fn column_title(text: &str, at: usize) -> Option<Lead> {
    let above = text[text.ceil_char_boundary(at.saturating_sub(TABLE_BYTES))..at].trim_end_matches([' ', '`']);
    let mut rows = above.strip_suffix('|')?.rsplit('\n');
    let column = rows.next()?.matches('|').count() + 1;
    let title = rows.take_while(|row| row.contains('|')).last()?.split('|').nth(column)?;
    Some(Lead::before(title, title.len(), LEAD_BYTES))
}

/// The password in `scheme://user:password@host`.
pub fn url_password(text: &str, word: Span) -> Option<Value> {
    let (scheme, rest) = word.of(text).split_once("://")?;
    let (user, rest) = rest.split_once(':').filter(|(user, _)| !user.contains(['/', '?']))?;
    let authority = rest.split('/').next()?;
    let is_port = authority.bytes().all(|byte| byte.is_ascii_digit());
    let with_slash = || rest.split_once('@').filter(|(password, _)| !is_port && shape::looks_random(password));
    let (password, host) = authority.rsplit_once('@').or_else(with_slash)?;
    let host = host.split([':', '/']).next()?;
    let is_deployed = host.contains('.') && !host.starts_with("127.") && !host.contains("example");
    let is_stand_in = password.len() < 6
        || password.starts_with(['$', '%', '*'])
        || password == user
        || password.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
        || shape::is_stand_in(password);
    let is_chosen = is_deployed && !is_usual_password(password) && !password.contains("token");
    let start = word.start + scheme.len() + "://".len() + user.len() + 1;
    (!is_stand_in && (is_chosen || shape::looks_random(password)))
        .then(|| Kind::UrlPassword.at(Span::new(start, start + password.len())))
}

/// MySQL's tools take the password with no space after `-p`.
fn mysql_password(text: &str, word: Span, at: usize) -> Option<Value> {
    let is_flag = at == word.start && text[at..].starts_with("-p");
    let password = is_flag.then(|| password_at(text, word, at))?.strip_prefix("-p")?;
    let is_real = could_be_password(password, "")
        && !shape::is_stand_in(password)
        && Lead::before(text, at, LEAD_BYTES).has(&["mysql", "mysqldump", "mariadb"]);
    is_real.then(|| Kind::Password.at(Span::new(at + 2, at + 2 + password.len())))
}

/// Base64 and the like, also where JSON escapes its `/`, `+` and `=`.
fn token_at(rest: &str) -> &str {
    let mut length = 0;
    loop {
        let fits = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'+' | b'/' | b'.' | b'~');
        length += run(&rest[length..], usize::MAX, fits).len();
        match &rest.as_bytes()[length..] {
            [b'\\', b'/', ..] if length < LONGEST_PASSWORD * 8 => length += 2,
            [b'\\', b'u', b'0', b'0', b'2' | b'3', b'b' | b'B' | b'f' | b'F' | b'd' | b'D', ..]
            | [b'%', b'2' | b'3', b'B' | b'F' | b'D', ..]
                if length < LONGEST_PASSWORD * 8 =>
            {
                length += if rest[length..].starts_with('%') { 3 } else { 6 };
            }
            _ => return rest[..length + run(&rest[length..], 2, |byte| byte == b'=').len()].trim_end_matches('.'),
        }
    }
}

/// All that stands between quotes, or else the rest of the word.
fn password_at(text: &str, word: Span, at: usize) -> &str {
    let rest = &text[at..];
    if let Some(&quote @ (b'"' | b'\'' | b'`')) = text.as_bytes()[..at].last() {
        let quoted = run(rest, LONGEST_PASSWORD, |byte| byte.is_ascii_graphic() && byte != quote);
        if rest.as_bytes().get(quoted.len()) == Some(&quote) {
            return quoted.trim_end_matches('\\');
        }
    }
    let in_query = at > word.start && text[..at].ends_with('=');
    run(rest, LONGEST_PASSWORD, |byte| is_in_word(byte) && !(in_query && byte == b'&'))
        .trim_end_matches(['.', ':', '*'])
        .trim_end_matches("&quot")
}

/// A cheap test that spares most words the reading of their lead.
fn is_announced(before: &str) -> bool {
    let marks = before.bytes().rev().take(40).take_while(|byte| b" \t\r\n\"'`*\\".contains(byte)).count();
    let before = before[..before.len() - marks].trim_end_matches(['「', '\u{3000}']);
    before.ends_with([':', '=', '|', '>', '：', '＝', 'は', 'ド'])
        || ["word", " is", " to", "\\uff1a", "\\uFF1A"].iter().any(|ending| before.ends_with(ending))
}

fn could_be_password(value: &str, after: &str) -> bool {
    let is_special = |c: char| c.is_ascii_digit() || "!@#$%^&".contains(c);
    value.len() >= 7
        && value.contains(char::is_alphabetic)
        && (value.trim_end_matches('!').contains(is_special))
        && !value.contains(['{', '<', '/', '(', '[', '='])
        && !value.starts_with(['-', '@', '#', '!'])
        && !is_code(value, after)
        && !is_usual_password(value)
}

fn is_usual_password(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    NOT_PASSWORDS.iter().any(|word| lower.contains(word))
}

/// Whether it is a call, a dotted, upper-case or type name, a file or an address.
fn is_code(value: &str, after: &str) -> bool {
    let is_name = |part: &str| !shape::looks_random(part) && !part.contains(['!', '#', '$', '%']);
    let is_word = |word: &[u8]| word.len() > 2 && word[0].is_ascii_uppercase();
    let is_type = |name: &str| name.as_bytes().chunk_by(|_, next| next.is_ascii_lowercase()).all(is_word);
    after.starts_with(['(', '[', '…'])
        || after.starts_with("...")
        || value.contains('.') && value.split('.').all(is_name)
        || value.split_once('.').is_some_and(|(owner, member)| is_type(owner) && member.len() <= LONGEST_MEMBER)
        || value.contains('_') && is_name(value) && !shape::has_both_cases(value)
        || value.starts_with("0x") && value.len() == 42
        || value.starts_with("pk_")
        || ["Key", "Error", "Exception", "Counter", "Provider", "Manager"].iter().any(|noun| value.ends_with(noun))
}
