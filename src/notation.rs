//! How hours are spelled and separated in text.

pub fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']' | '"');
    text.split(separates).filter(|field| !field.is_empty())
}

/// The quarter turns past 12 of the hour that a field spells.
#[inline]
pub fn parse_turns(field: &str) -> Option<u32> {
    turns_of_hour(parse_digits(field)?)
}

#[inline]
pub fn turns_of_hour(hour: u8) -> Option<u32> {
    matches!(hour, 0 | 3 | 6 | 9 | 12).then_some(u32::from(hour) / 3 % 4)
}

/// Parses a whole number, without the plus sign that `str::parse` allows.
#[inline]
pub fn parse_digits<T: core::str::FromStr>(field: &str) -> Option<T> {
    field.parse().ok().filter(|_| !field.starts_with('+'))
}
