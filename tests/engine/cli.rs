//! The `cardwright` command, run as a user runs it.

use std::fs;
use std::io::{Read, Write};
use std::process::Stdio;

use crate::desk::{Desk, GOOD, LOSSY, finish};

#[test]
fn render_reads_a_file_or_standard_input() {
    let desk = Desk::new();
    let page = desk.run("render good.json");
    assert_eq!((page.status, page.err.as_str()), (0, ""));
    assert!(page.out.to_lowercase().starts_with("<!doctype html>") && page.out.contains("Deploy"));
    for arguments in ["render", "render - -o -"] {
        assert_eq!(
            finish(desk.command(arguments).stdin(fs::File::open(desk.path("good.json")).unwrap())).out,
            page.out
        );
    }
}

#[test]
fn the_format_follows_the_extension_unless_it_is_given() {
    let desk = Desk::new();
    for (file, format) in
        [("a.MD", "markdown"), ("a.json", "json"), ("a.txt", "text"), ("a.htm", "html"), ("a", "html")]
    {
        assert_eq!(desk.run(&format!("render good.json -o {file}")).out, "");
        let width = if format == "text" { " --width 80" } else { "" };
        assert_eq!(desk.read(file), desk.run(&format!("render good.json --format {format}{width}")).out);
    }
    desk.run("render good.json -o a.md --format fragment");
    assert_eq!(
        desk.read("a.md").trim_end(),
        desk.run("render good.json --format json").json()["html"].as_str().unwrap().trim_end()
    );
}

#[test]
fn text_takes_a_width_and_has_colour_only_where_it_is_wanted() {
    let desk = Desk::new();
    let card = cardwright::Engine::default().render(GOOD, &cardwright::Options::default()).unwrap();
    let arguments = "render good.json --format text --width 30";
    assert_eq!(desk.run(arguments).out, card.terminal_text(30));
    let forced = |arguments: &str, no_color| {
        finish(desk.command(arguments).env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color)).out
    };
    assert_eq!(forced(arguments, ""), card.ansi_text(30));
    assert_eq!(forced(arguments, "1"), card.terminal_text(30));
    forced("render good.json -o a.txt", "");
    assert_eq!(desk.read("a.txt"), card.terminal_text(80));
    desk.run("render good.json --format text --width 19").assert(2, "--width of 20 or more");
}

#[test]
fn exit_statuses_and_messages_tell_what_went_wrong() {
    let desk = Desk::new();
    desk.write("bad.yaml", "maxBlock: 3");
    desk.run("render repaired.json").assert(0, "note: repaired at /blocks/0/tone");
    desk.run("render lossy.json").assert(0, "warning: dropped calout at /blocks/1");
    desk.run("render repaired.json --strict").assert(1, "/blocks/0/tone");
    desk.run("render broken.json").assert(1, "line 2, column 21");
    desk.run("render absent.json").assert(2, "absent.json: cannot be read");
    desk.run("render good.json -o absent/a.html").assert(2, "absent/a.html: cannot be written");
    desk.run("render good.json --theme blue").assert(2, "auto, light, dark");
    desk.run("render good.json --config bad.yaml").assert(2, "bad.yaml: unknown key \"maxBlock\"");
    desk.run("blocks calout").assert(2, "did you mean \"callout\"?");
    let refusal = desk.run("render broken.json --format json").json();
    assert_eq!(refusal.as_object().unwrap().keys().collect::<Vec<_>>(), ["result", "text"]);
}

#[test]
fn the_config_comes_from_the_flag_before_the_environment() {
    let desk = Desk::new();
    desk.write("strict.toml", "strict = true");
    desk.write("lone.yaml", "nextStepsModel: small");
    let run = |arguments, variable| finish(desk.command(arguments).env("CARDWRIGHT_CONFIG", variable));
    run("render repaired.json", "strict.toml").assert(1, "");
    run("render repaired.json", "").assert(0, "");
    run("--config lone.yaml render repaired.json", "strict.toml").assert(0, "warning: lone.yaml: nextStepsModel");
}

