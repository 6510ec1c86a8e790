use std::io::Read;

use cardwright::{Engine, Options, Reply};

fn main() {
    let mut payload = Vec::new();
    std::io::stdin().read_to_end(&mut payload).expect("standard input is readable");
    match Engine::default().render(payload, &Options::default()) {
        Ok(rendered) if !std::env::args().any(|argument| argument == "json") => println!("{}", rendered.page(None)),
        outcome => println!("{}", serde_json::json!(Reply::from(&outcome))),
    }
}
