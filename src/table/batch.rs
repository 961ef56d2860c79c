//! The batch lookup in the `phf` map, with the best instructions that the processor has.

use super::map::ARRAYS;
use crate::board::Board;

pub fn look_up<A>(boards: &[Board], answers: &mut [A], convert: impl Fn(Option<u8>) -> A) {
    #[cfg(all(target_arch = "x86_64", feature = "std"))]
    if is_x86_feature_detected!("avx2") {
        #[expect(unsafe_code, reason = "vector instructions")]
        // SAFETY: the processor has the one feature that this enables.
        return unsafe { with_avx2(boards, answers, convert) };
    }
    plain(boards, answers, convert);
}

#[cfg(all(target_arch = "x86_64", feature = "std"))]
#[target_feature(enable = "avx2")]
pub fn with_avx2<A>(boards: &[Board], answers: &mut [A], convert: impl Fn(Option<u8>) -> A) {
    plain(boards, answers, convert);
}

#[inline(always)]
pub fn plain<A>(boards: &[Board], answers: &mut [A], convert: impl Fn(Option<u8>) -> A) {
    ARRAYS.look_up(boards, Board::bits, answers, convert);
}
