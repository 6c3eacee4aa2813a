//! The `grundy` command.

fn main() -> std::process::ExitCode {
    grundy_cli::run(std::env::args_os(), None).into()
}
