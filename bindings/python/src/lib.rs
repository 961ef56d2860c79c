//! The loops behind the Python package, which shapes their input and words their errors.
//!
//! Each gives a result a row, and stops short at the first row that has a bad value.

mod number;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use clocksync::{Board, min_presses_batch};
    use numpy::{Element, IntoPyArray, PyArray1};
    use pyo3::prelude::*;

    use crate::values::Array;

    type Results<'py, T> = Bound<'py, PyArray1<T>>;

    /// Rows that are read together. They stay in the L1 cache.
    const BLOCK: usize = 1024;

    #[pyfunction]
    fn pack<'py>(py: Python<'py>, hours: Vec<Array>, rows: usize) -> Results<'py, u32> {
        map_hours(py, &hours, rows, |boards, packed| {
            packed.extend(boards.iter().map(|it| it.bits()))
        })
    }

    #[pyfunction]
    fn answer_hours<'py>(py: Python<'py>, hours: Vec<Array>, rows: usize) -> Results<'py, i8> {
        map_hours(py, &hours, rows, answer)
    }

    #[pyfunction]
    fn answer_packed<'py>(py: Python<'py>, boards: Array, rows: usize) -> Results<'py, i8> {
        let (mut fill, mut block) = (boards.packed(), [Board::default(); BLOCK]);
        in_blocks(py, rows, |length, answers| {
            let good = fill(&mut block[..length]);
            answer(&block[..good], answers);
        })
    }

    #[pyfunction]
    fn press_vector(board: u32) -> Option<[u32; 10]> {
        // Python would get `u8`s as `bytes`.
        clocksync::press_vector(Board::from_bits(board)).map(|presses| presses.map(u32::from))
    }

    fn answer(boards: &[Board], answers: &mut Vec<i8>) {
        let found = &mut [None; BLOCK][..boards.len()];
        min_presses_batch(boards, found);
        // `extend` gets vectorised, and is then slower.
        for presses in found {
            answers.push(presses.map_or(-1, u8::cast_signed));
        }
    }

    fn map_hours<'py, T: Element>(
        py: Python<'py>,
        arrays: &[Array],
        rows: usize,
        convert: impl Fn(&[Board], &mut Vec<T>) + Sync,
    ) -> Results<'py, T> {
        let mut parts = Vec::from_iter(arrays.iter().enumerate().map(|(nth, it)| it.hours(nth)));
        let (mut hours, mut boards) = ([[0; 16]; BLOCK], [Board::default(); BLOCK]);
        in_blocks(py, rows, |length, results| {
            parts.iter_mut().for_each(|fill| fill(&mut hours[..length]));
            let packed = hours[..length].iter().map_while(|&hours| Board::from_hours(hours).ok());
            let good = boards.iter_mut().zip(packed).map(|(place, board)| *place = board).count();
            convert(&boards[..good], results);
        })
    }

    /// Lets go of the GIL, and has `read` append the results of so many more rows at a time.
    fn in_blocks<'py, T: Element>(
        py: Python<'py>,
        rows: usize,
        mut read: impl FnMut(usize, &mut Vec<T>) + Send,
    ) -> Results<'py, T> {
        let mut results = Vec::with_capacity(rows);
        py.detach(|| {
            let mut asked = 0;
            while results.len() == asked && asked < rows {
                let length = BLOCK.min(rows - asked);
                read(length, &mut results);
                asked += length;
            }
        });
        results.into_pyarray(py)
    }
}
