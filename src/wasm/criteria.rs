//! The binding of [`crate::criteria`].
