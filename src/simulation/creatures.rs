//! The data of individual creatures, for `--format creatures`.

use crate::Result;

/// The column names that an attribute may not use, whether or not a run has those columns.
pub const FIXED_COLUMNS: [&str; 6] = ["step", "species", "x", "y", "life", "state"];

/// The optional columns that the creatures of a scenario have.
#[derive(Clone, Default)]
pub struct CreatureColumns {
    pub has_life: bool,
    pub has_state: bool,
    /// The distinct attribute names, in declaration order.
    pub attributes: Vec<&'static str>,
}

impl CreatureColumns {
    /// Returns all column names, in output order.
    pub fn list_names(&self) -> Vec<String> {
        let is_present = |name: &&str| match *name {
            "life" => self.has_life,
            "state" => self.has_state,
            _ => true,
        };
        let fixed = FIXED_COLUMNS.into_iter().filter(is_present);
        fixed
            .chain(self.attributes.iter().copied())
            .map(String::from)
            .collect()
    }
}

/// One living creature.
pub struct CreatureRecord<'a> {
    /// The index into the population counts.
    pub species: usize,
    /// The row-major cell index.
    pub cell: usize,
    /// The remaining life, if the run has `--life`.
    pub life: Option<u32>,
    /// The name of its state, if it is in one.
    pub state: Option<&'static str>,
    /// One value for each of `CreatureColumns::attributes`.
    pub attributes: &'a [Option<f64>],
}

impl CreatureRecord<'_> {
    /// Returns the record of a creature that has no life, state or attributes.
    pub fn new(species: usize, cell: usize) -> Self {
        Self {
            species,
            cell,
            life: None,
            state: None,
            attributes: &[],
        }
    }
}

/// A callback for each creature. An error from it ends the iteration.
pub type CreatureVisitor<'a> = &'a mut dyn FnMut(CreatureRecord) -> Result<()>;
