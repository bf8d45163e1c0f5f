//! Tests of the terminal view on an emulated terminal.

use std::cell::Cell;
use std::num::NonZero;
use std::rc::Rc;

use vt100::{Color, Parser};

use super::TerminalView;
use super::composer::{FrameComposer, WindowSize};
use super::style::Capabilities;
use crate::output::run::{FramesView, View};
use crate::output::testing::capture_output;
use crate::simulation::{Model, Simulation};
use crate::testing::parse_settings;
use crate::{aphids, wator};

const FULL_CAPABILITIES: Capabilities = Capabilities {
    has_colour: true,
    has_blocks: true,
};
const WARNING: &str = "no aphids.txt, so Figure 2 stands in for it";

fn create_wator_simulation(size: &str) -> Box<dyn Simulation> {
    let settings = parse_settings(&[wator::OCEAN_SIZE], &format!("size {size}"));
    wator::WatorModel
        .build_scenario(&settings)
        .unwrap()
        .create_simulation(1)
        .unwrap()
}

fn create_aphid_simulation(values: &str) -> Box<dyn Simulation> {
    aphids::testing::create_simulation(&aphids::testing::create_idle_species(), values, 1)
}

fn to_nonzero(length: u16) -> NonZero<u16> {
    length.try_into().unwrap()
}

struct TerminalFixture {
    emulator: Parser,
    window: Rc<Cell<WindowSize>>,
    view: TerminalView,
}

impl TerminalFixture {
    fn new(columns: u16, rows: u16, capabilities: Capabilities, warnings: &[&str]) -> Self {
        let window = Rc::new(Cell::new(WindowSize {
            column_count: columns.into(),
            row_count: rows.into(),
        }));
        let warnings: Vec<String> = warnings.iter().map(|&text| text.into()).collect();
        let shared_window = window.clone();
        let view = TerminalView::new(
            FrameComposer::new(capabilities, 7, &warnings),
            Box::new(move || shared_window.get()),
        );
        Self {
            emulator: Parser::new(to_nonzero(rows), to_nonzero(columns), 500),
            window,
            view,
        }
    }

    /// Sends `text` to the emulator, translating LF to CRLF as a terminal driver does.
    fn print(&mut self, text: &str) -> &mut Self {
        self.emulator.process(text.replace('\n', "\r\n").as_bytes());
        self
    }

    fn resize(&mut self, columns: u16, rows: u16) {
        self.emulator
            .screen_mut()
            .set_size(to_nonzero(rows), to_nonzero(columns));
        self.window.set(WindowSize {
            column_count: columns.into(),
            row_count: rows.into(),
        });
    }

    fn draw_frame(&mut self, step: u64, simulation: &dyn Simulation) -> &mut Self {
        let view = &mut self.view;
        let text = capture_output(|out| {
            view.render_step(step, simulation, out)
                .and_then(|()| view.draw_pending_frame(simulation, out))
                .unwrap()
        });
        self.print(&text)
    }

    /// Finishes the view, then prints a termination message and a shell prompt.
    fn finish_run(&mut self, simulation: &dyn Simulation) -> &mut Self {
        let text = capture_output(|out| self.view.finish(simulation, out).unwrap());
        self.print(&text).print("Stopped.\n$ ")
    }

    fn read_lines(&self) -> Vec<String> {
        self.emulator
            .screen()
            .contents()
            .lines()
            .map(|line| line.trim_end().into())
            .collect()
    }

    fn read_colours(&self) -> Vec<u8> {
        let WindowSize {
            column_count,
            row_count,
        } = self.window.get();
        let mut colours = Vec::new();
        for row in 0..row_count as u16 {
            for column in 0..column_count as u16 {
                let cell = self.emulator.screen().cell(row, column).unwrap();
                for colour in [cell.fgcolor(), cell.bgcolor()] {
                    if let Color::Idx(index) = colour {
                        colours.push(index);
                    }
                }
            }
        }
        colours
    }
}

fn create_80x24_terminal() -> TerminalFixture {
    TerminalFixture::new(80, 24, FULL_CAPABILITIES, &[])
}

