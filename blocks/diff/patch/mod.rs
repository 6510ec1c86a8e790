//! Reads unified patches, as git and `diff` write them and as models imitate them.

mod hunk;
mod paths;
#[cfg(test)]
mod tests;

use super::model::{Ending, File, Patch, Status};
use hunk::{Header, Span, names_a_file};

type Line<'a> = (&'a str, Ending);

/// The lines that start a file in the `*** Begin Patch` dialect of coding agents.
const AGENT_HEADERS: [(&str, Status); 3] = [
    ("*** Update File: ", Status::Modified),
    ("*** Add File: ", Status::Added),
    ("*** Delete File: ", Status::Deleted),
];

/// Whether `text` holds anything that a patch consists of.
pub(super) fn is_patch(text: &str) -> bool {
    unwrap(text).lines().any(|line| line.starts_with(['+', '-']) || starts_file_or_hunk(line))
}

/// `text` without a byte-order mark, or a Markdown fence around it.
fn unwrap(text: &str) -> &str {
    let text = text.trim_start_matches(['\u{feff}', '\r', '\n']);
    let fenced = || {
        let (opening, rest) = text.split_once('\n')?;
        let body = rest.trim_end().strip_suffix("```")?.trim_end_matches('`');
        (opening.starts_with("```") && body.ends_with('\n')).then_some(body)
    };
    fenced().unwrap_or(text)
}

/// Reads any text. What belongs to no file is kept as prose between the files.
pub(super) fn read(text: &str) -> Patch {
    let mut lines: Vec<Line> = unwrap(text).split_inclusive('\n').map(Ending::split).collect();
    // Only a `\ No newline` line says that one is missing; the patch's own last line does not.
    let usual = lines.iter().rev().nth(1).map_or(Ending::Lf, |line| line.1);
    if let Some((text, ending @ Ending::Missing)) = lines.last_mut() {
        (*text, *ending) = (text.trim_end_matches('\r'), usual);
    }
    let mut reader = Reader { rest: &lines, files: Vec::new(), prose: String::new(), in_git_file: false };
    if !(0..lines.len()).any(|at| starts_file_or_hunk(lines[at].0) || is_name_pair(&lines[at..])) {
        reader.hunk(Header::default());
    }
    while !reader.rest.is_empty() {
        reader.section();
    }
    Patch { trailer: reader.take_prose(), files: reader.files, unlined: false }
}

fn is_name_pair(lines: &[Line]) -> bool {
    matches!(lines, [(old, _), (new, _), ..] if old.starts_with("--- ") && new.starts_with("+++ "))
}

fn starts_file_or_hunk(line: &str) -> bool {
    ["@@", "diff --git ", "diff --cc "].iter().any(|start| line.starts_with(start))
        || AGENT_HEADERS.iter().any(|(start, _)| line.starts_with(start))
        || binary_names(line).is_some()
}

/// Lines that say nothing which the file's header does not.
fn is_filler(line: &str) -> bool {
    ["diff -", "Index: ", "==========", "*** Begin Patch", "*** End "].iter().any(|start| line.starts_with(start))
}

/// Whether `lines` start with something that ends a hunk of unknown length.
fn starts_section(lines: &[Line]) -> bool {
    let line = |at: usize| lines.get(at).map_or("", |line| line.0);
    let names_commit = |word| {
        let hash = line(0).strip_prefix(word).and_then(|rest: &str| rest.get(..40));
        hash.is_some_and(|hash| hash.bytes().all(|digit| digit.is_ascii_hexdigit()))
    };
    let is_mail_signature = line(0) == "-- " && line(1).starts_with(|c: char| c.is_ascii_digit());
    starts_file_or_hunk(line(0))
        || is_filler(line(0))
        || is_name_pair(lines) && line(2).starts_with("@@")
        || names_a_file(lines)
        || names_commit("commit ")
        || names_commit("From ")
        || is_mail_signature
}

fn binary_names(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("Binary files ")?.strip_suffix(" differ")?.split_once(" and ")
}

struct Reader<'a> {
    rest: &'a [Line<'a>],
    files: Vec<File>,
    prose: String,
    in_git_file: bool,
}

