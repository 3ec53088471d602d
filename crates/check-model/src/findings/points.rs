//! A number of points. It is kept whole through scaling and adding, and is shown and compared
//! to two decimals.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub struct Points(f64);

impl Points {
    pub const ZERO: Self = Self(0.0);
    pub const MAX: Self = Self(100_000.0);

    /// There are none below 0 or above [`Self::MAX`].
    pub fn new(number: f64) -> Option<Self> {
        (0.0..=Self::MAX.0)
            .contains(&number)
            .then_some(Self(number.abs()))
    }

    /// A spreadsheet's cell, with either decimal sign.
    pub fn read(cell: &str) -> Option<Self> {
        Self::new(cell.trim().replace(',', ".").parse().ok()?)
    }

    /// The same share of `to` that this is of `from`.
    pub fn scaled(self, from: Self, to: Self) -> Self {
        Self(self.0 * to.0 / from.0)
    }

    pub fn hundredths(self) -> u64 {
        // A half goes up, even where a float has fallen just short of it.
        (self.0 * 100.0 + 1e-6).round() as u64
    }

    pub fn rounded(self) -> Self {
        Self(self.number())
    }

    /// The number that is shown.
    pub fn number(self) -> f64 {
        self.hundredths() as f64 / 100.0
    }
}

impl From<u32> for Points {
    fn from(points: u32) -> Self {
        Self(points.into())
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::ZERO, |sum, points| Self(sum.0 + points.0))
    }
}

impl PartialEq for Points {
    fn eq(&self, other: &Self) -> bool {
        self.hundredths() == other.hundredths()
    }
}

impl PartialOrd for Points {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.hundredths().partial_cmp(&other.hundredths())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl Serialize for Points {
    /// Whole points have no decimal point, since programs read them as integers.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.hundredths() {
            whole if whole % 100 == 0 => serializer.serialize_u64(whole / 100),
            _ => serializer.serialize_f64(self.number()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Points;

    #[test]
    fn only_the_sum_is_rounded() {
        let third = Points::from(1).scaled(3.into(), 1.into());
        assert_eq!(third.to_string(), "0.33");
        assert_eq!([third; 3].into_iter().sum::<Points>().to_string(), "1");
        assert_eq!(Points::read("1.005").unwrap().to_string(), "1.01");
        assert_eq!(
            serde_json::json!([third, Points::from(2)]).to_string(),
            "[0.33,2]"
        );
    }

    #[test]
    fn a_cell_is_a_plain_number_or_none() {
        for cell in ["1.5", "1,5", "1,5E+00", " 01,50\u{a0}"] {
            assert_eq!(Points::read(cell), Points::new(1.5), "{cell}");
        }
        for cell in ["", "-1", "NaN", "inf", "1.000,5", "1/2", "50%", "."] {
            assert_eq!(Points::read(cell), None, "{cell}");
        }
    }
}
