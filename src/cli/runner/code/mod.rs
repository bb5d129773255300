//! The source code in a user's file.

mod call;
mod definitions;
mod document;
mod problem;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::error::Error;
use super::language::Language;
use crate::Grid;
use crate::check::{takes_lock_first, without_trials};
use call::Callee;
use definitions::{Definition, definitions};
use document::CodeBlock;

const LARGEST_FILE: u64 = 16 << 20;

#[derive(Clone, Debug)]
pub struct SourceCode {
    pub language: Language,
    /// For its copies. Node tells a module by it.
    pub extension: String,
    /// The function to call.
    pub function: String,
    takes_lock_first: bool,
    /// A plain file is one section. A document's come in the order in which they were written.
    pub sections: Vec<Section>,
    /// Which definition is called and how, and what of a document is skipped.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub role: Role,
    /// How many lines of the file come before it.
    pub lines_before: usize,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A whole file, or the code block that defines the function.
    Main,
    /// Another code block, which may hold a helper or may be a mere excerpt.
    Extra,
    /// The cell of a Python notebook with this number, counted from 1.
    Cell(usize),
}

impl SourceCode {
    pub fn read(file: &Path, function: &str) -> Result<Self, Error> {
        if file.is_dir() {
            return Err(Error::Folder);
        }
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut code = match &*extension {
            "md" | "markdown" => {
                Self::from_blocks(document::markdown(&read_text(file)?)?, function)?
            }
            "ipynb" => Self::from_cells(document::notebook(&read_text(file)?)?, function)?,
            _ => {
                let language = Language::named(&extension).ok_or(Error::UnknownExtension)?;
                Self { extension, ..Self::from_text(language, read_text(file)?, function) }
            }
        };
        code.takes_lock_first =
            code.callee().definition.is_some_and(|it| takes_lock_first(function, &it.parameters));
        let order = format!("giving {function} the lock first, as its parameters are named");
        code.notes.extend(code.takes_lock_first.then_some(order));
        code.notes.retain(|note| !note.is_empty());
        Ok(code)
    }

    fn from_text(language: Language, text: String, function: &str) -> Self {
        // The other languages overload a function, or refuse to compile.
        let replaces =
            matches!(language, Language::Python | Language::JavaScript | Language::TypeScript);
        let all =
            Vec::from_iter(definitions::named(function, &text).filter(Definition::starts_line));
        let notes = Vec::from_iter(all.last().filter(|_| replaces && all.len() > 1).map(|last| {
            let (count, line) = (all.len(), last.before.lines().count() + 1);
            format!("{function} is defined {count} times; only the last, at line {line}, is run, as on the site")
        }));
        let sections = vec![Section { role: Role::Main, lines_before: 0, text }];
        Self { notes, ..Self::new(language, function, sections) }
    }

    fn new(language: Language, function: &str, sections: Vec<Section>) -> Self {
        let (extension, function) = (language.extension().to_owned(), function.to_owned());
        Self { language, extension, function, takes_lock_first: false, sections, notes: Vec::new() }
    }

    /// A write-up comes to its final solution last.
    fn from_blocks(mut blocks: Vec<CodeBlock>, function: &str) -> Result<Self, Error> {
        let mut choice = problem::choose(&mut blocks, function)
            .ok_or_else(|| Error::NoBlock(function.to_owned()))?;
        let (tag, language) = (blocks[choice.index].tag.clone(), choice.language);
        let is_akin =
            |block: &CodeBlock| block.tag == tag || Language::named(&block.tag) == Some(language);
        choice.index = blocks[..choice.index].iter().filter(|block| is_akin(block)).count();
        blocks.retain(is_akin);
        problem::refuse_redefinitions(&blocks, &choice, function, true)?;
        let sections = blocks.into_iter().enumerate().map(|(at, block)| {
            let role = if at == choice.index { Role::Main } else { Role::Extra };
            Section { role, lines_before: block.lines_before, text: block.text }
        });
        Ok(Self { notes: vec![choice.note], ..Self::new(language, function, sections.collect()) })
    }

