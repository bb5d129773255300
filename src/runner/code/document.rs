//! The code blocks of a Markdown write-up, and the cells of a Jupyter notebook.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use serde::Deserialize;
use serde_json::Value;

use super::definitions::{Definition, definitions};
use crate::runner::error::Error;
use crate::runner::language::Language;

/// Each may become a file and a word on a command line.
const MOST_BLOCKS: usize = 2000;

#[derive(Debug)]
pub struct Block {
    /// The language that the document gives for it, in lower case.
    pub tag: String,
    /// Its number among all of a notebook's cells, from 1.
    pub cell: Option<usize>,
    pub lines_before: usize,
    pub text: String,
}

pub fn markdown(text: &str) -> Result<Vec<Block>, Error> {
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
                open = Some(Block { tag, cell: None, lines_before, text: String::new() });
            }
            // Code that has been through a web page is often indented with no-break spaces.
            (Event::Text(code), Some(block)) => block.text += &code.replace('\u{a0}', " "),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    within_limit(blocks)
}

pub fn notebook(text: &str) -> Result<Vec<Block>, Error> {
    #[derive(Deserialize)]
    struct Notebook {
        cells: Vec<Cell>,
        #[serde(default)]
        metadata: Value,
    }
    #[derive(Deserialize)]
    struct Cell {
        cell_type: String,
        source: Lines,
    }
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Lines {
        Joined(String),
        Apart(Vec<String>),
    }

    let Notebook { cells, metadata } = serde_json::from_str(text)?;
    let kernel = metadata["kernelspec"]["language"].as_str();
    let tag = metadata["language_info"]["name"].as_str().or(kernel).unwrap_or("python");
    let code_cells = (1..).zip(cells).filter(|(_, cell)| cell.cell_type == "code");
    let blocks = code_cells.map(|(number, cell)| {
        let text = match cell.source {
            Lines::Joined(text) => text,
            Lines::Apart(lines) => lines.concat(),
        };
        Block { tag: tag.to_lowercase(), cell: Some(number), lines_before: 0, text: text + "\n" }
    });
    within_limit(blocks.collect())
}

fn within_limit(blocks: Vec<Block>) -> Result<Vec<Block>, Error> {
    if blocks.len() > MOST_BLOCKS { Err(Error::TooManyBlocks(MOST_BLOCKS)) } else { Ok(blocks) }
}

/// The block to check.
#[derive(Debug)]
pub struct Choice {
    pub index: usize,
    pub language: Language,
    pub note: Option<String>,
}

/// The last block that defines `function`. Failing that, the last with a function that would fit,
/// so that the user is told of those.
pub fn choose(blocks: &[Block], function: &str) -> Option<Choice> {
    let defining = |wanted: &dyn Fn(&Definition<'_>) -> bool| -> Vec<_> {
        let found = |(index, block)| {
            let block: &Block = block;
            Some((index, language(block, &definitions(&block.text).find(wanted)?)))
        };
        blocks.iter().enumerate().filter_map(found).collect()
    };
    let named = defining(&|definition| definition.name == function);
    let (index, language) =
        named.last().copied().or_else(|| defining(&|found| found.takes_two_grids()).pop())?;
    let note = (named.len() > 1).then(|| {
        let place = match blocks[index].cell {
            Some(number) => format!("in cell {number}"),
            None => format!("in the block at line {}", blocks[index].lines_before + 1),
        };
        format!("{function} is defined {} times; taking the last, {place}", named.len())
    });
    Some(Choice { index, language, note })
}

/// The definition's own keyword counts for more than the tag, which blog editors often guess.
fn language(block: &Block, definition: &Definition<'_>) -> Language {
    let is_typed =
        definition.is_annotated() || Language::named(&block.tag) == Some(Language::TypeScript);
    match definition.language {
        Language::JavaScript if is_typed => Language::TypeScript,
        language => language,
    }
}
