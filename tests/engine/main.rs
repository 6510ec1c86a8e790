//! The library and the command line, as their users see them.

mod bounds;
mod brand;
mod catalog;
mod chart_kinds;
mod chart_positions;
mod charts;
#[cfg(feature = "cli")]
mod cli;
mod config;
mod conversation;
mod custom_blocks;
mod custom_config;
mod custom_text;
mod data_blocks;
mod datasets;
#[cfg(feature = "cli")]
mod desk;
mod examples;
mod facade;
mod frame;
mod html_frame;
mod language;
mod layout;
mod link_rules;
mod manual;
mod markdown;
mod patches;
#[cfg(all(feature = "cli", feature = "png"))]
mod picture;
mod policy;
mod properties;
mod reading;
mod release_1;
mod repair;
mod shapes;
mod slips;
mod sorting;
mod streaming;
mod support;
mod table;
mod terminal;
mod text;
mod tool_forms;
mod transcript_shapes;
mod transcripts;
