//! The values of `--input` and `--output`.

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
