//! A picture in characters. They are ASCII, since Korean terminals draw most others twice as wide.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};

use super::{Mark, Panel, Picture};

/// Panels that would make a longer line go below each other.
const LINE: usize = 80;
const GAP: usize = 4;
const BOLD: Style = Style::new().bold();

/// Whether text gets a terminal's colour codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    On,
    Off,
}

impl Colour {
    pub fn of(self, style: Style) -> Style {
        if self == Self::On { style } else { Style::new() }
    }
}

/// Displays as the picture.
#[derive(Debug)]
pub struct InCharacters<'a>(pub &'a Picture, pub Colour);

impl Display for InCharacters<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let &Self(picture, colour) = self;
        let bold = colour.of(BOLD);
        for heading in &picture.headings {
            writeln!(f, "{bold}{heading}{bold:#}")?;
        }
        let mut rest = picture.panels.as_slice();
        while !rest.is_empty() {
            let fits = |&count: &usize| rest[..count].iter().map(span).sum::<usize>() <= LINE + GAP;
            let shelf;
            (shelf, rest) = rest.split_at((1..=rest.len()).rfind(fits).unwrap_or(1));
            writeln!(f)?;
            write_side_by_side(f, shelf, colour)?;
        }
        let legend = picture.legend().map(|(mark, name)| format!("{} {name}", glyph(mark, colour)));
        writeln!(f, "\n{}", legend.collect::<Vec<_>>().join("  "))
    }
}

fn write_side_by_side(f: &mut Formatter<'_>, panels: &[Panel], colour: Colour) -> fmt::Result {
    let titles = panels.iter().map(|panel| format!("{:1$}", panel.title, span(panel)));
    writeln!(f, "{}", titles.collect::<String>().trim_end())?;
    for row in 0..panels.iter().map(|panel| panel.rows.len()).max().unwrap_or(0) {
        let mut line = String::new();
        for panel in panels {
            let marks = panel.rows.get(row).map_or(&[][..], Vec::as_slice);
            line.extend(marks.iter().map(|&mark| glyph(mark, colour) + " "));
            line += &" ".repeat(span(panel) - 2 * marks.len());
        }
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}

/// The columns that a panel takes, with the gap after it.
fn span(panel: &Panel) -> usize {
    (2 * panel.width() - 1).max(panel.title.len()) + GAP
}

fn glyph(mark: Mark, colour: Colour) -> String {
    let (glyph, style) = match mark {
        Mark::Blank => (' ', Style::new()),
        Mark::Hole => ('.', Style::new().dimmed()),
        Mark::LockBump => ('#', AnsiColor::Blue.on_default()),
        Mark::KeyBump => ('@', AnsiColor::Yellow.on_default().bold()),
        Mark::Overhang => ('+', AnsiColor::Yellow.on_default()),
        Mark::Clash => ('X', AnsiColor::Red.on_default().bold().invert()),
        Mark::Unfilled => ('O', AnsiColor::Red.on_default().bold()),
    };
    let style = colour.of(style);
    format!("{style}{glyph}{style:#}")
}
