//! Unsigned numbers of 64 significant bits and a wide range, which round as LLVM's `ScaledNumber` does.

use std::ops::{Div, Mul};

const HIGHEST_EXPONENT: i32 = 16383;
/// No bit is kept that is worth less than two to this power.
const LOWEST_BIT: i32 = -16382;

/// `digits × 2^exponent`. All but zero have the top digit set, so the fields order them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ScaledNumber {
    exponent: i32,
    digits: u64,
}

impl ScaledNumber {
    pub const ZERO: Self = Self {
        exponent: LOWEST_BIT - 64,
        digits: 0,
    };
    pub const ONE: Self = Self::power_of_two(0);
    const LARGEST: Self = Self {
        exponent: HIGHEST_EXPONENT,
        digits: u64::MAX,
    };

    pub const fn power_of_two(power: i32) -> Self {
        Self {
            exponent: power - 63,
            digits: 1 << 63,
        }
    }

    /// The nearest to `wide × 2^exponent`, with halves rounded up.
    pub fn new(wide: u128, exponent: i32) -> Self {
        if wide == 0 {
            return Self::ZERO;
        }
        let zeros = wide.leading_zeros();
        let (wide, exponent) = (wide << zeros, exponent + 64 - zeros as i32);
        let (digits, exponent) = match ((wide >> 64) as u64).checked_add(wide as u64 >> 63) {
            Some(digits) => (digits, exponent),
            None => (1 << 63, exponent + 1),
        };
        match LOWEST_BIT - exponent {
            _ if exponent > HIGHEST_EXPONENT => Self::LARGEST,
            ..=0 => Self { exponent, digits },
            lost @ 1..64 => Self {
                exponent,
                digits: digits >> lost << lost,
            },
            64.. => Self::ZERO,
        }
    }

    /// Saturates.
    pub fn floor(self) -> u64 {
        match self.exponent {
            1.. => u64::MAX,
            exponent => (self.digits.checked_shr(exponent.unsigned_abs())).unwrap_or(0),
        }
    }
}

impl Mul for ScaledNumber {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let product = u128::from(self.digits) * u128::from(other.digits);
        Self::new(product, self.exponent + other.exponent)
    }
}

impl Div for ScaledNumber {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        if other == Self::ZERO {
            return Self::LARGEST;
        }
        let (dividend, divisor) = (u128::from(self.digits) << 64, u128::from(other.digits));
        // The quotient may have just 64 bits, and rounding needs the next.
        let next_bit = dividend % divisor * 2 / divisor;
        let quotient = dividend / divisor * 2 + next_bit;
        Self::new(quotient, self.exponent - other.exponent - 65)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_to_the_nearest() {
        let whole = |number| ScaledNumber::new(number, 0);
        // A third is 0.010101… in binary, and a seventh 0.001001….
        assert_eq!(
            whole(1) / whole(3),
            ScaledNumber::new(0xaaaa_aaaa_aaaa_aaab, -65)
        );
        assert_eq!(
            whole(1) / whole(7),
            ScaledNumber::new(0x9249_2492_4924_9249, -66)
        );
        assert_eq!(whole((1 << 65) - 1), ScaledNumber::power_of_two(65));
        assert_eq!((whole(7) * whole(9) / whole(2)).floor(), 31);
    }

    #[test]
    fn saturates_at_both_ends() {
        let (huge, tiny) = (
            ScaledNumber::power_of_two(9000),
            ScaledNumber::power_of_two(-9000),
        );
        assert_eq!(
            (huge * huge, tiny * tiny),
            (ScaledNumber::LARGEST, ScaledNumber::ZERO)
        );
        assert_eq!((huge.floor(), tiny.floor()), (u64::MAX, 0));
        assert_eq!(
            ScaledNumber::new(7, LOWEST_BIT - 1),
            ScaledNumber::new(3, LOWEST_BIT)
        );
    }
}
