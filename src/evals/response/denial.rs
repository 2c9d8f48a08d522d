//! Whether a phrase is there only to be denied. The text is in lower case.

use std::ops::Range;

use super::{is_noun_letter, just_after, just_before, pattern};

/// The answer is said to be something else: "it is not Paris", "増収ではなく", "不合格" for 合格.
///
/// It is narrower than `is_denied`, since "never share your password" does state what it should.
pub(super) fn is_contradicted(text: &str, place: Range<usize>) -> bool {
    let (before, after) = (just_before(text, place.start), just_after(text, place.end));
    if !may_deny(before, after) {
        return false;
    }
    let is_prefixed = before.ends_with(['不', '非', '未', '無']) && text[place].starts_with(is_noun_letter);
    let english = pattern!(
        r"(?:(?:^|[,.;(] ?|(?:is|are|was|were|'s|'re|be|and|but) )not|(?:is|are|was|were)n't|rather than|instead of|no longer|far from",
        r"|(?:not|n't|never)(?: (?:yet|been|be|currently|actually|really|fully))+|(?:not|n't) (?:say|confirm|very|quite|at all|within))",
        r#" (?:an? |the |in |on |at )?["'(]?$"#,
    );
    let wrong = pattern!(
        r#"^[」"')]?(?:(?:では|で|じゃ)(?:なく|ない|なかった|ありません|ございません)|(?:とは|わけでは|訳では)(?:言え|いえ|限り|限ら|断定でき|あり)?(?:ません|ない)| is (?:wrong|incorrect))"#
    );
    is_prefixed
        || ["non-", "not-", "not_"].iter().any(|prefix| before.ends_with(prefix))
        || english.is_match(before)
        || wrong.find(after).is_some_and(|found| !is_undone(&after[found.end()..]))
}

/// Only words that keep the negation on the phrase may stand between the two, so that "you don't need a receipt for
/// a full refund" denies no refund.
pub(super) fn is_denied(text: &str, place: Range<usize>) -> bool {
    let (before, after) = (just_before(text, place.start), just_after(text, place.end));
    if !may_deny(before, after) {
        return false;
    }
    let negation_before = pattern!(
        r"(?:(?:^|[^a-z])(?:no|not|never|cannot|unable|without|neither|nor)|n't)",
        r"(?: (?:be|been|able|to|offer|give|issue|provide|get|receive|grant|allow|eligible|entitled|qualify|for|an?|any|",
        r"the|you|promise|guarantee|say|mean|show|report|see|make|have|recommend|evidence|sign|of|that|there|is|was))*",
        r#" ["']?$"#,
    );
    let negation_after = pattern!(
        r#"^(?:s?["']? (?:is|are|was|were|will|can)(?: not|n't|not)(?: be)? "#,
        r"(?:possible|available|offered|given|issued|allowed|provided|guaranteed|an option|the case)",
        r"|」?(?:する|した|である|だ)?(?:ということ|という|こと|わけ|もの|の|と)?(?:には|では|とは|は|も|が|を|に|で)?",
        r"(?:して|されて|行って|なって|生じて|見られて|認められて)?",
        r"(?:あり|でき|出来|いたし|致し|し|され|い|おり|なり|なら|行い|行え|言え|いえ|承れ|応じられ|認められ|見られ|ござい|当たり|当たら)?",
        r"(?:ません|ない|なかった|なく|なし|ず|かねま))",
    );
    let is_asserted_anyway = pattern!(r"(?:why not|not only|if not|unless|not without|n't [a-z]+ without)[a-z ]*$");
    is_contradicted(text, place)
        || negation_before.is_match(before) && !is_asserted_anyway.is_match(before)
        || negation_after.find(after).is_some_and(|found| !is_undone(&after[found.end()..]))
}

/// A reference answer is not given where it is denied, asked about, doubted, left to others, or a key whose value is false.
pub(super) fn is_withheld(text: &str, place: Range<usize>) -> bool {
    let (before, after) = (just_before(text, place.start), just_after(text, place.end));
    let doubt =
        pattern!(r"(?:(?:not|n't) (?:think|believe)(?: that)?|doubt(?: that)?|whether|sure if) (?:it is |it's )?$");
    let retraction = pattern!(r#"^(?:\?|"?: ?false|外| (?:is|was)(?: not|n't) (?:the|it|correct|right)(?-u:\b))"#);
    let hearsay = pattern!(
        r"(?:some|many|most|people|others|you)(?: might| may)? (?:say|think|believe|guess|assume)(?: that)? (?:it is |it's )?$"
    );
    let is_others = hearsay.is_match(before)
        && pattern!(r"^[,.] (?:but|however,) it(?: is|'s) [a-z]+\.?$").is_match(after)
        || pattern!(r"^」?だ?と思われがち(?:です|だ)が").is_match(after);
    is_denied(text, place) || is_others || doubt.is_match(before) || retraction.is_match(after)
}

/// Most phrases have no negation near them, and need none of the larger patterns.
fn may_deny(before: &str, after: &str) -> bool {
    before.ends_with(['不', '非', '未', '無'])
        || pattern!(r"no|n't|ne|unable|without|than|instead|far").is_match(before)
        || pattern!(r"not|n't|wrong|incorrect|ません|な|ず|かね").is_match(after)
}

/// A second negation, a question or a condition: ないわけではない, ではないでしょうか, しなくてはならない.
fn is_undone(rest: &str) -> bool {
    let undoing = "わけ ことはな ことはあり こともな と か でしょうか ては ても もな に";
    undoing.split(' ').any(|word| rest.starts_with(word)) && !rest.starts_with("から")
}
