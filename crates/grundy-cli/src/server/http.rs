//! As much HTTP as the page needs: one bounded request a connection.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use grundy::{Message, say};

const MAX_HEAD_BYTES: usize = 64 << 10;
pub const MAX_BODY_BYTES: usize = 4 << 20;
/// How long a client has to send its request, and to take each piece of the answer.
const PATIENCE: Duration = Duration::from_secs(10);

const SAFETY: &str = "\
Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r
X-Content-Type-Options: nosniff\r
Referrer-Policy: no-referrer\r
Cross-Origin-Resource-Policy: same-origin\r
Cache-Control: no-store\r
Connection: close\r
";

/// A status, with the words for the user.
pub struct Refusal(pub u16, pub Message);

pub struct Request {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn read(stream: &TcpStream) -> Result<Self, Refusal> {
        let deadline = Instant::now() + PATIENCE;
        let more = |bytes: &mut Vec<u8>| {
            let mut piece = [0; 1 << 14];
            let timed =
                stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())));
            match timed.and_then(|()| { stream }.read(&mut piece)) {
                Ok(count @ 1..) => bytes.extend_from_slice(&piece[..count]),
                _ => return Err(Refusal(408, say!(request_cut))),
            }
            Ok(())
        };
        let mut bytes = Vec::new();
        let mut request = loop {
            more(&mut bytes)?;
            if let Some(request) = Self::parse(&bytes)? {
                break request;
            }
        };
        let length = match (
            request.header("content-length").map_or(Ok(0), str::parse),
            request.header("transfer-encoding"),
        ) {
            (Ok(length @ ..=MAX_BODY_BYTES), None) => length,
            (Ok(_), None) => {
                return Err(Refusal(413, say!(request_too_long, most = MAX_BODY_BYTES >> 20)));
            }
            _ => return Err(Refusal(411, say!(request_needs_length))),
        };
        if request.header("expect") == Some("100-continue") && request.body.len() < length {
            // If this fails, so does the read after it.
            let _ = { stream }.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        }
        while request.body.len() < length {
            more(&mut request.body)?;
        }
        request.body.truncate(length);
        Ok(request)
    }

    /// `None` if the head goes on.
    fn parse(bytes: &[u8]) -> Result<Option<Self>, Refusal> {
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut head = httparse::Request::new(&mut headers);
        match head.parse(bytes).map_err(|error| Refusal(400, error.to_string().into()))? {
            httparse::Status::Partial if bytes.len() > MAX_HEAD_BYTES => {
                Err(Refusal(431, say!(request_head_too_long)))
            }
            httparse::Status::Partial => Ok(None),
            httparse::Status::Complete(length) => Ok(Some(Self {
                method: head.method.unwrap_or_default().into(),
                path: head.path.unwrap_or_default().split('?').next().unwrap_or_default().into(),
                headers: head
                    .headers
                    .iter()
                    .map(|header| {
                        (
                            header.name.to_lowercase(),
                            String::from_utf8_lossy(header.value).to_lowercase(),
                        )
                    })
                    .collect(),
                body: bytes[length..].into(),
            })),
        }
    }

    /// In lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known == name).map(|(_, value)| value.trim())
    }
}

/// Starts an answer. Without a `length`, it ends when the connection does.
pub fn begin(
    mut stream: &TcpStream,
    status: u16,
    kind: &str,
    length: Option<usize>,
) -> io::Result<()> {
    stream.set_write_timeout(Some(PATIENCE))?;
    let length = length.map(|length| format!("Content-Length: {length}\r\n")).unwrap_or_default();
    let phrase = if status == 200 { "OK" } else { "Refused" };
    stream.write_all(format!("HTTP/1.1 {status} {phrase}\r\nContent-Type: {kind}; charset=utf-8\r\n{length}{SAFETY}\r\n").as_bytes())
}

/// Sends a whole answer; to a request for the head alone, without its `body`.
pub fn respond(
    mut stream: &TcpStream,
    status: u16,
    kind: &str,
    body: &str,
    is_head: bool,
) -> io::Result<()> {
    begin(stream, status, kind, Some(body.len()))?;
    stream.write_all(if is_head { b"" } else { body.as_bytes() })
}

/// Closing with input unread would reset the connection, and the client might lose the answer.
pub fn close(mut stream: &TcpStream) -> io::Result<()> {
    stream.shutdown(Shutdown::Write)?;
    stream.set_read_timeout(Some(Duration::from_millis(200)))?;
    let began = Instant::now();
    while began.elapsed() < Duration::from_secs(1) && stream.read(&mut [0; 1 << 14])? > 0 {}
    Ok(())
}

/// Whether the client has gone away.
pub fn is_abandoned(stream: &TcpStream) -> bool {
    let peeked = stream
        .set_read_timeout(Some(Duration::from_millis(1)))
        .and_then(|()| stream.peek(&mut [0]));
    peeked.map_or_else(
        |error| !matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut),
        |count| count == 0,
    )
}
