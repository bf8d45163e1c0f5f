//! Determines whether labels confirm the positional order, permute it, or make it ambiguous.

use super::labels::{LabelMatch, get_single_element};

/// Returns the index of the first label that contradicts its position.
pub fn find_first_mismatch(labels: &[LabelMatch]) -> Option<usize> {
    (0..labels.len()).find(|&index| contradicts_index(index, labels))
}

fn contradicts_index(index: usize, labels: &[LabelMatch]) -> bool {
    if !excludes_index(index, labels) {
        return false;
    }
    // "0.15 +kill" keeps its position after "0.25 base kill", but not after "0.25 extra kill".
    let has_matching_label = |other: usize| {
        let label = labels.get(other);
        label.is_some_and(|label| {
            label.full_matches.contains(&other) && !label.full_matches.contains(&index)
        })
    };
    let label = &labels[index];
    let is_unexplained_name = !label
        .compatible_indices
        .iter()
        .copied()
        .all(has_matching_label);
    // Prose is a contradiction only if the mentioned parameter's own label also mismatches.
    let is_ambiguous = |&other: &usize| match labels.get(other) {
        Some(label) => excludes_index(other, labels) || label.named_index == Some(index),
        None => true,
    };
    is_unexplained_name || label.partial_matches.iter().any(is_ambiguous)
}

/// Whether the label at `index` has words, none of which match the parameter at `index`.
fn excludes_index(index: usize, labels: &[LabelMatch]) -> bool {
    let label = &labels[index];
    let subjects = if label.compatible_indices.is_empty() {
        &label.partial_matches
    } else {
        &label.compatible_indices
    };
    label.has_words && !subjects.contains(&index)
}

/// Whether the label at `index` names a different parameter.
pub fn is_misplaced_name(index: usize, labels: &[LabelMatch]) -> bool {
    labels[index].named_index.is_some() && !labels[index].compatible_indices.contains(&index)
}

/// Returns the parameter index of each label, if that is unambiguous. At least one name must be
/// misplaced, and all labels except at most one must match distinct parameters.
pub fn infer_permutation(labels: &[LabelMatch]) -> Option<Vec<usize>> {
    if !(0..labels.len()).any(|index| is_misplaced_name(index, labels)) {
        return None;
    }
    let targets: Vec<Option<usize>> = labels
        .iter()
        .map(|label| {
            label
                .named_index
                .or(get_single_element(&label.partial_matches))
        })
        .collect();
    let mut order = Vec::new();
    for (position, target) in targets.iter().enumerate() {
        let index = target.or_else(|| find_remaining_index(position, labels, &targets))?;
        if order.contains(&index) {
            return None;
        }
        order.push(index);
    }
    Some(order)
}

/// Returns the only unassigned parameter for the label at `position`, unless the label contradicts
/// it.
fn find_remaining_index(
    position: usize,
    labels: &[LabelMatch],
    targets: &[Option<usize>],
) -> Option<usize> {
    let free = (0..labels.len()).filter(|&index| !targets.contains(&Some(index)));
    let index = get_single_element(&free.collect())?;
    let label = &labels[position];
    let mentions_other =
        !label.partial_matches.is_empty() && !label.partial_matches.contains(&index);
    // "Kill without help" above "+kill" may already be in order, so the result is ambiguous.
    let may_keep_position =
        label.full_matches.contains(&position) && targets[index] == Some(position);
    let conflicts_with_prose = labels.iter().zip(targets).any(|(other, target)| {
        other.named_index.is_none()
            && target.is_some_and(|target| label.full_matches.contains(&target))
    });
    (!mentions_other && !may_keep_position && !conflicts_with_prose).then_some(index)
}

#[cfg(test)]
mod tests;
