//! Tokens, profiles, and the checks on `Host` and `Origin`.

use serde_json::json;

use crate::support::{CARD, Launch, launch};

const TEAMS: &str = "profiles:
  support: { tokenEnv: SUPPORT_TOKEN, blocks: [text] }
  audit: { tokenEnv: AUDIT_TOKEN, strict: true }
";

pub fn with_teams() -> Launch {
    launch().config(TEAMS).env("SUPPORT_TOKEN", "support-token").env("AUDIT_TOKEN", "audit-token")
}

#[test]
fn with_a_token_only_what_holds_no_config_is_public() {
    let server = launch().env("CARDWRIGHT_TOKEN", "secret").start();
    for path in ["/", "/playground/main.js", "/healthz", "/openapi.json", "/assets/cardwright.js"] {
        assert_eq!(server.get(path).status, 200, "{path}");
    }
    let reads = [
        "/v1/tools",
        "/v1/prompt",
        "/v1/schemas/card",
        "/gallery",
        "/metrics",
        "/playground/state",
        "/playground/catalog",
    ]
    .map(|path| ("GET", path));
    let writes = ["/v1/render", "/v1/tools/render_ui", "/v1/previews", "/playground/render"].map(|path| ("POST", path));
    for (method, path) in reads.into_iter().chain(writes) {
        let anonymous = server.send(method, path, &[], CARD);
        anonymous.problem(401, "Authorization");
        assert_eq!(anonymous.header("www-authenticate"), "Bearer");
        server.send_as("secre", method, path, CARD).problem(401, "token");
        assert_eq!(server.send_as("secret", method, path, CARD).status, 200, "{path}");
    }
}

#[test]
fn a_token_file_holds_one_token_a_line() {
    let server =
        launch().file("tokens", "\u{feff}# rotating\r\nold \r\n\r\nnew\r\n").args(&["--token-file", "tokens"]).start();
    let status = |token| server.send_as(token, "GET", "/v1/prompt", "").status;
    assert_eq!([status("old"), status("new"), status("# rotating"), status("")], [200, 200, 401, 401]);
    assert!(launch().file("tokens", "\n").args(&["--token-file", "tokens"]).refusal().contains("no secret"));
}

#[test]
fn a_token_selects_its_profile_everywhere() {
    let server = with_teams().env("CARDWRIGHT_TOKEN", "main-token").start();
    for (token, has_quote) in [("main-token", true), ("support-token", false)] {
        for (method, path) in [
            ("GET", "/v1/tools"),
            ("GET", "/v1/schemas/card"),
            ("GET", "/gallery"),
            ("POST", "/v1/tools/render_ui_blocks"),
        ] {
            let text = server.send_as(token, method, path, "").text();
            assert_eq!([">quote<", "\"quote\""].iter().any(|name| text.contains(name)), has_quote, "{token} {path}");
        }
        let types = if has_quote { json!(["text", "quote"]) } else { json!(["text"]) };
        assert_eq!(server.send_as(token, "POST", "/v1/render", CARD).json()["result"]["types"], types);
    }
}

#[test]
fn no_request_loosens_its_profile() {
    let server = with_teams().start();
    server.post("/v1/render", CARD).problem(401, "token");
    server
        .send_as("audit-token", "POST", "/v1/render?strict=false", "{blocks: [{type: 'divider'}]}")
        .problem(422, "strict");
    server.send_as("support-token", "POST", "/v1/render?profile=audit", CARD).problem(400, "profile");
}

#[test]
fn an_unsafe_setup_does_not_start() {
    let setups = [
        (launch().args(&["--listen", "0.0.0.0:0"]), "--allow-anonymous"),
        (launch().config(TEAMS).env("SUPPORT_TOKEN", "hush"), "AUDIT_TOKEN is empty or not set"),
        (with_teams().env("CARDWRIGHT_TOKEN", "audit-token"), "already in use"),
        (
            launch().env("CARDWRIGHT_TOKEN", "hush-hush-hush-hush").env("CARDWRIGHT_LINK_KEY", "hush-hush-hush-hush"),
            "also the link key",
        ),
        (launch().env("CARDWRIGHT_TOKEN", " "), "holds no token"),
        (launch().env("CARDWRIGHT_LINK_KEY", "hush"), "16 bytes"),
        (launch().args(&["--allow-origin", "chat.example"]), "https://"),
        (launch().args(&["--watch", "absent.json"]), "absent.json"),
    ];
    for (setup, cause) in setups {
        let message = setup.refusal();
        assert!(message.contains(cause) && !message.contains("hush"), "{message}");
    }
}

#[test]
fn a_foreign_host_is_refused() {
    let server = launch().args(&["--allow-host", "Cards.internal", "--public-url", "https://cards.example/ui"]).start();
    let with_host = |host| server.send("GET", "/healthz", &[("host", host)], "");
    for host in ["localhost:1", "[::1]:1", "127.0.0.1", "cards.internal:80", "cards.example"] {
        assert_eq!(with_host(host).status, 200, "{host}");
    }
    for host in ["other.example", "localhost.other.example", "127.0.0.1.other.example", "other.example@localhost"] {
        with_host(host).problem(403, "--allow-host");
    }
}

#[test]
fn a_foreign_origin_is_refused_and_cors_is_off() {
    let server = launch().args(&["--public-url", "https://cards.example/ui"]).start();
    let from = |origin| server.send("POST", "/v1/render", &[("origin", origin)], CARD);
    for origin in [&server.url, "https://cards.example"] {
        let answer = from(origin);
        assert_eq!((answer.status, answer.header("access-control-allow-origin")), (200, ""));
    }
    for origin in ["https://other.example", "https://cards.exam", "http://127.0.0.1:1", "null"] {
        from(origin).problem(403, "--allow-origin");
    }
}

#[test]
fn a_named_origin_gets_cors() {
    let server =
        launch().env("CARDWRIGHT_TOKEN", "secret").args(&["--allow-origin", "https://Chat.example:443/"]).start();
    let origin = ("origin", "https://chat.example");
    let asked =
        [origin, ("access-control-request-method", "POST"), ("access-control-request-headers", "authorization")];
    let preflight = server.send("OPTIONS", "/v1/render", &asked, "");
    assert_eq!((preflight.status, preflight.header("access-control-allow-headers")), (200, "authorization"));
    let refused = server.send("POST", "/v1/render", &[origin], CARD);
    assert_eq!((refused.status, refused.header("access-control-allow-origin")), (401, origin.1));
    server.send("POST", "/v1/render", &[("origin", "https://other.example")], CARD).problem(403, "Origin");
}
