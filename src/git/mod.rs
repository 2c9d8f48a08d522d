//! Asks git what a change touches, and what files held before it.
