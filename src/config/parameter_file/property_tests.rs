//! Property tests on input files generated from fixed seeds.

use crate::Dice;
use crate::config::testing::{SchemaFixture, assert_rejected};

const FILES_PER_SAMPLE: usize = 500;
const ORDINARY_WORDS: [&str; 12] = [
    "and", "then", "low", "fast", "without", "my", "test", "they", "remove", "often", "so", "only",
];
const STOP_WORDS: [&str; 5] = ["the", "chance", "to", "of", "aphids"];

/// A schema, with a distinct value and several labels for each parameter.
struct Sample {
    file: SchemaFixture,
    values: &'static [&'static str],
    names: &'static [&'static [&'static str]],
}

fn create_samples() -> [Sample; 3] {
    const PROBABILITIES: &[&str] = &["0.6", "0.25", "0.15", "0.45"];
    const MOVE: &[&str] = &["move", "p_move", "pm", "Movement", "chance of moving"];
    const BIRTH: &[&str] = &["birth", "pb", "breeding", "Birth rate", "babies"];
    [
        Sample {
            file: SchemaFixture::aphids(),
            values: PROBABILITIES,
            names: &[
                MOVE,
                &["kill", "palb", "base kill", "killChance"],
                &["help", "P_aln", "helpers", "aphid-help"],
                BIRTH,
            ],
        },
        Sample {
            file: SchemaFixture::ladybugs(),
            values: PROBABILITIES,
            names: &[
                MOVE,
                &["turn", "pcd", "change direction"],
                &["kill", "pla", "attack", "eats an aphid"],
                BIRTH,
            ],
        },
        Sample {
            file: SchemaFixture::wator(),
            values: &["12", "40", "90", "14", "4", "28", "7", "3", "60", "20"],
            names: &[
                &["sharks", "numSharks"],
                &["tunas", "Tuna at the start"],
                &["algae", "number of algae"],
                &["shark-starve", "steps until a shark starves"],
                &["tuna starvation", "starve_tuna"],
                &["reproShark", "shark breeding"],
                &["tunabreed", "Tuna reproduction"],
                &["grow", "algae growth"],
                &["steps", "numSteps"],
                &["every", "interval"],
            ],
        },
    ]
}

struct InputGenerator(Dice);

impl InputGenerator {
    fn draw_index(&mut self, count: usize) -> usize {
        self.0.below(count as u32) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.draw_index(choices.len())]
    }

    /// Generates up to `max_words` names and other words, plus one ordinary word.
    fn generate_free_text(&mut self, sample: &Sample, max_words: usize) -> String {
        let mut words = Vec::new();
        for _ in 0..=self.draw_index(max_words) {
            let names = self.pick(sample.names);
            let kind = self.pick(&[names, names, &ORDINARY_WORDS, &STOP_WORDS]);
            words.push(self.pick(kind));
        }
        words.insert(self.draw_index(words.len() + 1), self.pick(&ORDINARY_WORDS));
        // Avoid generating a header, which is a line with one comma-separated cell per value.
        let is_header = words.join(",").matches(',').count() + 1 == sample.values.len();
        let separator = if is_header {
            " "
        } else {
            self.pick(&[" ", " ", ", "])
        };
        words.join(separator) + self.pick(&["", "", "."])
    }

    /// Generates the values in order, with random titles and remarks.
    fn generate_input_with_prose(&mut self, sample: &Sample) -> String {
        let mut lines = Vec::new();
        for _ in 0..self.draw_index(3) {
            lines.push(self.generate_free_text(sample, 6));
        }
        let rows: Vec<String> = match self.draw_index(4) {
            0 => vec![sample.values.join(" ")],
            _ => sample.values.iter().map(|&value| value.into()).collect(),
        };
        for mut row in rows {
            if self.draw_index(sample.values.len()) == 0 {
                row = format!("{row} {}", self.generate_free_text(sample, 3));
            }
            lines.push(row);
        }
        for _ in 0..self.draw_index(3) {
            lines.push(self.generate_free_text(sample, 6));
        }
        lines.join("\n")
    }

    /// Generates the values in random order, each with a name, in the given `layout`.
    fn generate_permuted_input(&mut self, sample: &Sample, layout: usize) -> String {
        let mut order: Vec<usize> = (0..sample.values.len()).collect();
        self.0.shuffle(&mut order);
        let values: Vec<&str> = order.iter().map(|&index| sample.values[index]).collect();
        let names: Vec<&str> = order
            .iter()
            .map(|&index| self.pick(sample.names[index]))
            .collect();
        let join_pairs = |left: &[&str], within: &str, right: &[&str], between: &str| {
            let pairs = left
                .iter()
                .zip(right)
                .map(|(left, right)| [left, within, right].concat());
            Vec::from_iter(pairs).join(between)
        };
        let sign = self.pick(&[" ", " = ", "=", ": ", "\t", ";", " – ", " | "]);
        let delimiter = self.pick(&[";", "\t", " | ", ", "]);
        let line_end = self.pick(&["\n", "\r\n\r\n", " # 7\n"]);
        let body = match layout {
            0 => join_pairs(&names, sign, &values, line_end),
            1 => join_pairs(&names, sign, &values, ", "),
            2 => join_pairs(&values, delimiter, &names, line_end),
            3 => join_pairs(&values, " ", &names, ", "),
            4 => join_pairs(&names, "\n", &values, line_end),
            5 => names.join(delimiter) + line_end + &values.join(delimiter),
            6 => names.join(delimiter) + line_end + &values.join(line_end),
            _ => values.join(delimiter) + "\n" + &names.join(delimiter),
        };
        let title = self.pick(&["", "My run\n", "Version 2\n", "Sharks that kill, part 9\n"]);
        [title, &body, self.pick(&["", "\nThe end"])].concat()
    }
}

