//! The third pass for `manager.txt`. The order is fixed and the lists may be long, so the tokens
//! are consumed as a stream.

use std::fmt::{self, Display};

use super::axes::{has_y_first, lists_y_first};
use super::comments::{SectionComments, find_name_comments};
use super::pairs::is_in_bracketed_pair;
use super::section_labels::{self, SectionLabel};
use super::{InitialPositions, Position};
use crate::config::directory::{InputDirectory, REQUIRED_SPECIES};
use crate::config::{
    Binding, Diagnostics, Line, Lines, NameMatcher, NumberSyntax, NumberToken, PrefixPolicy,
    SourceText, UnusedLineChecker, ValueTokens, check_candidates, format_skipped_line_hint,
};
use crate::error::quote_truncated;
use crate::parameter::{
    HEIGHT, MAX_CREATURES, Parameter, SIZE, Settings, Source, Value, WIDTH, parse_integer,
};
use crate::{Error, Result, Size, memory};

/// The lines and comments examined as labels of one section. The limit bounds their memory.
const MAX_LABEL_LINES: usize = 1000;

/// The parsed content of the file.
pub struct ManagerFile {
    /// The size and the counts.
    pub settings: Settings,
    pub lists: Vec<InitialPositions>,
    pub diagnostics: Diagnostics,
}

/// Parses `text`, whose `sections` are the size and then one population for each list.
pub fn parse(
    text: &SourceText,
    sections: &[Parameter],
    directory: &InputDirectory,
    source: Source,
    settings: &Settings,
) -> Result<ManagerFile> {
    let matcher = NameMatcher::new(sections, directory.flags, directory.species);
    let (parser, mut parsed) = parse_text(text, sections, &matcher, source)?;

    let comments = find_name_comments(&parser.sections, &matcher);
    let expected_order = format!("{}, with the width and x first", matcher.format_names());
    comments.check_order(text, &expected_order, |uncommented| {
        parse_text(uncommented, sections, &matcher, source).is_ok()
    })?;

    let checker = UnusedLineChecker {
        text,
        matcher: &matcher,
        named_values: &parser.named_values,
        file_values: &parsed.settings,
        settings,
        missing: &[],
        diagnostics: &mut parsed.diagnostics,
    };
    checker.check_lines(parser.lines)?;
    Ok(parsed)
}

/// Parses `text` with the strictest syntax that succeeds: "Aphids (2)" may be a section label or a
/// count, and "- 3 5" a remark or a position. If none does, returns the error that came latest.
fn parse_text<'a>(
    text: &'a SourceText,
    sections: &[Parameter],
    matcher: &'a NameMatcher,
    source: Source,
) -> Result<(Parser<'a>, ManagerFile)> {
    let mut failures = Vec::new();
    for strips_bullets in [false, true] {
        let syntax = NumberSyntax {
            strips_bullets,
            ..NumberSyntax::default()
        };
        let lines = Lines::new(&text.content, syntax);
        for prefix_policy in PrefixPolicy::ALL {
            let mut parser = Parser::new(text, matcher, lines.clone(), prefix_policy);
            match parser.parse_sections(sections, source) {
                Ok(parsed) => {
                    parser.check_labelled_lines()?;
                    return Ok((parser, parsed));
                }
                Err(Error::Input(message)) => failures.push((parser.token_count, message)),
                Err(other) => return Err(other),
            }
        }
        if !lines.has_bullets() {
            break;
        }
    }
    // Of equal keys, `max_by_key` returns the last.
    let latest = failures
        .into_iter()
        .rev()
        .max_by_key(|&(token_count, _)| token_count);
    Err(Error::Input(latest.map_or_default(|(_, message)| message)))
}

struct Parser<'a> {
    text: &'a SourceText,
    matcher: &'a NameMatcher,
    lines: Lines<'a>,
    values: ValueTokens<'a>,
    /// Whether the file has one position per line. The parser then enforces that, which detects a
    /// wrong count even if the total number of tokens matches.
    is_grouped: bool,
    /// The line number of the latest token.
    line: usize,
    token_count: usize,
    /// The consumed tokens that have a label.
    named_values: Vec<NumberToken<'a>>,
    /// The size and the counts that are the last value on their line, with that line.
    line_endings: Vec<(Line<'a>, Vec<Binding<'a>>)>,
    sections: Vec<SectionComments<'a>>,
}

