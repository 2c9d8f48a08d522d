//! Finding and masking secrets and personal values.

mod outputs;
mod values;

use crate::support::{Sandbox, seeded};
use promptflow::sensitive::{find, mask};
use proptest::prelude::*;
use values::Draw;

const SENSITIVE: &[&str] = &[
    "Use «openai» for each call.",
    "キーは«github»です。",
    r#"{"text": "first line\n«github»\n«aws»\t«email»\u3002«card» was the card"}"#,
    r#""\u30d1\u30b9\u30ef\u30fc\u30c9\uff1a«password»""#,
    r#"{"aws_secret_access_key": "«slashed»"}"#,
    r#"{\"apiKey\": \"«random»\"}"#,
    "https://api.acme.io/v1?q=a%20«github»&api_key=«hex»&page=2",
    "Post with «slack» or https://api.telegram.org/bot7301948265:«telegram»/send",
    "Authorization: Bearer «jwt»",
    "Authorization: Basic «random»",
    "AZURE_OPENAI_API_KEY=«hex»",
    "The admin password for the staging database is «password».",
    "**Password:** `«chosen»`",
    "| password | «chosen» |",
    "| System | Password | Note |\n|---|---|---|\n| Billing | «password» | old |",
    "The API key is:\n\n«random»",
    "ID: kanri / PW: «password»",
    "パスワードは「«chosen»」です。",
    "Log in as reporting with «password».",
    "curl -u deploy:«password» https://acme.io",
    "mysql -u root -p«password» shop",
    "redis://:«password»@cache:6379/0",
    "Server=db;User Id=sa;Password=«password»;",
    "Paid with «spaced-card» 09/29.",
    "name,card\nAda,«card»",
    "Her number is «ssn», and her account «iban».",
    "個人番号は«my-number»です。",
    "田中様の口座番号：«account»",
    "Write to <«email»>.",
    "Call Dana Whitfield at «us-phone».",
    "401: Bearer«openai» was refused, as was key«github».",
    "password=\x1b[1m«password»\x1b[0m, #x1B[33m«aws»#x1B[39;49;00m, \\u001b[31m«jwt»",
    "Call it with «azure», «entra» or «installation».",
    "振込先：みなと銀行 本町支店 普通 «account»",
    "氏名：佐伯 真理子\n生年月日：«wide-date»\n住所：«address»",
    "Name: Priya Raman\nDate of birth: «date»\nAddress: «street», Dayton",
    "ゆうちょ銀行 記号10180 番号«account» に振り込んでください。",
    "申込者の柴田さん（«era-date»生まれ）に案内を書いてください。",
    "Patient: Dana Whitfield, DOB «date», home address «street», Leeds.",
    "Refund to account number «account» for Maria Keller.",
    "口座：みなと銀行 本町支店（普）«account»",
    "Her passport number is «passport».",
    "Maria Keller (DOB «date») asked for a refill.",
    "The tenant lives at «street», Leeds.",
    "佐伯様（«address»）へ発送してください。",
    "連絡先は«mobile»、または«wide-mobile»まで。",
    "password: «letters»",
    "パスワードは«letters»です。",
    r#"{"password": "«phrase»"}"#,
    "password: «dollar»",
    "DB_PASS=«strong»",
    "Server=x;Uid=a;Pwd=«strong»;",
    "client_secret=«strong»",
    "The password for the admin account is «strong»",
    "Incorrect API key provided: «hex»",
    "https://api.acme.io/x?key=«hex»",
    "[(b'api-key', b'«hex»')]",
    "&quot;password&quot;: &quot;«hex»&quot;",
    r"postgres:\/\/app:«password»@db.acme.io\/x",
    "postgres://app:«with-slash»@db.acme.io/x",
    "Cookie: session=«random»",
    "got «escaped» and «split»",
    "got \x1b(B«google» and x«google»",
    "«openai»\n  «line»",
    "«aws»,«line»",
    "Use «litellm» or «fireworks».",
];

const HARMLESS: &[&str] = &[
    "The commit is «hex», and the request id «random».",
    "nextPageToken: «random»",
    "The token's hash is «random».",
    "public_key: «random»",
    r#"{"key": "«hex»"}"#,
    "To reset a password, open https://acme.io/help/«random»",
    "password: password.txt",
    "![logo](https://files.acme.io/o/logo.png?alt=media&token=«random»)",
    "A bad token raises OpenAITTSUpstreamError.",
    "Sales: «card» 2100 1900",
    "password = hashPasswordWithArgon2(input)",
    "password: DB_PASSWORD_V2",
    "Password: 12+ characters, hashed with bcrypt",
    "password: SecurePass123!",
    "token: ${{ secrets.GITHUB_TOKEN }}",
    "API_KEY: secrets.DOCS_MCP_SERVER_V2 or PublicKeyToken=«hex»",
    "secret: AzureKeyVaultSecretReference2",
    "sk-learn-is-a-library-for-machine-learning-in-python",
    "postgres://postgres:postgres@localhost:5432/app and amqp://app:${RABBIT_PASSWORD}@mq.acme.io",
    "Order «spaced-card» has shipped.",
    "The trace began at «card».",
    "Part «ssn» is out of stock.",
    "The ads account is «account», and the model «passport».",
    r#"{"name": "Ada Merriwick", "dob": "«date»"}"#,
    "Write a life of Ada Merriwick, born «date».",
    "The AWS account is «my-number».",
    "Try 4111 1111 1111 1111, 5555 5555 5555 4444 or the card 378282246310005.",
    "Pay our company at «iban».",
    "The maximum is 2147483647, and pi is 3.4539148803436467.",
    "Write to john.doe@gmail.com, yourname@gmail.com, git@github.com or sam@acme.io.",
    "Call our office at «us-phone».",
    "otpauth://totp/Shop?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ",
    "The task-«random» and the disk-«random» are done.",
    "振込先：みなと銀行 本町支店 普通 «account» 名義：株式会社みなと",
    "お客様への返品は、当社（住所：«address»）までお送りください。",
    "夏目漱石は1867年2月9日生まれです。お客様の注文日は«wide-date»です。",
    "氏名：山田太郎\n生年月日：«wide-date»",
    "代表電話は03-5281-9046です。例：090-1234-5678",
    "password: userInputValue, or password: $dbLoginValue2",
    r#"{"password": "at least 12 letters", "new_password": "what the user typed"}"#,
    "Login page: Step1#Overview, with password: $userDb2024Value",
    "https://acme.io:8443/«random»@2x",
];

