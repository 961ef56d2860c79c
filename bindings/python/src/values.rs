//! Reads NumPy arrays of any number type and any strides where they lie, a block at a time.

use clocksync::Board;
use numpy::ndarray::{ArrayViewD, Axis, Ix1, aview_mut1};
use numpy::{PyArrayDyn, PyReadonlyArrayDyn};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::number::Number;

/// Fills in the next values. What is not a `u8` becomes 255, which is no hour.
pub type FillHours<'a> = Box<dyn FnMut(&mut [u8]) + Send + 'a>;

/// Fills in the next boards, and returns how many come before a bad one.
pub type FillBoards<'a> = Box<dyn FnMut(&mut [Board]) -> usize + Send + 'a>;

macro_rules! arrays {
    ($($variant:ident($type:ty))*) => {
        pub enum Array<'py> {
            $($variant(PyReadonlyArrayDyn<'py, $type>),)*
        }

        /// The derived form would make an error's text for each type that it tries.
        impl<'py> FromPyObject<'_, 'py> for Array<'py> {
            type Error = PyErr;

            fn extract(array: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
                $(if array.is_instance_of::<PyArrayDyn<$type>>() {
                    return Ok(Self::$variant(array.extract()?));
                })*
                Err(PyTypeError::new_err("expected an array of a native number type"))
            }
        }

        impl Array<'_> {
            pub fn hours(&self) -> FillHours<'_> {
                match self {
                    $(Self::$variant(array) => fill_hours(array.as_array()),)*
                }
            }

            pub fn packed(&self) -> FillBoards<'_> {
                match self {
                    $(Self::$variant(array) => fill_packed(array.as_array()),)*
                }
            }
        }
    };
}
arrays!(I64(i64) U8(u8) U32(u32) F64(f64) I8(i8) I16(i16) I32(i32) U16(u16) U64(u64) F32(f32));

fn fill_hours<T: Number>(array: ArrayViewD<'_, T>) -> FillHours<'_> {
    let narrow = |place: &mut u8, value: &T| *place = value.exactly().unwrap_or(u8::MAX);
    if let Ok(mut rest) = array.clone().into_dimensionality::<Ix1>() {
        return Box::new(move |hours| {
            let next;
            (next, rest) = rest.split_at(Axis(0), hours.len());
            aview_mut1(hours).zip_mut_with(&next, narrow);
        });
    }
    // Stepping through any number of dimensions is far slower than through one.
    let mut values = array.into_iter();
    Box::new(move |hours| {
        hours.iter_mut().zip(&mut values).for_each(|(place, it)| narrow(place, it))
    })
}

fn fill_packed<T: Number>(array: ArrayViewD<'_, T>) -> FillBoards<'_> {
    fn fill<'a>(mut values: impl Iterator<Item = Option<u32>> + Send + 'a) -> FillBoards<'a> {
        Box::new(move |boards| {
            let pairs = boards.iter_mut().zip(&mut values);
            pairs
                .map_while(|(place, value)| value.map(|bits| *place = Board::from_bits(bits)))
                .count()
        })
    }
    match array.clone().into_dimensionality::<Ix1>() {
        Ok(line) => fill(line.into_iter().map(|value| value.exactly())),
        Err(_) => fill(array.into_iter().map(|value| value.exactly())),
    }
}
