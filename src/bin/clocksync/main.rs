//! The `clocksync` command. Each subcommand has a file.

mod exit;
mod format;
mod generate;
mod input;
mod output;
mod progress;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Finds the fewest switch presses that bring all 16 clocks of a CLOCKSYNC board to 12
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

const EXAMPLES: &str = "\
Examples:
  clocksync cases.txt                       Answer each case in a file
  clocksync generate 30 | clocksync         Make 30 cases, and answer them";

#[derive(Subcommand)]
enum Command {
    /// Answer each case with its fewest presses, or -1 (the default command)
    Solve(solve::Args),
    /// Make repeatable cases
    Generate(generate::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(args) => solve::run(args),
        Command::Generate(args) => generate::run(args),
    };
    outcome.map_or_else(|error| exit::report(error.as_ref()).into(), |()| ExitCode::SUCCESS)
}
