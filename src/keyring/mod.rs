//! The index of keys.
