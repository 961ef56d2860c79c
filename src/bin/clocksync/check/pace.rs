//! Foresees that `--all` would take a slow solver hours.

use std::time::Duration;

/// A run that is quicker than this shows nothing but noise.
pub const MEASURABLE: Duration = Duration::from_millis(50);

/// How long `all` the cases would take, given the times of a `run` of some and of a `single` case,
/// which is mostly start-up. There is no telling unless the cases clearly add to that.
pub fn foresee(all: usize, (some, run): (usize, Duration), single: Duration) -> Option<String> {
    let cases = run.saturating_sub(single);
    let minutes = cases.as_secs_f64() / (some - 1) as f64 * all as f64 / 60.0;
    (2 * cases > single).then(|| match minutes {
        ..90.0 => format!("about {minutes:.0} minutes"),
        _ => format!("about {:.0} hours", minutes / 60.0),
    })
}
