//! A line chart of pass rates, as inline SVG.

use super::markup::{Html, html};
use crate::gate::Share;

const LEFT: f64 = 44.0;
const WIDTH: f64 = 400.0;
const TOP: f64 = 12.0;
const HEIGHT: f64 = 130.0;
/// About the room that one character of a label takes.
const CHAR_WIDTH: f64 = 8.0;

pub struct Point {
    pub label: String,
    pub share: Share,
    /// The class that colours its dot.
    pub tone: &'static str,
}

/// Each point is also named in the chart's description, for those who cannot see it.
pub fn line_chart(points: &[Point], threshold: Option<f64>) -> Html {
    if points.len() < 2 {
        return Html::default();
    }
    let step = WIDTH / points.len() as f64;
    let x = |index: usize| LEFT + step * (index as f64 + 0.5);
    let y = |rate: f64| TOP + HEIGHT * (1.0 - rate);
    let rate = |point: &Point| point.share.rate().unwrap_or(0.0);
    let describe = |point: &Point| format!("{}: {}", point.label, point.share);
    let across = |class: &str, rate: f64| html!(r#"<path class="{}" d="M{} {}h{}"/>"#, class, LEFT, y(rate), WIDTH);

    let grid = [0_u8, 50, 100].into_iter().map(|percent| {
        let rate = f64::from(percent) / 100.0;
        let label = format!("{percent}%");
        html!(
            r#"{}<text x="{}" y="{}" text-anchor="end">{}</text>"#,
            across("grid", rate),
            LEFT - 6.0,
            y(rate) + 4.0,
            label
        )
    });
    let widest = points.iter().map(|point| point.label.chars().count() + 1).max().unwrap_or(1);
    let every = (widest as f64 * CHAR_WIDTH / step).ceil() as usize;
    let labels = points.iter().enumerate().rev().step_by(every.max(1)).map(|(index, point)| {
        html!(r#"<text x="{}" y="{}" text-anchor="middle">{}</text>"#, x(index), TOP + HEIGHT + 22.0, point.label)
    });
    let line = points.iter().enumerate().map(|(index, point)| html!("{},{} ", x(index), y(rate(point))));
    let dots = points.iter().enumerate().map(|(index, point)| {
        let title = html!("<title>{}</title>", describe(point));
        html!(r#"<circle class="{}" cx="{}" cy="{}" r="5">{}</circle>"#, point.tone, x(index), y(rate(point)), title)
    });
    html!(
        r#"<svg viewBox="0 0 460 172" role="img" aria-label="{}">{}{}<polyline points="{}"/>{}</svg>"#,
        points.iter().map(describe).collect::<Vec<_>>().join("; "),
        grid.chain(labels).collect::<Html>(),
        threshold.map(|rate| across("threshold", rate)),
        line.collect::<Html>(),
        dots.collect::<Html>(),
    )
}
