//! Whether the repeats of a case gave the same answer: the same numbers, and the same required elements.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::cases::Element;
use super::response::periods::Period;
use super::response::{Response, plain};
use crate::text::numbers::Number;

/// These keep the search short for a case with very many different answers, or very many numbers.
const MAX_ANSWERS: usize = 64;
const MAX_UNORDERED_NUMBERS: usize = 200;

/// The different answers that each case has been given.
#[derive(Default)]
pub struct Answers {
    by_case: FxHashMap<u128, Vec<KnownAnswer>>,
    /// By case and a hash of the text. Many repeats are the same word for word, and need not be read again.
    signatures: FxHashMap<(u128, u64), u64>,
}

struct KnownAnswer {
    /// Each with the name and period that it is given for, where that is plain.
    numbers: Vec<(Option<(String, Period)>, Number)>,
    elements: u64,
    signature: u64,
}

impl Answers {
    /// Equal for outputs that agree. Those with neither numbers nor elements to go by must have the same words, unless
    /// they are known to be right, or both decline.
    pub fn signature(&mut self, case: u128, response: &Response, required: &[Element], is_right: bool) -> u64 {
        let key = (case, xxh3_64_with_seed(response.text.as_bytes(), required.len() as u64));
        let signature =
            self.signatures.get(&key).copied().unwrap_or_else(|| self.read(case, response, required, is_right));
        *self.signatures.entry(key).or_insert(signature)
    }

    fn read(&mut self, case: u128, response: &Response, required: &[Element], is_right: bool) -> u64 {
        let met: Vec<u8> = required.iter().map(|element| element.is_stated(response).into()).collect();
        let named = response.figures().named_numbers();
        let numbers: Vec<_> =
            named.map(|(name, number)| (name.map(|(name, period)| (name.to_owned(), period)), number)).collect();
        let elements = xxh3_64(&met);
        let has_amounts = response.figures().amounts().next().is_some();
        match (numbers.is_empty(), met.is_empty()) {
            _ if !has_amounts && (response.abstains() || response.refuses()) => return !elements,
            (true, true) if is_right => return elements,
            (true, true) => {
                return xxh3_64(plain(&response.text).replace(|c: char| !c.is_alphanumeric(), "").as_bytes());
            }
            (true, false) => return elements,
            (false, _) => {}
        }
        let answer =
            KnownAnswer { numbers, elements, signature: xxh3_64_with_seed(response.text.as_bytes(), elements) };
        let known = self.by_case.entry(case).or_default();
        let signature = known.iter().find(|other| other.agrees(&answer)).unwrap_or(&answer).signature;
        if signature == answer.signature && known.len() < MAX_ANSWERS {
            known.push(answer);
        }
        signature
    }
}

impl KnownAnswer {
    fn agrees(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.numbers, &other.numbers);
        self.elements == other.elements
            && match ours.len().max(theirs.len()) {
                ..=MAX_UNORDERED_NUMBERS => self.is_within(other) && other.is_within(self),
                _ => ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a.1.agrees(&b.1)),
            }
    }

    /// Whether the other has each of these numbers, in any order, and under the same name if it uses that name.
    fn is_within(&self, other: &Self) -> bool {
        self.numbers.iter().all(|(name, number)| {
            let uses_name = name.is_some() && other.numbers.iter().any(|(theirs, _)| theirs == name);
            other.numbers.iter().any(|(theirs, found)| (!uses_name || theirs == name) && found.agrees(number))
        })
    }
}
