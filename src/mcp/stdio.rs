//! Standard input and output, a message a line.
//!
//! rmcp's own transport passes over a line that it cannot read, so a client would wait for ever on a
//! call that is too long or too deep. This one answers such a line, under its id where there is one.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::Arc;

use rmcp::model::{ClientJsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::service::ServerInitializeError;
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer, ServiceExt};
use serde::Deserialize;
use tokio::sync::mpsc;

use super::live::Live;
use super::{MAX_MESSAGE_BYTES, Server};
use crate::http::Service;

/// Serves one client, until it closes standard input.
pub(crate) async fn serve(service: Service, live: Option<Arc<Live>>) -> io::Result<()> {
    let (sender, messages) = mpsc::channel(1);
    let stopping = service.0.stopping.clone();
    std::thread::spawn(move || {
        let _ends_subscriptions = stopping.drop_guard();
        if let Err(error) = read_messages(io::stdin().lock(), &sender) {
            tracing::error!(%error, "the client is out of reach");
        }
    });
    match (Server { service, profile: None, base: None, live }).serve(Stdio(messages)).await {
        Ok(running) => running.waiting().await.map(drop).map_err(io::Error::other),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(io::Error::other(error)),
    }
}

struct Stdio(mpsc::Receiver<ClientJsonRpcMessage>);

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let written = tokio::task::spawn_blocking(move || write(&message));
        async { written.await? }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.0.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write(message: &ServerJsonRpcMessage) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    let mut output = io::stdout().lock();
    output.write_all(&line)?;
    output.flush()
}

fn read_messages(mut input: impl BufRead, sender: &mpsc::Sender<ClientJsonRpcMessage>) -> io::Result<()> {
    while !input.fill_buf()?.is_empty() {
        let mut rest = Line { input: &mut input, has_ended: false };
        let mut start = Vec::new();
        (&mut rest).take(MAX_MESSAGE_BYTES as u64 + 1).read_to_end(&mut start)?;
        let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start);
        let error = if start.len() > MAX_MESSAGE_BYTES {
            let cause = format!("the message is over the limit of {} MiB", MAX_MESSAGE_BYTES >> 20);
            ErrorData::invalid_request(cause, None)
        } else {
            match serde_json::from_slice(text) {
                // We ask nothing, so an answer means nothing.
                Ok(ClientJsonRpcMessage::Response(_) | ClientJsonRpcMessage::Error(_)) => continue,
                Ok(message) => match sender.blocking_send(message) {
                    Ok(()) => continue,
                    Err(_) => break,
                },
                Err(_) if text.trim_ascii().is_empty() => continue,
                Err(error) if error.is_data() => ErrorData::invalid_request("this is not a JSON-RPC 2.0 request", None),
                Err(error) => ErrorData::parse_error(format!("the message cannot be read: {error}"), None),
            }
        };
        let id = find_id(text.chain(&mut rest));
        io::copy(&mut rest, &mut io::sink())?;
        write(&ServerJsonRpcMessage::error(error, id))?;
    }
    Ok(())
}

/// Skipping a value needs no memory for it, and is not held to serde_json's limit on depth.
fn find_id(message: impl Read) -> Option<RequestId> {
    #[derive(Deserialize)]
    struct Envelope {
        id: RequestId,
    }
    serde_json::from_reader(BufReader::new(message)).ok().map(|Envelope { id }| id)
}

/// The input as far as its next line break.
struct Line<R> {
    input: R,
    has_ended: bool,
}

impl<R: BufRead> Read for Line<R> {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended {
            return Ok(0);
        }
        let mut piece = Vec::new();
        (&mut self.input).take(buffer.len() as u64).read_until(b'\n', &mut piece)?;
        self.has_ended = piece.ends_with(b"\n");
        buffer.write(&piece)
    }
}
