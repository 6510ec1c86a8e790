//! Mounts the service in an axum application of your own.
//!
//! Run `cargo run --example mount`, and open the address that it prints.

use axum::Router;
use axum::routing::get;
use cardwright::Config;
use cardwright::http::{Service, Settings};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut config = Config::default();
    config.max_blocks = 8;
    let cards = Service::new(config, Settings::default())?;
    let app = Router::new().route("/", get("The rest of your application")).nest("/cards", cards.router());

    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    println!("The playground is at http://{}/cards", listener.local_addr()?);
    Ok(axum::serve(listener, app).await?)
}
