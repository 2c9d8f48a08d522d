//! Talks to GitHub: the event, the runner's files, comments and artifacts.
