//! An option as data, from which the command and the bindings make their own.

use std::fmt;

use super::Options;
use crate::cell::Step;
use crate::error::{Error, Result};
use crate::{Cell, Corners, CostRule, Direction, Moves, SlopeCost, TurnRule};

/// One of the [`Options`], described for programs that offer them by name.
///
/// ```
/// use leewave::{Options, Setting, Value};
///
/// let mut options = Options::new();
/// Setting::named("radius").expect("an option").set(&mut options, Value::Number(1.5))?;
/// assert_eq!(options, Options::new().radius(1.5));
/// # Ok::<(), leewave::Error>(())
/// ```
#[derive(Debug)]
pub struct Setting {
    /// In snake case.
    pub name: &'static str,
    /// Which questions take it.
    pub scope: Scope,
    /// Which values it takes.
    pub kind: Kind,
    /// What stands for its value in a help text.
    pub placeholder: &'static str,
    /// One line for a help text.
    pub help: &'static str,
    pub(super) get: fn(&Options) -> Value,
    pub(super) set: fn(&mut Options, Value) -> Option<Result<()>>,
}

/// The questions that take an option. Each takes those of the earlier scopes too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// Indexes, components and agents: it belongs to the [`Movement`](super::Movement).
    Movement,
    /// Fields, and the costs of many goals.
    Field,
    /// Batches of paths.
    Batch,
    /// Single paths.
    Path,
}

/// The values of an option.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the bounds are included")]
pub enum Kind {
    /// On or off.
    Switch,
    /// A number.
    Number { least: f64, most: f64 },
    /// A whole number.
    Count { least: usize },
    /// One of these names.
    Name(&'static [&'static str]),
    /// A list of leaps.
    Leaps,
    /// A list of cells.
    Cells,
    /// The name `tobler`, or a table of slopes and their factors.
    Slopes,
    /// A table of kinds of ground and their costs.
    KindCosts,
}

/// The value of a [`Setting`], in the form that its [`Kind`] asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is named after its kind")]
pub enum Value<'a> {
    Switch(bool),
    Number(f64),
    Count(usize),
    Name(&'a str),
    Leaps(&'a [Step]),
    Cells(&'a [Cell]),
    Slopes(&'a [(f64, f64)]),
    KindCosts(&'a [(u8, f64)]),
}

impl Setting {
    /// The option of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|setting| setting.name == name)
    }

    /// Its value. One that has no default and has not been given is an empty name.
    pub fn get<'a>(&self, options: &'a Options) -> Value<'a> {
        (self.get)(options)
    }

    /// Sets it. Like any option, its range is checked when a question is asked.
    ///
    /// # Errors
    /// [`Error::BadOption`] for an unknown name or a value of another kind.
    pub fn set(&self, options: &mut Options, value: Value) -> Result<()> {
        (self.set)(options, value)
            .unwrap_or_else(|| Err(Error::bad_option(self.name, format!("cannot be {value}"))))
    }
}

impl Kind {
    pub(super) const AMOUNT: Self = Self::Number { least: 0.0, most: f64::MAX };
    pub(super) const LIMIT: Self = Self::Number { least: 0.0, most: f64::INFINITY };

    #[inline(always)]
    pub(super) fn admits(self, value: Value) -> bool {
        match (self, value) {
            (Self::Number { least, most }, Value::Number(it)) => (least..=most).contains(&it),
            (Self::Count { least }, Value::Count(count)) => count >= least,
            _ => true,
        }
    }

    #[cold]
    pub(super) fn refusal(self, option: &'static str, value: Value) -> Error {
        let range = match self {
            Self::Number { least, most: f64::MAX } => {
                format!("a finite number, {least} or more")
            }
            Self::Number { least, most: f64::INFINITY } => format!("{least} or more"),
            Self::Number { least, most } => format!("from {least} to {most}"),
            Self::Count { least } => format!("{least} or more"),
            _ => unreachable!("only numbers have a range"),
        };
        Error::bad_option(option, format!("must be {range}, not {value}"))
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let leap = |it: &Step| format!("{},{},{}", it.down, it.right, it.length);
        f.write_str(&match self {
            Self::Switch(on) => on.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Count(count) => count.to_string(),
            Self::Name(name) => (*name).to_owned(),
            Self::Leaps(leaps) => Vec::from_iter(leaps.iter().map(leap)).join(" "),
            Self::Slopes(rows) => {
                Vec::from_iter(rows.iter().map(|(slope, factor)| format!("{slope},{factor}")))
                    .join(" ")
            }
            Self::KindCosts(rows) => {
                Vec::from_iter(rows.iter().map(|(kind, cost)| format!("{kind}={cost}"))).join(" ")
            }
            Self::Cells(cells) => Vec::from_iter(cells.iter().map(Cell::to_string)).join(" "),
        })
    }
}

/// The type of an option's field.
pub(super) trait Convert: Sized {
    fn to_value(&self) -> Value<'_>;
    /// `None` for a value of another kind.
    fn from_value(value: Value) -> Option<Result<Self>>;
}

macro_rules! convert {
    ($($type:ty: $kind:ident, |$it:ident| $to:expr, $from:expr;)+) => {$(
        impl Convert for $type {
            #[inline(always)]
            fn to_value(&self) -> Value<'_> {
                let $it = self;
                Value::$kind($to)
            }

            fn from_value(value: Value) -> Option<Result<Self>> {
                if let Value::$kind($it) = value { Some($from) } else { None }
            }
        }
    )+};
}

