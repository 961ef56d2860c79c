//! `clocksync completions`

use anyhow::Result;
use clap_complete::Shell;

use crate::output;

pub const EXAMPLES: &str = "\
Examples:
  source <(clocksync completions bash)
  clocksync completions fish > ~/.config/fish/completions/clocksync.fish";

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will run the script
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> Result<()> {
    // Into memory first, because `generate` panics on a failed write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, env!("CARGO_BIN_NAME"), &mut script);
    output::print(script)
}
