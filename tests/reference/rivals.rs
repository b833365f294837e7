//! The rival methods' known answers.
