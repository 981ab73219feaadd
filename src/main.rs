fn main() -> std::process::ExitCode {
    idlequest::main()
}
