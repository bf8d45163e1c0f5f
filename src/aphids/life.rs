//! The life that a creature gains and loses in a turn.

use super::creature::Report;
use super::world::World;
use crate::{Chance, Dice};

/// The life of every creature in a run without `--life`.
const UNLIMITED_LIFE: u32 = u32::MAX;

/// Whether creatures need food.
#[derive(Clone, Copy, Debug)]
pub enum LifeModel {
    /// Creatures never starve, as in the assignment's basic rules.
    Unlimited,
    Limited {
        /// The initial and maximum life of a creature. At least 1.
        max_life: u32,
        /// The life that one portion of food restores.
        life_per_food: u32,
        /// The probability that a depleted cell regrows its food after a step.
        food_growth: Chance,
    },
}

/// The life values after a turn. 0 means that the parent is dead, or that the baby is not born.
pub struct RemainingLife {
    pub parent: u32,
    pub baby: u32,
}

impl LifeModel {
    pub fn needs_food(self) -> bool {
        matches!(self, Self::Limited { .. })
    }

    /// The life of each creature at step 0.
    #[inline]
    pub fn initial_life(self) -> u32 {
        match self {
            Self::Unlimited => UNLIMITED_LIFE,
            Self::Limited { max_life: max, .. } => max,
        }
    }

    /// Returns the life that remains of `life` after the turn in `report`. Adds `victim_life` and
    /// any food, which it removes from `world`.
    #[inline(always)]
    pub fn apply_turn(
        &self,
        life: u32,
        victim_life: u32,
        report: Report,
        world: &mut World,
    ) -> RemainingLife {
        let Self::Limited {
            max_life: max,
            life_per_food,
            ..
        } = *self
        else {
            return RemainingLife {
                parent: if report.dies { 0 } else { life },
                baby: UNLIMITED_LIFE,
            };
        };
        let has_eaten = world.consume_food(report.moves_to, report.grazes);
        let remaining = life
            .saturating_add(victim_life)
            .saturating_add(u32::from(has_eaten) * life_per_food)
            .min(max)
            .saturating_sub(1);
        if report.dies {
            return RemainingLife {
                parent: 0,
                baby: remaining,
            };
        }
        // Integer division gives the baby 0 unless the parent has at least 2.
        let baby = if report.baby.is_some() {
            remaining / 2
        } else {
            0
        };
        RemainingLife {
            parent: remaining - baby,
            baby,
        }
    }

    /// Regrows the food of `world`. Called after each step.
    pub fn regrow_food(self, world: &mut World, rng: &mut Dice) {
        if let Self::Limited { food_growth, .. } = self {
            world.regrow_food(food_growth, rng);
        }
    }
}
