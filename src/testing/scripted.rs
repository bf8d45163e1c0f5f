//! A model with scripted populations, for the tests of runs, sweeps and views.

use crate::parameter::{Parameter, Settings};
use crate::simulation::creatures::{CreatureColumns, CreatureRecord, CreatureVisitor};
use crate::simulation::event::EventListener;
use crate::simulation::{CellStyle, Label, Layer, Model, Scenario, ScenarioInfo, Simulation};
use crate::{Result, Size};

/// Returns the populations of mice and owls.
pub type Script = fn(ScriptInput) -> [u64; 2];

#[derive(Clone, Copy)]
pub struct ScriptInput {
    pub seed: u64,
    pub step: u64,
    /// `food` and `cover` are the model's two parameters.
    pub food: u64,
    pub cover: u64,
}

pub struct ScriptedModel(pub Script);

impl ScriptedModel {
    pub const PARAMETERS: [Parameter; 2] = [
        Parameter::whole("food", (0, 99), 0, ""),
        Parameter::whole("cover", (0, 99), 0, ""),
    ];
    const SPECIES: [Label; 2] = [
        Label {
            name: "mice",
            symbol: b'm',
            colour: 33,
        },
        Label {
            name: "owls",
            symbol: b'O',
            colour: 135,
        },
    ];
}

impl Model for ScriptedModel {
    fn species(&self) -> &[Label] {
        &Self::SPECIES
    }

    fn build_scenario(&self, settings: &Settings) -> Result<Box<dyn Scenario + '_>> {
        let script = self.0;
        let initial_input = ScriptInput {
            seed: 0,
            step: 0,
            food: settings.whole(&Self::PARAMETERS[0])?,
            cover: settings.whole(&Self::PARAMETERS[1])?,
        };
        let info = ScenarioInfo {
            populations: script(initial_input).into(),
            state_columns: Vec::new(),
            events: Vec::new(),
            creature_columns: CreatureColumns::default(),
            population_limit: Some(1000),
            world_bytes: 0,
            creature_bytes: 0,
        };
        Ok(Box::new(ScriptedScenario {
            script,
            initial_input,
            info,
        }))
    }
}

struct ScriptedScenario {
    script: Script,
    initial_input: ScriptInput,
    info: ScenarioInfo,
}

impl Scenario for ScriptedScenario {
    fn create_simulation(&self, seed: u64) -> Result<Box<dyn Simulation>> {
        let input = ScriptInput {
            seed,
            ..self.initial_input
        };
        Ok(Box::new(ScriptedSimulation {
            script: self.script,
            input,
            populations: (self.script)(input),
        }))
    }

    fn info(&self) -> &ScenarioInfo {
        &self.info
    }
}

struct ScriptedSimulation {
    script: Script,
    input: ScriptInput,
    populations: [u64; 2],
}

impl Simulation for ScriptedSimulation {
    fn step(&mut self, _: EventListener) -> Result<()> {
        self.input.step += 1;
        self.populations = (self.script)(self.input);
        Ok(())
    }

    fn species(&self) -> &[Label] {
        &ScriptedModel::SPECIES
    }

    fn populations(&self) -> &[u64] {
        &self.populations
    }

    fn size(&self) -> Size {
        Size::new(1, 1).unwrap()
    }

    fn cell_style(&self) -> CellStyle {
        CellStyle::Symbols
    }

    fn read_cell_counts(&self, _: Layer, _: usize, counts: &mut [u8]) {
        counts.fill(0);
    }

    fn for_each_creature(&self, visit: CreatureVisitor) -> Result<()> {
        for (species, &population) in self.populations.iter().enumerate() {
            (0..population).try_for_each(|_| visit(CreatureRecord::new(species, 0)))?;
        }
        Ok(())
    }
}
