use std::collections::{BTreeMap, BTreeSet};

use super::super::tiling::{BoundaryCondition, Tiling};
use super::*;
use crate::Size;
use crate::testing::assert_frequency;

impl Heading {
    pub(crate) const NORTH: Self = Self(0);
}

const TILINGS: [Tiling; 3] = [Tiling::Square, Tiling::Hex, Tiling::Octagon];

fn try_geometry(
    width: u64,
    height: u64,
    tiling: Tiling,
    edges: BoundaryCondition,
) -> Option<Geometry> {
    Geometry::new(Size::new(width, height).unwrap(), tiling, edges).ok()
}

fn create_topology(width: u64, height: u64, tiling: Tiling, edges: BoundaryCondition) -> Topology {
    Topology::new(try_geometry(width, height, tiling, edges).unwrap())
}

/// Returns every topology up to 9x9, and some that exceed `MAX_CLASS_TABLE_CELLS`.
fn generate_topologies() -> impl Iterator<Item = Topology> {
    let mut sizes = vec![[600, 450], [1, 270_000]];
    for width in 1..=9 {
        sizes.extend((1..=9).map(|height| [width, height]));
    }
    let mut geometries = Vec::new();
    for [width, height] in sizes {
        for tiling in TILINGS {
            geometries.extend(try_geometry(
                width,
                height,
                tiling,
                BoundaryCondition::Mirror,
            ));
            geometries.extend(try_geometry(width, height, tiling, BoundaryCondition::Wrap));
        }
    }
    geometries.into_iter().map(Topology::new)
}

fn index_to_vector(topology: &Topology, index: i64) -> Vector {
    let width = topology.geometry.size.width() as i64;
    Vector::new((index % width) as i32, (index / width) as i32)
}

/// Returns the destination index of each direction from the cell `from`.
fn list_destinations(topology: &Topology, from: i64) -> impl Iterator<Item = i64> {
    let offsets = topology.offsets_at(Place(from as u32)).by_direction;
    offsets
        .into_iter()
        .take(topology.geometry.direction_count().into())
        .map(move |offset| from + i64::from(offset))
}

/// Returns the destination column and row of each direction from `x`, `y`.
fn list_neighbour_positions(topology: &Topology, x: u32, y: u32) -> Vec<(u32, u32)> {
    let from = topology.place(x, y).unwrap().index() as i64;
    list_destinations(topology, from)
        .map(|to| topology.position(Place(to as u32)))
        .collect()
}

#[test]
fn moves_stay_in_bounds_and_neighbour_relation_is_symmetric() {
    for topology in generate_topologies() {
        let geometry = topology.geometry;
        for from in 0..geometry.size.cells() as i64 {
            for (direction, to) in (0..).zip(list_destinations(&topology, from)) {
                assert!(
                    (0..geometry.size.cells() as i64).contains(&to),
                    "{geometry:?} {from}"
                );
                assert_eq!(
                    index_to_vector(&topology, to),
                    geometry.destination(index_to_vector(&topology, from), direction)
                );
                assert!(
                    list_destinations(&topology, to).any(|back| back == from),
                    "{geometry:?} {from} {to}"
                );
            }
        }
    }
}

#[test]
fn neighbour_count_is_8_inside_5_at_edge_3_in_corner() {
    let world = create_topology(3, 7, Tiling::Square, BoundaryCondition::Mirror);
    let list_neighbours = |x, y| {
        world
            .neighbours(world.place(x, y).unwrap())
            .map(|cell| world.position(cell))
    };
    assert_eq!(
        [list_neighbours(1, 1).count(), list_neighbours(0, 3).count()],
        [8, 5]
    );
    assert_eq!(
        list_neighbours(2, 6).collect::<Vec<_>>(),
        [(2, 5), (1, 5), (1, 6)]
    );
}

#[test]
fn mirrored_move_is_reversed_per_axis() {
    // Clockwise from north, in the bottom right corner of a 3x7 world.
    let expected = [
        (2, 5),
        (1, 5),
        (1, 6),
        (1, 5),
        (2, 5),
        (1, 5),
        (1, 6),
        (1, 5),
    ];
    assert_eq!(
        list_neighbour_positions(
            &create_topology(3, 7, Tiling::Square, BoundaryCondition::Mirror),
            2,
            6
        ),
        expected
    );
}

#[test]
fn axis_of_length_1_allows_no_movement() {
    let expected = [
        (0, 1),
        (0, 1),
        (0, 2),
        (0, 3),
        (0, 3),
        (0, 3),
        (0, 2),
        (0, 1),
    ];
    assert_eq!(
        list_neighbour_positions(
            &create_topology(1, 5, Tiling::Square, BoundaryCondition::Mirror),
            0,
            2
        ),
        expected
    );
    for tiling in TILINGS {
        assert!(
            list_neighbour_positions(
                &create_topology(1, 1, tiling, BoundaryCondition::Mirror),
                0,
                0
            )
            .iter()
            .all(|&to| to == (0, 0))
        );
    }
}

