//! Connections: accepting them, limiting how long they idle, and draining them.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::serve::Listener;
use futures_util::{FutureExt, TryFutureExt};
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::timeout;

use super::Service;

/// How long open connections may still bring a request once the listener has closed.
const LAST_CALL: Duration = Duration::from_millis(250);
/// How long the rest of a refused body is read and thrown away.
const LINGER: Duration = Duration::from_secs(2);

impl Service {
    /// Serves `router` until `stop` completes, and then until the requests in progress are answered.
    ///
    /// Unlike `axum::serve`, it holds idle connections and the wait at the end to the time limit.
    pub async fn serve(&self, mut listener: TcpListener, router: Router, stop: impl Future<Output = ()>) {
        // Each connection holds a receiver, on which it is told to close.
        let connections = watch::Sender::new(());
        let converse = |stream| tokio::spawn(self.clone().converse(stream, router.clone(), connections.subscribe()));
        let mut stop = pin!(stop);
        loop {
            tokio::select! {
                (stream, _) = Listener::accept(&mut listener) => converse(stream),
                () = &mut stop => break,
            };
        }
        self.0.stopping.cancel();
        // The system has already told these clients that they are connected.
        while let Some(Ok((stream, _))) = TcpListener::accept(&listener).now_or_never() {
            converse(stream);
        }
        drop(listener);
        if connections.receiver_count() > 0 {
            tokio::time::sleep(LAST_CALL).await;
        }
        connections.send_replace(());
        // One time limit for a body to arrive, and one for its answer.
        if timeout(self.0.settings.timeout.saturating_mul(2), connections.closed()).await.is_err() {
            tracing::warn!("closing connections that did not finish in time");
        }
    }

    async fn converse(self, mut stream: TcpStream, router: Router, mut closing: watch::Receiver<()>) {
        // An error on a connection is the client's going away, and concerns nobody else.
        let _ = stream.set_nodelay(true);
        let (router, idle_limit) = (TowerToHyperService::new(router), self.0.settings.timeout);
        let answer = service_fn(move |request| {
            let service = self.clone();
            router.call(request).map_ok(move |mut response| {
                if service.0.stopping.is_cancelled() {
                    response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
                }
                response
            })
        });
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(idle_limit);
        {
            let mut connection = pin!(builder.serve_connection(TokioIo::new(&mut stream), answer));
            tokio::select! {
                biased;
                _ = connection.as_mut() => {}
                _ = closing.changed() => {
                    connection.as_mut().graceful_shutdown();
                    let _ = connection.await;
                    return;
                }
            }
        }
        // Closing with input unread resets the connection, and the client would miss our answer.
        let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
    }
}
