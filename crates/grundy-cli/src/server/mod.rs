//! The page's server. It answers its own machine and its own page only.

mod http;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use grundy::{Budget, Locale, Progress, Route, say};
use http::{Refusal, Request};
use serde_json::json;

use crate::Limits;

const MOST_CONNECTIONS: usize = 64;
const MOST_JOBS: usize = 6;
const JOB_TIME: Duration = Duration::from_secs(20);
const JOB_MEMORY: u64 = 512 << 20;
const JOB_STACK: usize = 8 << 20;
const REPORT_EVERY: Duration = Duration::from_millis(100);
const JSON: &str = "application/json";
const JSON_LINES: &str = "application/x-ndjson";

macro_rules! files {
    ($($kind:literal: $($name:literal)*;)*) => {
        &[$($(($name, $kind, include_str!(concat!("../../web/", $name))),)*)*]
    };
}

const FILES: &[(&str, &str, &str)] = files! {
    "text/html": "index.html";
    "text/css": "style.css" "boards.css";
    "image/svg+xml": "icon.svg";
    "text/javascript":
        "main.js" "core/dom.js" "core/engine.js" "core/fields.js" "core/job.js" "core/state.js"
        "core/words.js" "parts/advice.js" "parts/aids.js" "parts/amounts.js" "parts/automaton.js"
        "parts/boards.js" "parts/choosing.js" "parts/code.js" "parts/editor.js" "parts/gallery.js"
        "parts/judged.js" "parts/law.js" "parts/match.js" "parts/picture.js" "parts/program.js"
        "parts/quotient.js" "parts/roving.js" "parts/syntax.js" "parts/table.js" "parts/verdict.js"
        "views/contest.js" "views/explore.js" "views/learn.js" "views/play.js" "views/solve.js"
        "views/tools.js";
};

/// One of a limited number of places, given back when it is dropped.
struct Place<'a>(&'a AtomicUsize);

impl<'a> Place<'a> {
    fn take(taken: &'a AtomicUsize, most: usize) -> Option<Self> {
        taken
            .fetch_update(Relaxed, Relaxed, |count| (count < most).then_some(count + 1))
            .ok()
            .map(|_| Self(taken))
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

struct Server<'a> {
    limits: &'a Limits,
    jobs: AtomicUsize,
}

pub fn serve(listener: &TcpListener, limits: &Limits) {
    let (server, connections) =
        (&Server { limits, jobs: AtomicUsize::new(0) }, AtomicUsize::new(0));
    thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            // Nobody is left to tell of a connection that fails.
            match Place::take(&connections, MOST_CONNECTIONS) {
                Some(place) => drop(
                    thread::Builder::new()
                        .spawn_scoped(scope, move || drop((server.answer(&stream), place))),
                ),
                None => drop(refuse(&stream, Refusal(503, say!(too_many_connections)), false)),
            }
        }
    });
}

fn refuse(stream: &TcpStream, Refusal(status, message): Refusal, is_head: bool) -> io::Result<()> {
    // The request may not have been read as far as its language.
    let each: BTreeMap<_, _> =
        Locale::all().map(|locale| (locale.tag(), message.text(locale))).collect();
    let error = json!({ "kind": "request", "message": message.to_string(), "messages": each });
    http::respond(stream, status, JSON, &json!({ "error": error }).to_string(), is_head)
}

/// Another site could reach the port through the user's browser, but not under these names. The
/// port is the one that the browser sees, which is not ours if it is forwarded.
fn check(request: &Request) -> Result<(), Refusal> {
    let port = |host: &str| {
        let port =
            ["127.0.0.1", "localhost", "[::1]"].iter().find_map(|name| host.strip_prefix(name))?;
        if port.is_empty() { Some(80u16) } else { port.strip_prefix(':')?.parse().ok() }
    };
    let ours = request.header("host").and_then(port);
    let origin =
        request.header("origin").map(|origin| origin.strip_prefix("http://").and_then(port));
    match ours.is_some() && origin.is_none_or(|origin| origin == ours) {
        true => Ok(()),
        false => Err(Refusal(403, say!(only_own_page))),
    }
}

