//! JUnit XML, as pytest, vitest, promptfoo and others write it.

mod repeats;
mod suite;
mod test_case;

use std::borrow::Cow;
use std::io::{BufReader, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

pub use self::repeats::repeated;
use self::suite::Suite;
use self::test_case::TestCase;
use crate::error::{Error, Result};
use crate::evals::collector::Collector;
use crate::evals::input::{MAX_DEPTH, MAX_RECORD_BYTES, ResultFile, damaged, record_too_large, too_deep, unreadable};
use crate::evals::values;
use crate::message;

/// The name and the attributes of an element.
pub struct Element {
    name: String,
    attributes: Vec<(String, String)>,
}

#[derive(Default)]
struct Report {
    depth: usize,
    /// The root's name, by which pytest and promptfoo show themselves.
    writer: Option<String>,
    suites: Vec<Suite>,
    case: Option<TestCase>,
    /// The open element whose text is wanted, with its depth and that text.
    detail: Option<(Element, usize, String)>,
}

/// As much of an element's text as a reason could use.
const DETAIL_BYTES: usize = 4096;

pub fn read(file: &ResultFile, collector: &mut Collector) -> Result<()> {
    collector.run.tool = "junit";
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(file.text(None)?).take(0));
    xml.config_mut().expand_empty_elements = true;
    let (mut report, mut buffer) = (Report::default(), Vec::new());
    loop {
        buffer.clear();
        xml.get_mut().set_limit(MAX_RECORD_BYTES as u64);
        let outcome = match xml.read_event_into(&mut buffer) {
            _ if xml.get_ref().limit() == 0 => Err(record_too_large()),
            Ok(Event::Eof) if report.depth == 0 => return report.writer.map(drop).ok_or_else(cut_short),
            Ok(event) => report.take(event, collector),
            Err(fault) => Err(invalid(fault)),
        };
        if let Err(error) = outcome {
            return Err(error.at_line(line_at(file, xml.buffer_position())?));
        }
    }
}

fn cut_short() -> Error {
    damaged(message!("results-cut-short", format = "XML"))
}

fn invalid(fault: impl std::fmt::Display) -> Error {
    damaged(message!("results-invalid", format = "XML", cause = values::brief(&fault.to_string())))
}

fn line_at(file: &ResultFile, offset: u64) -> Result<usize> {
    let mut before = BufReader::new(file.text(None)?.take(offset)).bytes();
    before.try_fold(1, |line, byte| Ok(line + usize::from(byte.map_err(unreadable)? == b'\n')))
}

impl Element {
    fn of(start: &BytesStart) -> Result<Self> {
        let mut attributes = Vec::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(invalid)?;
            // Some writers escape a NUL, which XML allows in no form.
            let without_nul = |_| {
                let mended = ["&#0;", "&#x0;", "&#x00;", "&#x0000;"]
                    .iter()
                    .fold(attribute.value.to_string(), |text, nul| text.replace(nul, "\u{fffd}"));
                quick_xml::escape::unescape(&mended).map(Cow::into_owned)
            };
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map(Cow::into_owned).or_else(without_nul);
            attributes.push((attribute.key.0.to_owned(), value.map_err(invalid)?));
        }
        Ok(Self { name: start.name().0.rsplit(':').next().unwrap_or_default().to_owned(), attributes })
    }

    fn get(&self, name: &str) -> &str {
        self.attributes.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }
}

impl Report {
    fn take(&mut self, event: Event, collector: &mut Collector) -> Result<()> {
        match event {
            Event::Start(start) => return self.open(Element::of(&start)?, collector),
            Event::End(end) => self.close(end.name().0.rsplit(':').next().unwrap_or_default(), collector)?,
            Event::Text(text) => self.add_text(&text),
            Event::CData(text) => self.add_text(&text),
            Event::GeneralRef(name) => {
                self.add_text(&quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or_default())
            }
            Event::Eof => return Err(cut_short()),
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, more: &str) {
        if let Some((_, _, text)) = &mut self.detail {
            text.push_str(&more[..more.floor_char_boundary(DETAIL_BYTES.saturating_sub(text.len()))]);
        }
    }

    fn open(&mut self, element: Element, collector: &mut Collector) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        if self.depth == 1 {
            if !["testsuites", "testsuite"].contains(&&*element.name) {
                return Err(super::unknown());
            }
            self.writer = Some(element.get("name").to_owned());
            if element.get("name") == "promptfoo" {
                collector.run.tool = "promptfoo";
            }
        }
        match &*element.name {
            _ if self.detail.is_some() => {}
            "testsuites" | "testsuite" => {
                collector.run.start_at(&element.get("timestamp").into());
                self.suites.push(Suite::new(&element, self.writer.as_deref().unwrap_or_default(), self.suites.last()));
            }
            "testcase" if self.case.is_some() => return Err(damaged(message!("results-nested-testcase"))),
            "testcase" => self.case = Some(TestCase::new(&element)),
            name if name == "property" || test_case::is_outcome(name) => {
                self.detail = Some((element, self.depth, String::new()))
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str, collector: &mut Collector) -> Result<()> {
        if let Some((element, _, text)) = self.detail.take_if(|(_, depth, _)| *depth == self.depth) {
            match (&mut self.case, self.suites.last_mut()) {
                (Some(case), _) => case.add(&element, &text),
                (None, Some(suite)) => suite.add_detail(&element, &text)?,
                (None, None) => {}
            }
        } else if self.detail.is_none() {
            match name {
                "testcase" => self
                    .suites
                    .last_mut()
                    .zip(self.case.take())
                    .into_iter()
                    .for_each(|(suite, case)| suite.add(case, collector)),
                "testsuites" | "testsuite" => {
                    let found = self.suites.pop().map(|suite| suite.finish(collector)).transpose()?;
                    self.suites.last_mut().zip(found).into_iter().for_each(|(outer, found)| outer.add_inner(found));
                }
                _ => {}
            }
        }
        self.depth = self.depth.saturating_sub(1);
        Ok(())
    }
}
