//! Tests against the real `cardwright serve`, on loopback.

#![cfg(all(feature = "cli", feature = "http"))]

mod access;
mod conversations;
mod manual;
#[cfg(feature = "mcp")]
mod mcp;
mod memory;
mod mount;
mod operation;
mod own;
mod picture;
mod previews;
mod release_1;
mod reload;
mod routes;
mod support;
