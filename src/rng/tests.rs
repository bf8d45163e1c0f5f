use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::testing::assert_frequency;

const TRIALS: u32 = 400_000;

#[test]
fn first_draws_of_a_seed_are_unchanged() {
    let mut dice = Dice::new(1);
    assert_eq!(dice.next_u64(), 4_911_656_887_362_553_958);
    assert_eq!([0; 4].map(|_| dice.below(1000)), [996, 296, 754, 840]);
    let samples = [0; 8].map(|_| dice.luck().sample_uniform(UniformU8::new(6)));
    assert_eq!(samples, [4, 0, 3, 3, 5, 1, 0, 2]);
}

#[test]
fn probability_0_never_succeeds_and_1_or_more_always_does() {
    let mut dice = Dice::new(2);
    let mut rng = dice.luck();
    let far_above_1 = Chance::new(1.0).plus(u32::MAX, Chance::new(1.0));
    for _ in 0..TRIALS {
        assert!(!rng.happens(Chance::new(0.0)) && rng.maybe(Chance::new(0.0), false, true));
        assert!(rng.happens(Chance::new(1.0)) && rng.maybe(Chance::new(1.0), true, false));
        assert!(rng.happens(far_above_1));
    }
}

#[test]
fn probability_is_not_rounded_to_one_byte() {
    let mut dice = Dice::new(3);
    for probability in [0.0001, 0.002, 0.3, 0.7, 0.999] {
        let chance = Chance::new(probability);
        let happens_count = (0..TRIALS).filter(|_| dice.luck().happens(chance)).count();
        let maybe_count = (0..TRIALS)
            .filter(|_| dice.luck().maybe(chance, true, false))
            .count();
        let mask_count: u32 = (0..TRIALS / 32)
            .map(|_| {
                dice.sample_bit_mask(0x5555_5555_5555_5555, chance)
                    .count_ones()
            })
            .sum();
        for hits in [happens_count, maybe_count, mask_count as usize] {
            assert_frequency(hits, TRIALS as usize, probability);
        }
    }
}

#[test]
fn probability_of_one_in_a_million_is_preserved() {
    let mut dice = Dice::new(4);
    let trials = 60_000_000;
    assert_frequency(
        (0..trials)
            .filter(|_| dice.luck().happens(Chance::new(1e-6)))
            .count(),
        trials,
        1e-6,
    );
    assert_eq!(Chance::new(0.5_f64.powi(40)).low_bits(), 1 << 32);
}

#[test]
fn uniform_samples_are_unbiased() {
    let mut dice = Dice::new(5);
    // Enough samples to detect the bias of 1/256 that a plain remainder would cause.
    let samples = 6_000_000;
    for range in [3, 4, 6, 8] {
        let mut counts = vec![0; usize::from(range)];
        for _ in 0..samples {
            counts[usize::from(dice.luck().sample_uniform(UniformU8::new(range)))] += 1;
        }
        for hits in counts {
            assert_frequency(hits, samples, 1.0 / f64::from(range));
        }
    }
}

#[test]
fn bit_mask_keeps_only_candidates() {
    let mut dice = Dice::new(6);
    assert_eq!(dice.sample_bit_mask(0b1011, Chance::new(1.0)), 0b1011);
    assert_eq!(dice.sample_bit_mask(0b1011, Chance::new(0.0)), 0);
    assert!((0..1000).all(|_| dice.sample_bit_mask(0b1011, Chance::new(0.5)) & !0b1011 == 0));
}

#[test]
fn best_breaks_ties_uniformly() {
    let mut dice = Dice::new(7);
    let scores = [1, 5, 5, 0, 5];
    let mut hits = [0; 5];
    for _ in 0..30_000 {
        hits[dice.luck().best(0..5, |index| scores[index]).unwrap()] += 1;
    }
    for (hits, score) in hits.into_iter().zip(scores) {
        assert_frequency(hits, 30_000, if score == 5 { 1.0 / 3.0 } else { 0.0 });
    }
    assert_frequency(
        (0..30_000)
            .filter(|_| dice.luck().one_of(0..4) == Some(3))
            .count(),
        30_000,
        0.25,
    );
    assert_eq!(dice.luck().one_of(0..0), None);
}

#[test]
fn below_and_fraction_are_uniform_and_chance_round_trips() {
    let mut dice = Dice::new(8);
    let rng = &mut dice.luck();
    assert_frequency(
        (0..30_000).filter(|_| rng.below(5) == 4).count(),
        30_000,
        0.2,
    );
    assert_frequency(
        (0..30_000).filter(|_| rng.fraction() < 0.3).count(),
        30_000,
        0.3,
    );
    assert_eq!(
        [0.0, 0.7, 1.0].map(|probability| Chance::new(probability).probability()),
        [0.0, 0.7, 1.0]
    );
}

#[test]
fn rand_methods_have_their_distributions() {
    let mut dice = Dice::new(9);
    let rng = &mut dice.luck();
    let trial_count = 30_000;
    let mut assert_probability = |probability, trial: fn(&mut Luck) -> bool| {
        let hit_count = (0..trial_count).filter(|_| trial(rng)).count();
        assert_frequency(hit_count, trial_count, probability);
    };
    assert_probability(0.3, |rng| rng.random_bool(0.3));
    assert_probability(0.25, |rng| rng.random_range(-0.05..0.05) < -0.025);
    assert_probability(0.2, |rng| [1, 2, 3, 4, 5].choose(rng) == Some(&5));
}

#[test]
fn rand_traits_of_dice_and_luck_draw_from_one_seeded_stream() {
    let draw = |rng: &mut dyn Rng| {
        let mut bytes = [0; 5];
        rng.fill_bytes(&mut bytes);
        (bytes, rng.next_u32(), rng.next_u64())
    };
    let mut direct = Dice::new(1);
    let mut borrowed = Dice::new(1);
    let first = draw(&mut direct);
    assert_eq!(draw(&mut borrowed.luck()), first);
    assert_eq!(draw(&mut borrowed), draw(&mut direct));
    assert_ne!(draw(&mut Dice::new(2)), first);
}
