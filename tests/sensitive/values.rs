//! Values of the right shape, drawn at run time so that none is committed.

use fastrand::Rng;

pub struct Draw(Rng);

impl Draw {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    fn of(&mut self, alphabet: &str, length: usize) -> String {
        (0..length).map(|_| char::from(self.0.choice(alphabet.bytes()).unwrap())).collect()
    }

    fn base62(&mut self, length: usize) -> String {
        (0..length).map(|_| self.0.alphanumeric()).collect()
    }

    fn digits(&mut self, length: usize) -> String {
        self.of("0123456789", length)
    }

    /// A value of the kind that the tests write as `«kind»`.
    pub fn value(&mut self, kind: &str) -> String {
        match kind {
            "openai" => format!("sk-proj-{}_{}", self.base62(60), self.base62(60)),
            "github" => format!("ghp_{}", self.base62(36)),
            "aws" => format!("AKIA{}", self.of("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", 16)),
            "slack" => format!("xoxb-{}-{}", self.digits(12), self.base62(24)),
            "telegram" => format!("AA{}", self.base62(33)),
            "jwt" => format!("eyJ{}.eyJ{}.{}", self.base62(30), self.base62(50), self.base62(43)),
            "azure" => format!("{}JQQJ{}{}", self.base62(52), 99, self.base62(26)),
            "entra" => format!("{}8Q~{}.{}", self.base62(3), self.base62(20), self.base62(13)),
            "installation" => format!("ghs_{}_{}", self.digits(5), self.value("jwt")),
            "date" => {
                format!("{} {} {}", self.0.u32(1..29), ["March", "march"][self.0.usize(..2)], self.0.u32(1940..2005))
            }
            "wide-date" => format!("{}年{}月{}日", self.0.u32(1940..2005), self.0.u32(1..13), self.0.u32(1..29)),
            "era-date" => format!("昭和{}年{}月{}日", self.0.u32(20..63), self.0.u32(1..13), self.0.u32(1..29)),
            "address" => format!("千葉県柏市若葉町{}丁目{}-{}", self.0.u32(2..9), self.0.u32(1..30), self.0.u32(1..20)),
            "street" => format!("{} Alder Grove Road", self.0.u32(2..99)),
            "random" => self.base62(32),
            "line" => self.base62(64),
            "hex" => self.of("0123456789abcdef", 32),
            "password" => self.base62(14) + &self.digits(2),
            "chosen" => format!("Maple{}!river", self.0.u32(40..99)),
            "strong" => format!("Tq{}!v{}#xZp", self.0.u32(2..9), self.base62(3)),
            "letters" => (0..4).map(|_| self.of("BDGKMRTW", 1) + &self.of("abdegkmr", 2)).collect(),
            "phrase" => format!("maple river stone{}", self.0.u32(40..99)),
            "dollar" => format!("${}", self.base62(20)),
            "with-slash" => format!("Tq7/{}", self.base62(20)),
            "escaped" => self.value("github").replace('_', "\\_"),
            "split" => format!("ghp_{}\u{200b}{}", self.base62(16), self.base62(20)),
            "google" => format!("AIza{}", self.base62(35)),
            "litellm" => format!("sk-{}", self.base62(22)),
            "fireworks" => format!("fw_{}", self.base62(24)),
            "slashed" => format!("{}\\/{}", self.base62(20), self.base62(19)),
            "email" => format!("{}.{}@gmail.com", self.of("bcdkmnpr", 5), self.of("aeiouklm", 6)),
            "card" => self.card(),
            "spaced-card" => self.card().as_bytes().chunks(4).flat_map(str::from_utf8).collect::<Vec<_>>().join(" "),
            "ssn" => format!("{}-{}-{}", self.0.u32(200..600), self.0.u32(11..99), self.0.u32(1001..9999)),
            "iban" => self.iban(),
            "my-number" => self.my_number(),
            "passport" => format!("TK{}", self.value("account")),
            "account" => self.digits(7),
            "us-phone" => format!("(312) {}-{}", self.0.u32(620..900), self.digits(4)),
            "mobile" => format!("080-{}-{}", self.0.u32(2000..9900), self.digits(4)),
            "wide-mobile" => self.value("mobile").chars().flat_map(|c| char::from_u32(c as u32 + 0xfee0)).collect(),
            _ => panic!("no values of the kind {kind}"),
        }
    }

    fn card(&mut self) -> String {
        let body = format!("53{}", self.digits(13));
        let weighed =
            body.bytes().rev().zip([2, 1].into_iter().cycle()).map(|(digit, by)| u32::from(digit - b'0') * by);
        format!("{body}{}", (10 - weighed.map(|product| product / 10 + product % 10).sum::<u32>() % 10) % 10)
    }

    fn iban(&mut self) -> String {
        let account = self.digits(18);
        format!("DE{:02}{account}", 98 - format!("{account}131400").parse::<u128>().unwrap() % 97)
    }

    fn my_number(&mut self) -> String {
        let body = self.digits(11);
        let weight = |place: u32| if place <= 6 { place + 1 } else { place - 5 };
        let sum: u32 = body.bytes().rev().zip(1..).map(|(digit, place)| u32::from(digit - b'0') * weight(place)).sum();
        format!("{body}{}", if sum % 11 <= 1 { 0 } else { 11 - sum % 11 })
    }

    /// The text with each `«kind»` filled in, and the values.
    pub fn fill(&mut self, pattern: &str) -> (String, Vec<String>) {
        let mut parts = pattern.split(['«', '»']);
        let (mut text, mut values) = (parts.next().unwrap().to_owned(), Vec::new());
        while let (Some(kind), Some(after)) = (parts.next(), parts.next()) {
            values.push(self.value(kind));
            text = text + values.last().unwrap() + after;
        }
        (text, values)
    }
}
