//! The code in a Jupyter notebook.

use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;

#[derive(Debug)]
pub struct Notebook {
    /// In lower case.
    pub language: String,
    pub cells: Vec<CodeCell>,
}

#[derive(Debug)]
pub struct CodeCell {
    /// Its number among all of the notebook's cells, from 1.
    pub number: usize,
    /// Ends with a line end.
    pub text: String,
}

impl FromStr for Notebook {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        #[derive(Deserialize)]
        struct SavedNotebook {
            cells: Vec<SavedCell>,
            #[serde(default)]
            metadata: Value,
        }
        #[derive(Deserialize)]
        struct SavedCell {
            cell_type: String,
            source: SavedText,
        }
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum SavedText {
            Joined(String),
            Lines(Vec<String>),
        }

        let SavedNotebook { cells, metadata } = serde_json::from_str(text)?;
        let kernel = metadata["kernelspec"]["language"].as_str();
        let language = metadata["language_info"]["name"].as_str().or(kernel).unwrap_or("python");
        let cells = (1..).zip(cells).filter(|(_, cell)| cell.cell_type == "code");
        let cells = cells.map(|(number, cell)| {
            let text = match cell.source {
                SavedText::Joined(text) => text,
                SavedText::Lines(lines) => lines.concat(),
            };
            CodeCell { number, text: text + "\n" }
        });
        Ok(Self { language: language.to_lowercase(), cells: cells.collect() })
    }
}
