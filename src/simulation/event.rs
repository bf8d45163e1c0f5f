//! Birth and death events. In both models, every population change is one event.

/// One birth or death. Species are indices into the population counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub cause: Cause,
    pub species: usize,
    /// The row-major index of the cell where the event occurred.
    pub cell: usize,
    pub killer_species: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    /// Unique among the causes of one species.
    pub index: usize,
    pub name: &'static str,
}

impl Cause {
    pub const BORN: Self = Self {
        index: 0,
        name: "born",
    };
    /// Killed or eaten by another creature.
    pub const KILLED: Self = Self {
        index: 1,
        name: "killed",
    };
    pub const STARVED: Self = Self {
        index: 2,
        name: "starved",
    };
    pub const CAUGHT: Self = Self {
        index: 3,
        name: "caught",
    };

    /// Returns 1 for a birth and -1 for a death.
    #[inline]
    pub fn population_delta(self) -> i32 {
        if self.index == Self::BORN.index {
            1
        } else {
            -1
        }
    }
}

/// A species and an event cause, such as `aphids-born`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventKind {
    pub species: usize,
    pub cause: Cause,
}

impl EventKind {
    /// Returns every combination of a species in `0..species_count` and one of `causes`.
    pub fn all(species_count: usize, causes: &[Cause]) -> Vec<Self> {
        let mut kinds = Vec::with_capacity(species_count * causes.len());
        for species_count in 0..species_count {
            kinds.extend(causes.iter().map(|&cause| Self {
                species: species_count,
                cause,
            }));
        }
        kinds
    }
}

/// The number of events of each kind in a run.
pub struct EventCounts {
    pub kinds: Vec<EventKind>,
    /// Indexed by `species * row_length + cause.index`.
    counts: Vec<u64>,
    row_length: usize,
}

impl EventCounts {
    pub fn new(kinds: &[EventKind]) -> Self {
        let row_count = kinds.iter().map(|kind| kind.species + 1).max();
        let row_length = kinds.iter().map(|kind| kind.cause.index + 1).max();
        let row_length = row_length.unwrap_or(0);
        Self {
            kinds: kinds.to_vec(),
            counts: vec![0; row_count.unwrap_or(0) * row_length],
            row_length,
        }
    }

    #[inline]
    pub fn add(&mut self, event: Event) {
        self.counts[event.species * self.row_length + event.cause.index] += 1;
    }

    pub fn total(&self, kind: &EventKind) -> u64 {
        self.counts[kind.species * self.row_length + kind.cause.index]
    }

    /// Returns the total of each of `kinds`, in order.
    pub fn totals(&self) -> impl Iterator<Item = u64> {
        self.kinds.iter().map(|kind| self.total(kind))
    }
}

/// An optional callback that receives each event when it occurs.
pub type EventListener<'a> = Option<&'a mut dyn FnMut(Event)>;

/// The number of living creatures of each species.
pub struct PopulationCounts {
    pub counts: Vec<u64>,
}

impl PopulationCounts {
    #[inline]
    pub fn record(&mut self, event: Event, listener: &mut EventListener) {
        self.add(event.species, event.cause.population_delta());
        if let Some(listener) = listener {
            listener(event);
        }
    }

    /// Adds `population_delta` to the population of `species` without emitting an event.
    #[inline]
    pub fn add(&mut self, species: usize, population_delta: i32) {
        self.counts[species] = self.counts[species].wrapping_add_signed(population_delta.into());
    }
}
