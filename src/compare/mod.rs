//! Several methods on one data set, under the same null.
