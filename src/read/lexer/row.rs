//! A row of loose text: words, with any run of separators between them.
//!
//! ```text
//! text      [12,  3 6] # a
//! words     0110001010        not separators, up to the first stop
//! borders   0101001111        where that differs from the byte before
//! ```

use std::borrow::Cow;

use super::marks::{MARK, Mark, first_char};
use super::{End, Extent, Lexer, Place, Text, Uncut, are_hours, count, is_blank, is_hour};
use crate::notation::{CLOSING_BRACKETS, DELIMITERS, OPENING_BRACKETS, separates};
use crate::read::kernel::ByteSet;
use crate::rules::CLOCKS;

/// How far words are read. Each reach also stops where the later ones do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Bracket,
    Comment,
    LineEnd,
}

impl Reach {
    pub(super) const ALL: [Self; 3] = [Self::Bracket, Self::Comment, Self::LineEnd];

    pub(super) fn sets(self) -> [ByteSet; 2] {
        let stops = |byte| match byte {
            0 | b'\n' | b'\r' => true,
            MARK => self != Self::LineEnd,
            _ => self == Self::Bracket && CLOSING_BRACKETS.contains(&byte.into()),
        };
        [ByteSet::new(|byte| separates(byte.into())), ByteSet::new(|byte| !stops(byte))]
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Without its comment or its end.
    pub text: &'a [u8],
    /// Where each word starts and ends.
    words: &'a [[u32; 2]],
    /// Each word's quarter turns, if it [is an hour](is_hour).
    pub turns: &'a [u8],
    pub is_all_hours: bool,
    pub has_comment: bool,
    pub has_error_cell: bool,
    pub extent: Extent,
}

impl Lexer {
    #[inline(always)]
    pub fn row<'a>(&'a mut self, text: Text<'a>, reach: Reach) -> Result<Row<'a>, Uncut> {
        let bytes = text.bytes;
        self.borders.len = 0;
        let mut length = self.add_words(bytes, 0, reach);
        let stop = if bytes.get(length) == Some(&MARK) { text.line_stop(length) } else { length };
        let extent = text.end_at(stop)?;
        let has_error_cell = stop > length && self.add_error_cells(&bytes[..stop], length);
        if has_error_cell {
            length = stop;
        }
        let is_all_hours = self.add_turns(text, length);
        let (words, turns, has_comment) = (self.borders.pairs(), &self.turns, stop > length);
        Ok(Row {
            text: &bytes[..length],
            words,
            turns,
            is_all_hours,
            has_comment,
            has_error_cell,
            extent,
        })
    }

    /// Finds the turns of the words of a row of this length, and returns whether all are hours.
    #[inline(always)]
    fn add_turns(&mut self, text: Text, length: usize) -> bool {
        let (words, spellings, mut all) = (self.borders.pairs(), &mut *self.spellings, 0);
        self.turns.resize(words.len(), 0);
        if let Some(row) = text.short_row(length) {
            for (turns, &[start, end]) in self.turns.iter_mut().zip(words) {
                let recalled = spellings.recall(row, start as u8, (end - start) as u8);
                (*turns, all) = (recalled as u8, all | recalled);
            }
            if is_hour(all) {
                return true;
            }
        }
        for (turns, &[start, end]) in self.turns.iter_mut().zip(words) {
            *turns = spellings.turns(&text.bytes[start as usize..end as usize]);
        }
        are_hours(&self.turns)
    }

    /// Adds the borders of the words from `start` on, and returns where they stop.
    #[inline(always)]
    fn add_words(&mut self, bytes: &[u8], mut start: usize, reach: Reach) -> usize {
        let mut is_in_word = false;
        loop {
            let [separators, goes_on] = self.masks(&self.sets[reach as usize], &bytes[start..]);
            let words = !separators & goes_on & !goes_on.wrapping_add(1);
            self.borders.add(start, words ^ ((words << 1) | u64::from(is_in_word)));
            start += goes_on.trailing_ones() as usize;
            if goes_on == u64::MAX {
                is_in_word = words >> 63 == 1;
            } else if bytes.get(start).is_none_or(u8::is_ascii) {
                return start;
            } else {
                (start, is_in_word) = self.add_wide_character(bytes, start);
            }
        }
    }

