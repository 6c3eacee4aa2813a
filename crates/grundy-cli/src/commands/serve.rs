//! `grundy serve`

use std::net::{Ipv4Addr, TcpListener};

use clap::Args;
use grundy::{Error, Result, phrase, say};

use crate::language::{text, words};
use crate::{Limits, console, server};

#[derive(Args)]
#[command(after_help = words(phrase!(help_about_serve)))]
pub struct Serve {
    #[arg(long, default_value_t = 8846)]
    #[arg(help = words(phrase!(help_port)))]
    port: u16,
}

impl Serve {
    pub fn run(self, limits: &Limits) -> Result<()> {
        let failed = |error| {
            Error::failed(say!(cannot_listen, port = self.port), error).with_hint(say!(any_port))
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        console::print(|out| {
            writeln!(out, "{}", text(say!(serving, address = address.to_string())))
        })?;
        server::serve(&listener, limits);
        Ok(())
    }
}
