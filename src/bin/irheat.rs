//! The `irheat` command.

fn main() -> std::process::ExitCode {
    irheat::cli::main()
}
