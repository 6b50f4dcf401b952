//! Floating-point constants, each held as the nearest `f64`.

/// How many bits a type has for the exponent, and after the point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Format {
    exponent_width: u32,
    fraction_width: u32,
}

impl Format {
    pub(super) fn named(name: &str) -> Option<Self> {
        let (exponent_width, fraction_width) = match name {
            "half" => (5, 10),
            "bfloat" => (8, 7),
            "float" => (8, 23),
            "double" => (11, 52),
            "x86_fp80" => (15, 63),
            "fp128" => (15, 112),
            "ppc_fp128" => (11, 105),
            _ => return None,
        };
        Some(Self {
            exponent_width,
            fraction_width,
        })
    }

    fn bias(self) -> i32 {
        (1 << (self.exponent_width - 1)) - 1
    }

    pub fn is_subnormal(self, number: f64) -> bool {
        number != 0.0 && number.abs() < 2f64.powi(1 - self.bias())
    }

    /// The nearest that the type can hold.
    pub fn round(self, number: f64) -> f64 {
        if self.fraction_width >= f64::MANTISSA_DIGITS - 1 || !number.is_normal() {
            return number;
        }
        let exponent = (number.abs().to_bits() >> 52) as i32 - 1023;
        let step = 2f64.powi(exponent.max(1 - self.bias()) - self.fraction_width as i32);
        match (number / step).round_ties_even() * step {
            rounded if rounded.abs() < 2f64.powi(self.bias() + 1) => rounded,
            _ => f64::INFINITY.copysign(number),
        }
    }

    pub(super) fn parse(self, text: &str) -> Option<f64> {
        if let Some(digits) = text.strip_prefix("f0x") {
            let bits = u128::from_str_radix(digits, 16).ok()?;
            return Some(match self.fraction_width {
                63 => self.decode_extended(bits),
                // A sum of two, the greater last.
                105 => f64::from_bits(bits as u64),
                _ => self.decode(bits),
            });
        }
        let Some(digits) = text.strip_prefix("0x") else {
            return match text.split('(').next()?.trim_start_matches(['+', '-']) {
                "zeroinitializer" => Some(0.0),
                "nan" | "qnan" | "snan" => Some(f64::NAN),
                // LLVM 23 prints only as many digits as tell it from its neighbours in this type.
                _ => text.parse().ok().map(|number| self.round(number)),
            };
        };
        let bare = digits.trim_start_matches(['H', 'R', 'K', 'L', 'M']);
        let bits = u128::from_str_radix(bare, 16).ok()?;
        Some(match digits.chars().next()? {
            'H' | 'R' => self.decode(bits),
            'K' => self.decode_extended(bits),
            // The low half comes first.
            'L' => self.decode(bits.rotate_left(64)),
            // A sum of two, the greater first.
            'M' => f64::from_bits((bits >> 64) as u64),
            _ => f64::from_bits(bits as u64),
        })
    }

    /// The digit before the point is written too.
    fn decode_extended(self, bits: u128) -> f64 {
        self.decode((bits >> 64 << 63) | (bits % (1 << 63)))
    }

    /// From IEEE 754's sign, exponent and fraction.
    fn decode(self, bits: u128) -> f64 {
        let (unit, highest) = (1u128 << self.fraction_width, 2 * self.bias() + 1);
        let fraction = (bits % unit) as f64 / unit as f64;
        let magnitude = match (bits / unit) as i32 & highest {
            0 => fraction * 2f64.powi(1 - self.bias()),
            exponent if exponent < highest => (1.0 + fraction) * 2f64.powi(exponent - self.bias()),
            _ if fraction == 0.0 => f64::INFINITY,
            _ => f64::NAN,
        };
        match ((bits / unit) >> self.exponent_width) & 1 {
            0 => magnitude,
            _ => -magnitude,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn llvm_23s_spellings_mean_what_the_older_ones_do() {
        for (name, old, new) in [
            ("half", "0xH3555", "3.332520e-01"),
            ("bfloat", "0xR3EAB", "3.339840e-01"),
            ("float", "0x3FB99999A0000000", "1.000000e-01"),
            ("float", "0x3FD5555560000000", "f0x3EAAAAAB"),
            ("float", "0xFFF0000000000000", "-inf"),
            ("float", "0x7FF8000020000000", "+nan(0x1)"),
            ("double", "0x7FF8000000000000", "+qnan"),
            ("double", "0x3FD5555555555555", "f0x3FD5555555555555"),
            ("x86_fp80", "1.5", "f0x3FFFC000000000000000"),
            ("fp128", "1.5", "f0x3FFF8000000000000000000000000000"),
            ("ppc_fp128", "1.0", "f0x3C000000000000013FF0000000000000"),
        ] {
            let [old, new] = [old, new].map(|it| Format::named(name).unwrap().parse(it).unwrap());
            assert!(
                old == new || old.is_nan() && new.is_nan(),
                "{name}: {old} {new}"
            );
        }
    }
}