impl<'a> Reader<'a> {
    /// Reads a file's header, a hunk or a line of prose.
    fn section(&mut self) {
        let line = self.rest[0].0;
        if is_name_pair(self.rest) {
            return self.file(File::default(), false);
        }
        self.skip(1);
        let agent_header = AGENT_HEADERS.iter().find_map(|(start, status)| Some((line.strip_prefix(start)?, *status)));
        if line.starts_with("@@") {
            self.hunk(Header::read(line));
        } else if let Some(names) = line.strip_prefix("diff --git ") {
            self.file(File { path: paths::of_git_line(names.trim()), ..File::default() }, true);
        } else if let Some(name) = line.strip_prefix("diff --cc ") {
            self.file(File { path: Some(paths::unquote(name)), ..File::default() }, true);
        } else if let Some((path, status)) = agent_header {
            self.file(File { path: Some(path.trim().to_owned()), status, ..File::default() }, true);
        } else if let Some((old, new)) = binary_names(line) {
            let mut file = File { binary: true, ..File::default() };
            name(&mut file, old, new);
            self.push(file);
        } else if !is_filler(line) {
            self.prose.extend([line, "\n"]);
        }
    }

    /// Reads the rest of a file's header, and any changed lines that follow it with no `@@`.
    fn file(&mut self, mut file: File, in_git_file: bool) {
        self.in_git_file = in_git_file;
        while self.rest.first().is_some_and(|line| describe(&mut file, line.0)) {
            self.skip(1);
        }
        if is_name_pair(self.rest) {
            name(&mut file, &self.rest[0].0[4..], &self.rest[1].0[4..]);
            self.skip(2);
        }
        let mut header = Header::default();
        let from_top = Some(Span { first: 1, count: 0 });
        match file.status {
            Status::Added => header.new = from_top,
            Status::Deleted => header.old = from_top,
            _ => {}
        }
        let binary = file.binary;
        self.push(file);
        if binary {
            let data = (0..self.rest.len()).take_while(|&at| !starts_section(&self.rest[at..]));
            self.skip(data.count());
        } else if !starts_section(self.rest) && self.rest.first().is_some_and(|line| !line.0.is_empty()) {
            self.hunk(header);
        }
    }

    fn hunk(&mut self, header: Header) {
        let (mut hunk, length) = header.hunk(self.rest, self.in_git_file);
        self.skip(length);
        if self.files.is_empty() {
            self.push(File::default());
        }
        let prose = self.take_prose();
        if !prose.is_empty() {
            hunk.heading = format!("{prose}\n{}", hunk.heading);
        }
        if let Some(file) = self.files.last_mut() {
            file.hunks.push(hunk);
        }
    }

    fn push(&mut self, file: File) {
        let preface = self.take_prose();
        self.files.push(File { preface, ..file });
    }

    fn take_prose(&mut self) -> String {
        std::mem::take(&mut self.prose).trim_start_matches('\n').trim_end().to_owned()
    }

    fn skip(&mut self, lines: usize) {
        self.rest = &self.rest[lines..];
    }
}

/// Applies one of git's extended header lines; false if `line` is none.
fn describe(file: &mut File, line: &str) -> bool {
    let after = |start| line.strip_prefix(start).map(|rest: &str| paths::unquote(rest.trim()));
    if line.starts_with("new file") {
        file.status = Status::Added;
    } else if line.starts_with("deleted file") {
        file.status = Status::Deleted;
    } else if let Some(mode) = after("old mode ") {
        file.old_mode = Some(mode);
    } else if let Some(mode) = after("new mode ") {
        file.new_mode = Some(mode);
    } else if let Some(path) = after("rename from ") {
        (file.status, file.old_path) = (Status::Renamed, Some(path));
    } else if let Some(path) = after("copy from ") {
        (file.status, file.old_path) = (Status::Copied, Some(path));
    } else if let Some(path) = after("rename to ").or_else(|| after("copy to ")) {
        file.path = Some(path);
    } else if let Some(path) = after("*** Move to: ") {
        (file.status, file.old_path) = (Status::Renamed, file.path.replace(path));
    } else if line == "GIT binary patch" || binary_names(line).is_some() {
        file.binary = true;
    } else {
        return ["index ", "mode ", "similarity index ", "dissimilarity index "]
            .iter()
            .any(|start| line.starts_with(start));
    }
    true
}

/// Applies the old and the new name of a header.
fn name(file: &mut File, old: &str, new: &str) {
    match paths::pair(old, new) {
        _ if file.old_path.is_some() => {}
        (None, new) => (file.status, file.path) = (Status::Added, file.path.take().or(new)),
        (old, None) => (file.status, file.path) = (Status::Deleted, file.path.take().or(old)),
        (old, new) => (file.old_path, file.path) = (old.filter(|old| Some(old) != new.as_ref()), new),
    }
}
