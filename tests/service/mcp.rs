//! What no well-behaved MCP client sends. `tests/browser/mcp-*.test.js` have the official one.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Answer, Server, launch};

const INITIALIZE: &str = r#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}"#;
const LIST: &str = r#"{"jsonrpc":"2.0","id":"list","method":"tools/list"}"#;

/// Each message, with the id and the code of its error.
fn bad_messages() -> [(&'static [u8], Value, i64); 7] {
    [
        (b"{not json", Value::Null, -32700),
        (b"\xff\xfe", Value::Null, -32700),
        (b"[]", Value::Null, -32600),
        (br#"{"jsonrpc":"1.0","id":1,"method":"ping"}"#, json!(1), -32600),
        (br#"{"jsonrpc":"2.0","id":2,"method":"cards/draw"}"#, json!(2), -32601),
        (br#"{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"draw"}}"#, json!(3), -32602),
        (
            br#"{"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"render_ui","arguments":7}}"#,
            json!(4),
            -32602,
        ),
    ]
}

/// Every line that `cardwright mcp` writes for `lines`, of which the last has no line break.
fn converse(lines: &[&[u8]]) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cardwright"));
    command.arg("mcp").env_remove("CARDWRIGHT_CONFIG").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, text) = (child.stdin.take().unwrap(), lines.join(&b"\r\n"[..]));
    std::thread::spawn(move || input.write_all(&text));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn post(server: &Server, headers: &[(&str, &str)], message: impl AsRef<[u8]>) -> Answer {
    let usual = [("content-type", "application/json"), ("accept", "application/json, text/event-stream")];
    server.send("POST", "/mcp", &[&usual, headers].concat(), message)
}

#[test]
fn standard_input_gets_an_error_for_each_bad_line_and_goes_on() {
    let stray_answer = br#"{"jsonrpc":"2.0","id":9,"result":{}}"#;
    let marked = format!("\u{feff}{INITIALIZE}");
    for (message, id, code) in bad_messages() {
        let answers = converse(&[stray_answer, marked.as_bytes(), b"  ", message, LIST.as_bytes()]);
        assert_eq!(answers.len(), 3, "{answers:?}");
        assert!(answers.iter().any(|answer| answer["id"] == id && answer["error"]["code"] == code), "{answers:?}");
        assert!(answers.iter().any(|answer| answer["result"]["tools"][0]["name"] == "render_ui"));
    }
    assert!(converse(&[]).is_empty());
}

#[test]
fn the_route_gets_an_error_for_each_bad_message_and_goes_on() {
    let server = launch().start();
    let oversized = (&*vec![b' '; 9 << 20], Value::Null, -32600);
    for (message, id, code) in bad_messages().into_iter().chain([oversized.clone()]) {
        let answer: Value = serde_json::from_slice(&post(&server, &[], message).bytes).unwrap();
        assert_eq!((&answer["id"], &answer["error"]["code"]), (&id, &json!(code)), "{answer}");
    }
    assert_eq!(post(&server, &[], LIST).json()["result"]["tools"][0]["name"], "render_ui");
}

#[test]
fn the_route_has_the_checks_of_the_service_and_no_session() {
    let server = launch().env("CARDWRIGHT_TOKEN", "secret").args(&["--allow-host", "cards.test"]).start();
    let token = ("authorization", "Bearer secret");
    post(&server, &[], INITIALIZE).problem(401, "Bearer");
    post(&server, &[token, ("host", "other.test")], INITIALIZE).problem(403, "Host");
    post(&server, &[token, ("origin", "https://other.test")], INITIALIZE).problem(403, "Origin");
    server.send_as("secret", "GET", "/mcp", "").problem(405, "GET");
    let welcome = post(&server, &[token, ("host", "cards.test")], INITIALIZE);
    assert_eq!(welcome.json()["result"]["serverInfo"]["name"], "cardwright");
    assert_eq!(welcome.header("mcp-session-id"), "");
}
