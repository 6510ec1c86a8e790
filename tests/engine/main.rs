//! The library and the command line, as their users see them.

mod catalog;
mod charts;
mod cli;
mod config;
mod data_blocks;
mod examples;
mod html_frame;
mod support;
mod table;