    /// No set holds these, so each stops the words. Returns its end, and whether it is in a word.
    #[cold]
    fn add_wide_character(&mut self, bytes: &[u8], start: usize) -> (usize, bool) {
        let character = first_char(&bytes[start..]);
        let is_in_word = !character.is_some_and(separates);
        if is_in_word && self.borders.pairs().last().is_some_and(|word| word[1] == start as u32) {
            self.borders.len -= 1;
        } else if is_in_word {
            self.borders.push(start);
        }
        (start + character.map_or(1, char::len_utf8), is_in_word)
    }

    /// Adds the words from the `#` at `mark` on if it starts a spreadsheet's error cell, which as
    /// a comment would hide its row: a known one, or any in a row of 16 cells of hours and errors.
    fn add_error_cells(&mut self, line: &[u8], mark: usize) -> bool {
        let (before, kind) = (self.borders.len, Mark::of(&line[mark..]));
        let is_known = kind == Some(Mark::KnownError);
        if !is_known && (before >= 2 * CLOCKS || kind == Some(Mark::Spaced)) {
            return false;
        }
        self.add_words(line, mark, Reach::LineEnd);
        let words = self.borders.pairs();
        let is_cell = |&[start, end]: &[u32; 2]| {
            let word = &line[start as usize..end as usize];
            Mark::of(word).is_some_and(Mark::may_be_error) || is_hour(self.spellings.turns(word))
        };
        let has_sixteen = words.len() == CLOCKS
            || ((2..CLOCKS).contains(&words.len()) && sixteen_cells(line).is_some());
        let is_error = is_known || (has_sixteen && words.iter().all(is_cell));
        if !is_error {
            self.borders.len = before;
        }
        is_error
    }
}

impl<'a> Row<'a> {
    pub fn len(&self) -> usize {
        self.turns.len()
    }

    pub fn hours(&self) -> usize {
        self.turns.iter().filter(|&&turns| is_hour(turns)).count()
    }

    #[inline]
    pub fn word_bytes(&self, nth: usize) -> &'a [u8] {
        let [start, end] = self.words[nth];
        &self.text[start as usize..end as usize]
    }

    pub fn word(&self, nth: usize) -> Cow<'a, str> {
        String::from_utf8_lossy(self.word_bytes(nth))
    }

    pub fn words(&self) -> impl Iterator<Item = Cow<'a, str>> + Clone {
        (0..self.len()).map(|nth| self.word(nth))
    }

    /// The separators before word `nth`, or after the last.
    #[inline]
    pub fn gap(&self, nth: usize) -> &'a [u8] {
        let start = nth.checked_sub(1).map_or(0, |before| self.words[before][1] as usize);
        &self.text[start..self.words.get(nth).map_or(self.text.len(), |word| word[0] as usize)]
    }

    /// The row without its first word, which then counts as a separator.
    pub fn after_first(&self) -> Self {
        let is_all_hours = are_hours(&self.turns[1..]);
        Self { words: &self.words[1..], turns: &self.turns[1..], is_all_hours, ..*self }
    }

    pub fn has_opening_bracket(&self) -> bool {
        self.text.iter().any(is_opening)
    }

    /// Whether the row, which starts at `place`, is a whole line with no word, bracket or comment.
    #[inline]
    pub fn is_blank_line(&self, place: Place) -> bool {
        self.len() == 0
            && ![place.last_end, self.extent.end].contains(&End::Bracket)
            && !self.has_comment
            && !self.has_opening_bracket()
    }

    /// The column of the first empty cell, if the row has 16 cells.
    #[inline]
    pub fn empty_column(&self) -> Option<usize> {
        Some(self.text)
            .filter(|text| text.len() >= CLOCKS)
            .and_then(sixteen_cells)?
            .position(is_blank)
            .map(|nth| nth + 1)
    }
}

#[inline]
pub fn is_opening(&byte: &u8) -> bool {
    OPENING_BRACKETS.contains(&byte.into())
}

/// The cells of a row that has 16, and perhaps a delimiter after the last or at both ends.
fn sixteen_cells(row: &[u8]) -> Option<impl Iterator<Item = &[u8]>> {
    // A comma before a bracket stands between lists, not cells.
    let row = row.rsplit(is_opening).next()?;
    DELIMITERS.into_iter().find_map(|delimiter| {
        let before_first = match count(delimiter, row) {
            15 | 16 => 0,
            17 => 1,
            _ => return None,
        };
        Some(row.split(move |&byte| byte == delimiter).skip(before_first).take(CLOCKS))
    })
}
