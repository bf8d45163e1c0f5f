//! The size of a world.

use std::fmt;

/// A width and a height, neither 0, of at most [`Size::MAX_CELLS`] cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The maximum number of cells in a world.
    pub const MAX_CELLS: u64 = 100_000_000;

    /// Returns the size, or `None` unless `width * height` is from 1 to `MAX_CELLS`.
    pub const fn new(width: u64, height: u64) -> Option<Self> {
        match width.checked_mul(height) {
            Some(1..=Self::MAX_CELLS) => Some(Self {
                width: width as u32,
                height: height as u32,
            }),
            _ => None,
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
