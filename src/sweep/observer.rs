//! Collects the data of one run of a sweep.

use super::plan::PlanInfo;
use super::pool::CancellationToken;
use super::time_series::TimeSeries;
use crate::Result;
use crate::simulation::Simulation;
use crate::simulation::event::{EventCounts, EventListener};
use crate::simulation::run::Observer;

/// Collects the time series and event counts of one run, and checks for cancellation.
pub struct SweepObserver<'a> {
    cancellation: &'a CancellationToken,
    series: Option<&'a mut TimeSeries>,
    has_states: bool,
    event_counts: EventCounts,
    /// The step that is running, or the last one that ran.
    pub current_step: u64,
}

impl<'a> SweepObserver<'a> {
    pub fn new(
        info: &PlanInfo,
        series: Option<&'a mut TimeSeries>,
        cancellation: &'a CancellationToken,
    ) -> Self {
        Self {
            cancellation,
            series,
            has_states: !info.state_columns.is_empty(),
            event_counts: EventCounts::new(&info.events),
            current_step: 0,
        }
    }

    /// Returns the populations of `simulation`, then its state counts, then the event totals.
    pub fn collect_counts(&self, simulation: &dyn Simulation) -> Vec<u64> {
        let mut counts = [simulation.populations(), self.read_state_counts(simulation)].concat();
        counts.extend(self.event_counts.totals());
        counts
    }

    /// Returns the state counts, or an empty slice if the sweep does not collect them.
    fn read_state_counts<'s>(&self, simulation: &'s dyn Simulation) -> &'s [u64] {
        if self.has_states {
            simulation.state_counts()
        } else {
            &[]
        }
    }
}

impl Observer for SweepObserver<'_> {
    fn observe(&mut self, step: u64, simulation: &dyn Simulation, is_last: bool) -> Result<()> {
        let states = self.read_state_counts(simulation);
        if let Some(series) = &mut self.series {
            let counts = simulation.populations().iter().chain(states).copied();
            series.add_step(step, counts, is_last)?;
        }
        self.cancellation.check()
    }

    fn with_event_listener(
        &mut self,
        step: u64,
        run_step: impl FnOnce(EventListener) -> Result<()>,
    ) -> Result<()> {
        self.current_step = step;
        if self.event_counts.kinds.is_empty() {
            run_step(None)
        } else {
            run_step(Some(&mut |event| self.event_counts.add(event)))
        }
    }
}
