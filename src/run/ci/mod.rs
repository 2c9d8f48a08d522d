//! Both stages, for one change.
