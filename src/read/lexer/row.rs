//! A row of text with no header: words, with any run of separators between them.
//!
//! ```text
//! text      [12,  3 6] # a
//! words     0110001010        not separators, up to the first stop
//! borders   0101001111        where that differs from the byte before
//! ```

use std::borrow::Cow;
use std::sync::LazyLock;

use super::{Extent, HASH, Halt, Hash, Lexer, Text, are_hours, is_hour};
use crate::notation::{CLOSING_BRACKETS, OPENING_BRACKETS, separates};
use crate::read::kernel::ByteSet;

/// The separators other than quotes, the bytes that do not stop a row, and the opening brackets and
/// quotes. Together they tell quotes from brackets, which saves a fourth set.
pub(super) static SETS: LazyLock<[ByteSet; 3]> = LazyLock::new(|| {
    let stops = |byte| b"\0\n\r#".contains(&byte) || CLOSING_BRACKETS.contains(&byte.into());
    [
        ByteSet::new(|byte| separates(byte.into()) && !is_quote(&byte)),
        ByteSet::new(|byte| !stops(byte)),
        ByteSet::new(|byte| is_opening(&byte) || is_quote(&byte)),
    ]
});

#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Without its comment or its end.
    pub text: &'a [u8],
    /// Where each word starts and ends.
    words: &'a [[u32; 2]],
    /// Each word's quarter turns, if it [is an hour](is_hour).
    pub turns: &'a [u8],
    pub is_all_hours: bool,
    pub opening_brackets: u32,
    /// Whether some quote may touch no word. If not, the row has no empty string.
    pub has_loose_quote: bool,
    /// With its `#`, or empty.
    pub comment: &'a [u8],
    pub extent: Extent,
}

impl Lexer {
    #[inline(always)]
    pub fn row<'a>(&'a mut self, text: Text<'a>) -> Result<Row<'a>, Halt> {
        let bytes = text.bytes;
        self.borders.len = 0;
        let (length, opening_brackets, has_loose_quote) = self.add_words(bytes);
        let stop = if bytes.get(length) == Some(&HASH) { text.line_stop(length) } else { length };
        let extent = text.end_at(stop)?;
        let is_all_hours = self.add_turns(text, length);
        let (words, turns) = (self.borders.pairs(), &self.turns);
        let (text, comment) = bytes[..stop].split_at(length);
        Ok(Row {
            text,
            words,
            turns,
            is_all_hours,
            opening_brackets,
            has_loose_quote,
            comment,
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

    /// Adds the borders of the words. Returns where they stop, how many brackets open before that, and
    /// whether there is a loose quote.
    #[inline(always)]
    fn add_words(&mut self, bytes: &[u8]) -> (usize, u32, bool) {
        let (mut start, mut is_in_word, mut brackets) = (0, false, 0);
        let (mut loose_quotes, mut follows_quote) = (0, 0);
        loop {
            let [unquoted, goes_on, marks] = self.masks(&self.row_sets, &bytes[start..]);
            let in_row = goes_on & !goes_on.wrapping_add(1);
            let words = !(unquoted | marks) & in_row;
            let after_words = (words << 1) | u64::from(is_in_word);
            // A quote is loose if no word stands directly before it or after it. The byte after a
            // window's last is seen in the next round, through `follows_quote`.
            if marks != 0 || follows_quote != 0 {
                brackets += (marks & unquoted & in_row).count_ones();
                let opening_quotes = marks & !unquoted & in_row & !after_words;
                loose_quotes |= ((opening_quotes << 1) | follows_quote) & !words;
                follows_quote = opening_quotes >> 63;
            }
            self.borders.add(start, words ^ after_words);
            start += goes_on.trailing_ones() as usize;
            if goes_on == u64::MAX {
                is_in_word = words >> 63 == 1;
                continue;
            }
            match &bytes[start..] {
                cell @ [HASH, ..] if Hash::at(cell) == Hash::ErrorCell => {}
                [wide, ..] if !wide.is_ascii() => {}
                _ => return (start, brackets, loose_quotes != 0),
            }
            (start, is_in_word) = self.add_one_character(bytes, start);
        }
    }

    /// Adds a character that the masks took for the row's end: one outside ASCII, or the `#` of an
    /// error cell. Returns where it ends, and whether it is a part of a word.
    #[cold]
    fn add_one_character(&mut self, bytes: &[u8], start: usize) -> (usize, bool) {
        let longest = &bytes[start..bytes.len().min(start + 4)];
        let character = longest.utf8_chunks().next().and_then(|it| it.valid().chars().next());
        let is_in_word = !character.is_some_and(separates);
        if is_in_word && self.borders.pairs().last().is_some_and(|word| word[1] == start as u32) {
            self.borders.len -= 1;
        } else if is_in_word {
            self.borders.push(start);
        }
        (start + character.map_or(1, char::len_utf8), is_in_word)
    }
}

impl<'a> Row<'a> {
    pub fn len(&self) -> usize {
        self.turns.len()
    }

    #[inline]
    pub fn word_bytes(&self, nth: usize) -> &'a [u8] {
        let [start, end] = self.words[nth];
        &self.text[start as usize..end as usize]
    }

    pub fn word(&self, nth: usize) -> Cow<'a, str> {
        String::from_utf8_lossy(self.word_bytes(nth))
    }

    pub fn end_of_word(&self, nth: usize) -> usize {
        self.words[nth][1] as usize
    }

    /// The separators before word `nth`, or after the last.
    #[inline]
    pub fn gap(&self, nth: usize) -> &'a [u8] {
        let start = nth.checked_sub(1).map_or(0, |before| self.words[before][1] as usize);
        &self.text[start..self.words.get(nth).map_or(self.text.len(), |word| word[0] as usize)]
    }
}

#[inline]
pub fn is_opening(&byte: &u8) -> bool {
    OPENING_BRACKETS.contains(&byte.into())
}

#[inline]
pub fn is_quote(byte: &u8) -> bool {
    matches!(byte, b'"' | b'\'')
}