/// Returns the grid lines of the plain frames format.
fn render_plain_grid(simulation: &dyn Simulation) -> Vec<String> {
    capture_output(|out| FramesView.render_step(0, simulation, out).unwrap())
        .trim_end()
        .lines()
        .skip(1)
        .map(String::from)
        .collect()
}

#[test]
fn next_frame_repairs_screen_after_input_suspend_or_resize() {
    let disturbances: [fn(&mut TerminalFixture); 5] = [
        |terminal| _ = terminal.print("\n"),
        |terminal| _ = terminal.print(&"typed\n".repeat(30)),
        |terminal| _ = terminal.print("^Z\n[1]+  Stopped    foodweb\n$ fg\nfoodweb\n"),
        |terminal| terminal.resize(40, 12),
        |terminal| terminal.resize(120, 40),
    ];
    let simulation = create_aphid_simulation("");
    for disturb in disturbances {
        let mut terminal = create_80x24_terminal();
        disturb(terminal.print("header\n").draw_frame(0, &*simulation));
        let WindowSize {
            column_count,
            row_count,
        } = terminal.window.get();
        let mut undisturbed = TerminalFixture::new(
            column_count as u16,
            row_count as u16,
            FULL_CAPABILITIES,
            &[],
        );
        assert_eq!(
            terminal.draw_frame(1, &*simulation).read_lines(),
            undisturbed
                .draw_frame(0, &*simulation)
                .draw_frame(1, &*simulation)
                .read_lines()
        );
        assert_eq!(
            terminal.read_lines()[0],
            "Step 1  aphids: 5  ladybugs: 4  seed 7"
        );
    }
}

#[test]
fn scrollback_contains_run_header_and_no_frames() {
    for length in [1, 10, 23, 40] {
        let mut terminal = create_80x24_terminal();
        let simulation = create_wator_simulation("15x15");
        let run_header: Vec<_> = (0..length).map(|line| format!("header {line}")).collect();
        terminal
            .print(&(run_header.join("\n") + "\n"))
            .draw_frame(0, &*simulation)
            .draw_frame(1, &*simulation)
            .finish_run(&*simulation);
        let mut scrollback = Vec::new();
        for offset in (1..=length).rev() {
            terminal.emulator.screen_mut().set_scrollback(offset);
            scrollback.push(terminal.read_lines().remove(0));
        }
        assert_eq!(scrollback, run_header);
    }
}

#[test]
fn warnings_are_visible_at_end_and_in_each_frame_if_they_fit() {
    for (size, is_always_visible) in [
        ("10x10", true),
        ("20x18", false),
        ("26x20", false),
        ("300x300", true),
    ] {
        let mut terminal = TerminalFixture::new(80, 24, FULL_CAPABILITIES, &[WARNING; 3]);
        let simulation = create_aphid_simulation(&format!("size {size}"));
        let count_warnings = |terminal: &TerminalFixture| {
            terminal
                .read_lines()
                .iter()
                .filter(|&line| line == WARNING)
                .count()
        };
        assert_eq!(
            count_warnings(terminal.draw_frame(0, &*simulation)),
            if is_always_visible { 3 } else { 0 },
            "{size}"
        );
        assert_eq!(
            count_warnings(terminal.finish_run(&*simulation)),
            3,
            "{size}"
        );
    }
}

#[test]
fn grid_equals_plain_grid_and_has_priority_over_sparklines() {
    // The other rows are the legend and the sparklines.
    for (simulation, other_rows) in [
        (create_aphid_simulation("size 10x10"), 1 + 6),
        (create_aphid_simulation("size 20x18"), 1),
        (create_aphid_simulation("size 26x20 aphids 2000"), 0),
        (create_aphid_simulation("cells hex"), 1 + 6),
        (create_wator_simulation("15x15"), 1 + 3),
    ] {
        let lines = create_80x24_terminal()
            .draw_frame(0, &*simulation)
            .read_lines();
        let grid = render_plain_grid(&*simulation);
        assert_eq!(lines[1..=grid.len()], grid);
        assert_eq!(lines.len(), 1 + grid.len() + other_rows);
    }
}

