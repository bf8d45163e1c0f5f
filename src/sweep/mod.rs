//! Parameter sweeps: every combination of the axis values is run with the same seeds.

mod axis;
mod observer;
mod panic;
mod plan;
mod pool;
mod runner;
mod statistics;
mod time_series;

pub use axis::Axis;
pub use plan::{CollectedData, Plan, PlanInfo, RUNS};
pub use runner::{Batch, Runner};
pub use statistics::{ConfidenceInterval, Outcome, OutcomeStatistics, RunResult};
pub use time_series::{Moments, Row, TimeSeries};
