//! What a conversation tells the cards in it.

/// What has happened so far in the open turn, for `live` blocks.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
pub(crate) struct Activity {
    /// The texts of the assistant's messages, oldest first.
    pub messages: Vec<String>,
    /// The names of the tools called, oldest first.
    pub tools: Vec<String>,
}

/// How a card stands in a conversation. On its own, a card has the default.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Standing<'a> {
    /// Present for the board of an open turn.
    pub activity: Option<&'a Activity>,
    /// A finished card of some size rests as one line.
    pub may_rest: bool,
    /// A board whose turn has closed: an ordinary card that no longer claims to be running.
    pub retired: bool,
}
