//! Foresees that `--all` would take a slow solver hours.

use std::time::Duration;

use super::{CASES_A_RUN, suite};

/// A run that is quicker than this shows nothing but noise.
pub const MEASURABLE: Duration = Duration::from_millis(50);

/// How long `--all` would take, given the times of a whole run and of a single case, which is
/// mostly start-up. There is no telling unless the cases clearly add to that.
pub fn of_all(run: Duration, single: Duration) -> Option<String> {
    let cases = run.saturating_sub(single);
    let scale = suite::EVERYTHING as f64 / (CASES_A_RUN - 1) as f64;
    let minutes = cases.as_secs_f64() * scale / 60.0;
    (2 * cases > single).then(|| match minutes {
        ..90.0 => format!("about {minutes:.0} minutes"),
        _ => format!("about {:.0} hours", minutes / 60.0),
    })
}
