//! How a link spells the engine's values. Use it as `#[serde(with = "stored")]`.

use std::collections::BTreeMap;

use cranelift_entity::{EntityRef, PrimaryMap};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::is_default;
use crate::analysis::overlay::{CounterOverlay, OverlayEdge, Role};
use crate::analysis::{
    Bounded, ByEdge, Cost, Counts, Culprit, Disruption, EdgeId, Grouping, ProfileKind, Ranges,
};
use crate::draw::Phrase;
use crate::flow::Interval;
use crate::ir::{BlockId, ByBlock};
use crate::profile::Weighting;
use crate::share::{RewriteKind, RewriteSummary};

pub trait Stored: Sized {
    type Form: Serialize + DeserializeOwned;

    fn store(&self) -> Self::Form;
    fn restore(form: Self::Form) -> Self;
}

pub fn serialize<T: Stored, S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error> {
    value.store().serialize(out)
}

pub fn deserialize<'a, T: Stored, D: Deserializer<'a>>(input: D) -> Result<T, D::Error> {
    T::Form::deserialize(input).map(T::restore)
}

/// `stored!(Type as Form, |value| form, |form| value)`
macro_rules! stored {
    ($engine:ty as $form:ty, $store:expr, $restore:expr $(, for $($generics:tt)+)?) => {
        impl$(<$($generics)+>)? Stored for $engine {
            type Form = $form;

            fn store(&self) -> $form {
                let store: fn(&Self) -> $form = $store;
                store(self)
            }

            fn restore(form: $form) -> Self {
                let restore: fn($form) -> Self = $restore;
                restore(form)
            }
        }
    };
}

