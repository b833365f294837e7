//! NEArender's results.
