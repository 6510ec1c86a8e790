//! The browser script.

/// The script that makes fragments interactive.
pub fn script() -> &'static str {
    ""
}