/// An object, with each key and the field that it holds. Fields after `;` are not stored.
macro_rules! object {
    ($engine:ident as $form:ident {
        $($(#[$option:meta])* $key:literal => $field:ident: $type:ty,)* $(; $unstored:ident)?
    }) => {
        #[derive(Serialize, Deserialize)]
        pub struct $form {
            $(
                $(#[$option])*
                #[serde(rename = $key, serialize_with = "serialize", deserialize_with = "deserialize")]
                $field: $type,
            )*
        }
        stored!($engine as $form, |it| $form { $($field: it.$field.clone(),)* },
            |form| $engine { $($field: form.$field,)* $($unstored: Default::default())? });
    };
}

/// A choice, with each word and the variant that it stands for.
macro_rules! choice {
    ($engine:ident as $form:ident { $($word:literal => $variant:ident $(($value:ident: $type:ty))?,)* }) => {
        #[derive(Serialize, Deserialize)]
        pub enum $form {
            $(#[serde(rename = $word)] $variant $(($type))?,)*
        }
        stored!($engine as $form,
            |it| match *it { $($engine::$variant $(($value))? => $form::$variant $(($value))?,)* },
            |form| match form { $($form::$variant $(($value))? => $engine::$variant $(($value))?,)* });
    };
}

stored!(bool as bool, Clone::clone, |it| it);
stored!(u64 as u64, Clone::clone, |it| it);
stored!(usize as usize, Clone::clone, |it| it);
stored!([u64; 2] as [u64; 2], Clone::clone, |it| it);
stored!(String as String, Clone::clone, |it| it);
stored!(Option<T> as Option<T::Form>, |it| it.as_ref().map(T::store), |it| it.map(T::restore), for T: Stored);
stored!(Vec<T> as Vec<T::Form>,
    |all| all.iter().map(T::store).collect(),
    |all| all.into_iter().map(T::restore).collect(), for T: Stored);
stored!(BlockId as u32, |it| it.as_u32(), BlockId::from_bits);
stored!(EdgeId as u32, |it| it.as_u32(), EdgeId::from_bits);
stored!(PrimaryMap<K, T> as Vec<T::Form>,
    |all| all.values().map(T::store).collect(),
    |all| all.into_iter().map(T::restore).collect(), for K: EntityRef, T: Stored);
stored!(BTreeMap<K, T> as BTreeMap<K::Form, T::Form>,
    |all| all.iter().map(|(at, it)| (at.store(), it.store())).collect(),
    |all| all.into_iter().map(|(at, it)| (K::restore(at), T::restore(it))).collect(),
    for K: Stored<Form: Ord> + Ord, T: Stored);

stored!(
    Phrase as ([String; 3], String, String, bool),
    |it| (
        it.parts.clone(),
        it.place.clone(),
        it.note.clone(),
        it.is_source
    ),
    |(parts, place, note, is_source)| Phrase {
        parts,
        place,
        note,
        is_source
    }
);

choice!(ProfileKind as KindForm {
    "contextual" => Contextual,
    "classic" => Classic,
    "weights" => Weights,
    "nothing" => Nothing,
    "samples" => Samples,
});
choice!(Weighting as WeightingForm {
    "observed" => Observed,
    "estimated" => Estimated,
    "llvm" => Llvm,
});
choice!(Grouping as GroupingForm {
    "root" => Root,
    "sites" => Sites(count: u8),
    "context" => Context,
});

object!(Cost as CostForm {
    "instructions" => instructions: u64,
    "is_partial" => is_partial: bool,
    #[serde(default)]
    "margin" => margin: u64,
});
object!(Counts as CountsForm {
    #[serde(default)]
    "entries" => entries: Option<u64>,
    "blocks" => blocks: ByBlock<Option<u64>>,
    "edges" => edges: ByEdge<Option<u64>>,
    "selects" => selects: Vec<Option<[u64; 2]>>,
    #[serde(default, skip_serializing_if = "is_default")]
    "ranges" => ranges: Ranges,
    #[serde(default, skip_serializing_if = "is_default")]
    "samples" => samples: Option<ByBlock<Option<u64>>>,
    ; went_negative
});
object!(Ranges as RangesForm {
    "blocks" => blocks: BTreeMap<BlockId, Interval>,
    "edges" => edges: BTreeMap<EdgeId, Interval>,
    "selects" => selects: BTreeMap<usize, Interval>,
    "culprits" => culprits: Vec<Culprit>,
});
object!(Interval as IntervalForm {
    "low" => low: u64,
    "high" => high: u64,
});
object!(Culprit as CulpritForm {
    "block" => block: BlockId,
    "instruction" => instruction: usize,
    "disruption" => disruption: Disruption,
    "times" => times: Interval,
});
choice!(Disruption as DisruptionForm {
    "throws" => Throws,
    "leaves" => Leaves,
    "returns_again" => ReturnsAgain,
    "interrupted" => Interrupted,
    "loses_loop" => LosesLoop,
    "never_resumed" => NeverResumed,
    "transfers" => Transfers,
});

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum BoundedForm {
    Exact([u64; 1]),
    /// The count, and its range.
    Ranged([u64; 3]),
}
stored!(
    Bounded as BoundedForm,
    |it| match it.inexact() {
        None => BoundedForm::Exact([it.count]),
        Some(range) => BoundedForm::Ranged([it.count, range.low, range.high]),
    },
    |form| match form {
        BoundedForm::Exact([count]) => count.into(),
        BoundedForm::Ranged([count, low, high]) =>
            Bounded::new(count, Some(Interval { low, high })),
    }
);

object!(CounterOverlay as OverlayForm {
    "is_redone" => is_redone: bool,
    "leads" => overlay_edges: Vec<OverlayEdge>,
    "nodes" => nodes: ByBlock<usize>,
    "edges" => edges: ByEdge<Vec<usize>>,
    "selects" => selects: Vec<Option<usize>>,
});
stored!(
    OverlayEdge as (Option<usize>, Option<usize>, RoleForm),
    |&OverlayEdge(from, to, role)| (from, to, role.store()),
    |(from, to, role)| OverlayEdge(from, to, Role::restore(role))
);
choice!(Role as RoleForm {
    "tree" => Tree,
    "counted" => Counted(index: usize),
    "split" => Split(index: usize),
    "unsplittable" => Unsplittable,
});

object!(RewriteSummary as RewriteForm {
    "kind" => kind: RewriteKind,
    "object" => object: String,
    "warnings" => warnings: Vec<String>,
});
choice!(RewriteKind as RewriteKindForm {
    "promote" => Promote,
    "forward" => Forward,
});
