//! Progress on standard error, which is drawn only on a terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::input::Input;

/// A run that ends sooner than this draws nothing.
const QUIET_START: Duration = Duration::from_millis(500);

/// A bar that stays hidden until [`advance`] finds that the run is a long one.
pub fn bar(length: Option<u64>, template: &str) -> ProgressBar {
    ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden())
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

pub fn advance(bar: &ProgressBar, steps: u64) {
    if bar.is_hidden() && bar.elapsed() > QUIET_START {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    bar.inc(steps);
}

/// There is no bar where it would mix with the answers, or with cases being typed.
pub fn of_input(input: &Input) -> Option<ProgressBar> {
    let wanted =
        io::stderr().is_terminal() && !io::stdout().is_terminal() && !input.file.is_terminal();
    wanted.then(|| match input.length() {
        length @ Some(_) => bar(length, "{wide_bar} {bytes} of {total_bytes}, {eta} left"),
        None => bar(None, "{spinner} {bytes} read, {bytes_per_sec}"),
    })
}
