//! Steps that the readers of our own stylesheets share.

use cssparser::{ParseError, Parser};

/// Reads the block that has just been opened. What `read` leaves of it is skipped.
pub(super) fn inside<'i>(input: &mut Parser<'i>, read: impl FnOnce(&mut Parser<'i>)) {
    let _unread: Result<(), ParseError<()>> = input.parse_nested_block(|block| {
        read(block);
        Ok(())
    });
}

/// Reads all that is left, and gives its text.
pub(super) fn rest<'i>(input: &mut Parser<'i>) -> &'i str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim()
}

pub(super) fn split_at_commas<'i>(input: &mut Parser<'i>) -> Vec<&'i str> {
    input.parse_comma_separated_ignoring_errors(|part| Ok::<_, ParseError<()>>(rest(part)))
}
