//! Random number generation. All draws use fixed-width integers from one ChaCha8 stream, so a seed
//! gives the same run on every platform.

use std::convert::Infallible;
use std::hint::{cold_path, select_unpredictable};
use std::ops::Range;

use rand::rngs::SysRng;
use rand::{Rng, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;

use crate::{Error, Result};

/// A fixed-point probability with a resolution of 2<sup>-63</sup>. A sum above 1 acts as 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("Probability", "Bernoulli"))]
pub struct Chance {
    fixed_point: u64,
    /// `floor(p * 256)`, compared with one random byte. The low bits are needed only on a tie.
    high_byte: u32,
}

impl Chance {
    const BITS: u32 = 63;

    /// Converts `probability` to fixed point. 0 never succeeds, and 1 always does.
    pub fn new(probability: f64) -> Self {
        Self::from_fixed_point((probability * (1u64 << Self::BITS) as f64) as u64)
    }

    /// Returns the probability as an `f64`.
    pub fn probability(self) -> f64 {
        self.fixed_point as f64 / (1u64 << Self::BITS) as f64
    }

    /// Returns `self + factor * other`, saturating on overflow.
    #[inline]
    pub fn plus(self, factor: u32, other: Self) -> Self {
        // `saturating_mul` compiles to a branch, which is mispredicted in crowded cells.
        let sum = u128::from(self.fixed_point) + u128::from(other.fixed_point) * u128::from(factor);
        let overflows = sum > u64::MAX.into();
        Self::from_fixed_point(select_unpredictable(overflows, u64::MAX, sum as u64))
    }

    #[inline]
    fn from_fixed_point(fixed_point: u64) -> Self {
        Self {
            fixed_point,
            high_byte: (fixed_point >> (Self::BITS - u8::BITS)) as u32,
        }
    }

    /// The bits below `high_byte`, as a 64-bit fraction of 1/256.
    #[inline]
    fn low_bits(self) -> u64 {
        self.fixed_point << (u8::BITS + 1)
    }
}

/// A uniform distribution over `0..range` that usually needs one random byte per sample.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UniformU8 {
    range: u8,
    /// `256 % range`. Samples below this are redrawn to remove bias (Lemire's method).
    rejection_threshold: u8,
}

impl UniformU8 {
    #[inline]
    pub const fn new(range: u8) -> Self {
        Self {
            range,
            rejection_threshold: range.wrapping_neg() % range,
        }
    }
}

/// The number of random bytes buffered for [`Luck`].
const BUFFER_LEN: usize = 1024;
/// The number of draws that [`Luck`] may make before it checks the buffer for a refill.
const MAX_DRAWS_PER_REFILL_CHECK: usize = 8;

/// The seeded random number generator of one run. It implements rand's [`Rng`] trait.
#[doc(alias("Rng"))]
pub struct Dice {
    generator: ChaCha8Rng,
    /// Bytes are consumed from the front, and 64-bit words from the back. The padding at the end is
    /// never read: with `% BUFFER_LEN`, it lets the compiler remove bounds checks.
    buffer: [u8; BUFFER_LEN + MAX_DRAWS_PER_REFILL_CHECK],
    /// The unconsumed range. It always holds `MAX_DRAWS_PER_REFILL_CHECK` bytes and as many words.
    unused: Range<usize>,
}

impl Dice {
    /// Creates the generator for `seed`.
    pub fn new(seed: u64) -> Self {
        let mut dice = Self {
            generator: ChaCha8Rng::seed_from_u64(seed),
            buffer: [0; BUFFER_LEN + MAX_DRAWS_PER_REFILL_CHECK],
            unused: 0..0,
        };
        dice.refill_buffer();
        dice
    }

    /// Returns a buffered sampler for the random decisions of one update.
    #[inline(always)]
    pub fn luck(&mut self) -> Luck<'_> {
        Luck {
            start: self.unused.start % BUFFER_LEN,
            consumed_bytes: 0,
            dice: self,
        }
    }

    /// Returns a uniformly random integer in `0..choices`, or 0 if `choices` is 0.
    #[inline]
    pub fn below(&mut self, choices: u32) -> u32 {
        loop {
            let product = u64::from(self.generator.next_u32()) * u64::from(choices);
            let fraction = product as u32;
            if fraction >= choices || fraction >= choices.wrapping_neg() % choices {
                return (product >> u32::BITS) as u32;
            }
        }
    }

    /// Permutes `items` uniformly at random (Fisher-Yates).
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last_index in (1..items.len()).rev() {
            items.swap(last_index, self.below(last_index as u32 + 1) as usize);
        }
    }

    /// Keeps each set bit of `candidates` independently with probability `chance`.
    ///
    /// Each candidate draws a binary fraction, one bit per round, until it differs from `chance`.
    pub(crate) fn sample_bit_mask(&mut self, candidates: u64, chance: Chance) -> u64 {
        if chance.fixed_point >> Chance::BITS != 0 {
            return candidates;
        }
        let mut undecided = candidates;
        let mut kept = 0;
        let mut digits = chance.fixed_point << 1;
        while undecided != 0 && digits != 0 {
            let differing = undecided & self.next_u64();
            if digits >> Chance::BITS == 1 {
                kept |= differing;
            }
            undecided &= !differing;
            digits <<= 1;
        }
        kept
    }

    #[inline(always)]
    fn consume_bytes(&mut self, byte_count: usize) {
        self.unused.start += byte_count;
        if self.unused.start + MAX_DRAWS_PER_REFILL_CHECK * (1 + size_of::<u64>()) > self.unused.end
        {
            self.refill_buffer();
        }
    }

    #[cold]
    #[inline(never)]
    fn refill_buffer(&mut self) {
        // Produces the same bytes as a single `fill_bytes`, which is slow in the dev profile.
        for used in [0..self.unused.start, self.unused.end..BUFFER_LEN] {
            let (words, rest) = self.buffer[used].as_chunks_mut();
            for word in words {
                *word = self.generator.next_u64().to_le_bytes();
            }
            self.generator.fill_bytes(rest);
        }
        self.unused = 0..BUFFER_LEN;
    }
}

