//! The page's routes, for a web worker. The page cancels work by ending the worker.

use std::time::Duration;

use grundy::{Budget, Progress, Route};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Whether the worker's global `listener` wants to hear of progress now.
    #[wasm_bindgen(js_namespace = listener, js_name = isDue)]
    fn is_due() -> bool;

    #[wasm_bindgen(js_namespace = listener)]
    fn hear(progress: &str);
}

/// The JSON that the server would send for `request`, or nothing if there is no such route.
#[wasm_bindgen]
pub fn answer(route: &str, request: &str, seconds: u32, mebibytes: u32) -> Option<String> {
    let tell = |progress: &Progress| {
        if is_due() {
            hear(&json!({ "progress": progress }).to_string());
        }
    };
    let budget = Budget::new()
        .time_limit(Duration::from_secs(seconds.into()))
        .memory_limit(u64::from(mebibytes) << 20)
        .on_progress(tell);
    let answer = Route::named(route)?.answer(request.as_bytes(), &budget);
    Some(answer.unwrap_or_else(|error| json!({ "error": error }).to_string()))
}
