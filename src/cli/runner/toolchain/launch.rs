//! How to start a driver.

use std::ffi::OsString;
use std::process::Command;

use crate::cli::runner::build::{Tool, command};
use crate::cli::runner::process::grow_stack;

#[derive(Debug)]
pub struct Launch {
    /// The tool whose version matters if the solution does not load.
    pub tool: Tool,
    pub program: OsString,
    pub arguments: Vec<OsString>,
    pub environment: &'static [(&'static str, &'static str)],
}

impl Launch {
    /// A driver that `tool` runs.
    pub fn interpreted(tool: Tool, arguments: Vec<OsString>) -> Self {
        Self { program: tool.program.clone(), tool, arguments, environment: &[] }
    }

    /// A driver that `tool` has made.
    pub fn native(tool: Tool, program: OsString) -> Self {
        Self { tool, program, arguments: Vec::new(), environment: &[] }
    }

    /// The driver's command line, up to its mode.
    pub fn command(&self, function: &str) -> Command {
        let mut command = command(&self.program);
        grow_stack(&mut command);
        command.args(&self.arguments).arg(function).envs(self.environment.iter().copied());
        command
    }
}
