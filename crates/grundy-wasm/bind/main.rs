//! `grundy-bind WASM FOLDER` does the work of the wasm-bindgen command. That must be of the very
//! version of the library, which one lock file ensures.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: grundy-bind WASM FOLDER".into());
    };
    Ok(Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?)
}
