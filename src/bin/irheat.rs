//! The `irheat` command.

// A run is short, and the system's allocator spends a third of it on page faults and free lists.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    irheat::internals::run_command()
}
