//! Pictures as one SVG image, each below the last.

use std::fmt::{self, Display, Formatter};

use super::{Extent, Mark, Panel, Picture};

// In pixels.
const CELL: usize = 24;
const LINE: usize = 26;
const MARGIN: usize = 20;
const GAP: usize = 36;

const INK: &str = "#1f2937";
const STEEL: &str = "#64748b";
const BRASS: &str = "#f5b027";
const DARK_BRASS: &str = "#b45309";
const RED: &str = "#dc2626";

/// Displays as a whole SVG file.
#[derive(Debug)]
pub struct Page<'a>(pub &'a [Picture]);

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let width = self.0.iter().map(width).max().unwrap_or(0) + 2 * MARGIN;
        let height = self.0.iter().map(height).sum::<usize>() + MARGIN;
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(f, r#"viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14">"#)?;
        // Its own background, so that it reads on a dark page too.
        writeln!(f, r#"<rect width="{width}" height="{height}" rx="8" fill="white"/>"#)?;
        let mut top = MARGIN;
        for picture in self.0 {
            draw_picture(f, picture, top)?;
            top += self::height(picture);
        }
        writeln!(f, "</svg>")
    }
}

fn width(picture: &Picture) -> usize {
    let panels = picture.panels.iter().map(panel_span).sum::<usize>() - GAP;
    let legend = picture.legend().map(|(_, name)| legend_span(name)).sum();
    picture.headings.iter().map(|heading| text_width(heading)).fold(panels.max(legend), usize::max)
}

/// Headings, titles, panels, the legend and a margin.
fn height(picture: &Picture) -> usize {
    (picture.headings.len() + 1) * LINE + panels_height(picture) + CELL + MARGIN
}

fn panels_height(picture: &Picture) -> usize {
    picture.panels.iter().map(|panel| panel.rows.len() * CELL).max().unwrap_or(0) + MARGIN
}

fn panel_span(panel: &Panel) -> usize {
    (panel.width() * CELL).max(text_width(panel.title)) + GAP
}

fn legend_span(name: &str) -> usize {
    CELL + text_width(name) + 22
}

/// On the generous side, since the font is the viewer's.
fn text_width(text: &str) -> usize {
    text.chars().map(|c| if c.is_ascii() { 8 } else { 15 }).sum()
}

fn draw_picture(f: &mut Formatter<'_>, picture: &Picture, mut y: usize) -> fmt::Result {
    for heading in &picture.headings {
        draw_text(f, heading, MARGIN, y, INK)?;
        y += LINE;
    }
    let mut x = MARGIN;
    for panel in &picture.panels {
        draw_text(f, panel.title, x, y, STEEL)?;
        draw_panel(f, panel, x, y + LINE)?;
        x += panel_span(panel);
    }
    (x, y) = (MARGIN, y + LINE + panels_height(picture));
    for (mark, name) in picture.legend() {
        draw_mark(f, mark, x, y)?;
        draw_text(f, name, x + CELL + 5, y + 3, STEEL)?;
        x += legend_span(name);
    }
    Ok(())
}

fn draw_panel(f: &mut Formatter<'_>, panel: &Panel, x: usize, y: usize) -> fmt::Result {
    for (row, marks) in panel.rows.iter().enumerate() {
        for (col, &mark) in marks.iter().enumerate() {
            draw_mark(f, mark, x + col * CELL, y + row * CELL)?;
        }
    }
    let mut outline = |[rows, cols]: &Extent, colour: &str, dashes: &str| {
        let (x, y) = (x + cols.start * CELL, y + rows.start * CELL);
        let (width, height) = (cols.len() * CELL, rows.len() * CELL);
        write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" "#)?;
        writeln!(f, r#"stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/>"#)
    };
    panel.lock.iter().try_for_each(|area| outline(area, INK, "none"))?;
    panel.key.iter().try_for_each(|area| outline(area, DARK_BRASS, "6 3"))
}

/// Each mark has a shape of its own, so that none depends on colour.
fn draw_mark(f: &mut Formatter<'_>, mark: Mark, x: usize, y: usize) -> fmt::Result {
    let tile = match mark {
        Mark::Blank => return Ok(()),
        Mark::LockBump => STEEL,
        Mark::Clash => RED,
        Mark::Hole | Mark::KeyBump | Mark::Overhang | Mark::Unfilled => "#eef2f6",
    };
    let (side, cx, cy) = (CELL - 2, x + CELL / 2, y + CELL / 2);
    let (left, top) = (x + 1, y + 1);
    writeln!(f, r#"<rect x="{left}" y="{top}" width="{side}" height="{side}" fill="{tile}"/>"#)?;
    let mut circle = |radius: usize, fill: &str, stroke: &str| {
        write!(f, r#"<circle cx="{cx}" cy="{cy}" r="{radius}" "#)?;
        writeln!(f, r#"fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#)
    };
    match mark {
        Mark::KeyBump => circle(9, BRASS, DARK_BRASS),
        Mark::Overhang => circle(4, BRASS, DARK_BRASS),
        Mark::Unfilled => {
            write!(f, r#"<path d="M{cx} {cy}m0-8l8 8l-8 8l-8-8z" "#)?;
            writeln!(f, r#"fill="white" stroke="{RED}" stroke-width="2.5"/>"#)
        }
        Mark::Clash => {
            write!(f, r#"<path d="M{cx} {cy}m-6-6l12 12m0-12l-12 12" "#)?;
            writeln!(f, r#"stroke="white" stroke-width="3"/>"#)
        }
        Mark::Blank | Mark::Hole | Mark::LockBump => Ok(()),
    }
}

/// Makes `text`, which is already safe to print, safe between two tags.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn draw_text(f: &mut Formatter<'_>, text: &str, x: usize, top: usize, colour: &str) -> fmt::Result {
    let text = escape(text);
    writeln!(f, r#"<text x="{x}" y="{}" fill="{colour}">{text}</text>"#, top + 14)
}
