//! Where in a profile each instruction's samples are, as in `SampleProfileLoader::getInstWeight`,
//! `FunctionSamples::findFunctionSamples` and `PseudoProbe.cpp`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter::successors;

use cranelift_entity::EntityRef;
use indexmap::IndexSet;

use super::naming::profile_guid;
use crate::guid::Guid;
use crate::ir::{BlockId, Body, Callee, DebugFrame, Instruction, Kind, Module, Terminator};
use crate::profile::sample::{Location, Traits};

/// 0 is the function itself. Any other is a call that was inlined into it.
pub type FrameId = usize;
pub type Place = (FrameId, Location);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// A block's probe, or an instruction that is no call.
    Plain,
    Call,
    /// A branch, a phi or an intrinsic. Its line may be that of another block, so it gives no weight.
    Silent,
}

/// An instruction that samples can land on.
#[derive(Debug, Clone, Copy)]
pub struct Spot {
    pub block: BlockId,
    pub instruction: usize,
    pub place: Place,
    pub role: Role,
    /// For a probe, the share of its samples that this copy of it gets.
    pub factor: Option<f32>,
    /// How many times the samples of its place count it, as after unrolling. LLVM's loader never meets such code.
    pub copies: u64,
}

impl Spot {
    /// In LLVM's single precision.
    pub fn weight(&self, samples: u64) -> u64 {
        self.factor
            .map_or(samples, |factor| (samples as f32 * factor) as u64)
    }
}

#[derive(Debug, Default)]
pub struct SampleLocations {
    /// Each inlined call's place and callee. Its frame is its position here, plus one.
    pub inlined: IndexSet<(Place, Guid)>,
    /// In the order of the IR. Of a block's plain instructions, one stands for all at its place.
    pub spots: Vec<Spot>,
    /// Positions in `spots`, by place.
    by_place: Vec<usize>,
    /// For each call in inlined code, the number of its site.
    inner_sites: HashMap<Place, u32>,
}

impl SampleLocations {
    pub fn new(module: &Module, body: &Body, traits: Traits) -> Self {
        let mut reader = Reader {
            module,
            traits,
            inlined: IndexSet::new(),
            known: HashMap::new(),
        };
        let (mut spots, mut seen) = (Vec::new(), HashSet::new());
        for (block, instruction) in body.placed_instructions() {
            let own = &body.blocks[block];
            let is_branch =
                own.terminator == Terminator::Branch && instruction + 1 == own.instructions.end;
            let found = match traits.is_probe_based {
                true => reader.probe(&body.instructions[instruction]),
                false => reader.line(&body.instructions[instruction], is_branch),
            };
            if let Some((place, role, factor)) = found
                && (role == Role::Call || factor.is_some() || seen.insert((block, place, role)))
            {
                spots.push(Spot {
                    block,
                    instruction,
                    place,
                    role,
                    factor,
                    copies: reader.duplication_factor(&body.instructions[instruction]),
                });
            }
        }
        let mut by_place = Vec::from_iter(0..spots.len());
        by_place.sort_by_key(|&it| spots[it].place);
        share_probes(&mut spots);
        let mut locations = Self {
            inlined: reader.inlined,
            spots,
            by_place,
            inner_sites: HashMap::new(),
        };
        locations.number_inner_sites();
        locations
    }

    /// Each gets the line of the outermost inlined call, and a discriminator that no compiler gives.
    fn number_inner_sites(&mut self) {
        let mut last = HashMap::new();
        for spot in self.spots.iter().filter(|it| it.role == Role::Call) {
            if let Some((Location { line_offset, .. }, _)) = self.outermost_call(spot.place.0) {
                self.inner_sites.entry(spot.place).or_insert_with(|| {
                    let discriminator = last.entry(line_offset).or_insert(Location::MOST_BASE + 1);
                    *discriminator += 1;
                    Location::new(line_offset, *discriminator).site()
                });
            }
        }
    }

    /// The number that a call at this place has in a tree of contexts.
    pub fn site(&self, place: Place) -> u32 {
        // The IR has no call there: it has inlined that one, or made none.
        let stray =
            |(outer, _): (Location, _)| Location::new(outer.line_offset, Location::MOST_BASE + 1);
        let other = || self.outermost_call(place.0).map_or(place.1, stray).site();
        self.inner_sites.get(&place).copied().unwrap_or_else(other)
    }

    pub fn at(&self, place: Place) -> impl Iterator<Item = &Spot> {
        let first = self
            .by_place
            .partition_point(|&it| self.spots[it].place < place);
        let spots = self.by_place[first..].iter().map(|&it| &self.spots[it]);
        spots.take_while(move |it| it.place == place)
    }

    /// Each instruction that has a record, with its samples.
    pub fn landings(&self, lines: &BTreeMap<Place, u64>) -> impl Iterator<Item = (&Spot, u64)> {
        (lines.iter()).flat_map(|(&place, &samples)| self.at(place).map(move |it| (it, samples)))
    }

    pub fn frame(&self, site: Place, callee: Guid) -> Option<FrameId> {
        Some(self.inlined.get_index_of(&(site, callee))? + 1)
    }

    /// The function's own call that an inlined frame came through, and that call's callee.
    pub fn outermost_call(&self, frame: FrameId) -> Option<(Location, Guid)> {
        let call = |frame: FrameId| self.inlined.get_index(frame.checked_sub(1)?);
        let &((_, site), callee) = successors(call(frame), |it| call(it.0.0)).last()?;
        Some((site, callee))
    }

