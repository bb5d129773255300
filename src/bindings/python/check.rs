//! `lockfit.check`: the hunt on a Python function. `check.py` makes the calls.

use std::ffi::CString;
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use super::error::value_error;
use crate::Grid;
use crate::check::picture::terminal::{Colour, InCharacters};
use crate::check::picture::{Picture, svg};
use crate::check::{self as library, Clues, Plan, Reply, Subject, Symptom, hunt, takes_lock_first};
use crate::generate::Puzzle;
use crate::visible::{visible, visible_lines};

/// Look for a small puzzle that breaks solution(key, lock), and for what its failures share.
#[pyfunction]
#[pyo3(signature = (solution, seed = 1, budget = 20.0))]
pub(crate) fn check(solution: &Bound<'_, PyAny>, seed: i128, budget: f64) -> PyResult<Report> {
    if !solution.is_callable() {
        let kind = solution.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "solution must be a function of key and lock, not {kind}"
        )));
    }
    let bad_seed = |_| value_error(format!("seed is {seed}, but must be from 0 to 2**64 - 1"));
    if budget.is_nan() || budget <= 0.0 {
        return Err(value_error(format!("budget is {budget}, but must be seconds above 0")));
    }
    let budget = Duration::try_from_secs_f64(budget).unwrap_or(Duration::MAX);
    let plan = Plan { seed: seed.try_into().map_err(bad_seed)?, budget, ..Plan::default() };

    let caller = caller_class(solution.py())?.call1((solution,))?;
    let name = visible(&text(&caller.getattr("name")?)?);
    let takes_lock_first =
        takes_lock_first(&name, &caller.getattr("parameters")?.extract::<Vec<String>>()?);
    let session = caller.call_method0("session")?;
    session.call_method0("__enter__")?;
    let mut function =
        Function { caller, name: &name, takes_lock_first, spent: Duration::ZERO, error: None };
    let report = hunt(&mut function, &name, &plan, &mut |_| {});
    session.call_method1("__exit__", (None::<bool>, None::<bool>, None::<bool>))?;
    // A hunt that has found a fault survives an obstacle, but Ctrl-C must reach the caller.
    function.error.map_or(Ok(()), Err)?;
    report
        .map(Report)
        .map_err(|unjudged| PyRuntimeError::new_err(visible_lines(format!("{name} {unjudged}"))))
}

fn caller_class(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let load = || -> PyResult<_> {
        let code = CString::new(include_str!("check.py"))?;
        let module = PyModule::from_code(py, &code, c"<lockfit.check>", c"lockfit._check")?;
        Ok(module.getattr("Caller")?.unbind())
    };
    Ok(CLASS.get_or_try_init(py, load)?.bind(py))
}

struct Function<'a, 'py> {
    caller: Bound<'py, PyAny>,
    name: &'a str,
    takes_lock_first: bool,
    spent: Duration,
    /// What was raised past the caller, such as `KeyboardInterrupt`.
    error: Option<PyErr>,
}

impl Function<'_, '_> {
    fn arguments(&self, Puzzle { key, lock }: &Puzzle) -> [Vec<Vec<i32>>; 2] {
        if self.takes_lock_first { [lock, key] } else { [key, lock] }.map(rows)
    }

    fn reply(&mut self, method: &str, puzzle: &Puzzle) -> Result<Reply, String> {
        let (grids, opens) =
            (self.arguments(puzzle), crate::solve(&puzzle.key, &puzzle.lock).is_some());
        let (word, text, seconds) = self.guarded(|caller| {
            let reply = caller.call_method1(method, (grids, opens))?;
            let seconds = caller.call_method0("spent")?.extract()?;
            Ok((text(&reply.get_item(0)?)?, text(&reply.get_item(1)?)?, seconds))
        })?;
        self.spent = Duration::from_secs_f64(seconds);
        match word.as_str() {
            "obstacle" => Err(text),
            "returned" => Ok(Err(Symptom::Wrong(text))),
            _ => Ok(word.parse().or(Err(Symptom::Crash(text)))),
        }
    }

