//! Neighbour lookup, with one interface for every tiling.

use std::hint::cold_path;

use super::tiling::{CELL_CLASS_COUNT, Geometry, Vector};
use crate::rng::UniformU8;
use crate::{Dice, Luck, Size};

/// A cell index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias("Cell", "CellIndex"))]
pub struct Place(u32);

impl Place {
    /// The top left cell.
    pub(super) const ORIGIN: Self = Self(0);
    /// The row-major index, from 0 at the top left.
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    /// Returns the cell whose index is greater by `offset`.
    #[inline(always)]
    fn offset(self, offset: i32) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }
}

/// A preferred direction: one of four, or one of six on a hexagonal grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading(u8);

/// Ahead-left, ahead and ahead-right.
const HEADING_OFFSETS: [i8; 3] = [-1, 0, 1];
/// The maximum number of directions in any tiling.
const MAX_DIRECTIONS: usize = 8;
/// Up to this cell count, a table of one byte per cell fits in the CPU cache.
const MAX_CLASS_TABLE_CELLS: usize = 1 << 18;

/// The index offset of each move from a cell, with the boundary condition applied.
#[derive(Clone, Copy, Default)]
#[repr(align(256))]
struct NeighbourOffsets {
    by_direction: [i32; MAX_DIRECTIONS],
    by_heading: [[i32; HEADING_OFFSETS.len()]; MAX_DIRECTIONS],
    /// The first `neighbour_count` entries are the offsets of distinct neighbours.
    distinct: [i32; MAX_DIRECTIONS],
    neighbour_count: usize,
}

/// The neighbour relation of the world.
///
/// Cells fall into a few classes, and the offsets of each class are precomputed.
pub struct Topology {
    pub(super) geometry: Geometry,
    /// The class of each cell, or empty in a large world, where computing a class is faster than a
    /// cache miss.
    cell_classes: Vec<u8>,
    direction_distribution: UniformU8,
    heading_distribution: UniformU8,
    offsets: [NeighbourOffsets; CELL_CLASS_COUNT],
}

impl Topology {
    pub(super) fn new(geometry: Geometry) -> Self {
        let width = geometry.size.width() as u32;
        let height = geometry.size.height() as u32;
        let mut offsets = [NeighbourOffsets::default(); CELL_CLASS_COUNT];
        // The first three and the last rows and columns contain a cell of every class.
        let sample_coordinates =
            |length: u32| [0, 1, 2, length].map(|coordinate| coordinate.min(length - 1));
        for y in sample_coordinates(height) {
            for x in sample_coordinates(width) {
                let class_offsets = &mut offsets[usize::from(geometry.cell_class(x, y))];
                if class_offsets.neighbour_count == 0 {
                    *class_offsets =
                        NeighbourOffsets::new(geometry, Vector::new(x as i32, y as i32));
                }
            }
        }
        let mut cell_classes = Vec::new();
        if geometry.size.cells() <= MAX_CLASS_TABLE_CELLS {
            for y in 0..height {
                cell_classes.extend((0..width).map(|x| geometry.cell_class(x, y)));
            }
        }
        Self {
            geometry,
            cell_classes,
            direction_distribution: UniformU8::new(geometry.direction_count()),
            heading_distribution: UniformU8::new(geometry.heading_count()),
            offsets,
        }
    }

    pub(super) fn has_class_table(&self) -> bool {
        !self.cell_classes.is_empty()
    }

    /// Returns the cell in column `x` and row `y`, from 0 at the top left, if it is in bounds.
    #[inline]
    pub fn place(&self, x: u32, y: u32) -> Option<Place> {
        let size = self.geometry.size;
        let is_inside = (x as usize) < size.width() && (y as usize) < size.height();
        is_inside.then(|| Place(y * size.width() as u32 + x))
    }

    /// Returns the column and the row of `cell`.
    #[inline]
    pub fn position(&self, cell: Place) -> (u32, u32) {
        let width = (self.geometry.size.width() as u32).max(1);
        (cell.0 % width, cell.0 / width)
    }

    /// The world's size.
    pub fn size(&self) -> Size {
        self.geometry.size
    }

    /// Returns the distinct cells that one move from `cell` can reach, excluding `cell`.
    #[inline]
    pub fn neighbours(&self, cell: Place) -> impl Iterator<Item = Place> + '_ {
        let offsets = self.offsets_at(cell);
        offsets.distinct[..offsets.neighbour_count]
            .iter()
            .map(move |&offset| cell.offset(offset))
    }

    /// Returns a uniformly random cell.
    #[inline]
    pub(super) fn random_cell(&self, rng: &mut Dice) -> Place {
        Place(rng.below(self.geometry.size.cells() as u32))
    }

    /// Returns a uniformly random heading.
    #[inline(always)]
    pub fn any_heading(&self, rng: &mut Luck) -> Heading {
        Heading(rng.sample_uniform(self.heading_distribution))
    }

    /// Returns the destination of a move from `from` in a uniformly random direction.
    #[inline(always)]
    pub fn any_neighbour(&self, from: Place, rng: &mut Luck) -> Place {
        let direction =
            usize::from(rng.sample_uniform(self.direction_distribution)) % MAX_DIRECTIONS;
        from.offset(self.offsets_at(from).by_direction[direction])
    }

    /// Returns the destination of a move along `heading` or an adjacent direction, each with
    /// probability 1/3.
    #[inline(always)]
    pub fn neighbour_ahead(&self, from: Place, heading: Heading, rng: &mut Luck) -> Place {
        let turn_offset =
            usize::from(rng.sample_uniform(const { UniformU8::new(HEADING_OFFSETS.len() as u8) }));
        let ahead = &self.offsets_at(from).by_heading[usize::from(heading.0) % MAX_DIRECTIONS];
        from.offset(ahead[turn_offset])
    }

    #[inline(always)]
    fn offsets_at(&self, cell: Place) -> &NeighbourOffsets {
        let class = self
            .cell_classes
            .get(cell.index())
            .copied()
            .unwrap_or_else(|| {
                cold_path();
                let (x, y) = self.position(cell);
                self.geometry.cell_class(x, y)
            });
        &self.offsets[usize::from(class) % CELL_CLASS_COUNT]
    }
}

impl NeighbourOffsets {
    fn new(geometry: Geometry, from: Vector) -> Self {
        let mut offsets = Self::default();
        for direction in 0..geometry.direction_count() {
            let to = geometry.destination(from, direction);
            let offset = (to.y - from.y) * geometry.size.width() as i32 + to.x - from.x;
            offsets.by_direction[usize::from(direction)] = offset;
            if offset != 0 && !offsets.distinct.contains(&offset) {
                offsets.distinct[offsets.neighbour_count] = offset;
                offsets.neighbour_count += 1;
            }
        }
        for heading in 0..geometry.heading_count() {
            offsets.by_heading[usize::from(heading)] = HEADING_OFFSETS.map(|turn_offset| {
                offsets.by_direction
                    [usize::from(geometry.direction_for_heading(from, heading, turn_offset))]
            });
        }
        offsets
    }
}

#[cfg(test)]
mod tests;
