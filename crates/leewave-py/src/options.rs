//! Keyword arguments as the engine's options, by its table of settings.

use leewave::{Kind, Options, Setting, Step, Value};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arrays::Cells;
use crate::errors::Result;
use crate::facts::Offset;
use crate::interrupt::interrupted;

pub(crate) type Keywords<'py> = Bound<'py, PyDict>;

/// The name and the scope of each option, which the tests hold the type hints to.
#[pyfunction]
pub(crate) fn option_scopes() -> Vec<(&'static str, String)> {
    Setting::ALL.iter().map(|setting| (setting.name, format!("{:?}", setting.scope))).collect()
}

pub(crate) fn parse(keywords: &Keywords<'_>) -> Result<Options> {
    apply(Options::new(), keywords)
}

/// The same for a question that cannot avoid cells.
pub(crate) fn movement(keywords: &Keywords<'_>) -> Result<Options> {
    let refusal = || PyValueError::new_err("avoid applies to paths and fields only; leave it out");
    Ok(Some(parse(keywords)?).filter(|it| it.query.avoid.is_empty()).ok_or_else(refusal)?)
}

/// Applies the keywords to `options`. The engine checks their ranges and how they combine.
pub(crate) fn apply(options: Options, keywords: &Keywords<'_>) -> Result<Options> {
    let mut options = options.interrupt(interrupted);
    for (name, value) in keywords {
        let name = name.cast_into::<PyString>().map_err(PyErr::from)?;
        let Some(setting) = Setting::named(name.to_str()?) else {
            let message = format!("unknown option {name:?}; help(Grid.path) lists them");
            return Err(PyTypeError::new_err(message).into());
        };
        if !value.is_none() {
            Keyword { setting, value }.apply(&mut options)?;
        }
    }
    Ok(options)
}

struct Keyword<'py> {
    setting: &'static Setting,
    value: Bound<'py, PyAny>,
}

impl<'py> Keyword<'py> {
    fn apply(&self, options: &mut Options) -> Result<()> {
        let mut set = |value: Value| Ok(self.setting.set(options, value)?);
        match self.setting.kind {
            Kind::Switch => set(Value::Switch(self.get("True or False")?)),
            Kind::Number { .. } => set(Value::Number(self.get("a number")?)),
            Kind::Count { least, .. } => set(Value::Count(self.count(least)?)),
            // A name that is a number, as a count of moves is, comes as that number.
            Kind::Name(names) => match self.value.cast::<PyString>().map(|name| name.to_str()) {
                Ok(Ok(name)) if name.parse::<u8>().is_err() => set(Value::Name(name)),
                _ if names[0].parse::<u8>().is_err() => Err(self.wrong_type("a name").into()),
                _ => {
                    set(Value::Name(&self.get::<i64>("a number such as 8, or a name")?.to_string()))
                }
            },
            Kind::Leaps => {
                let leaps: Vec<(Offset, f64)> = self.value.extract()?;
                set(Value::Leaps(&Vec::from_iter(leaps.into_iter().map(Step::from))))
            }
            Kind::Slopes => match self.value.cast::<PyString>() {
                Ok(name) => set(Value::Name(name.to_str()?)),
                Err(_) => set(Value::Slopes(&self.value.extract::<Vec<(f64, f64)>>()?)),
            },
            Kind::KindCosts => set(Value::KindCosts(&self.kind_costs()?)),
            Kind::Cells => set(Value::Cells(self.value.extract::<Cells>()?.as_ref())),
        }
    }

    fn get<T: FromPyObjectOwned<'py>>(&self, wanted: &str) -> PyResult<T> {
        self.value.extract::<T>().map_err(|error| {
            match error.into().is_instance_of::<PyOverflowError>(self.value.py()) {
                true => PyValueError::new_err(self.refusal(wanted)),
                false => self.wrong_type(wanted),
            }
        })
    }

    fn kind_costs(&self) -> PyResult<Vec<(u8, f64)>> {
        const WANTED: &str = "a dict of kinds, each 0 to 255 or a character, and their costs";
        let row = |kind: Bound<'py, PyAny>, cost: Bound<'py, PyAny>| {
            let row = self::kind(&kind).zip(cost.extract().ok());
            row.ok_or_else(|| {
                PyValueError::new_err(format!(
                    "kind_costs must be {WANTED}, but has {kind:?}: {cost:?}"
                ))
            })
        };
        let table = self.value.cast::<PyDict>().map_err(|_| self.wrong_type(WANTED))?;
        table.iter().map(|(kind, cost)| row(kind, cost)).collect()
    }

    /// A whole float counts too, since lengths that are worked out come as floats.
    fn count(&self, least: usize) -> PyResult<usize> {
        let wanted = || format!("a whole number, {least} or more");
        self.value.extract().or_else(|_| match self.get::<f64>(&wanted())? {
            number if number.fract() != 0.0 => Err(self.wrong_type(&wanted())),
            ..0.0 => Err(PyValueError::new_err(self.refusal(&wanted()))),
            number => Ok(number as usize),
        })
    }

    fn wrong_type(&self, wanted: &str) -> PyErr {
        PyTypeError::new_err(self.refusal(wanted))
    }

    fn refusal(&self, wanted: &str) -> String {
        format!("{} must be {wanted}, not {:?}", self.setting.name, self.value)
    }
}

/// A kind of ground, by its number or its character. As in a map that is read, a digit is itself.
pub(crate) fn kind(given: &Bound<'_, PyAny>) -> Option<u8> {
    if !given.is_instance_of::<PyString>() {
        return given.extract().ok();
    }
    let symbol: char = given.extract().ok()?;
    symbol.to_digit(10).unwrap_or(symbol.into()).try_into().ok()
}
