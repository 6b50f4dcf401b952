//! A file's text, which is shared and, where it can be, still lies in the file's own bytes.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

type Characters<'a> = Cow<'a, str>;

self_cell::self_cell!(
    struct Decoded {
        owner: Vec<u8>,
        #[covariant]
        dependent: Characters,
    }
);

#[derive(Clone)]
pub struct Text(Arc<Decoded>);

impl Text {
    pub fn decode(mut bytes: Vec<u8>) -> Self {
        bytes.shrink_to_fit();
        let decoded = Decoded::new(bytes, |bytes| encoding_rs::UTF_8.decode(bytes).0);
        Self(Arc::new(decoded))
    }

    /// It does not keep a second form of itself alive.
    pub(super) fn is_lean(&self) -> bool {
        self.0.borrow_owner().is_empty() || matches!(self.0.borrow_dependent(), Cow::Borrowed(_))
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(Arc::new(Decoded::new(Vec::new(), |_| text.into())))
    }
}

impl Default for Text {
    fn default() -> Self {
        String::new().into()
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.borrow_dependent()
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        str::fmt(self, formatter)
    }
}
