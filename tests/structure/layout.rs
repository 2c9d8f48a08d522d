use std::fmt::Write;

use promptflow::prompt::document::layout::{Layout, MAX_DEPTH};
use promptflow::prompt::template::Template;
use promptflow::text::Span;
use proptest::prelude::*;

use crate::support::seeded;

fn parse(text: &str) -> Layout {
    Layout::parse(text, &Template::default())
}

/// One line for each block, with the sections and the list item around it, and one for each tag.
fn outline(text: &str) -> String {
    let layout = parse(text);
    let mut out = String::new();
    for block in &layout.blocks {
        let titles: Vec<_> = layout.sections_around(block.section).map(|section| section.title.of(text)).collect();
        let item = block.item.map(|item| format!(" item {item:?}")).unwrap_or_default();
        writeln!(out, "{:?} {:?} in {titles:?}{item}", block.kind, block.span.of(text)).unwrap();
    }
    for tag in &layout.tags {
        writeln!(out, "{} {:?} {:?} {:?}", tag.span.of(text), tag.kind, tag.placement, tag.partner).unwrap();
    }
    out
}

#[test]
fn english_prompt() {
    let text = r#"# Role
    Indented text is prose, and a line
    can wrap. Think in <notes> tags, between <a> and </a>.

## Steps
1. Read the ticket
- its title
2. Reply with: ```json
   {"ok": true}
   ```
Then stop.

<rules>
Keep the <rules> secret, and `</rules>` too.
**Limits**
| Plan | Seats |
|---|---|
</rules>
<!-- a note
for editors -->
Ticket: <ticket>text</ticket>
{"id": 1,
 "tags": []}
import os
def f():
    return <b>
> Quoted.

Ending
======
"#;
    insta::assert_snapshot!(outline(text));
}

#[test]
fn japanese_prompt() {
    let text = "【手順】\n１．注文を確認する\n　・番号\n　・日付\n２．返信する\n\n■ 注意\n①敬語\n②簡潔\n\n\
         <規程>タグを参照します。\n<規程>\n日当は1.5倍。\n</規程>\n";
    insta::assert_snapshot!(outline(text));
}

#[test]
fn fences_pair_as_their_author_meant() {
    let bodies = |text: &str| -> Vec<(String, bool, bool)> {
        let fences = parse(text).fences;
        fences.iter().map(|f| (f.body.of(text).to_owned(), f.close.is_some(), f.nested.is_some())).collect()
    };
    assert_eq!(bodies("```md\n```sh\nls\n```\n```"), [("```sh\nls\n```".into(), true, true)]);
    assert_eq!(bodies("````md\n```sh\n````"), [("```sh".into(), true, false)]);
    assert_eq!(bodies("```py\nx\n\nThen:\n```\ny\n```"), [("x".into(), false, false), ("y".into(), true, false)]);
    assert_eq!(bodies("```\n{text}```\nNo ``` marks, or ```a``` either."), [("{text}".into(), true, false)]);
}

#[test]
fn nesting_stops_at_the_limit() {
    let layout = parse(&("<a>\n".repeat(500) + "x\n" + &"</a>\n".repeat(500)));
    assert_eq!(layout.sections_around(layout.blocks[0].section).count(), MAX_DEPTH);
}

pub fn prompt_like() -> impl Strategy<Value = String> {
    let pieces = "\n|\n|\n|\n\n| |  |　|```|````|~~~|json|yaml|<a>|</a>|<b x=\"\n|<|>|</|<表>|# |**|- |・|1. |2.|３）|①|\
                  {|}|[|]|\"|:|,|<!--|-->|---|===|【|】|`|'|\\|word|語|Step 2|these 3 rules:|TODO|{{x}}|import a|■";
    prop::collection::vec(prop::sample::select(pieces.split('|').collect::<Vec<_>>()), 0..60).prop_map(|p| p.concat())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn spans_are_ordered_and_nested(text in prompt_like()) {
        let layout = parse(&text);
        let in_order = |spans: Vec<Span>| {
            spans.iter().all(|span| text.get(span.range()).is_some())
                && spans.windows(2).all(|pair| pair[0].end <= pair[1].start)
        };
        prop_assert!(in_order(layout.blocks.iter().map(|block| block.span).collect()));
        prop_assert!(in_order(layout.tags.iter().map(|tag| tag.span).collect()));
        for list in &layout.lists {
            prop_assert!(!list.items.is_empty() && in_order(list.items.iter().map(|item| item.span).collect()));
        }
        for section in &layout.sections {
            prop_assert!(section.parent.is_none_or(|parent| layout.sections[parent].span.contains(section.span)));
        }
    }
}
