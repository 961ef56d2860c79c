//! How hours are spelled and separated in text.

/// What may stand between the cells of a table, besides runs of spaces. The likeliest is first.
pub const DELIMITERS: [u8; 4] = *b",;\t|";

pub const OPENING_BRACKETS: [char; 3] = ['[', '(', '{'];
pub const CLOSING_BRACKETS: [char; 3] = [']', ')', '}'];

#[inline]
pub fn separates(c: char) -> bool {
    matches!(c, '"' | '\'' | '\u{feff}')
        || DELIMITERS.map(char::from).contains(&c)
        || c.is_whitespace()
        || OPENING_BRACKETS.contains(&c)
        || CLOSING_BRACKETS.contains(&c)
}

pub fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(separates).filter(|field| !field.is_empty())
}

/// How many of a text's fields are hours.
#[cfg(feature = "std")]
pub fn hours_in(text: &str) -> usize {
    fields(text).filter_map(parse_turns).count()
}

/// Whether a field is any number at all, such as `3.5` or `-3`.
#[cfg(feature = "std")]
pub fn is_number(field: &[u8]) -> bool {
    // `inf` and `nan` would parse too.
    field.iter().any(u8::is_ascii_digit)
        && str::from_utf8(field).is_ok_and(|field| field.parse::<f64>().is_ok())
}

/// The quarter turns past 12 of the hour that a field spells, as any decimal number.
#[inline]
pub fn parse_turns(field: &str) -> Option<u32> {
    turns_of_hour(field.parse().ok().or_else(|| parse_decimal(field))?)
}

#[inline]
pub fn turns_of_hour(hour: u8) -> Option<u32> {
    matches!(hour, 0 | 3 | 6 | 9 | 12).then_some(u32::from(hour) / 3 % 4)
}

/// Parses a whole number with a point or an exponent. An `f64` would round
/// `12.0000000000000000001` to 12, so the significant digits are counted too.
fn parse_decimal(field: &str) -> Option<u8> {
    let value: f64 = field.parse().ok()?;
    let digits = field.split(['e', 'E']).next()?.trim_matches(['+', '-', '0', '.']);
    let whole = value as u8;
    let is_exact = if whole == 0 { digits.is_empty() } else { digits.len() <= "1.2".len() };
    (is_exact && f64::from(whole) == value).then_some(whole)
}
