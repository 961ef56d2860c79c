//! Spells answers as text, with no branch on their length.

/// Answers spelled at a time.
const BLOCK: usize = 1024;

/// Room for a block's lines, and for as far as any lengths in [`block`] could reach beyond them.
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

/// Replaces `text` with a line for each answer.
pub fn lines(answers: &[u8], text: &mut Vec<u8>) {
    let mut room = [0; TEXT];
    text.clear();
    answers.chunks(BLOCK).for_each(|answers| text.extend(block(answers, &mut room)));
}

/// The length of the answers' [`lines`].
pub fn length(answers: &[u8]) -> usize {
    // A narrow sum lets each vector hold more answers.
    let long_ones = |answers: &[u8]| answers.iter().map(|&it| u8::from(it >= 10)).sum::<u8>();
    let long_ones = answers.chunks(128).map(|it| usize::from(long_ones(it)));
    "0\n".len() * answers.len() + long_ones.sum::<usize>()
}

/// Two bytes that start with an answer, and its length.
#[inline(always)]
pub fn one(answer: u8) -> ([u8; 2], usize) {
    let digits = TWO_LINES[usize::from(answer) % KINDS].first_chunk().expect("there are eight");
    (*digits, 1 + usize::from(answer >= 10))
}

/// Copies eight bytes for every two answers, and lets the next two overwrite the excess.
fn block<'a>(answers: &[u8], text: &'a mut [u8; TEXT]) -> &'a [u8] {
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
