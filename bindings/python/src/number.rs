//! Exact conversions from NumPy's numbers. Nothing wraps round or is rounded.

pub trait Number: Copy + Sync {
    /// The value, if it is a whole number that fits.
    fn exactly<T: TryFrom<i64>>(self) -> Option<T>;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Number for $type {
            #[inline]
            fn exactly<T: TryFrom<i64>>(self) -> Option<T> {
                i64::try_from(self).ok()?.try_into().ok()
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 u8 u16 u32 u64);

impl Number for f64 {
    #[inline]
    fn exactly<T: TryFrom<i64>>(self) -> Option<T> {
        Some(self as u32).filter(|&whole| f64::from(whole) == self)?.exactly()
    }
}

impl Number for f32 {
    #[inline]
    fn exactly<T: TryFrom<i64>>(self) -> Option<T> {
        f64::from(self).exactly()
    }
}
