//! The CSV formats of a single run.

use super::View;
use crate::Result;
use crate::output::writer::Output;
use crate::simulation::columns;
use crate::simulation::creatures::CreatureColumns;
use crate::simulation::event::{Event, EventCounts, EventKind};
use crate::simulation::{Label, Simulation};

/// A row per output step with the populations, the state counts and, optionally, the event counts
/// since the previous row.
pub struct PopulationCsv {
    header: String,
    event_counts: EventCounts,
    /// The total of each event kind at the previous row.
    previous_totals: Vec<u64>,
}

impl PopulationCsv {
    /// Creates the view with a column for each of `species`, `states` and `events`.
    pub fn new(species: &[Label], states: &[String], events: &[EventKind]) -> Result<Self> {
        let mut column_names = vec!["step".into()];
        column_names.extend(columns::list_column_names(species, states, events));
        Ok(Self {
            header: format_header(&column_names)?,
            event_counts: EventCounts::new(events),
            previous_totals: vec![0; events.len()],
        })
    }
}

impl View for PopulationCsv {
    fn render_step(
        &mut self,
        step: u64,
        simulation: &dyn Simulation,
        out: &mut Output,
    ) -> Result<()> {
        if step == 0 {
            out.push_str(&self.header);
        }
        out.push_u64(step)
            .push_csv_fields(simulation.populations())
            .push_csv_fields(simulation.state_counts());
        for (total, previous) in self.event_counts.totals().zip(&mut self.previous_totals) {
            out.push_comma().push_u64(total - *previous);
            *previous = total;
        }
        out.push_str("\n");
        Ok(())
    }

    fn event_counts(&self) -> Option<&EventCounts> {
        (!self.event_counts.kinds.is_empty()).then_some(&self.event_counts)
    }

    fn on_event(&mut self, _: u64, event: Event, _: &mut Output) {
        self.event_counts.add(event);
    }
}

/// Formats the header row. Fails if `column_names` has duplicates.
pub fn format_header(column_names: &[String]) -> Result<String> {
    columns::check_unique_columns(column_names)?;
    Ok(column_names.join(",") + "\n")
}

/// A row for each birth and death, written when the event occurs.
pub struct EventCsv {
    event_counts: EventCounts,
    species: Vec<Label>,
    world_width: usize,
}

impl EventCsv {
    pub fn new(events: &[EventKind], simulation: &dyn Simulation) -> Self {
        Self {
            event_counts: EventCounts::new(events),
            species: simulation.species().to_vec(),
            world_width: simulation.size().width(),
        }
    }
}

impl View for EventCsv {
    fn render_step(&mut self, step: u64, _: &dyn Simulation, out: &mut Output) -> Result<()> {
        if step == 0 {
            writeln!(out, "step,event,species,x,y,by");
        }
        Ok(())
    }

    fn event_counts(&self) -> Option<&EventCounts> {
        Some(&self.event_counts)
    }

    fn on_event(&mut self, step: u64, event: Event, out: &mut Output) {
        self.event_counts.add(event);

        let killer_name = event
            .killer_species
            .map_or("", |species| self.species[species].name);
        out.push_u64(step);
        out.push_comma().push_str(event.cause.name);
        out.push_comma().push_str(self.species[event.species].name);
        push_position(event.cell, self.world_width, out);
        out.push_comma().push_str(killer_name).push_str("\n");
    }
}

/// A row for each living creature at each output step.
pub struct CreatureCsv {
    pub columns: CreatureColumns,
}

impl View for CreatureCsv {
    fn render_step(
        &mut self,
        step: u64,
        simulation: &dyn Simulation,
        out: &mut Output,
    ) -> Result<()> {
        if step == 0 {
            out.push_str(&format_header(&self.columns.list_names())?);
        }
        let species = simulation.species();
        let world_width = simulation.size().width();
        simulation.for_each_creature(&mut |creature| {
            out.push_u64(step);
            out.push_comma().push_str(species[creature.species].name);
            push_position(creature.cell, world_width, out);
            if let Some(life) = creature.life {
                out.push_comma().push_u64(life.into());
            }
            if self.columns.has_state {
                out.push_comma()
                    .push_str(creature.state.unwrap_or_default());
            }
            for attribute in creature.attributes {
                out.push_comma();
                if let Some(value) = attribute {
                    write!(out, "{value}");
                }
            }
            out.push_str("\n").flush_if_full()
        })
    }
}

/// Appends the `x` and `y` fields of the row-major index `cell`.
#[inline]
fn push_position(cell: usize, world_width: usize, out: &mut Output) {
    out.push_csv_fields(&[(cell % world_width) as u64, (cell / world_width) as u64]);
}
