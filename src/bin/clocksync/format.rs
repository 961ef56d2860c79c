//! The values of `--input-format` and `--output-format`.

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Packed,
}

impl From<Format> for clocksync::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Packed => Self::Packed,
        }
    }
}
