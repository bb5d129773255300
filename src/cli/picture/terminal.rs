//! A picture in characters. They are ASCII, since Korean terminals draw most others twice as wide.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{Mark, Panel, Picture};

/// Panels that would make a longer line go below each other.
const LINE: usize = 80;
const GAP: usize = 4;
const BOLD: Style = Style::new().bold();

/// Writes with colour, which `anstream` strips where it is not wanted.
pub fn write(out: &mut impl Write, picture: &Picture) -> io::Result<()> {
    for heading in &picture.headings {
        writeln!(out, "{BOLD}{heading}{BOLD:#}")?;
    }
    let mut rest = picture.panels.as_slice();
    while !rest.is_empty() {
        let fits = |&count: &usize| rest[..count].iter().map(span).sum::<usize>() <= LINE + GAP;
        let shelf;
        (shelf, rest) = rest.split_at((1..=rest.len()).rfind(fits).unwrap_or(1));
        writeln!(out)?;
        write_side_by_side(out, shelf)?;
    }
    let legend = picture.legend().map(|(mark, name)| format!("{} {name}", glyph(mark)));
    writeln!(out, "\n{}", legend.collect::<Vec<_>>().join("  "))
}

fn write_side_by_side(out: &mut impl Write, panels: &[Panel]) -> io::Result<()> {
    let titles = panels.iter().map(|panel| format!("{:1$}", panel.title, span(panel)));
    writeln!(out, "{}", titles.collect::<String>().trim_end())?;
    for row in 0..panels.iter().map(|panel| panel.rows.len()).max().unwrap_or(0) {
        let mut line = String::new();
        for panel in panels {
            let marks = panel.rows.get(row).map_or(&[][..], Vec::as_slice);
            line.extend(marks.iter().map(|&mark| glyph(mark) + " "));
            line += &" ".repeat(span(panel) - 2 * marks.len());
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// The columns that a panel takes, with the gap after it.
fn span(panel: &Panel) -> usize {
    (2 * panel.width() - 1).max(panel.title.len()) + GAP
}

fn glyph(mark: Mark) -> String {
    let (glyph, style) = match mark {
        Mark::Blank => (' ', Style::new()),
        Mark::Hole => ('.', Style::new().dimmed()),
        Mark::LockBump => ('#', AnsiColor::Blue.on_default()),
        Mark::KeyBump => ('@', AnsiColor::Yellow.on_default().bold()),
        Mark::Overhang => ('+', AnsiColor::Yellow.on_default()),
        Mark::Clash => ('X', AnsiColor::Red.on_default().bold().invert()),
        Mark::Unfilled => ('O', AnsiColor::Red.on_default().bold()),
    };
    format!("{style}{glyph}{style:#}")
}
