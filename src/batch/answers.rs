//! From boards to the bytes of their answers.

use std::io::{self, Write};

use super::encoding::Encoding;
use crate::board::Board;
use crate::format::Format;
use crate::read::Found;
use crate::table::Layout;

/// Boards looked up at a time.
const BLOCK: usize = 1024;

/// Room for a block's lines, and for as far as any lengths in [`spell`] could reach beyond them.
const TEXT: usize = 3 * BLOCK + 4 * 256;

/// An answer's low five bits tell it from the others, as none is over 30 and -1 gives 31.
const KINDS: usize = 32;

/// For each two answers, their lines of text, and in the last byte the length of those.
static TWO_LINES: [[u8; 8]; KINDS * KINDS] = {
    let mut table = [[0; 8]; KINDS * KINDS];
    let mut pair = 0;
    while pair < table.len() {
        table[pair] = add_line(add_line([0; 8], pair % KINDS), pair / KINDS);
        pair += 1;
    }
    table
};

const fn add_line(mut lines: [u8; 8], kind: usize) -> [u8; 8] {
    let (tens, units) = (b'0' + kind as u8 / 10, b'0' + kind as u8 % 10);
    let line: &[u8] = match kind {
        ..10 => &[units, b'\n'],
        10..31 => &[tens, units, b'\n'],
        _ => b"-1\n",
    };
    let length = lines[7] as usize;
    let (_, free) = lines.split_at_mut(length);
    free.split_at_mut(line.len()).0.copy_from_slice(line);
    lines[7] += line.len() as u8;
    lines
}

/// Where answers come from.
#[derive(Clone, Copy, Debug)]
pub enum Lookup {
    BuiltIn(Layout),
    Custom(fn(&[Board], &mut [Option<u8>])),
}

impl Default for Lookup {
    fn default() -> Self {
        Self::BuiltIn(Layout::default())
    }
}

impl Lookup {
    /// Answers a block, with -1 where there is no solution. Returns how many answers come before
    /// the first that is over `most`.
    fn answer(self, boards: &[Board], answers: &mut [u8], most: u8) -> usize {
        let as_byte = |answer: Option<u8>| answer.unwrap_or(u8::MAX);
        match self {
            Self::BuiltIn(layout) => {
                layout.look_up(boards, answers, as_byte);
                boards.len()
            }
            Self::Custom(look_up) => {
                let found = &mut [None; BLOCK][..boards.len()];
                look_up(boards, found);
                answers.iter_mut().zip(&*found).for_each(|(answer, &it)| *answer = as_byte(it));
                found.iter().take_while(|&&answer| answer <= Some(most)).count()
            }
        }
    }
}

/// What is written.
#[derive(Clone, Copy)]
pub enum Output {
    Answers(Format),
    /// The input's own table, with the answers in it.
    Appended(Encoding),
}

impl Output {
    /// The highest answer that can be written.
    fn most(self) -> u8 {
        match self {
            Self::Answers(Format::Packed) => i8::MAX as u8,
            Self::Answers(Format::Text) | Self::Appended(_) => 30,
        }
    }
}

/// The answers to the latest chunk, ready to be written.
pub struct Answers {
    lookup: Lookup,
    output: Output,
    bytes: Vec<u8>,
    /// Whether the bytes stop short, at an answer that cannot be written.
    is_cut: bool,
}

impl Answers {
    pub fn new(lookup: Lookup, output: Output) -> Self {
        Self { lookup, output, bytes: Vec::new(), is_cut: false }
    }

    /// Room for the answers to a later chunk.
    pub fn another(&self) -> Self {
        match self.output {
            Output::Appended(encoding) => {
                Self::new(self.lookup, Output::Appended(encoding.later()))
            }
            output => Self::new(self.lookup, output),
        }
    }

    pub fn look_up(&mut self, found: &Found) -> &Self {
        self.bytes.clear();
        self.is_cut = false;
        let (mut answers, mut text, mut copied) = ([0; BLOCK], [0; TEXT], 0);
        for (nth, block) in found.boards.chunks(BLOCK).enumerate() {
            let fitting =
                self.lookup.answer(block, &mut answers[..block.len()], self.output.most());
            let answers = &answers[..fitting];
            match self.output {
                Output::Answers(Format::Text) => self.bytes.extend(spell(answers, &mut text)),
                Output::Answers(Format::Packed) => self.bytes.extend(answers),
                Output::Appended(_) => {
                    for (&gap, &answer) in found.gaps[nth * BLOCK..].iter().zip(answers) {
                        self.bytes.extend(&found.copy[copied..gap]);
                        spell_one(answer, &mut self.bytes);
                        copied = gap;
                    }
                }
            }
            self.is_cut = fitting < block.len();
            if self.is_cut {
                break;
            }
        }
        if let Output::Appended(encoding) = &mut self.output {
            self.bytes.extend(if self.is_cut { &[] } else { &found.copy[copied..] });
            encoding.restore(&mut self.bytes);
        }
        self
    }

    /// Flushes too, as a co-process may be waiting.
    pub fn write_to(&self, output: &mut impl Write) -> io::Result<()> {
        output.write_all(&self.bytes)?;
        output.flush()?;
        if self.is_cut {
            let cause = format!("the lookup gave an answer over {}", self.output.most());
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        Ok(())
    }
}

/// Appends an answer with no line end, and with no branch on its length.
fn spell_one(answer: u8, text: &mut Vec<u8>) {
    text.extend(&TWO_LINES[usize::from(answer) % KINDS][..2]);
    text.truncate(text.len() - usize::from(answer < 10));
}

/// Copies eight bytes for every two answers, and lets the next two overwrite the excess.
fn spell<'a>(answers: &[u8], text: &'a mut [u8; TEXT]) -> &'a [u8] {
    let mut length = 0;
    let mut spell_eight = |eight: &[u8; 8]| {
        let eight = u64::from_le_bytes(*eight);
        // In each 16 bits, the second answer's kind moves down beside the first's.
        let pairs = (eight & 0x001F_001F_001F_001F) | ((eight >> 3) & 0x03E0_03E0_03E0_03E0);
        let pairs = [0, 16, 32, 48]
            .map(|shift| u64::from_le_bytes(TWO_LINES[usize::from((pairs >> shift) as u16)]));
        assert!(length <= 3 * BLOCK);
        for lines in pairs {
            text[length..length + 8].copy_from_slice(&lines.to_le_bytes());
            length += (lines >> 56) as usize;
        }
    };
    let (eights, rest) = answers.as_chunks();
    eights.iter().for_each(&mut spell_eight);
    let mut padded = [0; 8];
    padded[..rest.len()].copy_from_slice(rest);
    spell_eight(&padded);
    &text[..length - "0\n".len() * (8 - rest.len())]
}
