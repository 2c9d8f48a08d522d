//! Checks the health of an eval set.
