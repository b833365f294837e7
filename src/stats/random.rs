//! Seeded random streams. Each repetition has its own, so no result depends on the thread count.

use rand::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A generator whose output is the same on every platform.
pub type Stream = rand::rngs::Xoshiro256PlusPlus;

/// The stream for repetition `index` of the job named `purpose`, in the run seeded with `seed`.
pub fn stream(seed: u32, purpose: &str, index: u32) -> Stream {
    let repetition = u64::from(seed) << 32 | u64::from(index);
    Stream::seed_from_u64(xxh3_64_with_seed(&repetition.to_le_bytes(), hash(purpose)))
}

/// A uniform number below `bound`, by Lemire's method. `random_range` does the same, but in a loop
/// of a few instructions its checks and its call take longer than the draw.
#[inline]
pub fn below(random: &mut Stream, bound: u32) -> u32 {
    let mut product = u64::from(random.next_u32()) * u64::from(bound);
    // Outside the loop, whose every turn costs a check for interrupts in WebAssembly.
    if (product as u32) < bound {
        while (product as u32) < bound.wrapping_neg() % bound {
            product = u64::from(random.next_u32()) * u64::from(bound);
        }
    }
    (product >> 32) as u32
}

fn hash(purpose: &str) -> u64 {
    xxh3_64_with_seed(purpose.as_bytes(), 0)
}
