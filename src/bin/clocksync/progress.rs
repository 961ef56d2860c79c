//! Progress on standard error, which is drawn only on a terminal.

use std::io::{self, IsTerminal, Read};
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

/// An input that shows how much of it has been read.
pub struct Watched {
    reader: Box<dyn Read + Send>,
    pub bar: Option<ProgressBar>,
}

impl Watched {
    /// There is no bar where it would mix with the answers, or with cases being typed.
    pub fn new(input: Input) -> Self {
        let wanted =
            io::stderr().is_terminal() && !io::stdout().is_terminal() && !input.is_terminal;
        let template = match input.bytes {
            Some(_) => "{wide_bar} {bytes} of {total_bytes}, {eta} left",
            None => "{spinner} {bytes} read, {bytes_per_sec}",
        };
        Self { reader: input.reader, bar: wanted.then(|| bar(input.bytes, template)) }
    }
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.reader.read(buffer)?;
        self.bar.iter().for_each(|bar| advance(bar, bytes as u64));
        Ok(bytes)
    }
}
