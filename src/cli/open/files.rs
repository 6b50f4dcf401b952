//! The user's files as one bundle, which is made again once they have changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use axum::body::Bytes;

use crate::Query;
use crate::cli::folders::files_in;
use crate::cli::messages::Failure;
use crate::cli::options::Inputs;
use crate::cli::packing::{Sources, pack};
use crate::share::View;
use crate::share::bundle::Bundle;

pub(super) struct ServedFiles {
    inputs: Inputs,
    /// It names no function, as a rebuild may remove that.
    query: Query,
    /// The last bundle, and the stamp that the files had just before it was made.
    last: Mutex<(u64, Bytes)>,
}

impl ServedFiles {
    /// Also gives the view of the function that the query names.
    pub fn new(inputs: Inputs, query: &Query) -> Result<(Self, View), Failure> {
        let stamp = stamp(&inputs);
        let bundle = pack(&inputs, query, Sources::Included)?.bundle;
        let names_one = query.function.is_some() || query.context.is_some();
        let view = if names_one {
            bundle.link.view.clone()
        } else {
            View::default()
        };
        let last = Mutex::new((stamp, bytes(&bundle)?));
        let query = Query::new().weighting(query.weighting);
        Ok((
            Self {
                inputs,
                query,
                last,
            },
            view,
        ))
    }

    /// It changes whenever the files do.
    pub fn stamp(&self) -> u64 {
        stamp(&self.inputs)
    }

    pub fn bundle(&self) -> Result<Bytes, Failure> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let stamp = self.stamp();
        if stamp != last.0 {
            *last = (
                stamp,
                bytes(&pack(&self.inputs, &self.query, Sources::Included)?.bundle)?,
            );
        }
        Ok(last.1.clone())
    }
}

fn bytes(bundle: &Bundle) -> Result<Bytes, Failure> {
    Ok(bundle.write_uncompressed().map_err(Failure::Bundle)?.into())
}

fn stamp(inputs: &Inputs) -> u64 {
    let mut hasher = DefaultHasher::new();
    for argument in &inputs.files {
        let found = files_in(argument).into_iter().map(|it| it.path);
        for path in found.chain([argument.clone()]) {
            // A profile is empty while its program runs.
            if let Some(file) = path
                .metadata()
                .ok()
                .filter(|it| it.is_file() && it.len() > 0)
            {
                (path, file.len(), file.modified().ok()).hash(&mut hasher);
            }
        }
    }
    hasher.finish()
}