/// A buffered sampler that borrows a [`Dice`]. A trial usually consumes one random byte. On a tie
/// it consumes eight more, so probabilities are not rounded to 1/256.
///
/// It implements rand's [`Rng`] trait, so `random_range` and `choose` draw from the run's stream.
#[doc(alias("Rng", "Sampler"))]
pub struct Luck<'a> {
    dice: &'a mut Dice,
    start: usize,
    consumed_bytes: usize,
}

// These methods are always inlined, so that `consumed_bytes` is a compile-time constant and an
// update makes no calls.
impl Luck<'_> {
    /// A Bernoulli trial: returns true with probability `chance`.
    #[inline(always)]
    #[doc(alias("random_bool"))]
    pub fn happens(&mut self, chance: Chance) -> bool {
        let byte = self.next_byte();
        // Most probabilities are small, so the first comparison usually decides.
        u32::from(byte) <= chance.high_byte && self.is_below_threshold(byte, chance)
    }

    /// Returns `new` with probability `chance`, and otherwise `old`. Equivalent to an `if` on
    /// `happens`, but faster, because it has no branch to mispredict.
    #[inline(always)]
    pub fn maybe<T>(&mut self, chance: Chance, new: T, old: T) -> T {
        let byte = self.next_byte();
        select_unpredictable(self.is_below_threshold(byte, chance), new, old)
    }

    /// Returns a uniformly random integer in `0..choices`, or 0 if `choices` is 0.
    #[inline]
    pub fn below(&mut self, choices: u32) -> u32 {
        self.dice.below(choices)
    }

    /// Returns a uniformly random number in `[0, 1)`.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.dice.generator.next_u32()) / (1u64 << u32::BITS) as f64
    }

    /// Returns a uniformly random element of `choices`, or `None` if it is empty.
    #[doc(alias("choose"))]
    pub fn one_of<T: Copy>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        self.best(choices, |_| ())
    }

    /// Returns the element of `choices` with the highest `score`, breaking ties uniformly at
    /// random.
    #[doc(alias("argmax"))]
    pub fn best<T: Copy, S: Ord>(
        &mut self,
        choices: impl IntoIterator<Item = T>,
        score: impl Fn(T) -> S,
    ) -> Option<T> {
        let mut best = None;
        let mut max_score = None;
        let mut tie_count = 0;
        for choice in choices {
            let score = Some(score(choice));
            if score > max_score {
                best = Some(choice);
                max_score = score;
                tie_count = 1;
            } else if score == max_score {
                tie_count += 1;
                if self.below(tie_count) == 0 {
                    best = Some(choice);
                }
            }
        }
        best
    }

    /// Returns a sample of `distribution`.
    #[inline(always)]
    pub(crate) fn sample_uniform(&mut self, distribution: UniformU8) -> u8 {
        let product = u32::from(self.next_byte()) * u32::from(distribution.range);
        if (product as u8) < distribution.rejection_threshold {
            cold_path();
            return (((self.next_word() >> 8) * u64::from(distribution.range)) >> 56) as u8;
        }
        (product >> 8) as u8
    }

    /// Whether a random fraction whose first byte is `byte` is less than `chance`.
    #[inline(always)]
    fn is_below_threshold(&mut self, byte: u8, chance: Chance) -> bool {
        let byte = u32::from(byte);
        if byte == chance.high_byte {
            cold_path();
            return self.next_word() < chance.low_bits();
        }
        byte < chance.high_byte
    }

    #[inline(always)]
    fn next_byte(&mut self) -> u8 {
        if self.consumed_bytes == MAX_DRAWS_PER_REFILL_CHECK {
            self.dice
                .consume_bytes(std::mem::take(&mut self.consumed_bytes));
            self.start = self.dice.unused.start % BUFFER_LEN;
        }
        self.consumed_bytes += 1;
        self.dice.buffer[self.start + self.consumed_bytes - 1]
    }

    #[inline(always)]
    fn next_word(&mut self) -> u64 {
        self.dice.unused.end -= size_of::<u64>();
        let word = self.dice.buffer[self.dice.unused.end % BUFFER_LEN..].first_chunk();
        word.copied().map_or(0, u64::from_le_bytes)
    }
}

impl Drop for Luck<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.dice.consume_bytes(self.consumed_bytes);
    }
}

impl TryRng for Dice {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.generator.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.generator.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.generator.try_fill_bytes(bytes)
    }
}

impl TryRng for Luck<'_> {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.dice.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.dice.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.dice.try_fill_bytes(bytes)
    }
}

/// Generates a seed from the operating system's RNG. It is below 10^9, so that spreadsheets do not
/// round it.
pub(crate) fn generate_seed() -> Result<u64> {
    SysRng
        .try_next_u64()
        .map(|bits| bits % 1_000_000_000)
        .map_err(|cause| {
            Error::Input(format!(
                "cannot generate a random seed ({cause}); pass --seed"
            ))
        })
}

#[cfg(test)]
mod tests;
