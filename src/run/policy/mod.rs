//! Notices a change that loosens the policy.
