//! Profiles: GUIDs and counters. Knows nothing of IR.
