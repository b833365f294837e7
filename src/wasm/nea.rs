//! The binding of [`crate::nea`].
