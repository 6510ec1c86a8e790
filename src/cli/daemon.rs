//! What `serve` and `mcp` share as long-running processes: a runtime and a log.

use std::io::IsTerminal;

use tokio::runtime::Builder;
use tracing::Level;

use super::Failure;

/// As much as the main thread has, on which the other commands render.
const STACK_BYTES: usize = 8 << 20;

/// Runs `server` to its end. A render that outlived its request does not hold up the exit.
pub(super) fn block_on<T>(mut builder: Builder, server: impl Future<Output = T>) -> Result<T, Failure> {
    let runtime = builder.enable_all().thread_stack_size(STACK_BYTES).build().map_err(Failure::new)?;
    let served = runtime.block_on(server);
    runtime.shutdown_background();
    Ok(served)
}

/// Lines for a person on a terminal, JSON elsewhere.
pub(super) fn start_logging(level: Level) {
    use tracing_subscriber::prelude::*;
    // Libraries may log what they were sent.
    let only_ours = tracing_subscriber::filter::Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    let logs = tracing_subscriber::fmt().with_max_level(level).with_target(false).with_writer(std::io::stderr);
    let subscriber: tracing::Dispatch = match std::io::stderr().is_terminal() {
        true => logs.finish().with(only_ours).into(),
        false => logs.json().flatten_event(true).finish().with(only_ours).into(),
    };
    subscriber.init();
    // A panic's message can quote a card.
    std::panic::set_hook(Box::new(|panic| tracing::error!(at = panic.location().map(ToString::to_string), "panic")));
}
