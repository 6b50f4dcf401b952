//! The crate that a Rust function is written in.

use super::mangling::{Language, Mangled, rust_name};

/// `None` for a symbol that is not mangled for Rust.
pub fn crate_name(symbol: &str) -> Option<String> {
    let mangled = Mangled::new(symbol).filter(|it| it.language == Language::Rust)?;
    if let Some(root) = mangled.name.strip_prefix("_R").and_then(crate_root) {
        return Some(root.to_owned());
    }
    // The first path in `<&mut a::B as c::D>::f`.
    let name = rust_name(symbol)?;
    let (start, _) = name.split_once("::")?;
    let is_in_name = |it: char| it.is_alphanumeric() || it == '_';
    Some(start.rsplit(|it| !is_in_name(it)).next()?.to_owned())
}

/// The v0 scheme spells a path from the outside in, so the root follows one tag for each step. It
/// is the crate of an `impl`, which the demangled name does not show.
fn crate_root(mut path: &str) -> Option<&str> {
    fn after_disambiguator(text: &str) -> Option<&str> {
        text.strip_prefix('s')
            .map_or(Some(text), |it| Some(it.split_once('_')?.1))
    }
    loop {
        let (tag, rest) = path.split_at_checked(1)?;
        path = match tag {
            "I" => rest,
            "N" => rest.get(1..)?,
            "M" | "X" => after_disambiguator(rest)?,
            "C" => {
                let rest = after_disambiguator(rest)?;
                let (length, name) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit())?);
                return name
                    .strip_prefix('_')
                    .unwrap_or(name)
                    .get(..length.parse().ok()?);
            }
            _ => return None,
        };
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_function_has_the_crate_of_its_definition() {
        for (symbol, expected) in [
            ("_RNvCs1a_4demo4step", Some("demo")),
            // `core::mem::drop::<demo::Job>`
            ("_RINvNtCs2b_4core3mem4dropNtCs1a_4demo3JobE", Some("core")),
            // `<u32 as shapes::Area>::area`, implemented in `demo`.
            ("_RNvXs_Cs1a_4demomNtCs3c_6shapes4Area4area", Some("demo")),
            ("_ZN4demo4step17h0123456789abcdefE", Some("demo")),
            (
                "_ZN45_$LT$demo..Job$u20$as$u20$core..ops..Drop$GT$4drop17h0123456789abcdefE",
                Some("demo"),
            ),
            ("_ZN4demo4stepEv", None),
            ("step", None),
        ] {
            assert_eq!(super::crate_name(symbol).as_deref(), expected, "{symbol}");
        }
    }
}
