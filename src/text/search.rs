/// Where `needle` starts, overlaps included. It is for a needle whose first byte is rare, which a search then finds
/// in a fraction of the time that one for the whole needle takes.
pub fn find_rare<'a>(text: &'a str, needle: &'a str) -> impl DoubleEndedIterator<Item = usize> + 'a {
    let starts = memchr::memchr_iter(needle.as_bytes().first().copied().unwrap_or_default(), text.as_bytes());
    starts.filter(move |&at| text.as_bytes()[at..].starts_with(needle.as_bytes()))
}