#[test]
fn a_failed_run_leaves_files_untouched() {
    let desk = Desk::new();
    desk.write("out.json", "before");
    desk.run("render broken.json -o out.json").assert(1, "");
    desk.run("render good.json -o ./good.json").assert(2, "both read and written");
    assert_eq!((desk.read("out.json").as_str(), desk.read("good.json").as_str()), ("before", GOOD));
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 5);
}

#[test]
fn endless_input_is_refused() {
    let desk = Desk::new();
    let mut child = desk.command("render").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(&[b' '; 1 << 16]).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("2 MiB"));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::new();
    for arguments in ["render good.json", "completions bash", "blocks"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = finish(desk.command(arguments).stdout(writer));
        assert_eq!((run.status, run.err.as_str()), (0, ""));
    }
}

#[cfg(unix)]
#[test]
fn output_keeps_links_permissions_and_descriptors() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::new();
    let mode = |name| fs::metadata(desk.path(name)).unwrap().permissions().mode() & 0o777;
    fs::create_dir(desk.path("site")).unwrap();
    desk.write("site/real.md", "before");
    fs::set_permissions(desk.path("site/real.md"), fs::Permissions::from_mode(0o640)).unwrap();
    for (link, target) in [("site/link.md", "real.md"), ("site/dangling.md", "new.md")] {
        symlink(target, desk.path(link)).unwrap();
        desk.run(&format!("render good.json -o {link}")).assert(0, "");
        assert!(desk.path(link).is_symlink() && desk.read(&format!("site/{target}")).contains("Deploy"));
    }
    assert_eq!((mode("site/real.md"), mode("site/new.md")), (0o640, mode("good.json")));

    for device in ["/dev/stdout", "/dev/fd/1"] {
        desk.write("log", "earlier\n");
        let mut log = fs::File::options().read(true).append(true).open(desk.path("log")).unwrap();
        finish(desk.command(&format!("render good.json -f markdown -o {device}")).stdout(log.try_clone().unwrap()))
            .assert(0, "");
        let mut text = String::new();
        std::io::Seek::rewind(&mut log).and_then(|()| log.read_to_string(&mut text)).unwrap();
        assert!(text.starts_with("earlier\n") && text.contains("Deploy"), "{device}: {text}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn open_without_an_opener_still_names_the_file() {
    let desk = Desk::new();
    let run = finish(desk.command("render good.json --open").env("PATH", desk.0.path()).env("TMPDIR", desk.0.path()));
    let page = run.err.split_whitespace().find(|word| word.ends_with(".html")).unwrap();
    assert!(run.status == 0 && run.out.is_empty() && fs::read_to_string(page).unwrap().contains("Deploy"));
}

#[test]
fn check_points_at_the_offending_text() {
    let desk = Desk::new();
    let run = desk.run("check good.json repaired.json lossy.json broken.json");
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    expect_test::expect![[r#"
        good.json: ok
        warning[repaired]: "warning" was read as "warn"
         --> repaired.json:1:52
          |
        1 | …"callout", "text": "Careful", "tone": "warning"}]}
          |                                ^^^^^^^^^^^^^^^^^ /blocks/0/tone
          |
          = help: write it that way to need no repair

        repaired.json: 0 errors, 1 warning
        error[dropped]: calout: unknown block type
         --> lossy.json:2:37
          |
        2 | …pe": "callout", "text": "好"}, {"type": "calout"}
          |                                 ^^^^^^^^^^^^^^^^^^ "calout" is no block type
          |
          = help: did you mean "callout"?

        lossy.json: 1 error, 0 warnings
        error[refused]: line 2, column 21: mismatched bracket: found `]` where `}` is due
         --> broken.json:2:21
          |
        2 |   {"type": "callout"]
          |                     ^
          |
          = help: nothing is shown until the text can be read as JSON

        broken.json: 1 error, 0 warnings
    "#]]
    .assert_eq(&run.err);
    desk.run("check repaired.json").assert(0, "");
    desk.run("check repaired.json --strict").assert(1, "");
    desk.run("check absent.json lossy.json").assert(2, "lossy.json:2:");
}

