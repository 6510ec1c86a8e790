//! Runs the `cardwright` command in a directory of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const GOOD: &str = r#"{"title": "Deploy", "blocks": [{"type": "callout", "text": "All **green**"}]}"#;
const REPAIRED: &str = r#"{"blocks": [{"type": "callout", "text": "Careful", "tone": "warning"}]}"#;
pub const LOSSY: &str = "{\"blocks\": [\n  {\"type\": \"callout\", \"text\": \"好\"}, {\"type\": \"calout\"}\n]}";
const BROKEN: &str = "{\"blocks\": [\n  {\"type\": \"callout\"]\n}";

/// A working directory with the payloads above in it.
pub struct Desk(pub TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        for (name, text) in
            [("good.json", GOOD), ("repaired.json", REPAIRED), ("lossy.json", LOSSY), ("broken.json", BROKEN)]
        {
            desk.write(name, text);
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cardwright"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_remove("CARDWRIGHT_CONFIG")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        finish(&mut self.command(arguments))
    }
}

pub fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    pub fn assert(&self, status: i32, on_stderr: &str) {
        assert!(self.status == status && self.err.contains(on_stderr), "status {}: {}", self.status, self.err);
    }
}
