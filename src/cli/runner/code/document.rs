//! The code blocks of a Markdown write-up, and the cells of a Jupyter notebook.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::cli::notebook::{CodeCell, Notebook};
use crate::cli::runner::error::Error;

/// Each may become a file and a word on a command line.
const MOST_BLOCKS: usize = 2000;

/// The cell magics that run their cell as if they were not there.
const TRANSPARENT_MAGICS: [&str; 3] = ["time", "capture", "prun"];

#[derive(Debug)]
pub struct CodeBlock {
    /// The language that the document gives for it, in lower case.
    pub tag: String,
    /// Its number among all of a notebook's cells, from 1.
    pub cell: Option<usize>,
    pub lines_before: usize,
    pub text: String,
    /// Whether another problem's code has been cut off its end.
    pub is_cut: bool,
}

impl CodeBlock {
    pub fn place(&self) -> String {
        match self.cell {
            Some(number) => format!("cell {number}"),
            None => format!("the block at line {}", self.lines_before + 1),
        }
    }

    /// Takes off the cell magics at its top. If IPython would then not run the rest as the
    /// notebook's own code, that goes too, and the result is a note.
    pub fn apply_cell_magics(&mut self) -> Option<String> {
        let lines = self.text.lines().map(str::trim).enumerate();
        let code = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let mut head = 0;
        for (at, magic) in code.map_while(|(at, line)| Some((at, line.strip_prefix("%%")?))) {
            let name = magic.split_whitespace().next().unwrap_or_default();
            if !TRANSPARENT_MAGICS.contains(&name) {
                let note = format!(
                    "skipping {}, since %%{name:.40} defines nothing in the notebook",
                    self.place()
                );
                self.text.clear();
                return Some(note);
            }
            head = at + 1;
        }
        self.text =
            "\n".repeat(head) + &String::from_iter(self.text.split_inclusive('\n').skip(head));
        None
    }
}

pub fn markdown(text: &str) -> Result<Vec<CodeBlock>, Error> {
    let (mut blocks, mut open) = (Vec::new(), None);
    let (mut lines, mut counted_to) = (0, 0);
    for (event, range) in Parser::new(text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                lines += text[counted_to..range.start].matches('\n').count();
                counted_to = range.start;
                let (info, lines_before) = match &kind {
                    CodeBlockKind::Fenced(info) => (&**info, lines + 1),
                    CodeBlockKind::Indented => ("", lines),
                };
                let tag = info.split([' ', ':', '{']).next().unwrap_or_default().to_lowercase();
                open = Some(CodeBlock {
                    tag,
                    cell: None,
                    lines_before,
                    text: String::new(),
                    is_cut: false,
                });
            }
            // Code that has been through a web page is often indented with no-break spaces.
            (Event::Text(code), Some(block)) => block.text += &code.replace('\u{a0}', " "),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    within_limit(blocks)
}

pub fn notebook(text: &str) -> Result<Vec<CodeBlock>, Error> {
    let Notebook { language, cells } = text.parse()?;
    let blocks = cells.into_iter().map(|CodeCell { number, text }| CodeBlock {
        tag: language.clone(),
        cell: Some(number),
        lines_before: 0,
        text,
        is_cut: false,
    });
    within_limit(blocks.collect())
}

fn within_limit(blocks: Vec<CodeBlock>) -> Result<Vec<CodeBlock>, Error> {
    if blocks.len() > MOST_BLOCKS { Err(Error::TooManyBlocks(MOST_BLOCKS)) } else { Ok(blocks) }
}
