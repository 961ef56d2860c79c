//! The end of a program's standard error.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::Mutex;

const LINES: usize = 8;

/// The most bytes kept of a line.
const WIDTH: u64 = 200;

#[derive(Clone, Default)]
pub struct StderrTail {
    last: VecDeque<String>,
    /// The latest line before those that is not indented.
    heading: Option<String>,
}

impl StderrTail {
    /// Adds each line as it comes, as the pipe may never close.
    pub fn read(pipe: impl Read, tail: &Mutex<Self>) {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while let Ok(1..) = pipe.by_ref().take(WIDTH).read_until(b'\n', &mut line) {
            tail.lock().expect("adding a line does not panic").add(&line);
            if !line.ends_with(b"\n") && pipe.skip_until(b'\n').is_err() {
                break;
            }
            line.clear();
        }
    }

    fn add(&mut self, line: &[u8]) {
        let line = String::from_utf8_lossy(line).trim_end().replace('\t', "    ");
        let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
        self.last.extend((!line.is_empty()).then(|| line.chars().map(escape).collect()));
        if self.last.len() > LINES {
            let dropped = self.last.pop_front().filter(|line| !line.starts_with(' '));
            self.heading = dropped.or(self.heading.take());
        }
    }

    /// The last lines. Where they start in the middle of a trace, its heading comes first, since
    /// Java and others name the cause there.
    pub fn lines(self) -> impl Iterator<Item = String> {
        let is_in_trace = self.last.front().is_some_and(|line| line.starts_with(' '));
        let heading = self.heading.filter(|_| is_in_trace).map(|line| [line, "    ...".into()]);
        heading.into_iter().flatten().chain(self.last)
    }
}
