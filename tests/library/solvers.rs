//! Reference solvers. They share no code and no constant with the crate, so a typo there fails.

/// Each clock's quarter turns past 12.
pub type Clocks = [u8; 16];

/// A row for each switch, with an `x` for each clock that it moves.
pub const WIRING: [&[u8; 16]; 10] = [
    b"xxx.............",
    b"...x...x.x.x....",
    b"....x.....x...xx",
    b"x...xxxx........",
    b"......xxx.x.x...",
    b"x.x...........xx",
    b"...x..........xx",
    b"....xx.x......xx",
    b".xxxxx..........",
    b"...xxx...x...x..",
];

pub fn unpack(bits: u32) -> Clocks {
    std::array::from_fn(|clock| (bits >> (2 * clock)) as u8 % 4)
}

pub fn pack(clocks: Clocks) -> u32 {
    clocks.into_iter().rev().fold(0, |bits, turns| bits * 4 + u32::from(turns))
}

pub fn press(clocks: Clocks, switch: usize, times: u8) -> Clocks {
    std::array::from_fn(|at| (clocks[at] + times * u8::from(WIRING[switch][at] == b'x')) % 4)
}

/// Every board that presses can reach from the solved one, and so lead back to it.
pub fn solvable() -> Vec<u32> {
    (0..10).fold(vec![0], |boards, switch| {
        let after = |bits| (0..4).map(move |times| pack(press(unpack(bits), switch, times)));
        boards.into_iter().flat_map(after).collect()
    })
}

/// A board with one clock turned to another hour.
pub fn near_miss(bits: u32, random: &mut fastrand::Rng) -> u32 {
    bits ^ (random.u32(1..4) << (2 * random.u32(..16)))
}

pub fn forced_order(bits: u32) -> Option<u8> {
    let (left, presses) = reduce(bits);
    (left == 0).then_some(presses)
}

/// Equal for boards that presses turn into each other, and 0 for solvable ones.
pub fn class(bits: u32) -> u32 {
    reduce(bits).0
}

/// What forced order leaves of a board, and after how many presses.
fn reduce(bits: u32) -> (u32, u8) {
    let (mut clocks, mut presses) = (unpack(bits), 0);
    let switches = [4, 1, 9, 3, 2, 7, 8, 0, 6, 5];
    for (switch, clock) in switches.into_iter().zip([8, 11, 13, 6, 10, 7, 4, 1, 3, 14]) {
        let times = (4 - clocks[clock]) % 4;
        clocks = press(clocks, switch, times);
        presses += times;
    }
    (pack(clocks), presses)
}

/// Tries all 4^10 press vectors.
pub fn exhaustive(bits: u32) -> Option<u8> {
    search(unpack(bits), 0, &|_, _| false)
}

/// Gives a branch up when a clock is wrong and no switch that is left moves it.
pub fn pruned(bits: u32) -> Option<u8> {
    search(unpack(bits), 0, &|clocks, next| {
        (0..16).any(|at| clocks[at] != 0 && WIRING[next..].iter().all(|row| row[at] != b'x'))
    })
}

fn search(clocks: Clocks, switch: usize, hopeless: &impl Fn(Clocks, usize) -> bool) -> Option<u8> {
    if switch == WIRING.len() || hopeless(clocks, switch) {
        return (clocks == [0; 16]).then_some(0);
    }
    let total = |times| Some(times + search(press(clocks, switch, times), switch + 1, hopeless)?);
    (0..4).filter_map(total).min()
}
