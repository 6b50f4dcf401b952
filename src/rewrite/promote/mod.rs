//! Promotes an indirect call, and keeps a contextual profile in step.
