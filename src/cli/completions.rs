//! `cardwright completions`: a completion script for a shell.

use clap::CommandFactory;
use clap_complete::Shell;

use super::output::Output;
use super::{Cli, Exit, Outcome};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(cardwright completions bash)")]
pub(super) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn run(Args { shell }: Args) -> Outcome {
    // clap_complete panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cardwright", &mut script);
    Output::default().write(&script, "txt")?;
    Ok(Exit::Done)
}
