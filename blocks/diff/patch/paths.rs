//! The ways in which patches spell file names.

/// The prefixes that git gives to the two sides, its mnemonic ones included.
const PREFIXES: [&str; 6] = ["a/", "b/", "i/", "w/", "c/", "o/"];

/// The paths of a `---` line and a `+++` line. `/dev/null` is no path.
pub(super) fn pair(old: &str, new: &str) -> (Option<String>, Option<String>) {
    let path = |field: &str| {
        let name = field.split('\t').next().unwrap_or(field).trim();
        (name != "/dev/null").then(|| unquote(name))
    };
    let (old, new) = (path(old), path(new));
    let prefix = |path: &String| PREFIXES.into_iter().find(|prefix| path.starts_with(prefix));
    let prefixed = match (old.as_ref().map(prefix), new.as_ref().map(prefix)) {
        (Some(Some(old)), Some(Some(new))) => old != new,
        (Some(Some(only)), None) | (None, Some(Some(only))) => PREFIXES[..2].contains(&only),
        _ => false,
    };
    let strip = |path: String| if prefixed { path[2..].to_owned() } else { path };
    (old.map(strip), new.map(strip))
}

/// The new path in what follows `diff --git`, where a space may also be part of a name.
pub(super) fn of_git_line(names: &str) -> Option<String> {
    let middle = names.len() / 2;
    let halves_match = names.as_bytes().get(middle) == Some(&b' ')
        && names[..middle].split_once('/').map(|half| half.1) == names[middle..].split_once('/').map(|half| half.1);
    let gap = if halves_match { Some(middle) } else { [" \"b/", " b/", " "].iter().find_map(|gap| names.rfind(gap)) };
    match gap {
        Some(gap) => pair(&names[..gap], &names[gap..]).1,
        None => Some(unquote(names)),
    }
}

/// Undoes git's C-style quoting, which writes the bytes of other scripts in octal.
pub(super) fn unquote(name: &str) -> String {
    let Some(quoted) = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')) else {
        return name.to_owned();
    };
    let mut bytes = Vec::new();
    let mut rest = quoted.as_bytes();
    loop {
        let (byte, used) = match *rest {
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a - b'0') << 6 | (b - b'0') << 3 | (c - b'0'), 4)
            }
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', escaped @ (b'"' | b'\\'), ..] => (escaped, 2),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[used..];
    }
}