/// A few draws in a thousand look made up, and are meant to be passed over.
const DRAWS: u64 = 200;

#[test]
fn sensitive_values_are_found_exactly() {
    for pattern in SENSITIVE {
        let misses: Vec<_> = (0..DRAWS)
            .map(|seed| Draw::new(seed).fill(pattern))
            .filter(|(text, values)| !find(text).iter().map(|value| value.span.of(text)).eq(values))
            .map(|(text, _)| mask(&text).into_owned())
            .collect();
        assert!(misses.len() <= 4, "{} misses, such as {}", misses.len(), misses[0]);
    }
}

#[test]
fn look_alikes_are_left_alone() {
    for (pattern, seed) in HARMLESS.iter().flat_map(|pattern| (0..20).map(move |seed| (pattern, seed))) {
        let (text, _) = Draw::new(seed).fill(pattern);
        assert_eq!(mask(&text), text);
    }
}

#[test]
fn a_private_key_is_masked_however_its_lines_are_broken() {
    let armour = |word| format!("-----{word} RSA {}-----", "PRIVATE KEY");
    for line_break in ["\n", "\r\n    ", "\\n", " "] {
        for ending in [armour("END"), "That is all.".to_owned()] {
            let (text, lines) = Draw::new(1).fill(&[&armour("BEGIN"), "«line»", "«line»", &ending].join(line_break));
            let masked = mask(&text);
            assert!(lines.iter().all(|line| !masked.contains(&line[..8]) && !masked.contains(&line[56..])), "{masked}");
            assert!(masked.ends_with(&ending), "{masked}");
        }
    }
    assert_eq!(find(&format!("{}\n...\n{}", armour("BEGIN"), armour("END"))), []);
}

#[test]
fn a_colour_code_inside_a_key_hides_no_part_of_it() {
    let key = Draw::new(1).value("github");
    let masked =
        mask(&format!("got {}\x1b[01;31m\x1b[K{}\x1b[m\x1b[K{} back", &key[..6], &key[6..20], &key[20..])).into_owned();
    assert!(masked.starts_with("got **") && masked.ends_with("** back") && !masked.contains(&key[8..14]), "{masked}");
}

#[test]
fn a_repeated_value_is_one_finding_and_is_masked_where_it_has_no_label() {
    let password = Draw::new(1).value("password");
    let sandbox = Sandbox::with(&[("a.md", &format!("Type {password} in the box.\nThe password is {password}.\n"))]);
    let report = sandbox.json(&["check", "a.md"]);
    let findings = report["prompts"][0]["findings"].as_array().unwrap();
    let credentials: Vec<_> = findings.iter().filter(|finding| finding["rule"] == "credential").collect();
    assert_eq!(credentials.len(), 1);
    assert_eq!(credentials[0]["locations"].as_array().unwrap().len(), 2);
    assert!(!format!("{report}{}", sandbox.run(&["check", "a.md"])).contains(&password));
}

#[test]
fn a_guess_at_a_credential_is_masked_but_is_no_finding() {
    let guesses =
        ["password: «letters»", r#""password": "«phrase»""#, "password: «dollar»", "Cookie: session=«random»"];
    for pattern in guesses {
        let (text, _) = Draw::new(1).fill(pattern);
        assert_ne!(mask(&text), text);
        let report = Sandbox::with(&[("a.md", &format!("Help the user.\n{text}\n"))]).json(&["check", "a.md"]);
        assert!(!report.to_string().contains(r#""rule":"credential""#), "{pattern}");
    }
}

fn awkward_text() -> impl Strategy<Value = String> {
    let part = prop_oneof![
        3 => prop::sample::select([SENSITIVE, HARMLESS].concat()).prop_map(|pattern| Draw::new(1).fill(pattern).0),
        3 => "[-0-9０-９ @:=%\\\\nu.+()/\"'*あé😀\n]{0,12}",
        1 => "(----BEGIN PRIVATE KEY|DE44|eyJ|sk-|://|password: |-p|AA)",
    ];
    let cut = |(text, from, to): (String, usize, usize)| text.chars().skip(from).take(to).collect::<String>();
    prop::collection::vec((part, 0..4usize, 0..200usize).prop_map(cut), 0..6).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn masking_keeps_every_offset_and_column(text in awkward_text()) {
        let layout = |text: &str| text.char_indices().map(|(at, c)| (at, c == '\n')).collect::<Vec<_>>();
        prop_assert_eq!(layout(&mask(&text)), layout(&text));
        prop_assert!(find(&text).is_sorted_by(|a, b| a.span.end <= b.span.start));
    }
}
