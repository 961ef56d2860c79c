//! Reads NumPy arrays of any number type and any strides where they lie, a block at a time.

use clocksync::Board;
use numpy::PyReadonlyArrayDyn;
use numpy::ndarray::{ArrayViewD, Ix1, Ix2, aview_mut2, s};
use pyo3::prelude::*;

use crate::number::Number;

/// Fills in its clocks of the next rows. What is not a `u8` becomes 255, which is no hour.
pub type FillHours<'a> = Box<dyn FnMut(&mut [[u8; 16]]) + Send + 'a>;

/// Fills in the next packed boards, and returns how many come before a bad one.
pub type FillPacked<'a> = Box<dyn FnMut(&mut [Board]) -> usize + Send + 'a>;

macro_rules! arrays {
    ($($variant:ident($type:ty))*) => {
        #[derive(FromPyObject)]
        pub enum Array<'py> {
            $($variant(PyReadonlyArrayDyn<'py, $type>),)*
        }

        impl Array<'_> {
            /// The array has shape `(..., 16)`, or is a column of shape `(rows, 1)`.
            pub fn hours(&self, first_clock: usize) -> FillHours<'_> {
                match self {
                    $(Self::$variant(array) => fill_hours(array.as_array(), first_clock),)*
                }
            }

            pub fn packed(&self) -> FillPacked<'_> {
                match self {
                    $(Self::$variant(array) => fill_packed(array.as_array()),)*
                }
            }
        }
    };
}
arrays!(I64(i64) U8(u8) U32(u32) F64(f64) I8(i8) I16(i16) I32(i32) U16(u16) U64(u64) F32(f32));

fn fill_hours<T: Number>(array: ArrayViewD<'_, T>, first_clock: usize) -> FillHours<'_> {
    let narrow = |(place, value): (&mut u8, &T)| *place = value.exactly().unwrap_or(u8::MAX);
    if let Some(mut values) = array.to_slice().filter(|_| array.shape().ends_with(&[16])) {
        return Box::new(move |rows| {
            let values = values.split_off(..16 * rows.len()).expect("the array has these rows");
            rows.as_flattened_mut().iter_mut().zip(values).for_each(narrow);
        });
    }
    if let Ok(table) = array.clone().into_dimensionality::<Ix2>() {
        let mut start = 0;
        return Box::new(move |rows| {
            let block = table.slice(s![start..start + rows.len(), ..]);
            start += rows.len();
            let mut rows = aview_mut2(rows);
            for (clock, column) in (first_clock..).zip(block.columns()) {
                rows.column_mut(clock).zip_mut_with(&column, |place, value| narrow((place, value)));
            }
        });
    }
    let mut values = array.into_iter();
    Box::new(move |rows| rows.as_flattened_mut().iter_mut().zip(&mut values).for_each(narrow))
}

fn fill_packed<T: Number>(array: ArrayViewD<'_, T>) -> FillPacked<'_> {
    fn fill<'a>(mut values: impl Iterator<Item = Option<u32>> + Send + 'a) -> FillPacked<'a> {
        Box::new(move |boards| {
            let pairs = boards.iter_mut().zip(&mut values);
            pairs
                .map_while(|(place, value)| value.map(|bits| *place = Board::from_bits(bits)))
                .count()
        })
    }
    // Stepping through any number of dimensions is far slower than through one.
    match array.clone().into_dimensionality::<Ix1>() {
        Ok(line) => fill(line.into_iter().map(|value| value.exactly())),
        Err(_) => fill(array.into_iter().map(|value| value.exactly())),
    }
}
