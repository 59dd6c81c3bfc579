//! The exact value of a quantity, by the rules of Go's `resource.Quantity`.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    iter::Sum,
    ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign},
    str::FromStr,
};

/// The suffixes for the powers of 1000, from 10^-9 up.
const DECIMAL_SUFFIXES: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
/// The suffixes for the powers of 1024.
const BINARY_SUFFIXES: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
/// The smallest power of ten that Kubernetes keeps.
const NANO: i64 = -9;

const MALFORMED: QuantityError = QuantityError("expected a quantity such as 500m, 1.5Gi or 2e3");
pub(super) const TOO_MANY_DIGITS: QuantityError = QuantityError("the quantity needs more than 38 significant digits");

/// Text that is not a quantity, or a result that has too many digits to be exact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuantityError(&'static str);

impl fmt::Display for QuantityError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

impl std::error::Error for QuantityError {}

/// The exact value of a [`Quantity`](super::Quantity), in which `1Ki` equals `1024`.
///
/// It prints in Kubernetes' canonical spelling, with the kind of suffix that it was read with. A sum takes that of
/// its first term which is not zero. Operators panic past 38 significant digits, and the `checked_` methods do not.
#[derive(Clone, Copy, Default)]
pub struct Amount {
    /// The value is `digits` times ten to the `exponent`. `digits` has no trailing zero.
    digits: i128,
    exponent: i64,
    notation: Notation,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Notation {
    /// `500m`, `2k`
    #[default]
    Decimal,
    /// `2Ki`
    Binary,
    /// `2e3`
    Exponent,
}

impl Amount {
    fn new(mut digits: i128, mut exponent: i64, notation: Notation) -> Self {
        while digits != 0 && digits % 10 == 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Self { digits, exponent: if digits == 0 { 0 } else { exponent }, notation }
    }

    /// So many thousandths, as CPU is counted.
    pub fn from_millis(millis: i64) -> Self {
        Self::new(millis.into(), -3, Notation::Decimal)
    }

    /// So many bytes, printed with a suffix such as `Mi` where one fits.
    pub fn from_bytes(bytes: i64) -> Self {
        Self::new(bytes.into(), 0, Notation::Binary)
    }

    /// The value rounded away from zero, if it fits.
    pub fn to_i64(self) -> Option<i64> {
        self.in_units(0)?.try_into().ok()
    }

    /// The value in thousandths, rounded away from zero, if it fits.
    pub fn to_millis(self) -> Option<i64> {
        self.in_units(-3)?.try_into().ok()
    }

    /// The nearest double.
    pub fn to_f64(self) -> f64 {
        format!("{}e{}", self.digits, self.exponent).parse().unwrap_or(f64::NAN)
    }

    /// The sum, unless it has more than 38 significant digits.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        if self.digits == 0 || other.digits == 0 {
            return Some(if self.digits == 0 { other } else { self });
        }
        let exponent = self.exponent.min(other.exponent);
        Self::checked(self.in_units(exponent)?.checked_add(other.in_units(exponent)?)?, exponent, self.notation)
    }

    /// The difference, unless it has more than 38 significant digits.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_add(-other)
    }

    /// The product, unless it has more than 38 significant digits.
    pub fn checked_mul(self, factor: i64) -> Option<Self> {
        Self::checked(self.digits.checked_mul(factor.into())?, self.exponent, self.notation)
    }

    fn checked(digits: i128, exponent: i64, notation: Notation) -> Option<Self> {
        Some(Self::new(digits, exponent, notation)).filter(|amount| amount.digits.unsigned_abs() < 10_u128.pow(38))
    }

    /// How many times the value holds ten to the `exponent`, rounded away from zero.
    fn in_units(self, exponent: i64) -> Option<i128> {
        let factor = 10_i128.checked_pow(self.exponent.abs_diff(exponent).try_into().ok()?)?;
        if self.exponent >= exponent {
            return self.digits.checked_mul(factor);
        }
        Some(self.digits / factor + (self.digits % factor).signum())
    }

    fn binary_spelling(self) -> Option<String> {
        let fits = self.notation == Notation::Binary && self.exponent >= 0;
        let mut whole = self.in_units(0).filter(|whole| fits && whole.abs() >= 1024)?;
        let mut power = 0;
        while whole % 1024 == 0 && power + 1 < BINARY_SUFFIXES.len() {
            (whole, power) = (whole / 1024, power + 1);
        }
        Some(format!("{whole}{}", BINARY_SUFFIXES[power]))
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(text) = self.binary_spelling() {
            return formatter.pad(&text);
        }
        let zeros = self.exponent.rem_euclid(3);
        let exponent = self.exponent - zeros;
        let suffix = match DECIMAL_SUFFIXES.get(((exponent - NANO) / 3) as usize) {
            Some(suffix) if self.notation != Notation::Exponent || exponent == 0 => (*suffix).to_owned(),
            _ => format!("e{exponent}"),
        };
        formatter.pad(&format!("{}{}{suffix}", self.digits, "0".repeat(zeros as usize)))
    }
}

impl fmt::Debug for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// The parts of a quantity's text.
pub(crate) struct Spelling<'a> {
    is_negative: bool,
    /// The digits before the point, without leading zeros.
    whole: &'a str,
    fraction: &'a str,
    notation: Notation,
    /// The suffix, as a power of 1024 if it is binary, and otherwise of ten.
    power: i64,
}

