/// As `char::is_alphabetic`, whose tables are slow to search for Japanese.
#[inline]
pub fn is_letter(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ー' | '一'..='鿿') || c.is_alphabetic()
}
