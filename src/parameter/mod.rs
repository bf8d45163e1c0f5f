//! Parameter declarations and values. Flags, files, prompts, sweeps and the run header are all
//! derived from the declarations.

mod decimal;
mod declaration;
mod settings;
mod value;

pub use decimal::{Decimal, parse_integer};
pub use declaration::{HEIGHT, Parameter, SIZE, WIDTH, check_name};
pub use settings::{Settings, Source, sum_populations};
pub(crate) use value::choices;
pub use value::{Choice, Kind, MAX_CREATURES, Value};
