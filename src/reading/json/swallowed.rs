//! Backslashes that valid JSON swallowed: `"C:\temp"` holds a tab, and `"\frac"` a form feed.

use super::escapes::ends_with_drive;

/// Names of folders and files whose first letter makes a line break or a tab. What is left of each is no word.
#[rustfmt::skip]
const FILE_NAMES: &[&str] = &[
    "name", "net", "network", "new", "news", "nginx", "nightly", "node", "nodejs", "note", "notebooks", "notepad", "notes",
    "npm", "nuget", "nvidia", "target", "team", "temp", "template", "templates", "test", "tests", "tmp", "todo", "tools",
];

/// TeX commands of which JSON leaves a control character and no word.
#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "bar", "because", "begin", "beta", "bf", "big", "bigcap", "bigcup", "bigg", "bigl", "bigr", "binom", "bmod",
    "boldsymbol", "bot", "boxed", "bullet", "flat", "footnote", "forall", "frac", "nabla", "newcommand", "nonumber",
    "notin", "rangle", "rbrace", "rceil", "rfloor", "rho", "right", "rightarrow", "rightleftharpoons", "rvert", "tanh",
    "textbf", "textit", "textrm", "texttt", "tfrac", "therefore", "theta", "tilde", "times", "triangle",
];

/// Commands whose remains could be a word after a real tab or line break, so they count only inside maths.
const SHORT_COMMANDS: &[&str] = &["neg", "neq", "nu", "ref", "rm", "tag", "tan", "tau", "text", "to", "top"];

/// How far from a command the marks around its formula are looked for, in bytes.
const FORMULA_REACH: usize = 300;

/// The text with its swallowed backslashes put back, if it had any.
pub(crate) fn restore(text: &str) -> Option<String> {
    if !text.bytes().any(|byte| byte < b' ') {
        return None;
    }
    let mut restored = String::new();
    let (mut copied, mut path) = (0, Path::Outside);
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        if c == '\\' && ends_with_drive(before) {
            path = Path::Doubled;
        } else if let Some(letter) = escape_letter(c) {
            path = path.past(letter, before, after);
            if path != Path::Outside || is_command(letter, before, after) {
                restored.extend([&text[copied..at], "\\", letter]);
                copied = at + 1;
            }
        } else if "<>:\"|?*".contains(c) {
            path = Path::Outside;
        } else if c == ' ' && path == Path::Undoubled {
            path = Path::Doubled;
        }
    }
    (copied > 0).then(|| restored + &text[copied..])
}

fn escape_letter(c: char) -> Option<&'static str> {
    [('\x08', "b"), ('\x0c', "f"), ('\n', "n"), ('\r', "r"), ('\t', "t")]
        .into_iter()
        .find_map(|(control, letter)| (control == c).then_some(letter))
}

/// Whether `letter` and the word that `after` starts with spell one of `names`.
fn spells(letter: &str, after: &str, names: &[&str], is_in_word: fn(&char) -> bool) -> bool {
    let rest = &after[..after.chars().take(24).take_while(is_in_word).count()];
    // This runs for every line break, and lengths are far cheaper to compare than text.
    names.iter().any(|name| name.len() == letter.len() + rest.len() && name.strip_prefix(letter) == Some(rest))
}

/// Where reading stands with regard to a path that starts with a drive letter.
#[derive(Clone, Copy, PartialEq)]
enum Path {
    Outside,
    /// Its first backslash was swallowed, so any control character before a name is another.
    Undoubled,
    /// Its writer knows how to escape, or it may have ended, so a tab or a line break is likely real.
    Doubled,
}

impl Path {
    /// The state after a control character: `Outside`, unless the character is a backslash of the path.
    fn past(self, letter: &str, before: &str, after: &str) -> Self {
        let starts_name = after.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
        let is_certain = starts_name
            && (!matches!(letter, "n" | "t") || spells(letter, after, FILE_NAMES, char::is_ascii_alphanumeric));
        match self {
            Self::Outside
                if ends_with_drive(before) && (is_certain || starts_name && reads_as_path(letter, before, after)) =>
            {
                Self::Undoubled
            }
            Self::Undoubled if starts_name => self,
            Self::Doubled if is_certain => self,
            _ => Self::Outside,
        }
    }
}

/// Tells `D:\tickets` and `D:\nas\backup` from `Q:⇥why`, from `Plan C:⏎wait`, and from code such as `if x:⏎`.
fn reads_as_path(letter: &str, before: &str, after: &str) -> bool {
    let is_usual_drive = matches!(before.as_bytes(), [.., b'C'..=b'H' | b'Z', b':']);
    let mut past_name = after.bytes().take(255).skip_while(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte));
    let goes_on = matches!(past_name.next(), Some(b'\x08' | b'\x0c' | b'\r' | b'\t'))
        && past_name.next().is_some_and(|byte| byte.is_ascii_lowercase());
    is_usual_drive && after.starts_with(char::is_lowercase) && (letter == "t" || goes_on)
}

fn is_command(letter: &str, before: &str, after: &str) -> bool {
    let is_one_of = |names| spells(letter, after, names, char::is_ascii_alphabetic);
    // A tab at the start of a line indents it.
    let is_indent = letter == "t" && before.ends_with(['\n', '\t']);
    let takes_argument = || after.starts_with("ext{") || after.starts_with("ef{");
    is_one_of(COMMANDS)
        || is_one_of(SHORT_COMMANDS) && (takes_argument() || !is_indent && is_in_maths(letter, before, after))
}

/// Whether the marks of a formula stand on both sides.
fn is_in_maths(letter: &str, before: &str, after: &str) -> bool {
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(FORMULA_REACH))..];
    let after = &after[..after.floor_char_boundary(FORMULA_REACH)];
    let is_between = |open, close| before.rfind(open) > before.rfind(close) && after.contains(close);
    // As in Markdown, a closing `$` follows no space and precedes no digit or name.
    let closes = |(inside, outside): (&str, &str)| {
        (!inside.ends_with(char::is_whitespace) || outside.starts_with('$'))
            && !outside.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '(' || c == '{')
    };
    // The line after an opening `$$` or `\[` may well start with `u`.
    let opens_display = letter == "n" && (before.ends_with("$$") || before.ends_with("\\["));
    !opens_display
        && (is_between("\\(", "\\)")
            || is_between("\\[", "\\]")
            || before.contains('$') && after.split_once('$').is_some_and(closes))
}
