//! The loops behind the Python package, which shapes their input and words their errors.
//!
//! Each fills in a result a row, and returns how many rows come before the first bad one.

mod boards;
mod number;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use clocksync::{Board, min_presses_batch, press_vector};
    use numpy::{PyReadonlyArray1, PyReadwriteArray1};
    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;

    use crate::boards::{BLOCK, from_hours};
    use crate::values::{Array, FillBoards};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn clock_columns(names: Vec<String>) -> PyResult<Option<[usize; 16]>> {
        clocksync::clock_columns(names.iter()).map_err(|it| PyValueError::new_err(it.to_string()))
    }

    #[pyfunction]
    fn pack(py: Python, hours: Vec<Array>, mut out: PyReadwriteArray1<u32>) -> PyResult<usize> {
        Ok(in_blocks(py, from_hours(&hours, &[]), out.as_slice_mut()?, |boards, packed| {
            packed.iter_mut().zip(boards).for_each(|(place, board)| *place = board.bits());
        }))
    }

    #[pyfunction]
    #[pyo3(signature = (hours, out, missing = None))]
    fn answer(
        py: Python,
        hours: Vec<Array>,
        mut out: PyReadwriteArray1<i8>,
        missing: Option<PyReadonlyArray1<bool>>,
    ) -> PyResult<usize> {
        let missing = missing.as_ref().map_or(Ok(&[][..]), |it| it.as_slice())?;
        Ok(in_blocks(py, from_hours(&hours, missing), out.as_slice_mut()?, look_up))
    }

    #[pyfunction]
    fn answer_packed(py: Python, boards: Array, mut out: PyReadwriteArray1<i8>) -> PyResult<usize> {
        Ok(in_blocks(py, boards.packed(), out.as_slice_mut()?, look_up))
    }

    #[pyfunction]
    fn presses(py: Python, hours: Vec<Array>, mut out: PyReadwriteArray1<i8>) -> PyResult<usize> {
        let out = out.as_slice_mut()?.as_chunks_mut().0;
        Ok(in_blocks(py, from_hours(&hours, &[]), out, |boards, vectors| {
            for (place, &board) in vectors.iter_mut().zip(boards) {
                *place = press_vector(board).map_or([-1; 10], |it| it.map(u8::cast_signed));
            }
        }))
    }

    fn look_up(boards: &[Board], answers: &mut [i8]) {
        let found = &mut [None; BLOCK][..boards.len()];
        min_presses_batch(boards, found);
        for (place, presses) in answers.iter_mut().zip(found) {
            *place = presses.map_or(-1, u8::cast_signed);
        }
    }

    /// Lets go of the GIL, and has `convert` make the results of a block of boards at a time.
    fn in_blocks<T: Send>(
        py: Python,
        mut fill: FillBoards,
        results: &mut [T],
        convert: impl Fn(&[Board], &mut [T]) + Send,
    ) -> usize {
        py.detach(move || {
            let (mut boards, mut rows) = ([Board::default(); BLOCK], 0);
            for results in results.chunks_mut(BLOCK) {
                let good = fill(&mut boards[..results.len()]);
                convert(&boards[..good], results);
                rows += good;
                if good < results.len() {
                    break;
                }
            }
            rows
        })
    }
}
