//! What the kernels need of an instruction set.

/// Sixteen bytes. A vector is one or two of these, and no byte moves from one lane to another.
pub type Lane = [u8; 16];

/// As an index of [`Vector::look_up`], this gives 0.
pub const NOTHING: u8 = 0x80;

/// A vector of bytes. Making one takes a `Proof`, so holding one shows that its methods can run.
pub trait Vector: Copy {
    /// Exists only on a processor that has the instructions.
    type Proof: Copy;
    const LANES: usize;
    const BYTES: usize = 16 * Self::LANES;

    /// Loads the start of `bytes`.
    fn load(proof: Self::Proof, bytes: &[u8]) -> Self;

    /// Loads the first lane from `first`, and the second, if there is one, from `second`.
    fn from_lanes(proof: Self::Proof, first: &Lane, second: &Lane) -> Self;

    /// Has the same bytes in each lane.
    #[inline(always)]
    fn repeat(proof: Self::Proof, lane: &Lane) -> Self {
        Self::from_lanes(proof, lane, lane)
    }

    #[inline(always)]
    fn splat(proof: Self::Proof, byte: u8) -> Self {
        Self::repeat(proof, &[byte; 16])
    }

    /// Each bit is the XOR of all the bits up to it.
    #[inline(always)]
    fn prefix_xor(_: Self::Proof, bits: u64) -> u64 {
        (0..6).fold(bits, |bits, step| bits ^ (bits << (1 << step)))
    }

    /// Stores to the start of `bytes`.
    fn store(self, bytes: &mut [u8]);

    #[inline(always)]
    fn first_lane(self) -> Lane {
        let mut lanes = [[0; 16]; 2];
        self.store(lanes.as_flattened_mut());
        lanes[0]
    }

    /// Adds a number to each byte of the first lane.
    fn widen(self, addend: u16) -> [u16; 16];

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;

    /// 0xFF where the bytes are equal, and 0 elsewhere.
    fn equals(self, other: Self) -> Self;

    /// The byte of `self`'s lane at each index's low four bits, or 0 if its top bit is set.
    fn look_up(self, indices: Self) -> Self;

    /// 0xFF where the byte is in a table of [`members`](super::tables::members), and 0 elsewhere.
    #[inline(always)]
    fn is_member(self, members: Self) -> Self {
        members.look_up(self).equals(self)
    }

    /// The bytes of `yes` where `self` has 0xFF, and those of `no` where it has 0.
    fn select(self, yes: Self, no: Self) -> Self;

    /// Whether any bit is set.
    fn has_any(self) -> bool;

    /// The high four bits of each byte, as a number.
    fn high_halves(self) -> Self;

    /// A bit for each byte that is 0.
    fn empty_bytes(self) -> u32;

    /// A bit for each pair of bytes that is 0, in `self` and then in `other`.
    fn empty_pairs(self, other: Self) -> u32;

    /// Joins each lane's bytes, which are from 0 to 3, into a board. With one lane, the second is 0.
    fn pack(self) -> [u32; 2];
}