impl<'a> Parser<'a> {
    fn new(
        text: &'a SourceText,
        matcher: &'a NameMatcher,
        lines: Lines<'a>,
        prefix_policy: PrefixPolicy,
    ) -> Self {
        Self {
            text,
            matcher,
            values: ValueTokens::new(lines.clone(), matcher, prefix_policy),
            lines,
            is_grouped: false,
            line: 1,
            token_count: 0,
            named_values: Vec::new(),
            line_endings: Vec::new(),
            sections: Vec::new(),
        }
    }
    fn parse_sections(&mut self, sections: &[Parameter], source: Source) -> Result<ManagerFile> {
        let mut settings = Settings::default();
        let title = self.values.peek_skipped_lines().last();
        let (size, [width, height]) = self.parse_size()?;
        settings.set(&SIZE, Value::Size(size), source);
        self.record_section(self.lines.clone(), height.line, false);
        self.is_grouped = are_grouped(self.values.clone());

        let mut lists = Vec::new();
        let mut labels = vec![SectionLabel {
            words: SIZE.name,
            line: 1,
        }];
        for (index, count) in sections.iter().enumerate().skip(1) {
            if !REQUIRED_SPECIES.contains(&count.name) && !self.has_list_for(index) {
                break;
            }
            let (list, label) = self.parse_positions(index, &lists)?;
            settings.set(count, Value::Whole(list.positions.len() as u64), source);
            lists.push(list);
            labels.push(label);
        }

        self.values.disallow_prefix();
        if let Some(extra) = self.peek_token()
            && let Some(last_list) = lists.last()
        {
            let message = format!(
                "the extra number {} follows {}; correct the count, or put # before the number",
                quote_truncated(extra.text),
                last_list.describe()
            );
            return Err(self.text.line_error(extra.line, message));
        }
        section_labels::check_order(&labels, self.text, self.matcher)?;
        if size.width() != size.height() {
            self.check_axis_order(title.as_slice(), &width, &height)?;
        }
        Ok(ManagerFile {
            settings,
            lists,
            diagnostics: Diagnostics::default(),
        })
    }

    /// Stores the comments of the section that starts at `lines` and has labels up to `last_line`.
    fn record_section(&mut self, lines: Lines<'a>, last_line: usize, has_label: bool) {
        let comments = lines.comments(last_line).take(MAX_LABEL_LINES).collect();
        self.sections.push(SectionComments {
            comments,
            has_label,
        });
    }

    /// Stores the `bindings` that end at the latest token, if the rest of its line is skipped.
    fn record_line_ending(&mut self, line: Option<Line<'a>>, bindings: Vec<Binding<'a>>) {
        if let Some(line) = line
            && (line.number < self.line
                || self.peek_token().is_none_or(|next| next.line > line.number))
        {
            self.line_endings.push((line, bindings));
        }
    }

    /// Rejects a line with a second candidate for the size or for a count.
    fn check_labelled_lines(&self) -> Result<()> {
        for (line, bindings) in &self.line_endings {
            check_candidates(*line, bindings, self.text, self.matcher)?;
        }
        Ok(())
    }

    /// Whether the next token starts the list of the added species at `index`. A final line such as
    /// "Aphids: 5" is a remark about an earlier list.
    fn has_list_for(&self, index: usize) -> bool {
        self.peek_token().is_some_and(|next| {
            let named = self.matcher.match_label(next.prefix).named_index;
            !next.has_line_prefix() || named.is_none_or(|named| named >= index)
        })
    }

