//! The binding of [`crate::compare`].
