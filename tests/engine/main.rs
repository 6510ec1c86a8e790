//! The library and the command line, as their users see them.

mod charts;
mod examples;
mod support;
