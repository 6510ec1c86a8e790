//! Preview links, through the router and without a socket.
#![no_main]

use std::io::Write;
use std::sync::LazyLock;

use axum::Router;
use axum::body::Body;
use axum::http::Request;
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use cardwright::Config;
use cardwright::http::{Service, Settings};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use tokio::runtime::{Builder, Runtime};
use tower_service::Service as _;

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Builder::new_current_thread().enable_time().build().unwrap());
static ROUTER: LazyLock<Router> =
    LazyLock::new(|| Service::new(Config::default(), Settings::default()).unwrap().router());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(bytes).unwrap();
    // The input stands for each layer of a link in turn: its text, its compressed data, and what that holds.
    let layers = [
        String::from_utf8_lossy(bytes).into_owned(),
        format!("1.{}", BASE64.encode(bytes)),
        format!("1.{}", BASE64.encode(packed.finish().unwrap())),
    ];
    for link in layers {
        let request = Request::get(format!("/v1/previews/{link}")).header("host", "localhost").body(Body::empty());
        let Ok(request) = request else { continue };
        let Ok(response) = RUNTIME.block_on(async { ROUTER.clone().call(request).await });
        assert!(!response.status().is_server_error());
    }
});