    /// By block, the largest weight of its instructions, given the samples of those that have any.
    pub fn block_weights<'a>(
        blocks: usize,
        samples: impl Iterator<Item = (&'a Spot, u64)>,
    ) -> Vec<Option<u64>> {
        let mut weights = vec![None; blocks];
        for (spot, samples) in samples.filter(|it| it.0.role != Role::Silent) {
            let weight = &mut weights[spot.block.index()];
            *weight = Some(spot.weight(samples)).max(*weight);
        }
        weights
    }
}

/// A profile sums the copies of a probe, and a build without one leaves each copy the whole factor.
fn share_probes(spots: &mut [Spot]) {
    let mut sums = HashMap::<Place, f32>::new();
    for spot in spots.iter() {
        *sums.entry(spot.place).or_default() += spot.factor.unwrap_or(0.0);
    }
    for spot in spots.iter_mut().filter(|it| it.factor.is_some()) {
        spot.copies = sums[&spot.place].round().max(1.0) as u64;
    }
}

struct Reader<'a> {
    module: &'a Module,
    traits: Traits,
    inlined: IndexSet<(Place, Guid)>,
    /// By the text of an instruction's `!dbg`: its frame, its line offset and its whole discriminator.
    known: HashMap<&'a str, Option<(FrameId, u16, u32)>>,
}

impl Reader<'_> {
    fn debug_location(&mut self, instruction: &Instruction) -> Option<(FrameId, u16, u32)> {
        let (module, traits) = (self.module, self.traits);
        let node = module.attachment(instruction.attachments(), "!dbg")?.value;
        *self.known.entry(module.slice(node)).or_insert_with(|| {
            let (frames, mut frame) = (module.debug_frames(node)?, 0);
            for pair in frames.windows(2).rev() {
                let call = (
                    (frame, call_site(&pair[1], traits)),
                    profile_guid(&pair[0].symbol, traits),
                );
                frame = self.inlined.insert_full(call).0 + 1;
            }
            Some((frame, frames[0].line_offset, frames[0].discriminator))
        })
    }

    /// `llvm-profgen` multiplies a line's samples by this.
    fn duplication_factor(&mut self, instruction: &Instruction) -> u64 {
        let whole = self.debug_location(instruction).map_or(0, |it| it.2);
        let rest = match () {
            () if self.traits.is_flow_sensitive
                || self.traits.is_probe_based
                || is_probe(whole) =>
            {
                0
            }
            () if whole & 1 == 1 => whole >> 1,
            () if whole & 0x40 == 0 => whole >> 7,
            () => whole >> 14,
        };
        first_component(rest).max(1).into()
    }

    fn line(
        &mut self,
        instruction: &Instruction,
        is_branch: bool,
    ) -> Option<(Place, Role, Option<f32>)> {
        let role = match instruction.kind {
            Kind::DebugRecord => return None,
            Kind::Call(Callee::Intrinsic(_)) => Role::Silent,
            Kind::Call(_) => Role::Call,
            _ if is_branch || instruction.is_instrumentation() => Role::Silent,
            _ if self.module.opcode(instruction) == "phi" => Role::Silent,
            _ => Role::Plain,
        };
        let (frame, line_offset, discriminator) = self.debug_location(instruction)?;
        let location = Location::new(line_offset, base_discriminator(discriminator, self.traits));
        Some(((frame, location), role, None))
    }

    fn probe(&mut self, instruction: &Instruction) -> Option<(Place, Role, Option<f32>)> {
        match instruction.kind {
            Kind::Call(Callee::Intrinsic(name))
                if self.module.slice(name) == "@llvm.pseudoprobe" =>
            {
                let [_, index, _, factor] = self.module.argument_values(instruction)[..] else {
                    return None;
                };
                let factor = factor.parse::<Guid>().ok()?.0 as f32 / u64::MAX as f32;
                let (frame, _, discriminator) =
                    self.debug_location(instruction).unwrap_or_default();
                let location = Location::new(index.parse().ok()?, discriminator);
                Some(((frame, location), Role::Plain, Some(factor)))
            }
            Kind::Call(Callee::Direct(_) | Callee::Indirect | Callee::Other) => {
                let (frame, _, packed) = self
                    .debug_location(instruction)
                    .filter(|it| is_probe(it.2))?;
                let factor = (packed >> 19 & 0x7f) as f32 / 100.0;
                Some((
                    (frame, Location::new(probe_index(packed), 0)),
                    Role::Call,
                    Some(factor),
                ))
            }
            _ => None,
        }
    }
}

fn call_site(caller: &DebugFrame, traits: Traits) -> Location {
    match traits.is_probe_based {
        true => Location::new(probe_index(caller.discriminator), 0),
        false => Location::new(
            caller.line_offset,
            base_discriminator(caller.discriminator, traits),
        ),
    }
}

/// A call's probe is packed into its discriminator.
fn is_probe(discriminator: u32) -> bool {
    discriminator & 7 == 7 && discriminator > 7
}

/// The top three bits of a packed index may be lent to the call's own discriminator.
fn lent_bits(packed: u32) -> Option<u32> {
    (packed >> 28 & 1 == 1).then_some(packed >> 16 & 7)
}

fn probe_index(packed: u32) -> u16 {
    (packed >> 3) as u16 & lent_bits(packed).map_or(0xffff, |_| 0x1fff)
}

fn base_discriminator(whole: u32, traits: Traits) -> u32 {
    match () {
        () if traits.is_flow_sensitive => whole,
        () if is_probe(whole) => lent_bits(whole).unwrap_or(probe_index(whole).into()),
        () => first_component(whole),
    }
}

/// A discriminator packs its base, its duplication factor and its copy's number, each in 1, 7 or 14 bits.
fn first_component(packed: u32) -> u32 {
    let low = packed >> 1 & 0x1f;
    match () {
        () if packed & 1 == 1 => 0,
        () if packed & 0x40 == 0 => low,
        () => packed >> 2 & 0xfe0 | low,
    }
}
