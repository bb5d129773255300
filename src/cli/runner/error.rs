//! Why a solution cannot be judged. None of these is a fault in its answers.

use std::io;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "only .py, .js, .ts, .cpp, .java, .kt, .swift, .ipynb and .md files can be loaded. For any \
         other, use `-- COMMAND`, with a command that reads a JSON puzzle a line and prints true \
         or false a line. A file of puzzles goes after --puzzles"
    )]
    UnknownExtension,
    #[error("it is a folder; name the files in it, as in FOLDER/*.py")]
    Folder,
    #[error("it is over {mebibytes} MiB, too large for a solution")]
    TooLarge { mebibytes: u64 },
    #[error("it has over {0} cells or code blocks, too many for a solution")]
    TooManyBlocks(usize),
    #[error("it is not a Jupyter notebook: {0}")]
    Notebook(#[from] serde_json::Error),
    #[error("it has no code block that defines {0}(key, lock)")]
    NoBlock(String),
    #[error(
        "{name:.40} is defined in {first} and again in {second}, so it is not clear which the \
         solution should use; remove one"
    )]
    Redefined { name: String, first: String, second: String },
    #[error(
        "{name:.40} is defined only in {place}, after another problem's solution, so it may be \
         that problem's; move it up"
    )]
    LeftOut { name: String, place: String },
    #[error("it has no function {function}(key, lock){}{}", hint(.others), detail(.output))]
    NoFunction { function: String, others: Vec<String>, output: String },
    #[error("it needs {0}, which is not on the PATH")]
    MissingTool(&'static str),
    #[error("{tool} does not work here, whatever the solution:\n{output}")]
    BrokenTool { tool: &'static str, output: String },
    #[error("it does not compile with {version}:\n{output}")]
    Compile { version: String, output: String },
    #[error("it does not load with {version}:\n{output}")]
    Load { version: String, output: String },
    #[error("cannot run it: {0}")]
    Start(io::Error),
    #[error(
        "it answers only when its input ends; it must print and flush each answer as soon as it \
         has read the puzzle's line"
    )]
    Unflushed,
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn hint(others: &[String]) -> String {
    match others {
        [] => String::new(),
        [only] => format!("; try --function {only}"),
        _ => format!("; try --function with one of: {}", others.join(", ")),
    }
}

fn detail(output: &str) -> String {
    if output.is_empty() { String::new() } else { format!("\n{output}") }
}
