//! Moves the long arrays out of the map's source. rustc needs 3 GB for a million literal tuples,
//! and next to nothing for the same numbers in a file.
//!
//! ```text
//! before   Map { a: &[7, 0, 3], b: &[(63, 1), (21, 3)] }
//! after    Map { a: include_bytes!("0.bin"), b: pairs!(u8, "1.bin", (21, 3)) }
//! ```
//!
//! An array of any other form stays as it is. A wrong guess at a type cannot compile, and `pairs!`
//! compares the last pair that it finds with the literal. So the map is right, or the build fails.

/// The shorter source, and the files that it names.
pub fn move_out(source: &str, is_big_endian: bool) -> (String, Vec<(String, Vec<u8>)>) {
    let to_bytes = if is_big_endian { u32::to_be_bytes } else { u32::to_le_bytes };
    let (mut pieces, mut files) = (source.split("&["), Vec::new());
    let mut shorter = String::from_iter(pieces.next());
    for (nth, piece) in pieces.enumerate() {
        let (literals, rest) = piece.split_once(']').expect("an array ends");
        let words = literals.split([' ', '\n', ',', '(', ')']).filter(|word| !word.is_empty());
        let numbers = Vec::from_iter(words.map(|word| word.parse().expect("a plain number")));
        let are_bytes = |numbers: &[u32]| numbers.iter().all(|&number| number < 256);
        let (file, last_pair) =
            (format!("{nth}.bin"), literals.rfind('(').map(|at| &literals[at..]));
        let (array, bytes) = match last_pair.map(|last| last.trim_end().trim_end_matches(',')) {
            Some(last) if numbers.as_chunks::<2>().0.iter().all(|pair| are_bytes(&pair[1..])) => {
                let pair = |&[first, second]: &[u32; 2]| [to_bytes(first), [second as u8, 0, 0, 0]];
                let bytes = numbers.as_chunks().0.iter().flat_map(pair).flatten().collect();
                (format!("pairs!(u8, {file:?}, {last})"), bytes)
            }
            Some(last) => (
                format!("pairs!(u32, {file:?}, {last})"),
                numbers.into_iter().flat_map(to_bytes).collect(),
            ),
            None if are_bytes(&numbers) => {
                (format!("include_bytes!({file:?})"), numbers.iter().map(|&it| it as u8).collect())
            }
            None => {
                shorter.extend(["&[", piece]);
                continue;
            }
        };
        shorter.extend([&array, rest]);
        files.push((file, bytes));
    }
    (shorter, files)
}