    /// Parses the size, and returns it with its width and height tokens. `12x8` is both.
    fn parse_size(&mut self) -> Result<(Size, [NumberToken<'a>; 2])> {
        let expected = format!(
            "the grid's width and height, with 1 to {} cells",
            Size::MAX_CELLS
        );
        let first = self.expect_token(&expected)?;
        let first_line = self.values.current_line();
        let second = if first.split_dimensions().is_some() {
            first
        } else {
            self.expect_token(&expected)?
        };
        let (width, height) = first
            .split_dimensions()
            .unwrap_or((first.text, second.text));

        let lengths = parse_integer(width).zip(parse_integer(height));
        let Some(size) = lengths.and_then(|(width, height)| Size::new(width, height)) else {
            let text = if first == second {
                first.text.into()
            } else {
                format!("{width} {height}")
            };
            return Err(self
                .text
                .unexpected_token_error(first.line, expected, &text));
        };
        let last_line = self.values.current_line();
        if first == second || (second.index > 0 && second.prefix.is_empty()) {
            let bindings = [first, second].map(|token| Binding {
                token,
                parameter: SIZE,
                value: Value::Size(size),
            });
            self.record_line_ending(last_line, bindings.into());
        } else {
            self.record_line_ending(first_line, vec![bind_integer(first, WIDTH, size.width())]);
            self.record_line_ending(last_line, vec![bind_integer(second, HEIGHT, size.height())]);
        }
        Ok((size, [first, second]))
    }

    /// Parses the count and the positions of the section at `index`, after `previous_lists`.
    fn parse_positions(
        &mut self,
        index: usize,
        previous_lists: &[InitialPositions],
    ) -> Result<(InitialPositions, SectionLabel<'a>)> {
        let species = self.matcher.parameter(index).name;
        let section_lines = self.values.remaining_lines();
        let mut lines_above = self.collect_label_lines();
        let (count, length) = self.parse_count(species, previous_lists)?;
        let binding = bind_integer(count, self.matcher.parameter(index), length);
        self.record_line_ending(self.values.current_line(), vec![binding]);
        let lines_below = self.collect_label_lines();
        let mut lookahead = self.values.clone();
        let first_pair = lookahead
            .next()
            .zip(lookahead.next())
            .filter(|_| length > 0);

        let mut positions = Vec::new();
        for ordinal in 1..=length {
            let expected = fmt::from_fn(|f| {
                write!(
                    f,
                    "x and y (coordinates start at 0) for number {ordinal} of the {length} {species} \
                     counted on line {}",
                    count.line
                )
            });
            memory::try_push(&mut positions, self.parse_position(&expected)?)?;
        }

        let mut labels: Vec<_> = lines_above
            .iter()
            .rev()
            .map(SectionLabel::from_line)
            .collect();
        let mut trailing_labels = Vec::new();
        if let Some((x, y)) = first_pair {
            trailing_labels.extend(lines_below.iter().map(SectionLabel::from_line));
            if self.is_grouped {
                // The first line of a list may end with the species name.
                let end = lookahead.take_while(|next| next.line == y.line).last();
                trailing_labels.push(SectionLabel::from_suffix(&end.unwrap_or(y)));
            }

            if positions.iter().any(|position| position.x != position.y) {
                lines_above.extend(lines_below);
                self.check_axis_order(&lines_above, &count, &count)?;
                self.check_axis_order(&[], &x, &y)?;
            }
        }
        labels.insert(
            0,
            SectionLabel::from_count_line(&count, index, self.matcher),
        );

        let label = SectionLabel::select_best_match(labels, trailing_labels, self.matcher);
        let last_label_line = first_pair.map_or(count.line, |(_, y)| y.line);
        let has_label = self.matcher.contains_known_word(label.words);
        self.record_section(section_lines, last_label_line, has_label);

        let list = InitialPositions {
            species,
            positions,
            file_name: self.text.name.clone(),
            line: count.line,
        };
        Ok((list, label))
    }

    /// Returns the skipped lines nearest to the next value.
    fn collect_label_lines(&self) -> Vec<Line<'a>> {
        let line_count = self.values.peek_skipped_lines().count();
        let lines = self.values.peek_skipped_lines();
        lines
            .skip(line_count.saturating_sub(MAX_LABEL_LINES))
            .collect()
    }

    /// Parses the count of `species`, and returns its token and its value.
    fn parse_count(
        &mut self,
        species: &str,
        previous_lists: &[InitialPositions],
    ) -> Result<(NumberToken<'a>, usize)> {
        let listed_count: usize = previous_lists.iter().map(|list| list.positions.len()).sum();
        let max_count = MAX_CREATURES as usize - listed_count;
        let mut expected = format!("the number of {species} (0 to {max_count})");
        if let Some(last_list) = previous_lists.last() {
            expected += &format!(" after {}", last_list.describe());
        }

        let last_position = previous_lists.last().and_then(|list| list.positions.last());
        let count = self.expect_token(&expected)?;
        let Some(length) = parse_integer(count.text).filter(|&length| length <= max_count as u64)
        else {
            return Err(self
                .text
                .unexpected_token_error(count.line, expected, count.text));
        };
        if is_in_bracketed_pair(&count, &self.text.content) {
            let found = format!(
                "{} in a bracketed pair of coordinates",
                quote_truncated(count.text)
            );
            return Err(self.count_mismatch_error(count.line, expected, &found));
        }
        let same_line_tokens: Vec<NumberToken> = self
            .values
            .clone()
            .take(2)
            .filter(|next| next.line == count.line)
            .collect();
        let is_pair = same_line_tokens.len() == 1 && !previous_lists.is_empty();
        let follows_pair =
            last_position.is_some_and(|last_list| last_list.line as usize == count.line);
        if self.is_grouped && (is_pair || follows_pair) {
            let y = same_line_tokens.first().map_or("", |next| next.text);
            let found = format!(
                "the position {}",
                quote_truncated(format!("{} {y}", count.text))
            );
            return Err(self.count_mismatch_error(count.line, expected, &found));
        }
        Ok((count, length as usize))
    }

