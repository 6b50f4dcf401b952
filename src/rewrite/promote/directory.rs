//! How a module can name the target of a promotion.

use std::collections::HashMap;
use std::ptr;
use std::sync::Arc;

use super::Obstacle;
use super::caller::signature;
use crate::analysis::{Cause, Function, Status};
use crate::guid::Guid;
use crate::ir::syntax::{Signature, Symbols};
use crate::ir::{Linkage, Module, Span};

/// The optimiser may drop such a function, or another library may hide it. A weak reference to it
/// is then null, which no guard matches.
const MAY_NOT_LINK: [&str; 5] = [
    "linkonce",
    "linkonce_odr",
    "available_externally",
    "extern_weak",
    "hidden",
];

/// The symbols of all modules.
#[derive(Debug)]
pub struct Directory<'a> {
    declarations: HashMap<Guid, (&'a Module, Span)>,
    /// Of the modules that have been asked about.
    symbols: HashMap<*const Module, Symbols<'a>>,
}

/// A target, as one module can call it.
#[derive(Debug, Clone)]
pub struct Reference<'a> {
    /// With its `@`.
    pub(super) name: &'a str,
    pub(super) signature: Signature<'a>,
    /// The first words of its declaration, if the module needs one.
    pub(super) declare: Option<&'static str>,
}

impl<'a> Directory<'a> {
    pub fn new(modules: &'a [Arc<Module>]) -> Self {
        let declared = modules.iter().rev().flat_map(|module| {
            let declarations = module.declarations.iter();
            declarations.map(|it| (it.guid, (&**module, it.span)))
        });
        Self {
            declarations: declared.collect(),
            symbols: HashMap::new(),
        }
    }

    pub fn refer(
        &mut self,
        from: &'a Module,
        target: &'a Function,
    ) -> Result<Reference<'a>, Obstacle> {
        if matches!(&target.status, Status::Mismatched(it) if it.cause == Cause::SharedName) {
            return Err(Obstacle::SharedName);
        }
        let defined = target.definition.as_ref().map(|it| it.function());
        let (home, header) = match target.definition.as_ref().zip(defined) {
            Some((it, function)) => (&*it.module, function.header()),
            None => *(self.declarations.get(&target.guid)).ok_or(Obstacle::Unknown)?,
        };
        let header = home.tokens(header);
        let at_home = signature(home, header.clone())?;
        let name = home
            .tokens(at_home.callee)
            .next()
            .ok_or(Obstacle::Unreadable)?;
        let local = defined.filter(|it| it.linkage == Linkage::Local);
        // One source file may be loaded twice, as dumped at two stages.
        if let Some(local) = local
            && !ptr::eq(home, from)
            && !from.functions.iter().any(|it| it.guid == local.guid)
        {
            return Err(Obstacle::Local(home.file.clone()));
        }
        let symbols = (self.symbols.entry(from)).or_insert_with(|| Symbols::new(from));
        let Some(symbol) = symbols.get(name) else {
            let declare = match header.has_any(&MAY_NOT_LINK) {
                true => "declare extern_weak",
                false => "declare",
            };
            return Ok(Reference {
                name: name.text,
                signature: at_home,
                declare: Some(declare),
            });
        };
        let header = from.tokens(symbol.header);
        if !symbol.is_function
            || header.clone().has_any(&["internal", "private"]) != local.is_some()
        {
            return Err(Obstacle::NameTaken);
        }
        let signature = signature(from, header)?;
        Ok(Reference {
            name: from.slice(signature.callee),
            signature,
            declare: None,
        })
    }
}
