//! The geometry of each tiling: the destination of a move from any cell.

use crate::parameter::choices;
use crate::{Error, Result, Size};

/// The shape of the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiling {
    /// Eight neighbours, as in the assignment.
    Square,
    /// Six neighbours; odd rows are shifted right by half a cell.
    Hex,
    /// Octagons with eight neighbours where `x + y` is even, squares with four between them.
    Octagon,
}

choices!(Tiling { "square" => Square, "hex" => Hex, "octagon" => Octagon });

/// The handling of a move that would leave the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoundaryCondition {
    /// The move is reversed, independently on each axis.
    Mirror,
    /// The move continues from the opposite edge.
    Wrap,
}

choices!(BoundaryCondition { "mirror" => Mirror, "wrap" => Wrap });

/// A position or an offset: `x` increases to the east, `y` to the south.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Vector {
    pub x: i32,
    pub y: i32,
}

impl Vector {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// The number of distinct values of [`Geometry::cell_class`].
pub(super) const CELL_CLASS_COUNT: usize = 32;

/// Clockwise from north.
const MOORE_OFFSETS: [Vector; 8] = [
    Vector::new(0, -1),
    Vector::new(1, -1),
    Vector::new(1, 0),
    Vector::new(1, 1),
    Vector::new(0, 1),
    Vector::new(-1, 1),
    Vector::new(-1, 0),
    Vector::new(-1, -1),
];
/// Clockwise from north-east, with `x` in half cells.
const HEX_OFFSETS: [Vector; 6] = [
    Vector::new(1, -1),
    Vector::new(2, 0),
    Vector::new(1, 1),
    Vector::new(-1, 1),
    Vector::new(-2, 0),
    Vector::new(-1, -1),
];

/// A validated combination of size, tiling and boundary condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub(super) size: Size,
    pub(super) tiling: Tiling,
    edges: BoundaryCondition,
}

impl Geometry {
    /// Rejects a `size` at which a wrapped `tiling` does not close.
    pub fn new(size: Size, tiling: Tiling, edges: BoundaryCondition) -> Result<Self> {
        let has_even_width = size.width().is_multiple_of(2);
        let has_even_height = size.height().is_multiple_of(2);
        let requirement = match tiling {
            Tiling::Hex if !has_even_height => {
                Some("an even height, because every second row of hexagons is shifted")
            }
            Tiling::Octagon if !(has_even_width && has_even_height) => {
                Some("an even width and height, because octagons and squares alternate")
            }
            _ => None,
        };
        if let Some(requirement) = requirement
            && edges == BoundaryCondition::Wrap
        {
            return Err(Error::Input(format!(
                "--edges wrap needs {requirement}; the size is {size}"
            )));
        }
        Ok(Self {
            size,
            tiling,
            edges,
        })
    }

    /// Returns the class of the cell at `x`, `y`. Cells of one class touch the same edges and have
    /// the same parity, so they have the same neighbour offsets.
    #[inline]
    pub(super) fn cell_class(self, x: u32, y: u32) -> u8 {
        let is_odd = match self.tiling {
            Tiling::Octagon => (x ^ y) % 2 == 1,
            Tiling::Square | Tiling::Hex => y % 2 == 1,
        };
        let width = self.size.width() as u32;
        let height = self.size.height() as u32;
        let features = [is_odd, x == 0, x + 1 == width, y == 0, y + 1 == height];
        features
            .into_iter()
            .fold(0, |class, is_set| 2 * class + u8::from(is_set))
    }

    pub(super) fn direction_count(self) -> u8 {
        if self.tiling == Tiling::Hex { 6 } else { 8 }
    }

    pub(super) fn heading_count(self) -> u8 {
        if self.tiling == Tiling::Hex { 6 } else { 4 }
    }

    /// Returns the direction index for `heading`, turned left (-1), right (1) or not (0) by `turn_offset`.
    #[inline]
    pub(super) fn direction_for_heading(self, from: Vector, heading: u8, turn_offset: i8) -> u8 {
        let ahead = heading * (self.direction_count() / self.heading_count());
        let turn_offset = if self.is_small_square(from) {
            0
        } else {
            turn_offset
        };
        (ahead + self.direction_count()).wrapping_add_signed(turn_offset) % self.direction_count()
    }

    /// Returns the destination of a move from `from` in `direction`.
    pub(super) fn destination(self, from: Vector, direction: u8) -> Vector {
        let mut direction = usize::from(direction);
        let width = self.size.width() as i32;
        let height = self.size.height() as i32;
        if self.tiling == Tiling::Hex {
            let offset = HEX_OFFSETS[direction];
            let y = self.edges.apply_to_axis(from.y, offset.y, height);
            // A world of one row has no diagonal neighbours.
            if offset.y != 0 && y == from.y {
                return from;
            }
            let half_cells = self
                .edges
                .apply_to_axis(2 * from.x + from.y % 2, offset.x, 2 * width);
            return Vector::new(half_cells / 2, y);
        }
        // A small square has no diagonals, so each of its four directions is used twice.
        if self.is_small_square(from) {
            direction -= direction % 2;
        }
        let offset = MOORE_OFFSETS[direction];
        Vector {
            x: self.edges.apply_to_axis(from.x, offset.x, width),
            y: self.edges.apply_to_axis(from.y, offset.y, height),
        }
    }

    pub(super) fn is_small_square(self, cell: Vector) -> bool {
        self.tiling == Tiling::Octagon && (cell.x + cell.y) % 2 == 1
    }
}

impl BoundaryCondition {
    /// Returns the coordinate after moving by `offset` on an axis of `length` cells.
    fn apply_to_axis(self, from: i32, offset: i32, length: i32) -> i32 {
        let is_inside = |to: i32| (0..length).contains(&to);
        match self {
            Self::Wrap => (from + offset).rem_euclid(length),
            Self::Mirror if is_inside(from + offset) => from + offset,
            Self::Mirror if is_inside(from - offset) => from - offset,
            Self::Mirror => from,
        }
    }
}
