//! Columns far into a long line, which are counted in strides.

use promptflow::text::LineIndex;

#[test]
fn columns_count_characters_however_long_the_line() {
    let text = format!("é\n{}\n{}", "aあ😀".repeat(700), "あb".repeat(1_647));
    let (lines, mut expected) = (LineIndex::new(&text), (1, 1));
    for (at, c) in text.char_indices().chain([(text.len(), ' ')]) {
        assert_eq!(lines.position(at), expected);
        expected = if c == '\n' { (expected.0 + 1, 1) } else { (expected.0, expected.1 + 1) };
    }
}
