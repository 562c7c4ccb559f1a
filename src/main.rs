fn main() -> std::process::ExitCode {
    hushfire::run_command_line()
}