#[test]
fn prose_never_changes_ordered_values_and_is_rarely_rejected() {
    let mut generator = InputGenerator(Dice::new(1));
    for sample in create_samples() {
        let mut accepted_count = 0;
        for _ in 0..FILES_PER_SAMPLE {
            let text = generator.generate_input_with_prose(&sample);
            match sample.file.parse(&text) {
                Ok(read) => {
                    assert_eq!(read.values, sample.values.join(" "), "{text}");
                    accepted_count += 1;
                }
                Err(message) => assert!(message.contains("put # before"), "{text}\n{message}"),
            }
        }
        assert!(
            accepted_count > FILES_PER_SAMPLE * 3 / 4,
            "only {accepted_count} were read"
        );
    }
}

#[test]
fn inserted_valid_number_is_ignored_in_comments_and_brackets_and_rejected_elsewhere() {
    const IGNORED: [&str; 7] = [
        "NAME = VALUE # EXTRA",
        "NAME = VALUE // old: EXTRA",
        "NAME (default EXTRA): VALUE",
        "NAME [max EXTRA] = VALUE",
        "NAME = VALUE (default: EXTRA)",
        "NAME VALUE [was = EXTRA]",
        "NAME: VALUE (see -> EXTRA)",
    ];
    const REJECTED: [&str; 9] = [
        "NAME EXTRA cell: VALUE",
        "NAME EXTRA cell = VALUE",
        "NAME EXTRA -> VALUE",
        "NAME = EXTRA => VALUE",
        "NAME = VALUE - EXTRA",
        "NAME = VALUE + EXTRA",
        "NAME;EXTRA or more;VALUE",
        "NAME\tEXTRA float\tVALUE",
        "NAME (EXTRA): VALUE at most",
    ];
    let mut generator = InputGenerator(Dice::new(3));
    for sample in create_samples() {
        for _ in 0..FILES_PER_SAMPLE {
            let is_ignored = generator.draw_index(2) == 0;
            let template = generator.pick(if is_ignored { &IGNORED } else { &REJECTED });
            let value_count = sample.values.len();
            let edited_index = generator.draw_index(value_count);
            let extra_index =
                (edited_index + 1 + generator.draw_index(value_count - 1)) % value_count;

            let mut text = String::new();
            for (index, value) in sample.values.iter().enumerate() {
                let line = if index == edited_index {
                    template
                } else {
                    "NAME = VALUE"
                };
                text += &line
                    .replace("NAME", generator.pick(sample.names[index]))
                    .replace("VALUE", value)
                    .replace("EXTRA", sample.values[extra_index]);
                text.push('\n');
            }
            let values = sample.file.parse(&text).map(|parsed| parsed.values);
            if is_ignored {
                assert_eq!(values, Ok(sample.values.join(" ")), "{text}");
            } else {
                assert_rejected(values, edited_index + 1, "two candidates");
            }
        }
    }
}

#[test]
fn named_values_are_parsed_in_any_order_and_layout() {
    let mut generator = InputGenerator(Dice::new(2));
    for sample in create_samples() {
        for round in 0..FILES_PER_SAMPLE {
            let text = generator.generate_permuted_input(&sample, round % 8);
            let values = sample.file.parse(&text).map(|read| read.values);
            assert_eq!(values, Ok(sample.values.join(" ")), "{text}");
        }
    }
}
