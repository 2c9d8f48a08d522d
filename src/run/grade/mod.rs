//! Grades recorded outputs.
