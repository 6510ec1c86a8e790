//! Bounded reads of a file or of standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::{Failure, terminal};

/// The name that stands for standard input or output.
pub(super) const STANDARD_STREAM: &str = "-";

/// Reads one byte past `limit` at most, which is enough for the engine to refuse the rest.
pub(super) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    open(path)
        .and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Failure::in_file(name(path), format_args!("cannot be read: {error}")))?;
    Ok(bytes)
}

/// What messages call the input.
pub(super) fn name(path: &Path) -> &Path {
    if path == STANDARD_STREAM { Path::new("<stdin>") } else { path }
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if path != STANDARD_STREAM {
        return Ok(Box::new(File::open(path)?));
    }
    if io::stdin().is_terminal() {
        terminal::note("reading from the terminal; end with Ctrl-D, or name a file");
    }
    Ok(Box::new(io::stdin()))
}
