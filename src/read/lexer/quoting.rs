//! Which of a record's bytes are between quotes.

use super::{MAX_ROW, Mark, Text, count};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Outside quotes. One at a cell's start opens them, and any other is text.
    Bare,
    Open {
        spans_lines: bool,
    },
    /// As `Bare`, but a quote at `end` doubles the closing one, and so opens them again.
    Closed {
        end: usize,
        spans_lines: bool,
    },
}

/// A quote that never ends, or that ends lines later in the middle of a cell. Taken at its word, it
/// would swallow records.
pub struct StrayQuote;

pub struct Quoting {
    state: State,
    /// Where the record's first cell starts.
    first: usize,
    delimiter: u8,
    /// The line ends between quotes so far.
    pub lines: u64,
}

impl Quoting {
    pub fn new(first: usize, delimiter: u8) -> Self {
        Self { state: State::Bare, first, delimiter, lines: 0 }
    }

    #[inline]
    pub fn is_open(&self) -> bool {
        matches!(self.state, State::Open { .. })
    }

    /// Takes in a quote, or any stop between quotes, and says whether the record goes on.
    #[inline(always)]
    pub fn pass(&mut self, text: Text, at: usize) -> Result<bool, StrayQuote> {
        self.state = match (self.state, &text.bytes[at..]) {
            (State::Open { spans_lines }, [b'"', ..]) => {
                if spans_lines && !self.may_follow_lines(text, at + 1) {
                    return Err(StrayQuote);
                }
                State::Closed { end: at + 1, spans_lines }
            }
            (open @ State::Open { .. }, [b'\r', b'\n', ..]) => open,
            (State::Open { .. }, [b'\n' | b'\r', ..]) => {
                self.lines += 1;
                State::Open { spans_lines: true }
            }
            (State::Open { .. }, []) if text.is_final || at > MAX_ROW => return Err(StrayQuote),
            (State::Closed { end, spans_lines }, [b'"', ..]) if end == at => {
                State::Open { spans_lines }
            }
            (_, [b'"', ..]) if at == self.first || text.bytes[at - 1] == self.delimiter => {
                State::Open { spans_lines: false }
            }
            (_, [b'"', ..]) => State::Bare,
            _ => return Ok(false),
        };
        Ok(true)
    }

    /// Whether the text from `next` on may follow a quote in a cell that spans lines: a second quote,
    /// or the cell's end, perhaps after blanks or a comment.
    fn may_follow_lines(&self, record: Text, next: usize) -> bool {
        let rest = record.skip(next);
        if record.bytes[0] != self.delimiter && Mark::of(record.bytes) == Some(Mark::Spaced) {
            // In a comment, a quote is far more likely to be stray.
            let ends = [self.delimiter, b'"', b'\n', b'\r'];
            return rest.bytes.first().is_none_or(|next| ends.contains(next));
        }
        let is_blank = |&&byte: &&u8| matches!(byte, b' ' | b'\t') && byte != self.delimiter;
        let blanks = rest.bytes.iter().take_while(is_blank).count();
        match rest.bytes.get(blanks) {
            Some(b'"') => blanks == 0,
            Some(&next) if ![self.delimiter, b'\n', b'\r'].contains(&next) => {
                // In `"#6"`, the first quote starts a cell and ends none.
                let end = memchr::memchr3(self.delimiter, b'\n', b'\r', rest.bytes);
                let cell = &rest.bytes[..end.unwrap_or(rest.bytes.len())];
                let is_cut = end.is_none() && !rest.is_final;
                is_cut || (Mark::of(cell).is_some() && count(b'"', cell).is_multiple_of(2))
            }
            _ => true,
        }
    }
}
