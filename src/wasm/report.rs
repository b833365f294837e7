//! The binding of [`crate::report`].
