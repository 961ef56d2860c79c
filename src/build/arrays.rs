//! Moves the arrays out of the map's source, into statics that the batch lookup can share. Long
//! ones are read from files: rustc needs 3 GB for a million literal tuples.
//!
//! ```text
//! before   Map { a: 5, b: &[7, 0, 3], c: &[(63, 1), (21, 3)] }
//!
//! after    Map { a: 5, b: &ARRAY_0, c: &ARRAY_1 }
//!          static ARRAY_0: [u8; 3] = *include_bytes!("0.bin");
//!          pairs!(ARRAY_1, u8, "1.bin", (21, 3));
//! ```
//!
//! An array of any other form stays as it is. A wrong guess at a type cannot compile, and `pairs!`
//! compares the last pair that it finds with the literal. So the map is right, or the build fails.

pub enum Array {
    Bytes(Vec<u8>),
    Words(Vec<u32>),
    /// Pairs of a word and a byte.
    Entries(Vec<(u32, u8)>),
    WordPairs(Vec<(u32, u32)>),
}

pub struct Moved {
    /// The map's source, which now names each array by its place in `arrays`.
    pub map: String,
    pub arrays: Vec<Array>,
    /// Whether an array had a form that is not known here.
    pub has_literals_left: bool,
}

pub fn move_out(source: &str) -> Moved {
    let mut pieces = source.split("&[");
    let map = String::from_iter(pieces.next());
    let mut moved = Moved { map, arrays: Vec::new(), has_literals_left: false };
    for piece in pieces {
        let known = piece.split_once(']').and_then(|(it, rest)| Some((Array::parse(it)?, rest)));
        if let Some((array, rest)) = known {
            moved.map += &format!("&{}{rest}", name(moved.arrays.len()));
            moved.arrays.push(array);
        } else {
            moved.map.extend(["&[", piece]);
            moved.has_literals_left = true;
        }
    }
    moved
}

pub fn name(nth: usize) -> String {
    format!("ARRAY_{nth}")
}

impl Array {
    /// Reads plain decimal numbers, or pairs of them, with a comma after each.
    fn parse(literals: &str) -> Option<Self> {
        let literals = literals.trim_ascii();
        let number = |text: &str| text.trim_ascii().parse::<u32>().ok();
        if literals.starts_with('(') {
            let pair = |text: &str| {
                let (first, second) = text.trim_ascii().strip_prefix('(')?.split_once(',')?;
                number(first).zip(number(second))
            };
            let pairs: Vec<_> = literals.split_terminator("),").map(pair).collect::<Option<_>>()?;
            let entries = pairs.iter().map(|&(key, value)| Some((key, value.try_into().ok()?)));
            Some(entries.collect::<Option<_>>().map_or(Self::WordPairs(pairs), Self::Entries))
        } else {
            let words: Vec<_> =
                literals.split_terminator(',').map(number).collect::<Option<_>>()?;
            let bytes = words.iter().map(|&word| word.try_into().ok());
            Some(bytes.collect::<Option<_>>().map_or(Self::Words(words), Self::Bytes))
        }
    }

    /// The source of the static for array `nth`, and the contents of the `file` that it may read.
    pub fn write(&self, nth: usize, file: &str, is_big_endian: bool) -> (String, Vec<u8>) {
        let to_bytes = if is_big_endian { u32::to_be_bytes } else { u32::to_le_bytes };
        let name = name(nth);
        let pairs = |second, (key, value): (u32, u32)| {
            format!("pairs!({name}, {second}, {file:?}, ({key}, {value}));\n")
        };
        match self {
            Self::Bytes(bytes) => (
                format!("static {name}: [u8; {}] = *include_bytes!({file:?});\n", bytes.len()),
                bytes.clone(),
            ),
            Self::Words(words) => {
                let literals = String::from_iter(words.iter().map(|word| format!("{word},\n")));
                (format!("static {name}: [u32; {}] = [{literals}];\n", words.len()), Vec::new())
            }
            Self::Entries(all) => {
                let (key, value) = all[all.len() - 1];
                let bytes = all.iter().flat_map(|&(key, value)| [to_bytes(key), [value, 0, 0, 0]]);
                (pairs("u8", (key, value.into())), bytes.flatten().collect())
            }
            Self::WordPairs(all) => {
                let bytes = all.iter().flat_map(|&(first, second)| [first, second].map(to_bytes));
                (pairs("u32", all[all.len() - 1]), bytes.flatten().collect())
            }
        }
    }
}
