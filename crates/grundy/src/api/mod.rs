//! Answers as JSON, and the questions of the page.

mod clicks;
mod contest;
mod json;
mod play;
mod question;
mod routes;
mod study;

pub use routes::Route;
