//! Coloured text for the terminal.

use crate::output::grid::Glyph;

/// The first digit of the SGR colour codes.
const FOREGROUND_LAYER: char = '3';
const BACKGROUND_LAYER: char = '4';
const RESET_COLOURS: &str = "\x1b[0m";

/// The display features of a terminal.
#[derive(Clone, Copy, Debug)]
pub struct Capabilities {
    pub has_colour: bool,
    /// Whether Unicode block characters can be displayed.
    pub has_blocks: bool,
}

impl Capabilities {
    /// Whether the minimap can use half blocks, which distinguish species only by colour.
    pub fn has_half_blocks(self) -> bool {
        self.has_colour && self.has_blocks
    }
}

/// Colours from the 256-colour palette. `None` is the terminal's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub foreground: Option<u8>,
    pub background: Option<u8>,
}

impl Style {
    pub const PLAIN: Self = Self::from_foreground(None);

    pub const fn from_foreground(colour: Option<u8>) -> Self {
        Self {
            foreground: colour,
            background: None,
        }
    }
}

/// A character and its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StyledChar {
    pub character: char,
    pub style: Style,
}

pub const BLANK: StyledChar = StyledChar {
    character: ' ',
    style: Style::PLAIN,
};
pub const FOOD: StyledChar = StyledChar {
    character: '.',
    style: Style::from_foreground(Some(28)),
};

impl StyledChar {
    /// The number of terminal columns: 2 for a CJK character, 0 for a combining mark.
    fn width(self) -> usize {
        if self.character.is_ascii() {
            return 1;
        }
        console::measure_text_width(self.character.encode_utf8(&mut [0; 4]))
    }
}

impl Glyph for StyledChar {
    fn new(character: u8, colour: Option<u8>) -> Self {
        Self {
            character: character.into(),
            style: Style::from_foreground(colour),
        }
    }
}

#[derive(Clone, Default)]
pub struct StyledLine {
    pub characters: Vec<StyledChar>,
}

impl StyledLine {
    pub fn from_plain_text(text: &str) -> Self {
        let mut line = Self::default();
        line.push(text, None);
        line
    }

    pub fn is_empty(&self) -> bool {
        self.characters.is_empty()
    }

    pub fn push(&mut self, text: &str, colour: Option<u8>) {
        let style = Style::from_foreground(colour);
        self.characters.extend(
            text.chars()
                .map(|character| StyledChar { character, style }),
        );
    }

    /// Splits the line into lines of at most `width` columns.
    pub fn wrap(&self, width: usize) -> Vec<Self> {
        let mut lines = Vec::new();
        let mut rest = &self.characters[..];
        while !rest.is_empty() {
            let (line, remainder) = rest.split_at(count_fitting(rest, width).max(1));
            lines.push(Self {
                characters: line.to_vec(),
            });
            rest = remainder;
        }
        lines
    }

    /// The number of terminal columns.
    pub fn width(&self) -> usize {
        self.characters.iter().copied().map(StyledChar::width).sum()
    }

    /// Renders the line, truncated to `width` columns, and resets the colours at its end.
    pub fn render(&self, width: usize, has_colour: bool) -> String {
        let mut text = String::new();
        let mut current = Style::PLAIN;
        let visible = &self.characters[..count_fitting(&self.characters, width)];
        for &StyledChar { character, style } in visible {
            if has_colour {
                if style.foreground != current.foreground {
                    text += &format_colour_escape(FOREGROUND_LAYER, style.foreground);
                }
                if style.background != current.background {
                    text += &format_colour_escape(BACKGROUND_LAYER, style.background);
                }
                current = style;
            }
            text.push(character);
        }
        if current != Style::PLAIN {
            text += RESET_COLOURS;
        }
        text
    }
}

/// Returns the number of leading `characters` that fit in `width` columns.
fn count_fitting(characters: &[StyledChar], width: usize) -> usize {
    let mut used_width = 0;
    let fits = |character: &&StyledChar| {
        used_width += character.width();
        used_width <= width
    };
    characters.iter().take_while(fits).count()
}

/// Returns the escape sequence that sets `layer` to `colour`, or to the default for `None`.
fn format_colour_escape(layer: char, colour: Option<u8>) -> String {
    match colour {
        Some(colour) => format!("\x1b[{layer}8;5;{colour}m"),
        None => format!("\x1b[{layer}9m"),
    }
}
