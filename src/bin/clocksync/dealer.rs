//! Random boards.

use clocksync::{Board, min_presses_flat};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Deals random boards. It takes only raw words from a fixed generator, so that a seed
/// means the same on every platform and in every release.
pub struct Dealer {
    random: Pcg64Mcg,
    unsolvable: f64,
    has_pressed_every_switch: bool,
}

impl Dealer {
    pub fn new(seed: u64, unsolvable: f64) -> Self {
        Self { random: Pcg64Mcg::seed_from_u64(seed), unsolvable, has_pressed_every_switch: false }
    }

    pub fn deal(&mut self) -> Board {
        let draw = f64::from(self.random.next_u32()) / 2_f64.powi(32);
        if draw < self.unsolvable {
            return self.deal_unsolvable();
        }
        // The first solvable case needs every switch, so even a tiny batch tests them all.
        let mut presses = self.presses();
        if !std::mem::replace(&mut self.has_pressed_every_switch, true) {
            presses = presses.map(|times| times.max(1));
        }
        Board::solved_by(presses)
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[(self.random.next_u64() % items.len() as u64) as usize]
    }

    fn deal_unsolvable(&mut self) -> Board {
        loop {
            let word = self.random.next_u64();
            let (is_near_miss, clock, turns) =
                (word & 1 == 1, (word >> 1) % 16, 1 + (word >> 5) % 3);
            let board = Board::from_bits(if is_near_miss {
                Board::solved_by(self.presses()).bits() ^ ((turns as u32) << (2 * clock))
            } else {
                (word >> 32) as u32
            });
            if min_presses_flat(board).is_none() {
                return board;
            }
        }
    }

    pub fn presses(&mut self) -> [u8; 10] {
        let word = self.random.next_u32();
        std::array::from_fn(|switch| (word >> (2 * switch)) as u8 % 4)
    }
}
