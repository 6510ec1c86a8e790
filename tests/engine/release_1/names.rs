//! The names that pages and shell scripts rely on.

const VARIABLES: &str = "font font-mono radius bg surface border text muted brand on-brand info success warn error \
    series-1 series-2 series-3 series-4 series-5 series-6 series-7 series-8 syntax-comment syntax-keyword \
    syntax-string syntax-constant syntax-function syntax-type syntax-tag added removed marked";

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '-').collect()
}

#[test]
fn the_stylesheet_reads_each_variable() {
    let read: Vec<_> = cardwright::stylesheet().split("var(").map(|rest| words(rest.trim_start())[0]).collect();
    for name in VARIABLES.split_whitespace() {
        assert!(read.contains(&format!("--cw-{name}").as_str()), "--cw-{name}");
    }
}

/// The browser tests show that they work. This one fails if they are renamed along with those tests.
#[test]
fn the_script_has_the_element_and_the_events() {
    let script = cardwright::script();
    assert!(script.contains("\"cardwright-card\"") && script.contains("data-cardwright"));
    for event in ["prompt", "setting"] {
        let is_joined = script.contains("`cardwright:${") && script.contains(&format!(",\"{event}\",{{"));
        assert!(is_joined || script.contains(&format!("\"cardwright:{event}\"")), "{event}");
    }
}

#[cfg(all(feature = "cli", feature = "mcp", feature = "png"))]
#[test]
fn the_help_has_each_command_with_its_flags() {
    let commands = [
        (
            "render",
            "-f --format html fragment markdown text png json -o --output --open --theme auto light dark \
             --locale en zh --width --strict --partial --instance --scale --font-dir",
        ),
        ("check", "--strict"),
        ("blocks", "--json -o --output --open"),
        ("tools", "-f --format mcp openai anthropic --prompt -o --output --open"),
        ("gallery", "-o --output --open --theme --locale"),
        ("replay", "-f --format html json --until -o --output --open --theme --locale"),
        (
            "serve",
            "--listen --watch --open --public-url --token-file --link-key-file --allow-anonymous --allow-host \
             --allow-origin --max-requests --workers --timeout --log --font-dir",
        ),
        ("mcp", "--preview --open"),
        ("schema", "-o --output --open"),
        ("init", ""),
        ("completions", "bash zsh fish elvish powershell"),
    ];
    let desk = crate::desk::Desk::new();
    let overview = desk.run("--help").out;
    assert!(words(&overview).contains(&"--version"));
    for (command, names) in commands {
        assert!(overview.lines().any(|line| line.split_whitespace().next() == Some(command)), "{command}");
        let help = desk.run(&format!("{command} --help")).out;
        for name in names.split_whitespace().chain(["--config"]) {
            assert!(words(&help).contains(&name), "{command} {name}");
        }
    }
    let help = desk.run("serve --help").out;
    for variable in ["CONFIG", "LISTEN", "PUBLIC_URL", "TOKEN", "LINK_KEY", "FONT_DIR", "LOG"] {
        assert!(help.contains(&format!("CARDWRIGHT_{variable}")), "{variable}");
    }
}
