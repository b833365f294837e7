//! Writes results as files, the same for the page and the command line.
