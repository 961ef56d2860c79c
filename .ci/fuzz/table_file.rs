//! A table file that differs from the real one in any way is refused, or fails to verify.

#![no_main]

use std::sync::LazyLock;

use clocksync::{TableFile, verify};

static REAL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut bytes = Vec::new();
    TableFile::built_in().write(&mut bytes).unwrap();
    bytes
});

/// A byte to overwrite: its offset, a shift for that offset, and its new value.
type Edit = (u32, u8, u8);

libfuzzer_sys::fuzz_target!(|input: (Vec<Edit>, bool, Option<u32>, &[u8])| {
    let (edits, mend_checksum, cut_at, tail) = input;
    let mut bytes = REAL.clone();
    for (offset, shift, byte) in edits {
        // The shift favours small offsets, where the header is.
        bytes[(offset >> (shift % 32)) as usize % REAL.len()] = byte;
    }
    if mend_checksum {
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    }
    bytes.truncate(cut_at.map_or(usize::MAX, |length| length as usize));
    bytes.extend(tail);

    let outcome = TableFile::read(&bytes[..]).map_err(|error| error.to_string());
    if bytes == *REAL {
        outcome.unwrap();
    } else {
        outcome.and_then(|table| verify(&table).map_err(|fault| fault.to_string())).unwrap_err();
    }
});
