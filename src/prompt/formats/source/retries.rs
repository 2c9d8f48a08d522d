//! Bounds the work that a script can cause its parser.
//!
//! `<` may compare or open type arguments, and `(` may group or open an arrow function. The parser tries one reading and
//! then the other, so nested ones take quadratic time, and brackets within nested `<` exponential time.

/// About a second's work, and many times what the largest programs need.
const MAX_WORK: u64 = 4_000_000;

/// What is open inside one bracket.
#[derive(Default, Clone, Copy)]
struct Level {
    /// How much is open around the bracket.
    around: u64,
    /// How many of the brackets around it follow an open `<`.
    doublings: u32,
    angles: u64,
    arrows: u64,
}

/// Where the estimate passes the limit, if it does. Strings are not told from code, as only the parser could.
pub fn first_excess(text: &str) -> Option<usize> {
    let (mut level, mut outer, mut work) = (Level::default(), Vec::new(), 0u64);
    let mut previous = b' ';
    for (at, byte) in text.bytes().enumerate().filter(|&(_, byte)| byte != b'\r') {
        let open = level.around + level.angles + level.arrows + 1;
        match (std::mem::replace(&mut previous, byte), byte) {
            (_, b'<') => level.angles += 1,
            (b'=', b'>') => level.arrows += 1,
            (_, b'(' | b'[' | b'{') => {
                outer.push(level);
                let doublings = level.doublings + u32::from(level.angles > 0);
                level = Level { around: open, doublings, ..Level::default() };
            }
            (before, _) => {
                match (before, byte) {
                    (_, b')' | b']' | b'}') => level = outer.pop().unwrap_or_default(),
                    (_, b'>') => level.angles = level.angles.saturating_sub(1),
                    (_, b';') | (b'\n', b'\n') => (level.angles, level.arrows) = (0, 0),
                    (_, b',' | b'\n') => level.arrows = 0,
                    _ => {}
                }
                continue;
            }
        }
        work = work.saturating_add(open.saturating_mul(2u64.saturating_pow(level.doublings)));
        if work > MAX_WORK {
            return Some(at);
        }
    }
    None
}