impl Server<'_> {
    fn answer(&self, stream: &TcpStream) -> io::Result<()> {
        let request = Request::read(stream);
        let is_head = request.as_ref().is_ok_and(|request| request.method == "HEAD");
        match request
            .and_then(|request| check(&request).and_then(|()| self.route(&request, stream)))
        {
            Ok(sent) => sent?,
            Err(refusal) => refuse(stream, refusal, is_head)?,
        }
        http::close(stream)
    }

    fn route(&self, request: &Request, stream: &TcpStream) -> Result<io::Result<()>, Refusal> {
        let name = if request.path == "/" {
            "index.html"
        } else {
            request.path.strip_prefix('/').unwrap_or("")
        };
        // The page needs its words even while every place for a job is taken.
        let words = Route::named("words").filter(|_| name == "words.json");
        let words = words.and_then(|words| words.answer(b"", &Budget::new()).ok());
        let (file, job) = (
            FILES
                .iter()
                .copied()
                .find(|file| file.0 == name)
                .or(words.as_deref().map(|words| (name, JSON, words))),
            name.strip_prefix("api/").and_then(Route::named),
        );
        match (&request.method[..], file, job) {
            (method @ ("GET" | "HEAD"), Some((_, kind, text)), _) => {
                Ok(http::respond(stream, 200, kind, text, method == "HEAD"))
            }
            ("POST", _, Some(job)) => {
                let busy = || Refusal(503, say!(too_many_jobs, most_jobs = MOST_JOBS));
                let _place = Place::take(&self.jobs, MOST_JOBS).ok_or_else(busy)?;
                Ok(self.work(job, request, stream))
            }
            (_, None, None) => Err(Refusal(404, say!(no_such_page))),
            _ => Err(Refusal(405, say!(wrong_method))),
        }
    }

    /// Runs a job until it ends or its client leaves. One that accepts JSON lines hears of progress.
    fn work(&self, job: Route, request: &Request, mut stream: &TcpStream) -> io::Result<()> {
        let (is_cancelled, latest) =
            (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(None::<Progress>)));
        let heard = latest.clone();
        let budget = self
            .limits
            .budget(Some(JOB_TIME))
            .memory_limit(self.limits.memory_or(JOB_MEMORY))
            .cancel_on(is_cancelled.clone());
        let budget = budget.on_progress(move |progress| {
            drop(heard.lock().map(|mut latest| *latest = Some(*progress)))
        });
        let is_streamed = request.header("accept") == Some(JSON_LINES);
        if is_streamed {
            http::begin(stream, 200, JSON_LINES, None)?;
        }
        let (sender, outcome) = mpsc::channel();
        let (status, reply) = thread::scope(|scope| {
            thread::Builder::new().stack_size(JOB_STACK).spawn_scoped(scope, move || {
                drop(sender.send(job.answer(&request.body, &budget)))
            })?;
            loop {
                match outcome.recv_timeout(REPORT_EVERY) {
                    Ok(Ok(answer)) => return Ok((200, answer)),
                    Ok(Err(error)) => return Ok(failure(&error)),
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(io::Error::other(say!(job_failed)));
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                }
                let progress =
                    latest.lock().ok().and_then(|latest| *latest).filter(|_| is_streamed);
                let report = progress.map(|progress| json!({ "progress": progress }));
                if http::is_abandoned(stream)
                    || report.is_some_and(|report| {
                        stream.write_all(format!("{report}\n").as_bytes()).is_err()
                    })
                {
                    is_cancelled.store(true, Relaxed);
                }
            }
        })?;
        match is_streamed {
            true => stream.write_all((reply + "\n").as_bytes()),
            false => http::respond(stream, status, JSON, &reply, false),
        }
    }
}

fn failure(error: &grundy::Error) -> (u16, String) {
    let status = if error.kind().is_of_input() { 400 } else { 422 };
    (status, json!({ "error": error }).to_string())
}
