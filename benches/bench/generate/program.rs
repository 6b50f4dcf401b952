//! Functions, and who calls whom.

use fastrand::Rng;
use md5::{Digest, Md5};

use super::Body;

const OWN_PER_MODULE: usize = 60;
const INLINE_PER_MODULE: usize = 30;
/// A function calls only those of lower layers, so this bounds the depth of a context.
const LAYERS: usize = 32;
const WORDS: [&str; 12] = [
    "parse", "buffer", "index", "merge", "token", "visit", "cache", "stream", "encode", "table",
    "lookup", "flush",
];

pub struct Function {
    pub name: String,
    pub symbol: String,
    pub guid: u64,
    /// `None` for an inline function, which each module that calls it defines.
    pub module: Option<usize>,
    pub body: Body,
    /// By call site.
    pub calls: Vec<Call>,
    /// How many contexts it has under it if every call is made that can be, itself included.
    pub reach: f64,
}

pub struct Call {
    pub block: usize,
    /// Several make the call indirect.
    pub targets: Vec<usize>,
}

pub struct Program {
    pub modules: usize,
    /// Callees come before their callers.
    pub functions: Vec<Function>,
}

impl Program {
    pub fn new(modules: usize, random: &mut Rng) -> Self {
        let (inline, own) = (modules * INLINE_PER_MODULE, modules * OWN_PER_MODULE);
        let functions = Vec::new();
        let mut program = Self { modules, functions };
        for index in 0..inline {
            // The first are the most called, and the smallest.
            let size = skewed(2 + 24 * index / inline, random);
            let callee = |random: &mut Rng| skewed(index / 4, random);
            program.add(None, size, index >= 4, callee, random);
        }
        let layer_size = own.div_ceil(LAYERS);
        for index in 0..own {
            let size = match random.u8(..100) {
                0 => random.usize(200..600),
                _ => 2 + skewed(60, random),
            };
            let below = (index / layer_size).checked_sub(1);
            let callee = |random: &mut Rng| match below {
                Some(layer) if random.bool() => {
                    inline + layer * layer_size + random.usize(..layer_size)
                }
                _ => skewed(inline, random),
            };
            program.add(Some(index % modules), size, true, callee, random);
        }
        program
    }

    fn add(
        &mut self,
        module: Option<usize>,
        size: usize,
        has_calls: bool,
        callee: impl Fn(&mut Rng) -> usize,
        random: &mut Rng,
    ) {
        let body = Body::new(size, random);
        let mut calls = Vec::new();
        for block in 0..body.blocks.len() {
            if has_calls && random.u8(..10) < 4 {
                let count = if random.u8(..20) == 0 { 3 } else { 1 };
                let mut targets: Vec<usize> = (0..count).map(|_| callee(random)).collect();
                targets.sort_unstable();
                targets.dedup();
                calls.push(Call { block, targets });
            }
        }
        let warm = calls.iter().filter(|call| body.blocks[call.block].is_warm);
        let below = warm.map(|call| self.functions[call.targets[0]].reach);
        let reach = 1.0 + below.sum::<f64>();
        let (name, symbol) = names(self.functions.len(), module.is_none(), random);
        self.functions.push(Function {
            guid: u128::from_le_bytes(Md5::digest(&symbol).into()) as u64,
            name,
            symbol,
            module,
            body,
            calls,
            reach,
        });
    }
}

/// Below `end`, and mostly far below.
fn skewed(end: usize, random: &mut Rng) -> usize {
    let fraction = random.f64();
    (fraction * fraction * fraction * end as f64) as usize
}

/// A method's name, and its mangled one. A template's instances differ only in their arguments.
fn names(number: usize, is_template: bool, random: &mut Rng) -> (String, String) {
    let mut word = || WORDS[random.usize(..WORDS.len())];
    let spell = |name: &str| format!("{}{name}", name.len());
    let (name, space, class) = (format!("{}_{}", word(), word()), word(), word());
    let unique = spell(&format!("{}{number}", word()));
    let owner = match is_template {
        true => format!("{}ISt6vectorISt4pairIi{unique}ESaIcEEE", spell(class)),
        false => unique,
    };
    let parameters = "RKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEPvm";
    let symbol = format!(
        "_ZN3app{}{owner}{}E{parameters}",
        spell(space),
        spell(&name)
    );
    (name, symbol)
}