#[test]
fn minimap_hint_gives_minimum_window_size() {
    let simulation = create_aphid_simulation("size 30x21");
    let hint = "Map at scale 1:1. For the digits, use --plain or a window of 92x25.";
    for (columns, rows, is_map) in [
        (80, 24, true),
        (91, 25, true),
        (92, 24, true),
        (92, 25, false),
    ] {
        let lines = TerminalFixture::new(columns, rows, FULL_CAPABILITIES, &[])
            .draw_frame(0, &*simulation)
            .read_lines();
        assert_eq!(lines.iter().any(|line| line == hint), is_map);
        assert_eq!(lines[1].starts_with("+--+"), !is_map);
    }
}

#[test]
fn frame_fits_any_window_and_resets_colours() {
    for simulation in ["1x1", "15x15", "400x200", "3x500", "500x3"].map(create_wator_simulation) {
        for (columns, rows) in [(80, 24), (200, 50), (30, 10), (8, 5), (2, 2)] {
            let mut terminal = TerminalFixture::new(columns, rows, FULL_CAPABILITIES, &[WARNING]);
            terminal
                .draw_frame(0, &*simulation)
                .draw_frame(1, &*simulation)
                .emulator
                .screen_mut()
                .set_scrollback(1);
            let screen = terminal.emulator.screen();
            assert_eq!(
                screen.scrollback(),
                0,
                "{} in {columns}x{rows}",
                simulation.size()
            );
            assert!((0..rows).all(|row| !screen.row_wrapped(row)) && !screen.hide_cursor());
            assert_eq!([screen.fgcolor(), screen.bgcolor()], [Color::Default; 2]);
        }
    }
}

#[test]
fn minimap_uses_half_blocks_only_with_colour_and_unicode() {
    let simulation = create_wator_simulation("400x200");
    for (has_colour, has_blocks) in [(true, true), (true, false), (false, true), (false, false)] {
        let mut terminal = TerminalFixture::new(
            200,
            50,
            Capabilities {
                has_colour,
                has_blocks,
            },
            &[],
        );
        let lines = terminal.draw_frame(0, &*simulation).read_lines();
        // 400 cells in 199 columns need a scale of 3.
        assert_eq!(lines[1].chars().count(), 134);
        assert!(lines[1].chars().all(|glyph| {
            if has_colour && has_blocks {
                "▀"
            } else {
                ">~*"
            }
            .contains(glyph)
        }));
        assert_eq!(lines.concat().is_ascii(), !has_blocks);
        assert!(
            simulation
                .species()
                .iter()
                .all(|label| terminal.read_colours().contains(&label.colour) == has_colour)
        );
    }
}

#[test]
fn every_colour_has_a_contrast_of_3_to_1_on_black_and_on_white() {
    for simulation in [
        create_aphid_simulation("life 9"),
        create_wator_simulation("15x15"),
    ] {
        for colour in create_80x24_terminal()
            .draw_frame(0, &*simulation)
            .read_colours()
        {
            // Convert from the palette's 6x6x6 colour cube to WCAG 2 relative luminance.
            let cube = usize::from(colour) - 16;
            let levels = [cube / 36, cube / 6 % 6, cube % 6]
                .map(|index| [0., 95., 135., 175., 215., 255.][index]);
            let [red, green, blue] =
                levels.map(|level: f64| ((level / 255.0 + 0.055) / 1.055).powf(2.4));
            let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
            assert!(
                (luminance + 0.05) / 0.05 >= 3.0 && 1.05 / (luminance + 0.05) >= 3.0,
                "colour {colour}"
            );
        }
    }
}

