//! Fallible allocation: failure returns an error instead of aborting the process.

use std::hint::{black_box, cold_path};

use crate::Result;

/// The smallest block size of the system allocator.
pub const MIN_ALLOCATION_BYTES: usize = 32;

/// Allocates `len` zeros. The OS maps pages on first write, so a large, nearly empty world uses
/// little memory.
pub fn try_zeroed_vec<T: Clone + Default>(len: usize) -> Result<Vec<T>> {
    // `vec!` gets lazily zeroed pages but aborts on failure, so probe with `try_reserve` first.
    probe_allocation::<T>(len)?;
    Ok(vec![T::default(); len])
}

/// A fallible `Vec::push`.
#[inline]
pub fn try_push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    list.try_reserve(1)?;
    list.push(item);
    Ok(())
}

/// Reserves space for one more item in `list`, whose items each own a box of about `box_bytes`.
/// `Box::new` aborts on failure, so each growth also probes for the new items' boxes.
#[inline]
pub fn try_reserve_boxed<T>(list: &mut Vec<T>, box_bytes: usize) -> Result<()> {
    if list.len() < list.capacity() {
        return Ok(());
    }
    cold_path();
    list.try_reserve(1)?;
    probe_allocation::<u8>(
        (list.capacity() - list.len()).saturating_mul(box_bytes + MIN_ALLOCATION_BYTES),
    )
}

/// Returns an error if a vector of `len` elements cannot be allocated now.
pub fn probe_allocation<T>(len: usize) -> Result<()> {
    let mut probe = Vec::<T>::new();
    probe.try_reserve_exact(len)?;
    drop(black_box(probe));
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn oversized_allocation_returns_out_of_memory() {
        std::assert_matches!(
            super::try_zeroed_vec::<u64>(usize::MAX / 8),
            Err(crate::Error::OutOfMemory)
        );
    }
}
