//! A change to the config file takes effect with no restart.

use serde_json::json;

use crate::access::with_teams;
use crate::support::{CARD, Server, eventually, launch};

fn has_schema(server: &Server, name: &str) -> bool {
    server.get(&format!("/v1/schemas/{name}")).status == 200
}

#[test]
fn each_request_under_traffic_gets_one_whole_config() {
    let configs = [("quote", "blocks: [quote]\ntheme: dark"), ("text", "blocks: [text]\ntheme: light")];
    let server = launch().config(configs[1].1).start();
    std::thread::scope(|scope| {
        let operator = scope.spawn(|| {
            for (enabled, config) in configs.iter().cycle().take(4) {
                server.save("config.yaml", config);
                eventually("the config is in force", || has_schema(&server, enabled));
                assert!(server.get("/v1/tools").text().contains(&format!("\"enum\":[\"{enabled}\"]")));
                assert_eq!(server.post("/v1/render", CARD).json()["result"]["types"], json!([enabled]));
            }
        });
        while !operator.is_finished() {
            let card = server.post("/v1/render?format=fragment", CARD).text();
            assert_eq!(card.contains("Ship it"), card.contains("data-theme=\"dark\""));
        }
    });
}

#[test]
fn a_bad_file_is_logged_and_the_last_good_config_stays() {
    let server = launch().config("blocks: [text]").start();
    let stays_after = |cause: &str| {
        eventually(cause, || server.logs().contains(cause));
        assert!(has_schema(&server, "text") && !has_schema(&server, "quote"));
    };
    server.save("config.yaml", "blocks: [qoute]");
    stays_after("qoute");
    server.save("config.yaml", "");
    stays_after("the file is empty");
    std::fs::remove_file(server.path("config.yaml")).unwrap();
    stays_after("cannot be read");
    std::fs::write(server.path("config.yaml"), "blocks: [quote]").unwrap();
    eventually("the mended file is in force", || has_schema(&server, "quote"));
}

#[test]
fn a_reload_revokes_a_profile_but_never_opens_the_service() {
    let server = with_teams().start();
    let status = |token| server.send_as(token, "GET", "/v1/prompt", "").status;
    server.save("config.yaml", "profiles: { audit: { tokenEnv: AUDIT_TOKEN } }");
    eventually("the token is revoked", || status("support-token") == 401);
    server.save("config.yaml", "dock: false");
    eventually("the reload is refused", || server.logs().contains("no profile left"));
    assert_eq!((status("audit-token"), server.get("/v1/prompt").status), (200, 401));
}
