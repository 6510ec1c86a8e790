//! The library and the command line, as their users see them.

mod examples;
mod support;