#[test]
fn wrapped_corner_is_adjacent_to_other_corners() {
    let expected = [
        (0, 6),
        (1, 6),
        (1, 0),
        (1, 1),
        (0, 1),
        (2, 1),
        (2, 0),
        (2, 6),
    ];
    assert_eq!(
        list_neighbour_positions(
            &create_topology(3, 7, Tiling::Square, BoundaryCondition::Wrap),
            0,
            0
        ),
        expected
    );
}

#[test]
fn odd_rows_of_hexagons_are_shifted_right() {
    let world = create_topology(5, 6, Tiling::Hex, BoundaryCondition::Mirror);
    assert_eq!(
        list_neighbour_positions(&world, 2, 2),
        [(2, 1), (3, 2), (2, 3), (1, 3), (1, 2), (1, 1)]
    );
    assert_eq!(
        list_neighbour_positions(&world, 2, 3),
        [(3, 2), (3, 3), (3, 4), (2, 4), (1, 3), (2, 2)]
    );
    // At the left edge, north-west is mirrored to north-east, which is an adjacent cell.
    assert_eq!(
        list_neighbour_positions(&world, 0, 2),
        [(0, 1), (1, 2), (0, 3), (0, 3), (1, 2), (0, 1)]
    );
}

#[test]
fn wrapped_tiling_that_does_not_close_is_rejected() {
    for (width, height) in [(4, 4), (5, 4), (4, 5), (1, 1)] {
        let can_wrap =
            |tiling| try_geometry(width, height, tiling, BoundaryCondition::Wrap).is_some();
        assert!(can_wrap(Tiling::Square));
        assert_eq!(can_wrap(Tiling::Hex), height % 2 == 0);
        assert_eq!(can_wrap(Tiling::Octagon), width % 2 == 0 && height % 2 == 0);
    }
}

/// Asserts that `draw` returns `choices` distinct cells with equal frequency.
fn assert_uniform(choices: usize, mut draw: impl FnMut(&mut Luck) -> Place) -> BTreeSet<Place> {
    let mut rng = Dice::new(1);
    let mut counts = BTreeMap::new();
    for _ in 0..30_000 {
        *counts.entry(draw(&mut rng.luck())).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), choices);
    for &hits in counts.values() {
        assert_frequency(hits, 30_000, 1.0 / choices as f64);
    }
    counts.into_keys().collect()
}

#[test]
fn directions_and_headings_are_uniform() {
    for (width, height) in [(4, 4), (6, 4), (4, 10), (600, 450)] {
        for (tiling, x, count) in [
            (Tiling::Square, 0, 8),
            (Tiling::Hex, 0, 6),
            (Tiling::Octagon, 0, 8),
            (Tiling::Octagon, 1, 4),
        ] {
            let world = create_topology(width, height, tiling, BoundaryCondition::Wrap);
            let from = world.place(x, 0).unwrap();
            assert_uniform(count, |rng| world.any_neighbour(from, rng));
            let heading_count = if tiling == Tiling::Hex { 6 } else { 4 };
            assert_uniform(heading_count, |rng| Place(world.any_heading(rng).0.into()));
        }
    }
}

#[test]
fn neighbour_ahead_is_along_heading_or_adjacent_direction() {
    let cases = [
        (Tiling::Square, 2, 0, &[(1, 1), (2, 1), (3, 1)][..]),
        (Tiling::Square, 2, 1, &[(3, 1), (3, 2), (3, 3)]),
        (Tiling::Square, 2, 2, &[(1, 3), (2, 3), (3, 3)]),
        (Tiling::Square, 2, 3, &[(1, 1), (1, 2), (1, 3)]),
        (Tiling::Hex, 2, 0, &[(1, 1), (2, 1), (3, 2)]),
        (Tiling::Hex, 2, 5, &[(1, 2), (1, 1), (2, 1)]),
        (Tiling::Octagon, 2, 0, &[(1, 1), (2, 1), (3, 1)]),
        (Tiling::Octagon, 3, 1, &[(4, 2)]),
    ];
    for (tiling, x, heading, expected) in cases {
        let world = create_topology(5, 7, tiling, BoundaryCondition::Mirror);
        let from = world.place(x, 2).unwrap();
        let reached = assert_uniform(expected.len(), |rng| {
            world.neighbour_ahead(from, Heading(heading), rng)
        });
        assert_eq!(
            reached,
            expected
                .iter()
                .map(|&(x, y)| world.place(x, y).unwrap())
                .collect()
        );
    }
}
