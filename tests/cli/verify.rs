use crate::run::run;

/// An exported table with some bits flipped in its first entry, and the checksum mended.
fn table(flipped: u32) -> Vec<u8> {
    let mut file = run("export --format bin", "").bytes();
    file[16..20].copy_from_slice(&flipped.to_le_bytes());
    let checksum = crc32fast::hash(&file[16..]);
    file[12..16].copy_from_slice(&checksum.to_le_bytes());
    file
}

#[test]
fn it_says_what_it_has_proved_of_each_table() {
    let report = run("verify", "").text();
    assert_eq!(report.contains("the phf map is\n  right"), cfg!(feature = "phf"));
    assert!(report.contains("the flat table is\n  right") && !report.contains("exhaustive"));
    assert!(run("verify -", table(0)).text().contains("each of the 1,048,576 solvable boards"));
}

#[test]
fn a_wrong_count_or_tag_names_its_board() {
    let solved = "board 0x00000000 (12 12 12 12 12 12 12 12 12 12 12 12 12 12 12 12)";
    let turned = "board 0x00040000 (12 12 12 12 12 12 12 12 12 3 12 12 12 12 12 12)";
    for args in ["verify -", "verify --exhaustive -"] {
        assert_eq!(run(args, table(4)).says(1, &format!("{solved}: found 4, expected 0")), b"");
        run(args, table(1 << 20)).says(1, &format!("{turned}: found 0, expected -1"));
    }
}

#[test]
fn a_file_that_is_no_whole_table_is_refused() {
    let mut file = table(0);
    run("verify -", &file[..1000]).says(1, "cut short: found 1000 bytes, expected 4194320");
    file[7] = b'2';
    run("verify -", file).says(1, "unknown format version '2'");
    run("verify examples/sample.txt", "").says(1, "\"examples/sample.txt\": not a binary table");
    run("verify absent.bin", "").says(1, "cannot open \"absent.bin\"");
}
