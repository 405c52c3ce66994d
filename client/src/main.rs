//! `ttt-client`: plays a game in a terminal.

fn main() -> std::process::ExitCode {
    ttt_client::main()
}