impl<'a> Spelling<'a> {
    pub(crate) fn of(text: &'a str) -> Result<Self, QuantityError> {
        let digits = |text: &'a str| text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (whole, rest) = digits(text.strip_prefix(['-', '+']).unwrap_or(text));
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), digits);
        let among = |suffixes: &[&str]| suffixes.iter().position(|each| *each == suffix).map(|index| index as i64);
        let (notation, power) = match (among(&DECIMAL_SUFFIXES), among(&BINARY_SUFFIXES)) {
            _ if text.is_empty() => return Err(MALFORMED),
            (Some(index), _) => (Notation::Decimal, NANO + 3 * index),
            (_, Some(index)) => (Notation::Binary, index),
            _ => {
                let power = suffix.strip_prefix(['e', 'E']).and_then(|power| power.parse::<i32>().ok());
                (Notation::Exponent, power.ok_or(MALFORMED)?.into())
            }
        };
        Ok(Self { is_negative: text.starts_with('-'), whole: whole.trim_start_matches('0'), fraction, notation, power })
    }

    /// The power of ten that Go stores beside the digits, if they are few enough for its 64-bit form.
    pub(crate) fn go_scale(&self) -> Option<i64> {
        let whole_digits = self.whole.len().max(1) as i64;
        if self.notation == Notation::Binary {
            return (self.fraction.is_empty() && whole_digits + 3 * self.power <= 14).then_some(0);
        }
        let scale = self.power - self.fraction.len() as i64;
        (whole_digits + self.fraction.len() as i64 <= 18 && scale >= NANO).then_some(scale)
    }

    /// Whether Go writes this text back as it came. Its test is a quick one, which `+1` and `1.234` pass too.
    pub(super) fn is_kept_by_go(&self) -> bool {
        let Some(scale) = self.go_scale().filter(|_| !self.whole.is_empty()) else { return false };
        match self.notation {
            Notation::Binary => self.whole.parse::<u64>().is_ok_and(|whole| whole % 8 != 0),
            _ => scale % 3 == 0 && !format!("{}{}", self.whole, self.fraction).ends_with("000"),
        }
    }

    pub(crate) fn amount(&self) -> Result<Amount, QuantityError> {
        let is_binary = self.notation == Notation::Binary;
        let (factor, power) = if is_binary { (1 << (10 * self.power), 0) } else { (1, self.power) };
        let digits = multiply(self.whole.bytes().chain(self.fraction.bytes()), factor);
        let exponent = power - self.fraction.len() as i64;

        // Anything below a billionth rounds away from zero.
        let (dropped, kept) = digits.split_at((NANO - exponent).clamp(0, digits.len() as i64) as usize);
        let rounds_up = dropped.iter().any(|digit| *digit != 0);
        let zeros = if rounds_up { 0 } else { kept.iter().take_while(|digit| **digit == 0).count() };
        let push = |sum: i128, digit: &u8| sum.checked_mul(10)?.checked_add((*digit).into());
        let magnitude = kept[zeros..].iter().rev().try_fold(0, push).and_then(|sum| {
            Amount::checked(sum.checked_add(rounds_up.into())?, exponent.max(NANO) + zeros as i64, self.notation)
        });

        let largest_binary = Amount::from_bytes(i64::MAX);
        let magnitude = match magnitude {
            _ if !is_binary => magnitude.ok_or(TOO_MANY_DIGITS)?,
            Some(small) if small.digits != 0 && small < Amount::from(1) => {
                Amount { notation: Notation::Decimal, ..small }
            }
            other => other.map_or(largest_binary, |amount| amount.min(largest_binary)),
        };
        Ok(if self.is_negative { -magnitude } else { magnitude })
    }
}

/// The decimal digits of a product, least significant first.
fn multiply(ascii_digits: impl DoubleEndedIterator<Item = u8>, factor: u128) -> Vec<u8> {
    let (mut digits, mut product, mut carry) = (ascii_digits.rev().peekable(), Vec::new(), 0);
    while digits.peek().is_some() || carry > 0 {
        carry += digits.next().map_or(0, |digit| u128::from(digit - b'0') * factor);
        product.push((carry % 10) as u8);
        carry /= 10;
    }
    product
}

impl FromStr for Amount {
    type Err = QuantityError;

    /// As in Go, the value is rounded up to a billionth, and one with a binary suffix stops at 2^63 - 1.
    fn from_str(text: &str) -> Result<Self, QuantityError> {
        Spelling::of(text)?.amount()
    }
}

impl From<i64> for Amount {
    fn from(whole: i64) -> Self {
        Self::new(whole.into(), 0, Notation::Decimal)
    }
}

impl PartialEq for Amount {
    fn eq(&self, other: &Self) -> bool {
        (self.digits, self.exponent) == (other.digits, other.exponent)
    }
}

impl Eq for Amount {}

impl Hash for Amount {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.digits, self.exponent).hash(state);
    }
}

impl Ord for Amount {
    fn cmp(&self, other: &Self) -> Ordering {
        let exponent = self.exponent.min(other.exponent);
        // One that overflows at the other's scale is the further from zero.
        let scaled = |amount: &Self| amount.in_units(exponent).unwrap_or(amount.digits.signum() * i128::MAX);
        scaled(self).cmp(&scaled(other))
    }
}

impl PartialOrd for Amount {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Amount {
    type Output = Self;

    fn neg(self) -> Self {
        Self { digits: -self.digits, ..self }
    }
}

impl Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.checked_add(other).expect(TOO_MANY_DIGITS.0)
    }
}

impl Sub for Amount {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.checked_sub(other).expect(TOO_MANY_DIGITS.0)
    }
}

impl Mul<i64> for Amount {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        self.checked_mul(factor).expect(TOO_MANY_DIGITS.0)
    }
}

impl AddAssign for Amount {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Amount {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}
