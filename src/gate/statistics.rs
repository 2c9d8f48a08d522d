//! The interval of a rate, and the exact test of a drop.

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// The 95% Wilson score interval.
pub fn wilson(passed: usize, total: usize) -> [f64; 2] {
    let (k, n) = (passed as f64, total as f64);
    let (centre, reach) = (k + Z * Z / 2.0, Z * (k * (n - k) / n + Z * Z / 4.0).sqrt());
    let end = |value: f64| value / (n + Z * Z);
    [if passed == 0 { 0.0 } else { end(centre - reach) }, if passed == total { 1.0 } else { end(centre + reach) }]
}