    #[inline]
    fn parse_position(&mut self, expected: &impl Display) -> Result<Position> {
        if let Some(([x, y], line)) = self.values.try_parse_coordinate_line() {
            self.line = line;
            self.token_count += 2;
            let line = line as u32;
            return Ok(Position { x, y, line });
        }
        let first = self.expect_token(expected)?;
        if first.has_line_prefix() {
            return Err(self
                .text
                .unexpected_token_error(first.line, expected, first.prefix));
        }
        let x = self.parse_coordinate(&first, expected)?;
        match self.next_token()? {
            Some(second) if second.line == first.line || !self.is_grouped => Ok(Position {
                x,
                y: self.parse_coordinate(&second, expected)?,
                line: first.line as u32,
            }),
            _ => Err(self.count_mismatch_error(
                first.line,
                expected,
                &format!("the single number {x}"),
            )),
        }
    }

    #[inline]
    fn parse_coordinate(&self, token: &NumberToken, expected: &impl Display) -> Result<u32> {
        parse_integer(token.text)
            .and_then(|coordinate| coordinate.try_into().ok())
            .ok_or_else(|| {
                self.text
                    .unexpected_token_error(token.line, expected, token.text)
            })
    }

    /// Consumes the next token, or fails with a message that describes `expected`.
    #[inline]
    fn expect_token(&mut self, expected: &impl Display) -> Result<NumberToken<'a>> {
        self.next_token()?.ok_or_else(|| {
            let found = match self.token_count {
                0 => "no numbers at all",
                _ => "no more numbers",
            };
            self.count_mismatch_error(self.line, expected, found)
        })
    }

    #[inline]
    fn next_token(&mut self) -> Result<Option<NumberToken<'a>>> {
        let Some(token) = self.values.next() else {
            return Ok(None);
        };
        if token.has_line_prefix() || token.is_assigned() {
            memory::try_push(&mut self.named_values, token)?;
        }
        self.line = token.line;
        self.token_count += 1;
        Ok(Some(token))
    }

    fn peek_token(&self) -> Option<NumberToken<'a>> {
        self.values.clone().next()
    }

    /// Rejects labels in `lines_above`, or on `first` and `second`, that put y before x.
    fn check_axis_order(
        &self,
        lines_above: &[Line],
        first: &NumberToken,
        second: &NumberToken,
    ) -> Result<()> {
        let line = match lines_above.iter().find(|line| lists_y_first(line.text)) {
            Some(line) => line.number,
            None if has_y_first(first, second) => first.line,
            None => return Ok(()),
        };
        let message = "the labels put y or the height first; write the width first, and x before y, \
                       or put # before a remark";
        Err(self.text.line_error(line, message))
    }

    /// Returns the error for a count that does not match its list, naming any skipped line that may
    /// have held a value.
    #[cold]
    fn count_mismatch_error(&self, line: usize, expected: impl Display, found: &str) -> Error {
        let may_hold_value = |skipped: &Line| match skipped.tokens().next() {
            Some(token) => {
                token.has_line_prefix() && !self.matcher.contains_known_word(token.prefix)
            }
            None => skipped.text.contains(char::is_numeric),
        };
        let lines = self
            .lines
            .clone()
            .take_while(|skipped| skipped.number <= line + 1);
        let hint = match lines.filter(may_hold_value).last() {
            Some(skipped) => format_skipped_line_hint(skipped, &self.matcher.format_names()),
            None => "write the size, then each count followed by that many lines of x and y".into(),
        };
        self.text
            .mismatch_error(line, expected, format_args!("{found}; {hint}"))
    }
}

fn bind_integer(token: NumberToken, parameter: Parameter, value: usize) -> Binding {
    Binding {
        token,
        parameter,
        value: Value::Whole(value as u64),
    }
}

/// Whether `values` are neither all on one line nor each on a separate line.
fn are_grouped(values: ValueTokens) -> bool {
    let mut shares_line = false;
    let mut changes_line = false;
    let mut previous = None;
    for value in values {
        if let Some(previous) = previous.replace(value.line) {
            shares_line |= previous == value.line;
            changes_line |= previous != value.line;
        }
        if shares_line && changes_line {
            return true;
        }
    }
    false
}
