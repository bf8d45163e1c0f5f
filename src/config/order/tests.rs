use super::*;
use crate::config::testing::SchemaFixture;

#[derive(Debug, PartialEq)]
enum OrderResolution {
    ByPosition,
    Permuted(Vec<usize>),
    Ambiguous,
}
use OrderResolution::{Ambiguous, ByPosition, Permuted};

/// Resolves the order of comma-separated `labels` in `file`.
fn resolve_order_in(file: SchemaFixture, labels: &str) -> OrderResolution {
    let matcher = file.build_matcher();
    let labels: Vec<_> = labels
        .split(',')
        .map(|label| matcher.match_label(label))
        .collect();
    match find_first_mismatch(&labels) {
        None => ByPosition,
        Some(_) => infer_permutation(&labels).map_or(Ambiguous, Permuted),
    }
}

fn resolve_order(labels: &str) -> OrderResolution {
    resolve_order_in(SchemaFixture::aphids(), labels)
}

#[test]
fn matching_or_empty_labels_keep_order() {
    assert_eq!(resolve_order("move,kill,help,birth"), ByPosition);
    assert_eq!(resolve_order(",,,"), ByPosition);
    assert_eq!(
        resolve_order("wander,chance to remove a ladybug,gang,"),
        ByPosition
    );
}

#[test]
fn label_may_mention_parameter_that_has_its_own_label() {
    assert_eq!(resolve_order("move,base kill,+kill,birth"), ByPosition);
    assert_eq!(
        resolve_order("moving,kill without help,kill chance per friend,babies"),
        ByPosition
    );
}

#[test]
fn prose_mismatch_is_ambiguous_only_if_other_label_also_mismatches() {
    assert_eq!(resolve_order(",lowered so that they breed,,"), ByPosition);
    assert_eq!(
        resolve_order(",lowered so that they breed,,fierce"),
        Ambiguous
    );
    assert_eq!(resolve_order("they breed,kill,help,they move"), Ambiguous);
    assert_eq!(resolve_order("they breed,kill,help"), Ambiguous);
    let labels = ",,days for algae to grow,,,,,algae,,";
    assert_eq!(resolve_order_in(SchemaFixture::wator(), labels), Ambiguous);
}

#[test]
fn misplaced_name_permutes_if_at_most_one_label_is_unmatched() {
    let order = Permuted(vec![3, 0, 1, 2]);
    assert_eq!(resolve_order("birth,move,kill,help"), order);
    assert_eq!(
        resolve_order("birth,how often it moves,attack strength,gang"),
        order
    );
    assert_eq!(resolve_order("birth,,kill,help"), order);
    assert_eq!(resolve_order("birth,move,kill,extra kill"), order);
    assert_eq!(
        resolve_order("move,extra kill,birth,kill"),
        Permuted(vec![0, 2, 3, 1])
    );
}

#[test]
fn misplaced_name_is_otherwise_ambiguous() {
    for labels in [
        "birth,,,help",
        "birth,move,kill,kill modifier",
        "birth,move,kill,they kill and move",
        "birth,move,kill without help,kill chance per friend",
        "move,kill without help,+kill,birth",
        ",,kill,",
    ] {
        assert_eq!(resolve_order(labels), Ambiguous, "{labels}");
    }
}