    /// Runs `call` unless an error has been met, and keeps the first.
    fn guarded<T>(
        &mut self,
        call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>,
    ) -> Result<T, String> {
        let outcome = self.error.take().map_or_else(|| call(&self.caller), Err);
        outcome.map_err(|error| self.error.insert(error).to_string())
    }
}

impl Subject for Function<'_, '_> {
    type Obstacle = String;

    fn ask(&mut self, puzzle: &Puzzle, _: Duration) -> Result<Reply, String> {
        self.reply("ask", puzzle)
    }

    fn ask_alone(&mut self, puzzle: &Puzzle, _: Duration) -> Result<Reply, String> {
        self.reply("ask_alone", puzzle)
    }

    fn spent(&self) -> Duration {
        self.spent
    }

    fn inspect(&mut self, puzzle: &Puzzle) -> Clues {
        let [first, second] = self.arguments(puzzle);
        let call = format!("print({}({first:?}, {second:?}))", self.name);
        let replayed = self.reply("ask_alone", puzzle);
        let printed =
            replayed.and_then(|_| self.guarded(|caller| text(&caller.getattr("printed")?)));
        Clues { printed: printed.unwrap_or_default(), call, ..Clues::default() }
    }
}

/// Not of `u8`, whose rows would become `bytes`.
fn rows(grid: &Grid) -> Vec<Vec<i32>> {
    grid.to_rows().into_iter().map(|row| row.into_iter().map(i32::from).collect()).collect()
}

/// Lossy, since a Python string may hold a lone surrogate.
fn text(string: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(string.cast::<PyString>()?.to_string_lossy().into_owned())
}

/// What check() found. It prints as the report of the lockfit command, and is true if it passed.
#[pyclass(module = "lockfit", frozen)]
pub(crate) struct Report(library::Report);

#[pymethods]
impl Report {
    #[getter]
    fn passed(&self) -> bool {
        self.0.passed()
    }

    /// False if the budget ran out before the cases did.
    #[getter]
    fn complete(&self) -> bool {
        self.0.is_complete()
    }

    #[getter]
    fn faults(&self) -> Vec<Fault> {
        let convert = |fault: &library::Fault| Fault {
            kind: fault.symptom.kind(),
            key: rows(fault.key()),
            lock: rows(fault.lock()),
            opens: fault.opens(),
        };
        self.0.faults().iter().map(convert).collect()
    }

    #[getter]
    fn patterns(&self) -> Vec<Pattern> {
        self.0.patterns.iter().map(|it| Pattern { kind: it.kind(), text: it.to_string() }).collect()
    }

    fn __bool__(&self) -> bool {
        self.0.passed()
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }

    /// For a notebook: the same text, with each picture drawn.
    fn _repr_html_(&self) -> String {
        let mut html = svg::escape(&self.0.to_string());
        for picture in self.0.faults().iter().flat_map(|fault| Picture::new(&fault.puzzle)) {
            let in_characters = svg::escape(&format!("\n{}", InCharacters(&picture, Colour::Off)));
            let drawn = format!("</pre>{}<pre>", svg::Page(&[picture]));
            html = html.replacen(&in_characters, &drawn, 1);
        }
        format!("<pre>{html}</pre>")
    }
}

/// A puzzle on which the function is wrong or crashes, and its right answer.
#[pyclass(module = "lockfit", frozen, get_all, eq)]
#[derive(PartialEq)]
pub(crate) struct Fault {
    kind: &'static str,
    key: Vec<Vec<i32>>,
    lock: Vec<Vec<i32>>,
    opens: bool,
}

#[pymethods]
impl Fault {
    fn __repr__(&self) -> String {
        let Self { kind, key, lock, opens } = self;
        let opens = if *opens { "True" } else { "False" };
        format!("Fault(kind='{kind}', key={key:?}, lock={lock:?}, opens={opens})")
    }
}

/// Something that is true of all the function's failures of one direction.
#[pyclass(module = "lockfit", frozen, get_all, eq)]
#[derive(PartialEq)]
pub(crate) struct Pattern {
    kind: &'static str,
    text: String,
}

#[pymethods]
impl Pattern {
    fn __repr__(&self) -> String {
        format!("Pattern(kind='{}', text={:?})", self.kind, self.text)
    }
}