    /// Python's cells are run from first to last, as Jupyter runs them.
    fn from_cells(mut cells: Vec<CodeBlock>, function: &str) -> Result<Self, Error> {
        if cells.first().and_then(|cell| Language::named(&cell.tag)) != Some(Language::Python) {
            return Self::from_blocks(cells, function);
        }
        let mut notes = Vec::from_iter(cells.iter_mut().filter_map(CodeBlock::apply_cell_magics));
        if let Some(choice) = problem::choose(&mut cells, function) {
            problem::refuse_redefinitions(&cells, &choice, function, false)?;
            notes.push(choice.note);
        }
        let section = |cell: CodeBlock| {
            Some(Section { role: Role::Cell(cell.cell?), lines_before: 0, text: cell.text })
        };
        let sections = cells.into_iter().filter_map(section).collect();
        Ok(Self { notes, ..Self::new(Language::Python, function, sections) })
    }

    /// The code without its own trials of the function, if it has any.
    pub fn without_trials(&self) -> Option<Self> {
        let (mut code, mut had_any) = (self.clone(), false);
        for section in &mut code.sections {
            if let Some(text) = without_trials(&section.text, &self.function) {
                (section.text, had_any) = (text, true);
            }
        }
        had_any.then_some(code)
    }

    /// The function's arguments.
    pub fn in_order<'a>(&self, key: &'a Grid, lock: &'a Grid) -> [&'a Grid; 2] {
        if self.takes_lock_first { [lock, key] } else { [key, lock] }
    }

    pub fn callee(&self) -> Callee<'_> {
        let sections = self.sections.iter().filter(|section| section.role != Role::Extra);
        let found = sections.filter_map(|section| definitions::best(&self.function, &section.text));
        let definition = found.max_by_key(Definition::fit);
        Callee { language: self.language, name: &self.function, definition }
    }

    /// One source file: the main section, with the extra ones or not. Lines keep their numbers.
    pub fn joined(&self, with_extras: bool) -> String {
        // Another attempt at the function would clash with the main one.
        let helps = |section: &Section| with_extras && !self.is_defined_in(section);
        let (mut joined, mut lines) = (String::new(), 0);
        for section in
            self.sections.iter().filter(|section| section.role == Role::Main || helps(section))
        {
            joined += &"\n".repeat(section.lines_before.saturating_sub(lines));
            joined += &section.text;
            lines = lines.max(section.lines_before) + section.text.lines().count();
        }
        joined
    }

    /// Whether the function's name is missing from the code. A compiler would blame the driver.
    pub fn lacks_function(&self) -> bool {
        !self.sections.iter().any(|section| definitions::is_named(&self.function, &section.text))
    }

    fn is_defined_in(&self, section: &Section) -> bool {
        definitions(&section.text).any(|definition| definition.name == self.function)
    }

    /// The error for a function that is not there. It lists those that would fit.
    pub fn no_function(&self, output: String) -> Error {
        const MOST_LISTED: usize = 20;
        let mut others = Vec::new();
        for definition in self.sections.iter().flat_map(|section| definitions(&section.text)) {
            let name = definition.name.to_owned();
            let is_new = name != self.function && !others.contains(&name);
            if others.len() < MOST_LISTED && is_new && definition.takes_two_grids() {
                others.push(name);
            }
        }
        let output =
            Vec::from_iter(self.notes.iter().map(String::as_str).chain(output.lines())).join("\n");
        Error::NoFunction { function: self.function.clone(), others, output }
    }
}

fn read_text(file: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    if File::open(file)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
        return Err(Error::TooLarge { mebibytes: LARGEST_FILE >> 20 });
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    // The contest is Korean, so a close call goes to CP949. A BOM overrides the guess.
    let (text, ..) = detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(&bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
