use super::*;
use crate::config::testing::SchemaFixture;

const MOVE: usize = 0;
const KILL: usize = 1;
const HELP: usize = 2;

fn match_aphid_label(text: &str) -> LabelMatch {
    SchemaFixture::aphids().build_matcher().match_label(text)
}

fn match_wator_label(text: &str) -> LabelMatch {
    SchemaFixture::wator().build_matcher().match_label(text)
}

#[test]
fn parameter_words_and_stop_words_form_a_name_with_any_separator() {
    for text in [
        "move",
        "MOVE =",
        "chance to move",
        "p_move",
        "pmove",
        "moveProb",
        "Aphid.movement",
        "P_m",
        "moves each step",
        "moving per turn",
        "--aphid-move",
    ] {
        assert_eq!(match_aphid_label(text).named_index, Some(MOVE), "{text}");
    }
    for text in ["numSharks", "How many sharks?", "shark"] {
        assert_eq!(match_wator_label(text).named_index, Some(0), "{text}");
    }
    for text in [
        "sharkstarve",
        "numsharkstarvation",
        "steps until a shark starves",
        "shark_hunger",
    ] {
        assert_eq!(match_wator_label(text).named_index, Some(3), "{text}");
    }
}

#[test]
fn unknown_word_makes_prose_with_partial_matches() {
    let prose = match_aphid_label("kill without help");
    assert_eq!(prose.partial_matches, [KILL, HELP].into());
    assert_eq!(prose.named_index, None);
    assert!(prose.has_words && prose.compatible_indices.is_empty());
    assert_eq!(match_aphid_label("how to move").named_index, None);
    assert_eq!(match_aphid_label("extra kill").named_index, None);
}

#[test]
fn known_word_does_not_match_inside_unknown_word() {
    for text in ["remove", "skill", "extract", "material", "treat", "pms"] {
        assert_eq!(match_aphid_label(text).partial_matches, [].into(), "{text}");
    }
    assert_eq!(match_aphid_label("extras").named_index, Some(HELP));
}

#[test]
fn stop_words_alone_match_nothing() {
    for text in [
        "",
        "probability",
        "the aphids",
        "Ladybirds:",
        "per step",
        "--",
    ] {
        assert_eq!(match_aphid_label(text), LabelMatch::default(), "{text}");
    }
}

#[test]
fn name_part_is_compatible_with_each_parameter_containing_it() {
    assert_eq!(
        match_wator_label("shark").compatible_indices,
        [0, 3, 5].into()
    );
    assert_eq!(
        match_wator_label("starve").compatible_indices,
        [3, 4].into()
    );
    assert_eq!(match_wator_label("starve").named_index, None);
    assert_eq!(match_wator_label("fish breed").named_index, Some(6));
}

#[test]
fn full_match_in_prose_excludes_partial_matches() {
    assert_eq!(
        match_wator_label("shark energy").partial_matches,
        [0, 3, 5].into()
    );
    assert_eq!(match_wator_label("shark energy").full_matches, [0].into());
    assert_eq!(
        match_wator_label("days before a shark starves").partial_matches,
        [3].into()
    );
    assert_eq!(
        match_wator_label("days before a shark starves").full_matches,
        [3].into()
    );
}

#[test]
fn steps_is_compatible_with_all_parameters_and_names_steps() {
    assert_eq!(match_wator_label("steps").compatible_indices.len(), 10);
    assert_eq!(match_wator_label("steps").named_index, Some(8));
    assert_eq!(match_wator_label("total steps").partial_matches, [].into());
    assert_eq!(match_aphid_label("steps").named_index, None);
}

#[test]
fn exact_flag_name_matches_despite_stop_words_and_aliases() {
    for flag in [
        "aphid-attack",
        "aphid-rate",
        "aphid-kill2",
        "aphid-eggs-per-step",
    ] {
        let added = Parameter::probability(flag, 0.5, "");
        let matcher = SchemaFixture::aphids()
            .with_parameter(4, added)
            .build_matcher();
        assert_eq!(matcher.match_label(flag).named_index, Some(4), "{flag}");
        assert_eq!(
            matcher.match_label(&flag[6..]).named_index,
            Some(4),
            "{flag}"
        );
        assert_eq!(
            matcher.match_label("kill").named_index,
            Some(KILL),
            "{flag}"
        );
        assert!(matcher.contains_known_word(flag));
    }
}

#[test]
fn external_flag_needs_all_parts_and_allows_stop_words_only_before_equals() {
    let matcher = SchemaFixture::aphids().build_matcher();
    let flag = |text| matcher.find_external_flag(text).map(|flag| flag.name);
    assert_eq!(flag("Life:"), Some("life"));
    assert_eq!(flag("food growth"), Some("food-growth"));
    assert_eq!(flag("ladybird turn"), Some("ladybug-turn"));
    assert_eq!(flag("int rows ="), Some("height"));
    for text in ["food", "turn", "Best seed:", "Number of steps:", "move", ""] {
        assert_eq!(flag(text), None, "{text}");
    }
}

#[test]
fn only_external_names_match_external_flags() {
    let matcher = SchemaFixture::aphids().build_matcher();
    for text in ["pcd", "pla", "turn", "life"] {
        assert!(matcher.names_external_flag(text), "{text}");
    }
    for text in ["", "kill", "ladybugs", "steps", "on its turn", "high"] {
        assert!(!matcher.names_external_flag(text), "{text}");
    }
}

#[test]
fn full_stop_or_species_subject_marks_a_sentence() {
    let matcher = SchemaFixture::aphids().build_matcher();
    assert!(matcher.is_sentence("birth move kill help."));
    assert!(matcher.is_sentence("Aphids breed, move, kill, help"));
    assert!(!matcher.is_sentence("Aphids: birth, move, kill, help"));
    assert!(!matcher.is_sentence("aphids birth move kill help"));
}
