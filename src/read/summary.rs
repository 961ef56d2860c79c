//! What a stream held.

/// What a stream held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of cases. A missing board, whose answer is empty, is none.
    pub cases: u64,
    #[cfg(test)]
    pub(crate) routes: Routes,
}

/// Counts of the reader's work, so that tests need no clock.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Routes {
    pub by_kernel: u64,
    pub parsed_ahead: u64,
    pub bytes_tried: usize,
}
