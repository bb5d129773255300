//! Which names still stand for the literals that they were set to.
//!
//! A name does only while its block is open and nothing else has mentioned it. No code is run, so
//! any mention may be a change.

use std::collections::{BTreeMap, BTreeSet};

use super::lexer::Token;

/// What a name was set to, by the place of its literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub at: u32,
    pub holds: Holds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Grid,
    List,
    /// Each record of the list in turn.
    Records,
    /// This item of each record.
    Items(u8),
}

/// Why a name has no value.
#[derive(Clone, Copy, Debug)]
pub enum Unknown {
    NotSet,
    Parameter,
    Closed,
    /// With the place of the mention.
    Mentioned(u32),
}

#[derive(Clone, Copy, Debug)]
struct Variable {
    value: Value,
    /// Where it was set, and first mentioned since; 0 if it has not been.
    at: u32,
    mentioned: u32,
    /// How many blocks were open.
    depth: u8,
    /// Whether it was used in a loop or a function, which may run after what stands below them.
    is_watched: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runs {
    Once,
    Again,
    /// Perhaps before what stands above it, as a function may.
    AnyTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    /// At a line that is indented no more than this.
    Dedent(usize),
    Brace,
    /// It holds expressions, and no statements.
    Bracket,
}

#[derive(Debug)]
pub struct Scope<'a> {
    pub at: u32,
    pub runs: Runs,
    pub ends: Ends,
    /// A function's name and parameters.
    pub names: Vec<&'a [u8]>,
}

#[derive(Debug, Default)]
pub struct Scopes<'a> {
    /// From the outermost in.
    pub open: Vec<Scope<'a>>,
    variables: BTreeMap<&'a [u8], Variable>,
    /// The functions so far, the outer names that they mention, and where one was last called.
    pub functions: BTreeSet<&'a [u8]>,
    reached: BTreeSet<&'a [u8]>,
    last_call: u32,
    /// For the place of a literal, that of a mention which may run before a use above it.
    pub changed_early: BTreeMap<u32, u32>,
}

impl<'a> Scopes<'a> {
    pub fn set(&mut self, name: Token<'a>, at: u32, holds: Holds) {
        self.mention(name);
        let (value, depth) = (Value { at, holds }, self.open.len() as u8);
        let variable = Variable { value, at: name.at, mentioned: 0, depth, is_watched: false };
        self.variables.insert(name.text, variable);
    }

    /// What a name stands for. That is no mention of it, but a list can be had only once, since
    /// its loop may change it.
    pub fn get(&mut self, name: Token<'a>) -> Result<Value, Unknown> {
        let mut variable = self.visible(name.text)?;
        let is_reached = self.reached.contains(name.text);
        variable.is_watched |= self.any_inside(variable, |runs| runs != Runs::Once);
        if variable.mentioned > 0 {
            return Err(Unknown::Mentioned(variable.mentioned));
        } else if is_reached && (self.last_call > variable.at || variable.is_watched) {
            return Err(Unknown::Mentioned(self.last_call.max(variable.at)));
        } else if variable.value.holds == Holds::List {
            variable.mentioned = name.at;
        }
        self.variables.insert(name.text, variable);
        Ok(variable.value)
    }

    /// Returns whether the name had a value.
    pub fn mention(&mut self, name: Token<'a>) -> bool {
        if self.functions.contains(name.text) && name.text != b"solution" {
            self.last_call = name.at;
        }
        let mut variable = match self.visible(name.text) {
            Ok(variable) if variable.at == name.at => return true,
            Ok(variable) => variable,
            Err(Unknown::Parameter) => return false,
            Err(_) => {
                self.is_in_function().then(|| self.reached.insert(name.text));
                return false;
            }
        };
        let is_reached = self.any_inside(variable, |runs| runs == Runs::AnyTime);
        is_reached.then(|| self.reached.insert(name.text));
        if variable.is_watched || is_reached {
            self.changed_early.entry(variable.value.at).or_insert(name.at);
        }
        variable.mentioned = if variable.mentioned > 0 { variable.mentioned } else { name.at };
        self.variables.insert(name.text, variable);
        true
    }

    /// For a name that was set to a literal, where it was first mentioned since; 0 if it was not.
    pub fn first_mention(&self, name: &[u8]) -> Option<u32> {
        self.variables.get(name).map(|variable| variable.mentioned)
    }

    pub fn is_in_function(&self) -> bool {
        self.open.iter().any(|scope| scope.runs == Runs::AnyTime)
    }

    fn any_inside(&self, variable: Variable, test: impl Fn(Runs) -> bool) -> bool {
        self.open[variable.depth.into()..].iter().any(|scope| test(scope.runs))
    }

    fn visible(&self, name: &[u8]) -> Result<Variable, Unknown> {
        let variable = self.variables.get(name).copied();
        let is_inside = |scope: &&Scope<'_>| variable.is_none_or(|it| it.at < scope.at);
        if self.open.iter().filter(is_inside).any(|scope| scope.names.contains(&name)) {
            return Err(Unknown::Parameter);
        }
        let variable = variable.ok_or(Unknown::NotSet)?;
        let still_open = self.open.iter().filter(|scope| !is_inside(scope)).count();
        if still_open == usize::from(variable.depth) { Ok(variable) } else { Err(Unknown::Closed) }
    }
}