convert! {
    bool: Switch, |it| *it, Ok(it);
    f64: Number, |it| *it, Ok(it);
    usize: Count, |it| *it, Ok(it);
    Corners: Name, |it| it.name(), it.parse();
    CostRule: Name, |it| it.name(), it.parse();
    TurnRule: Name, |it| it.name(), it.parse();
    Option<Moves>: Name, |it| it.map_or("", Moves::name), it.parse().map(Some);
    Option<Direction>: Name, |it| it.map_or("", Direction::name), it.parse().map(Some);
    Vec<Step>: Leaps, |it| it, Ok(it.to_vec());
    Vec<Cell>: Cells, |it| it, crate::util::memory::copy(it);
}

impl Convert for Option<f64> {
    #[inline(always)]
    fn to_value(&self) -> Value<'_> {
        self.map_or(Value::Name(""), Value::Number)
    }

    fn from_value(value: Value) -> Option<Result<Self>> {
        Some(f64::from_value(value)?.map(Some))
    }
}

impl Convert for Option<Vec<(u8, f64)>> {
    #[inline(always)]
    fn to_value(&self) -> Value<'_> {
        self.as_deref().map_or(Value::Name(""), Value::KindCosts)
    }

    fn from_value(value: Value) -> Option<Result<Self>> {
        let Value::KindCosts(rows) = value else { return None };
        Some(Ok(Options::new().kind_costs(rows.iter().copied()).movement.kind_costs))
    }
}

impl Convert for Option<SlopeCost> {
    #[inline(always)]
    fn to_value(&self) -> Value<'_> {
        match self {
            None => Value::Name(""),
            Some(SlopeCost::Tobler) => Value::Name("tobler"),
            Some(SlopeCost::Table(rows)) => Value::Slopes(rows),
        }
    }

    fn from_value(value: Value) -> Option<Result<Self>> {
        let slope_cost = match value {
            Value::Name("tobler") => SlopeCost::Tobler,
            Value::Name(name) => {
                let problem =
                    format!("must be tobler or a table of slopes and factors, not {name:?}");
                return Some(Err(Error::bad_option("slope_cost", problem)));
            }
            Value::Slopes(rows) => SlopeCost::Table(rows.to_vec()),
            _ => return None,
        };
        Some(Ok(Options::new().slope_cost(slope_cost).movement.slope_cost))
    }
}

/// Makes the two halves of [`Options`], their defaults, the builder methods, the range checks and
/// [`Setting::ALL`] from one table.
macro_rules! options {
    ($($(#[$about:meta])* $half:ident: $Half:ident {$(
        $(#[$doc:meta])*
        $name:ident: [$($type:tt)+] = $default:expr,
            $scope:ident, $kind:expr, $placeholder:literal, $help:literal;
    )+})+) => {
        $(
            $(#[$about])*
            #[derive(Clone, Debug, PartialEq)]
            #[non_exhaustive]
            pub struct $Half {
                $(#[doc = concat!("See [`Options`]. ", $help, ".")] pub $name: $($type)+,)+
            }

            impl $Half {
                pub(crate) const DEFAULT: Self = Self { $($name: $default),+ };
            }
        )+

        impl Options {
            $($(options!(@builder $(#[$doc])* $half $name $($type)+);)+)+

            /// A bit for each of `Setting::ALL` that differs from its default.
            #[inline]
            pub(super) fn given_bits(&self) -> u64 {
                let differs = [$($(self.$half.$name != $Half::DEFAULT.$name),+),+];
                differs.iter().rfold(0, |bits, &differs| bits << 1 | u64::from(differs))
            }

            #[inline]
            pub(super) fn check_ranges(&self) -> Result<()> {
                $($(if !$kind.admits(self.$half.$name.to_value()) {
                    return Err($kind.refusal(stringify!($name), self.$half.$name.to_value()));
                })+)+
                Ok(())
            }
        }

        impl Setting {
            /// Every option.
            pub const ALL: &[Self] = &[$($(Self {
                name: stringify!($name),
                scope: Scope::$scope,
                kind: $kind,
                placeholder: $placeholder,
                help: $help,
                get: |options| options.$half.$name.to_value(),
                set: |options, value| {
                    Some(Convert::from_value(value)?.map(|it| options.$half.$name = it))
                },
            }),+),+];
        }
    };
    (@builder $half:ident $name:ident Vec $($rest:tt)+) => {};
    (@builder $half:ident $name:ident Length) => {};
    (@builder $half:ident $name:ident Slopes) => {};
    (@builder $half:ident $name:ident KindCosts) => {};
    (@builder $(#[$doc:meta])* $half:ident $name:ident Option<$type:ty>) => {
        $(#[$doc])*
        pub const fn $name(mut self, $name: $type) -> Self {
            self.$half.$name = Some($name);
            self
        }
    };
    (@builder $(#[$doc:meta])* $half:ident $name:ident $type:ty) => {
        $(#[$doc])*
        pub const fn $name(mut self, $name: $type) -> Self {
            self.$half.$name = $name;
            self
        }
    };
}
pub(super) use options;
