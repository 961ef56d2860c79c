//! Tests that need the library's private parts, so the library compiles them as a module.

pub mod agreement;
#[cfg(test)]
mod cells;
#[cfg(test)]
mod contract;
#[cfg(test)]
mod damage;
#[cfg(test)]
mod in_step;
#[cfg(test)]
mod joined;
#[cfg(test)]
mod kernels;
mod levels;
#[cfg(all(test, feature = "phf"))]
mod lookups;
#[cfg(test)]
mod random_batches;
#[cfg(test)]
mod routes;
#[cfg(test)]
#[path = "../library/shapes.rs"]
mod shapes;
#[cfg(test)]
mod tables;

#[cfg(test)]
use crate::Board;

/// Solvable cases, so that an answer out of place shows.
#[cfg(test)]
fn batch(shape: &shapes::Shape, cases: usize, random: &mut fastrand::Rng) -> String {
    let mut board = || Board::solved_by(std::array::from_fn(|_| random.u8(..4)));
    shape.write((0..cases).map(|_| shape.rows(board().hours())))
}
