//! JSON Schemas: generated from the Rust types, and compiled for repair to walk.

mod generate;
mod shape;

pub(crate) use generate::{MAX_ITEMS, MAX_TEXT, flat, limited, positional};
pub(crate) use shape::Shape;
