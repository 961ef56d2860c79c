//! Progress on standard error, which is drawn only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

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
