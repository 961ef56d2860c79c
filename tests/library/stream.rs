//! A solver's formats, threads and failures.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};

use clocksync::{Board, Format, Solver, StreamError};

use crate::solvers;

/// Cases and their answers, in both formats. Even packed, they are enough to start threads.
struct Batch {
    text: String,
    packed: Vec<u8>,
    text_answers: String,
    packed_answers: Vec<u8>,
}

const CASES: usize = 500_000;

static BATCH: LazyLock<Batch> = LazyLock::new(|| {
    let mut boards = solvers::solvable().split_off((1 << 20) - CASES);
    boards.iter_mut().step_by(7).for_each(|bits| *bits ^= 1);
    let answers = boards.iter().map(|&bits| solvers::forced_order(bits).map_or(-1, |n| n as i8));
    Batch {
        text: boards.iter().map(|&bits| format!("{}\n", Board::from_bits(bits))).collect(),
        packed: boards.iter().flat_map(|bits| bits.to_le_bytes()).collect(),
        text_answers: answers.clone().map(|answer| format!("{answer}\n")).collect(),
        packed_answers: answers.map(|answer| answer as u8).collect(),
    }
});

fn at_each_thread_count() -> [Solver; 3] {
    [1, 2, 7].map(|threads| Solver::new().threads(NonZeroUsize::new(threads).unwrap()))
}

/// Fails every read.
pub struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(ErrorKind::TimedOut.into())
    }
}

#[test]
fn answers_come_in_order_in_every_format() {
    let inputs = [(Format::Text, BATCH.text.as_bytes()), (Format::Packed, &BATCH.packed)];
    let outputs =
        [(Format::Text, BATCH.text_answers.as_bytes()), (Format::Packed, &BATCH.packed_answers)];
    for solver in at_each_thread_count() {
        for (input, cases) in inputs {
            for (output, expected) in outputs {
                let (solver, mut answers) = (solver.input(input).output(output), Vec::new());
                assert_eq!(solver.solve(cases, &mut answers).unwrap().cases, CASES as u64);
                assert!(answers == expected, "{solver:?}");
            }
        }
    }
}

#[test]
fn every_answer_before_a_bad_line_is_written_and_none_after() {
    let text = format!("{0}5\n{0}", BATCH.text);
    for solver in at_each_thread_count() {
        let (mut answers, reports) = (Vec::new(), Mutex::new(Vec::new()));
        let report = |error: &StreamError| reports.lock().unwrap().push(error.to_string());
        let error = solver.solve_reporting(text.as_bytes(), &mut answers, report).unwrap_err();
        assert_eq!(error.to_string(), "line 500001: found \"5\", expected 12, 3, 6 or 9");
        assert_eq!(reports.into_inner().unwrap(), [error.to_string()]);
        assert!(answers == BATCH.text_answers.as_bytes());
    }
}

#[test]
fn packed_input_must_end_between_boards() {
    for solver in at_each_thread_count() {
        for length in [1, 2, 3, 7, 4 * CASES - 1] {
            let (solver, mut answers) =
                (solver.input(Format::Packed).output(Format::Packed), vec![]);
            let error = solver.solve(&BATCH.packed[..length], &mut answers).unwrap_err();
            assert!(matches!(error, StreamError::CutBoard { bytes } if bytes == length as u64));
            assert!(answers == BATCH.packed_answers[..length / 4]);
        }
    }
}

#[test]
fn a_failed_read_loses_no_earlier_answer() {
    for solver in at_each_thread_count() {
        let mut answers = Vec::new();
        let error = solver.solve(BATCH.text.as_bytes().chain(Broken), &mut answers).unwrap_err();
        assert!(matches!(error, StreamError::Read(cause) if cause.kind() == ErrorKind::TimedOut));
        assert!(answers == BATCH.text_answers.as_bytes());
    }
}

#[test]
fn a_failed_write_ends_the_run() {
    for solver in at_each_thread_count() {
        for room in [0, 500_000] {
            let error = solver.solve(BATCH.text.as_bytes(), &mut vec![0; room][..]).unwrap_err();
            assert!(
                matches!(error, StreamError::Write(cause) if cause.kind() == ErrorKind::WriteZero)
            );
        }
    }
}

fn file_of(bytes: &[u8]) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).and_then(|()| file.rewind()).unwrap();
    file
}

#[test]
fn a_file_is_read_from_its_position_to_its_end() {
    let utf16 = format!("\u{feff}{}", BATCH.text);
    let [little, big] = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|to_bytes| Vec::from_iter(utf16.encode_utf16().flat_map(to_bytes)));
    let text = BATCH.text.as_bytes();
    let inputs = [
        (Format::Text, text),
        (Format::Text, &little),
        (Format::Text, &big),
        (Format::Packed, &BATCH.packed),
    ];
    for (solver, (format, cases)) in at_each_thread_count().into_iter().rev().cycle().zip(inputs) {
        let mut file = file_of(&[b"xyz", cases].concat());
        file.seek(SeekFrom::Start(3)).unwrap();
        let (mut answers, read) = (Vec::new(), AtomicU64::new(0));
        let progress = |bytes| _ = read.fetch_add(bytes, Relaxed);
        solver.input(format).solve_file(&file, &mut answers, progress).unwrap();
        assert!(answers == BATCH.text_answers.as_bytes(), "{solver:?}");
        let length = cases.len() as u64;
        assert_eq!((read.into_inner(), file.stream_position().unwrap()), (length, 3 + length));
    }
}

#[test]
fn a_file_may_grow_during_the_run_but_not_shrink() {
    let (start, _) = BATCH.text.split_at(BATCH.text[..12 << 20].rfind('\n').unwrap() + 1);
    for solver in at_each_thread_count() {
        for (before, after) in [(&*BATCH.text, start), (start, &*BATCH.text), (start, "")] {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(before.as_bytes()).unwrap();
            let change = std::sync::Once::new();
            let progress = |_| change.call_once(|| std::fs::write(&file, after).unwrap());
            let mut answers = Vec::new();
            match solver.solve_file(&file.reopen().unwrap(), &mut answers, progress) {
                Ok(summary) => assert_eq!(summary.cases, CASES as u64),
                Err(error) => assert!(matches!(error, StreamError::Read(_)) && after < before),
            }
            assert!(BATCH.text_answers.as_bytes().starts_with(&answers));
        }
    }
}

#[test]
fn a_panic_in_the_output_ends_every_thread() {
    struct PanicsAfter(usize);
    impl Write for PanicsAfter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len()).expect("this panic is meant");
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    for solver in at_each_thread_count() {
        let solve = || solver.solve(BATCH.text.as_bytes(), PanicsAfter(300_000));
        assert!(std::panic::catch_unwind(solve).is_err());
    }
}

#[test]
fn a_buffered_output_is_flushed() {
    let mut output = io::BufWriter::new(Vec::new());
    Solver::new().solve("0 ".repeat(16).as_bytes(), &mut output).unwrap();
    assert_eq!(output.get_ref(), b"0\n");
}
