//! The queries and declarations available to a species before a run.

use std::cell::RefCell;

use super::species::{Definition, Maker};
use super::states::State;
use super::world::Species;
use crate::parameter::{Settings, check_name};
use crate::simulation::Label;
use crate::simulation::columns;
use crate::simulation::creatures::FIXED_COLUMNS;
use crate::simulation::event::{Cause, EventKind};
use crate::{Error, Result};

/// The event causes that every species has.
const COMMON_CAUSES: [Cause; 3] = [Cause::BORN, Cause::KILLED, Cause::STARVED];

/// The factories and declarations of all species in one run.
pub struct SpeciesRegistry {
    pub labels: Vec<Label>,
    pub factories: Vec<Maker>,
    /// The event kinds that can occur in the run.
    pub events: Vec<EventKind>,
    /// The states of all species, in declaration order.
    pub states: Vec<StateDefinition>,
    /// The distinct attribute names, in declaration order.
    pub attributes: Vec<AttributeDefinition>,
}

pub struct AttributeDefinition {
    pub name: &'static str,
    /// The species that declared it.
    pub species: Vec<Species>,
}

pub struct StateDefinition {
    species: Species,
    pub name: &'static str,
}

impl SpeciesRegistry {
    pub fn prepare(definitions: &[Definition], settings: &Settings) -> Result<Self> {
        let registry = RefCell::new(Self {
            labels: definitions.iter().map(|species| species.label).collect(),
            factories: Vec::new(),
            events: EventKind::all(definitions.len(), &COMMON_CAUSES),
            states: Vec::new(),
            attributes: Vec::new(),
        });
        for (definition, own_species) in definitions.iter().zip(Species::all()) {
            let factory = (definition.prepare)(&Setup {
                settings,
                own_species,
                registry: &registry,
            });
            // A deferred error may have caused the error from `prepare`, so it is checked first.
            settings.check_deferred_error()?;
            registry.borrow_mut().factories.push(factory?);
        }
        Ok(registry.into_inner())
    }

    /// Returns the event causes of `species`.
    pub fn event_causes(&self, species: Species) -> impl Iterator<Item = Cause> {
        let kinds = self
            .events
            .iter()
            .filter(move |kind| kind.species == species.index());
        kinds.map(|kind| kind.cause)
    }

    /// Returns the species that declared `state`.
    #[inline]
    pub fn species_of_state(&self, state: State) -> Option<Species> {
        self.states
            .get(state.index())
            .map(|definition| definition.species)
    }

    /// Returns the CSV column name of each state.
    pub fn state_column_names(&self) -> Vec<String> {
        let format_name = |state: &StateDefinition| {
            columns::format_column_name(&self.labels[state.species.index()], state.name)
        };
        self.states.iter().map(format_name).collect()
    }
}

/// The argument of a species' `prepare` function: its settings, and the registry of species.
pub struct Setup<'a> {
    /// The effective values from flags, files and defaults.
    pub settings: &'a Settings,
    own_species: Species,
    registry: &'a RefCell<SpeciesRegistry>,
}

impl Setup<'_> {
    /// Returns the species that is being prepared.
    pub fn own(&self) -> Species {
        self.own_species
    }

    /// Returns the species whose label has `name`, at any position in the species list.
    pub fn species(&self, name: &str) -> Result<Species> {
        let registry = self.registry.borrow();
        let position = registry.labels.iter().position(|label| label.name == name);
        position
            .and_then(|index| Species::all().nth(index))
            .ok_or_else(|| {
                let expected = format!("a species named {name:?}");
                Error::invalid_definition("species list", expected, "none")
            })
    }

    /// Declares a state of this species, such as "sick", which gets a CSV column. A creature
    /// returns its state from [`Creature::state`](super::Creature::state), and counts the others
    /// with [`World::others_in`](super::World::others_in).
    pub fn add_state(&self, name: &'static str) -> Result<State> {
        check_name(name, &[])?;
        let states = &mut self.registry.borrow_mut().states;
        let state = State::from_index(states.len()).ok_or_else(|| {
            Error::invalid_definition("species list", "at most 255 states", "256")
        })?;
        states.push(StateDefinition {
            species: self.own_species,
            name,
        });
        Ok(state)
    }

    /// Returns the state `name` of `species`, which must come earlier in the species list.
    pub fn state(&self, species: &str, name: &str) -> Result<State> {
        let owner = self.species(species)?;
        let states = &self.registry.borrow().states;
        let position = states
            .iter()
            .position(|state| state.species == owner && state.name == name);
        position.and_then(State::from_index).ok_or_else(|| {
            let expected =
                format!("{species} with a state {name:?}, listed before the species that uses it");
            Error::invalid_definition("species list", expected, "none")
        })
    }

    /// Declares a numeric attribute of this species, such as "move-probability", which gets a
    /// column in `--format creatures`. A creature returns its value from
    /// [`Creature::attribute`](super::Creature::attribute). Species that declare the same `name`
    /// share its column.
    pub fn add_attribute(&self, name: &'static str) -> Result<()> {
        check_name(name, &FIXED_COLUMNS)?;
        let attributes = &mut self.registry.borrow_mut().attributes;
        match attributes
            .iter_mut()
            .find(|attribute| attribute.name == name)
        {
            Some(shared) if shared.species.contains(&self.own_species) => {
                return Err(Error::Code(format!(
                    "a species declares the attribute {name:?} twice; remove one `add_attribute`"
                )));
            }
            Some(shared) => shared.species.push(self.own_species),
            None => attributes.push(AttributeDefinition {
                name,
                species: vec![self.own_species],
            }),
        }
        Ok(())
    }

    /// Declares a cause of death of this species, such as "aged", which gets an event and a column.
    pub fn add_cause(&self, name: &'static str) -> Result<()> {
        let mut registry = self.registry.borrow_mut();
        let existing_names: Vec<_> = registry
            .event_causes(self.own_species)
            .map(|cause| cause.name)
            .collect();
        check_name(name, &existing_names)?;
        registry.events.push(EventKind {
            species: self.own_species.index(),
            cause: Cause {
                index: existing_names.len(),
                name,
            },
        });
        Ok(())
    }
}
