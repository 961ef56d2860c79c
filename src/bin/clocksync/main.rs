//! The `clocksync` command. Each subcommand has a file.

mod cases;
mod check;
mod completions;
mod dealer;
#[cfg(unix)]
mod descriptor;
mod destination;
mod exit;
mod explain;
mod export;
mod format;
mod generate;
mod input;
mod mistyped;
mod output;
mod progress;
mod reading;
#[path = "../../regular_file.rs"]
mod regular_file;
mod replacement;
mod solve;
mod verify;
#[cfg(windows)]
mod wildcards;
mod words;

use std::env;
use std::process::{self, ExitCode};

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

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
  clocksync cases.txt                         Answer each case in a file
  clocksync --table flat huge.txt > answers   Answer a huge batch fastest
  clocksync --append boards.csv -o out.csv    Put a column of answers in a table
  clocksync generate 30 | clocksync           Make 30 cases, and answer them
  clocksync explain cases.txt                 Show which switches to press
  clocksync check -- ./my-solution            Find a case that a program gets wrong
  clocksync export --format c -o clocksync.h  Put the table in a C header
  clocksync verify                            Prove that the tables are complete";

// Deferred, so that a small run does not pay for setting up the other subcommands.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Answer each case with its fewest presses, or -1 (the default command)
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
    /// Show the presses that solve each case, or a proof that none do
    #[command(after_help = explain::EXAMPLES)]
    Explain(explain::Args),
    /// Judge another program's answers against the table
    #[command(after_help = check::EXAMPLES)]
    Check(check::Args),
    /// Make repeatable cases
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Args),
    /// Prove that the built-in tables, or an exported one, are right and complete
    #[command(after_help = verify::EXAMPLES)]
    Verify(verify::Args),
    /// Write the table out for other languages and tools
    #[command(after_help = export::EXAMPLES)]
    Export(export::Args),
    /// Print a script that completes this command in a shell
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::Args),
}

/// Exits on bad usage.
fn parse_arguments() -> Command {
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(env::args_os());
    let cli = matches.and_then(|matches| Cli::from_arg_matches(&matches));
    let shows_help = cli.as_ref().is_err_and(|error| !error.use_stderr());
    if !shows_help && let Some(message) = mistyped::subcommand(&command) {
        if cli.is_ok_and(|cli| cli.solve.cases.files.len() == 1) {
            // This may as well be a file that is missing, which is not bad usage.
            exit::say(message);
            process::exit(1);
        }
        command.error(ErrorKind::InvalidSubcommand, message).exit();
    }
    let cli = cli.unwrap_or_else(|error| error.exit());
    let chosen = cli.command.unwrap_or(Command::Solve(cli.solve));
    let conflict = match &chosen {
        Command::Solve(args) => args.conflict().map(String::from),
        Command::Check(args) => args.conflict(),
        _ => None,
    };
    if let Some(message) = conflict {
        command.error(ErrorKind::ArgumentConflict, message).exit();
    }
    chosen
}

/// Expands the files that a command reads. The value of `-o` and the words under `check` stay as they are.
#[cfg(windows)]
fn expand_wildcards(mut command: Command) -> anyhow::Result<Command> {
    match &mut command {
        Command::Solve(solve::Args { cases, .. })
        | Command::Explain(explain::Args { cases, .. }) => {
            let expanded = cases.files.drain(..).map(wildcards::expand);
            cases.files = expanded.collect::<Result<Vec<_>, _>>()?.concat();
        }
        Command::Verify(verify::Args { table_file: Some(path), .. }) => {
            let mut paths = wildcards::expand(path.clone())?;
            anyhow::ensure!(paths.len() == 1, "{path:?} matches several files, expected one");
            *path = paths.remove(0);
        }
        _ => {}
    }
    Ok(command)
}

fn run(command: Command) -> anyhow::Result<()> {
    #[cfg(windows)]
    let command = expand_wildcards(command)?;
    match command {
        Command::Solve(args) => solve::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Check(args) => check::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Export(args) => export::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
    }
}

fn main() -> ExitCode {
    run(parse_arguments())
        .map_or_else(|error| exit::report(None, error.as_ref()).into(), |()| ExitCode::SUCCESS)
}