#[test]
fn check_copes_with_any_file() {
    let desk = Desk::new();
    let windows = format!("\u{feff}{}", LOSSY.replace('\n', "\r\n"));
    desk.write("utf16.json", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(desk.run("check utf16.json").err.replace("utf16", "lossy"), desk.run("check lossy.json").err);
    desk.write("latin1.json", b"{\n\"title\": \"caf\xe9\"}");
    desk.run("check latin1.json").assert(1, "latin1.json:2:14");
    desk.write("empty.json", "");
    desk.run("check empty.json").assert(1, "empty");
    desk.write("long.json", format!(r#"{{"blocks": [{}]}}"#, [r#"{"type": "nope"}"#; 300].join(",")));
    let long = desk.run("check long.json");
    long.assert(1, "(100 shown)");
    assert!(long.err.lines().all(|line| line.len() < 600));
}

#[test]
fn control_codes_never_reach_the_terminal() {
    let desk = Desk::new();
    let codes = "\u{1b}]0;x\u{7}\u{9b}2J\u{202e}";
    desk.write("codes.json", format!(r#"{{"{codes}": 1, "blocks": [{{"type": "{codes}"}}]}}"#));
    desk.write("codes.yaml", r#""\e]0;x\a\x9b": 1"#);
    for arguments in ["check codes.json", "render codes.json", "tools --config codes.yaml", "check \u{1b}]0;x\u{7}"] {
        let run = finish(desk.command(arguments).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"));
        assert!(
            run.err.contains("]0;x")
                && !run.err.contains("\u{1b}]")
                && !run.err.contains(['\u{7}', '\u{9b}', '\u{202e}']),
            "{:?}",
            run.err
        );
    }
}

#[test]
fn the_catalogue_commands_follow_the_config() {
    let desk = Desk::new();
    desk.write("one.yaml", "blocks: [callout]");
    let run = |arguments: &str| desk.run(&format!("{arguments} --config one.yaml"));
    let result = run("blocks --json").json();
    assert_eq!((&result["types"], &result["text"]), (&["callout"].into(), &run("blocks notice").out.into()));
    assert_eq!(run("tools").json()[0]["name"], "render_ui");
    assert_eq!(run("tools --format openai").json()[1]["function"]["name"], "render_ui_blocks");
    assert!(run("tools --prompt").out.contains("render_ui"));
    let gallery = run("gallery").out;
    assert!(gallery.contains("#block-callout") && !gallery.contains("#block-text"));
    assert_eq!(run("schema callout").json()["title"], "callout");
    run("schema text").assert(2, "there is no schema");
}

#[test]
fn init_writes_the_defaults_and_never_overwrites() {
    let desk = Desk::new();
    desk.run("init").assert(0, "wrote cardwright.yaml");
    let written = desk.read("cardwright.yaml");
    assert_eq!(cardwright::Config::parse("c.yaml", written.as_bytes()), Ok(Default::default()));
    assert!(written.starts_with("# yaml-language-server: $schema=./cardwright.schema.json\n"));
    assert_eq!(desk.read("cardwright.schema.json"), desk.run("schema config").out);

    let keys = desk.run("schema config").json()["properties"].as_object().unwrap().clone();
    let all_set = keys.keys().fold(written, |text, key| text.replace(&format!("\n# {key}: "), &format!("\n{key}: ")));
    let config = cardwright::Config::parse("c.yaml", all_set.as_bytes()).unwrap();
    assert!(config.warnings().is_empty() && config.blocks.is_some() && config.profiles.len() == 1);

    desk.write("cardwright.yaml", "mine");
    desk.write("cardwright.schema.json", "mine");
    desk.run("init").assert(2, "exists already");
    desk.run("init other.yml").assert(0, "kept cardwright.schema.json");
    assert_eq!(desk.read("cardwright.yaml") + &desk.read("cardwright.schema.json"), "minemine");
}

#[test]
fn replay_shows_a_transcript_up_to_a_message_and_names_what_it_skips() {
    let desk = Desk::new();
    desk.write("log", "{\"role\": \"user\", \"content\": \"Hi\"}\n{\"role\": \"end\"}\n{\"role\": ");
    let page = desk.run("replay log");
    page.assert(0, "log: line 3");
    assert!(page.out.contains("<title>Hi</title>"));
    assert_eq!(desk.run("replay log --format json").json()["turns"][0]["closed"], true);
    assert_eq!(desk.run("replay log --format json --until 1").json()["turns"][0]["closed"], false);
    desk.run("replay good.json").assert(1, "OpenAI chat messages");
}
