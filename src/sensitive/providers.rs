//! Credentials that their own shape gives away.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::{Value, shape};
use crate::text::Span;

/// How much of a key is looked at to recognise it.
const SAMPLE: usize = 200;
const LONGEST_BLOCK: usize = 16 << 10;

/// The prefixes, the fewest characters that follow, and the name. Of two prefixes that fit, the first counts.
const KEYS: &[(&[&str], usize, &str)] = &[
    (&["sk-ant-"], 32, "Anthropic API key"),
    (&["sk-or-v1-"], 32, "OpenRouter API key"),
    (&["sk-proj-", "sk-svcacct-", "sk-admin-"], 32, "OpenAI API key"),
    (&["sk-lf-"], 32, "Langfuse secret key"),
    (&["sk-"], 30, "API key"),
    (&["AIza"], 35, "Google API key"),
    (&["GOCSPX-"], 24, "Google OAuth client secret"),
    (&["ya29."], 40, "Google access token"),
    (&["hf_"], 30, "Hugging Face token"),
    (&["gsk_"], 40, "Groq API key"),
    (&["xai-"], 60, "xAI API key"),
    (&["pplx-"], 40, "Perplexity API key"),
    (&["r8_"], 35, "Replicate token"),
    (&["nvapi-"], 50, "NVIDIA API key"),
    (&["tvly-"], 30, "Tavily API key"),
    (&["pcsk_"], 50, "Pinecone API key"),
    (&["lsv2_"], 35, "LangSmith API key"),
    (&["ABSK"], 100, "Amazon Bedrock API key"),
    (&["dapi"], 32, "Databricks token"),
    (&["dop_v1_", "doo_v1_"], 60, "DigitalOcean token"),
    (&["hvs."], 24, "Vault token"),
    (&["sbp_", "sb_secret_"], 30, "Supabase key"),
    (&["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], 34, "GitHub token"),
    (&["glpat-", "glrt-", "gldt-"], 20, "GitLab token"),
    (&["ATATT3", "ATBB"], 28, "Atlassian token"),
    (&["npm_"], 36, "npm token"),
    (&["pypi-"], 60, "PyPI token"),
    (&["dckr_pat_"], 27, "Docker token"),
    (&["xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxe-", "xoxc-", "xapp-"], 24, "Slack token"),
    (&["hooks.slack.com/services/", "hooks.slack.com/workflows/"], 40, "Slack webhook"),
    (&["discord.com/api/webhooks/", "discordapp.com/api/webhooks/"], 60, "Discord webhook"),
    (&["ntn_"], 40, "Notion token"),
    (&["lin_api_"], 40, "Linear API key"),
    (&["SG."], 60, "SendGrid API key"),
    (&["sk_live_", "rk_live_"], 20, "Stripe secret key"),
    (&["whsec_"], 30, "webhook signing secret"),
    (&["sq0atp-", "sq0csp-"], 22, "Square token"),
    (&["shpat_", "shpss_", "shpca_"], 32, "Shopify token"),
];

/// For each first byte, a bit for each second byte (modulo 64) with which some prefix starts.
static OPENINGS: [u64; 256] = {
    let (mut openings, mut key) = ([0; 256], 0);
    while key < KEYS.len() {
        let mut prefix = 0;
        while prefix < KEYS[key].0.len() {
            let bytes = KEYS[key].0[prefix].as_bytes();
            openings[bytes[0] as usize] |= 1 << (bytes[1] % 64);
            prefix += 1;
        }
        key += 1;
    }
    openings
};

/// The credential that starts at `at`.
pub fn key(text: &str, at: usize) -> Option<Value> {
    let rest = text.get(at..)?;
    let (length, name) = match rest.as_bytes() {
        [b'A', b'K' | b'S', b'I', b'A', ..] => (aws_key(rest)?, "AWS access key"),
        [b'A', b'A', ..] => (telegram_token(&text[..at], rest)?, "Telegram bot token"),
        [b'e', b'y', b'J', ..] => (web_token(rest)?, "JSON Web Token"),
        &[first, second, ..] if OPENINGS[usize::from(first)] >> (second % 64) & 1 == 1 => prefixed(rest)?,
        _ => return None,
    };
    Some(Value::credential(Span::new(at, at + length), name))
}

fn prefixed(rest: &str) -> Option<(usize, &'static str)> {
    let (prefix, least, name) = KEYS.iter().find_map(|&(prefixes, least, name)| {
        Some((*prefixes.iter().find(|prefix| rest.starts_with(**prefix))?, least, name))
    })?;
    // A prefix that has a dot or a slash belongs to a key of several parts.
    let joiner = prefix.as_bytes().last().filter(|last| matches!(last, b'.' | b'/'));
    let body = |limit| run(&rest[prefix.len()..], limit, |byte| is_url_safe(byte) || Some(&byte) == joiner);
    let sample = body(SAMPLE);
    let is_real = sample.len() >= least && shape::looks_random(sample) && !shape::is_stand_in(sample);
    is_real.then(|| (prefix.len() + body(usize::MAX).trim_end_matches('.').len(), name))
}

fn aws_key(rest: &str) -> Option<usize> {
    let key = run(rest, SAMPLE, |byte| byte.is_ascii_alphanumeric());
    (key.len() == 20 && !key.contains(char::is_lowercase) && !shape::is_stand_in(key)).then_some(key.len())
}

fn telegram_token(before: &str, rest: &str) -> Option<usize> {
    let bot = before.strip_suffix(':')?.bytes().rev().take(12).take_while(u8::is_ascii_digit).count();
    let secret = run(rest, SAMPLE, is_url_safe);
    (matches!((bot, secret.len()), (8..=10, 34..=35)) && !shape::is_stand_in(secret)).then_some(secret.len())
}

fn web_token(rest: &str) -> Option<usize> {
    let header = run(rest, SAMPLE * 5, is_url_safe);
    let claims = run(rest[header.len()..].strip_prefix('.')?, LONGEST_BLOCK, is_url_safe);
    let signed = header.len() + 1 + claims.len();
    let signature = run(rest[signed..].strip_prefix('.')?, LONGEST_BLOCK, is_url_safe);
    let is_real = claims.starts_with("ey") && signature.len() >= 20;
    (is_real && !shape::is_published(claims) && !shape::is_stand_in(signature)).then_some(signed + 1 + signature.len())
}

pub fn private_keys(text: &str) -> impl Iterator<Item = Value> {
    const OPENING: &str = "----BEGIN ";
    static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(OPENING));
    FINDER.find_iter(text.as_bytes()).filter_map(|at| private_key(text, at + OPENING.len()))
}

/// What stands between the armour's lines, however the file around it breaks, indents or quotes them.
fn private_key(text: &str, at: usize) -> Option<Value> {
    let title = run(&text[at..], 40, |byte| byte.is_ascii_uppercase() || byte == b' ');
    if !title.contains("PRIVATE KEY") {
        return None;
    }
    let start = at + title.len() + run(&text[at + title.len()..], 5, |byte| byte == b'-').len();
    let rest = &text[start..text.floor_char_boundary(start + LONGEST_BLOCK)];
    let block = &rest[..rest.find("----").unwrap_or(rest.len())];
    let is_closed = rest[block.len()..].trim_start_matches(['-', ' ']).starts_with("END");
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=');
    let (mut offset, mut lines) = (start, Vec::new());
    for chunk in block.as_bytes().chunk_by(|a, b| is_base64(a) == is_base64(b)) {
        let line = Span::new(offset, offset + chunk.len());
        offset = line.end;
        if is_base64(&chunk[0]) && chunk.len() >= 16 {
            let escape = usize::from(text[..line.start].ends_with('\\'));
            lines.push(Span::new(line.start + escape, line.end));
        } else if !is_closed && offset > lines.last().map_or(start, |line| line.end) + SAMPLE {
            break;
        }
    }
    let (first, last) = (lines.first()?, lines.last()?);
    let end = if is_closed { start + block.trim_end().trim_end_matches("\\n").len() } else { last.end };
    let is_real = lines.iter().filter(|line| shape::looks_random(line.of(text))).map(|line| line.len()).sum::<usize>()
        >= 60
        && !text[first.end..].starts_with("...");
    is_real.then(|| Value::credential(Span::new(first.start, end), "private key"))
}

fn is_url_safe(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_'
}

/// The ASCII bytes that fit at the start of the text, `limit` at most.
pub fn run(text: &str, limit: usize, fits: impl Fn(u8) -> bool) -> &str {
    &text[..text.bytes().take(limit).take_while(|&byte| byte.is_ascii() && fits(byte)).count()]
}