#[test]
fn sparkline_scale_starts_at_0() {
    for (rows, has_blocks, expected) in [
        (9, true, vec!["ladybugs         0-4 |█▆▂"]),
        (9, false, vec!["ladybugs         0-4 |#:_"]),
        (
            11,
            true,
            vec!["                   4 |█▄", "ladybugs           0 |██▄"],
        ),
    ] {
        let mut terminal = TerminalFixture::new(
            80,
            rows,
            Capabilities {
                has_blocks,
                ..FULL_CAPABILITIES
            },
            &[],
        );
        for ladybugs in [4, 3, 1, 0] {
            terminal.draw_frame(
                0,
                &*create_aphid_simulation(&format!("size 1x1 aphids 1 ladybugs {ladybugs}")),
            );
        }
        assert_eq!(terminal.read_lines()[5 + expected.len()..], expected);
    }
}

#[test]
fn grid_colours_creatures_and_food_and_brackets_small_squares() {
    let mut terminal = create_80x24_terminal();
    assert_eq!(
        terminal
            .draw_frame(
                0,
                &*create_aphid_simulation("size 1x1 aphids 0 ladybugs 3 life 9")
            )
            .read_lines()[2],
        "| 3|"
    );
    let colour = |column| {
        terminal
            .emulator
            .screen()
            .cell(2, column)
            .unwrap()
            .fgcolor()
    };
    assert_eq!(
        [0, 2, 3].map(colour),
        [Color::Default, Color::Idx(196), Color::Default]
    );
    assert_eq!(
        terminal
            .draw_frame(
                0,
                &*create_aphid_simulation("size 1x1 aphids 0 ladybugs 0 life 9")
            )
            .read_lines()[2],
        "|..|"
    );
    assert_eq!(
        terminal.emulator.screen().cell(2, 1).unwrap().fgcolor(),
        Color::Idx(28)
    );

    let lines = create_80x24_terminal()
        .draw_frame(
            0,
            &*create_aphid_simulation("size 4x2 aphids 0 ladybugs 0 cells octagon"),
        )
        .read_lines();
    assert_eq!(lines[2..4], ["|  [  ]  [  ]", "[  ]  [  ]  |"]);
}

#[test]
fn legend_lists_only_drawn_symbols() {
    let digits = "Digits: aphids, then ladybugs, ~ over 9";
    for (simulation, has_colour, legend) in [
        (create_aphid_simulation(""), true, digits.into()),
        (
            create_aphid_simulation("life 9 cells octagon"),
            false,
            format!("{digits}, . food, [ ] small square"),
        ),
        (
            create_aphid_simulation("size 90x90 life 9"),
            true,
            "█ aphids, █ ladybugs, █ food".into(),
        ),
        (
            create_aphid_simulation("size 90x90 life 9"),
            false,
            "a aphids, L ladybugs, . food".into(),
        ),
        (
            create_aphid_simulation("size 90x90"),
            false,
            "a aphids, L ladybugs".into(),
        ),
        (
            create_wator_simulation("15x15"),
            true,
            "> sharks, ~ tunas, * algae".into(),
        ),
        (
            create_wator_simulation("90x90"),
            true,
            "█ sharks, █ tunas, █ algae".into(),
        ),
    ] {
        let lines = TerminalFixture::new(
            80,
            24,
            Capabilities {
                has_colour,
                ..FULL_CAPABILITIES
            },
            &[],
        )
        .draw_frame(0, &*simulation)
        .read_lines();
        assert!(lines.contains(&legend), "no {legend:?} in {lines:#?}");
    }
    let simulation = create_aphid_simulation("size 26x20");
    assert!(
        create_80x24_terminal()
            .draw_frame(0, &*simulation)
            .finish_run(&*simulation)
            .read_lines()
            .contains(&digits.into())
    );
}

#[test]
fn warning_with_wide_characters_does_not_scroll_header() {
    let simulation = create_aphid_simulation("");
    let warning = format!("{}/aphids.txt was not found", "実験".repeat(30));
    let mut terminal = TerminalFixture::new(80, 24, FULL_CAPABILITIES, &[&warning]);
    let lines = terminal.draw_frame(0, &*simulation).read_lines();
    assert!(lines[0].starts_with("Step 0"), "{lines:#?}");
    assert!(lines.concat().ends_with(&warning), "{lines:#?}");
    assert!((0..24).all(|row| !terminal.emulator.screen().row_wrapped(row)));
}
