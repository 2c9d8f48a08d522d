//! Numbers as the gate's messages and tables write them.

/// `80.0%`. A rate is never rounded to 0% or 100%.
pub fn percent(rate: f64) -> String {
    let inside = rate > 0.0 && rate < 1.0;
    format!("{:.1}%", if inside { (rate * 100.0).clamp(0.1, 99.9) } else { rate * 100.0 })
}

/// `0.915`, `2000`, `0.00042`: three decimals, or three digits of a small value, without trailing zeros.
pub fn figure(value: f64) -> String {
    let decimals = if value == 0.0 { 0.0 } else { 2.0 - value.abs().log10().floor() };
    rounded(value, decimals.clamp(if value.abs() < 100.0 { 3.0 } else { 1.0 }, 12.0) as usize)
}

pub(super) fn rounded(value: f64, decimals: usize) -> String {
    format!("{:.decimals$}", value + 0.0).trim_end_matches('0').trim_end_matches('.').to_owned()
}
