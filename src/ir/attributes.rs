//! Function attributes, written in place or in a group.

use super::module::{Function, Module};

impl Module {
    /// Whether the function has this attribute, itself or through an attribute group.
    pub fn has_attribute(&self, function: &Function, attribute: &str) -> bool {
        let group_has_it = |group: &str| {
            let mut groups = self.attribute_groups.iter().map(|&span| self.tokens(span));
            let definition = groups.find(|it| it.clone().nth(1).is_some_and(|it| it.text == group));
            definition.is_some_and(|mut tokens| tokens.any(|token| token.text == attribute))
        };
        self.tokens(function.suffix).any(|token| {
            token.text == attribute || (token.text.starts_with('#') && group_has_it(token.text))
        })
    }
}
