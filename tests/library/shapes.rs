//! The shapes in which people write cases. The internal tests and the benchmark share this file.

#![allow(dead_code, reason = "each user needs a part")]

/// A case's values, row by row.
pub type Rows = Vec<Vec<u8>>;

/// In `start`, `{n}` stands for the count, and in `case`, for the case's number.
/// Anywhere, `~` stands for up to two spaces, which vary.
#[derive(Clone, Copy)]
pub struct Shape {
    pub name: &'static str,
    pub start: &'static str,
    /// The text before a case's values and after them.
    pub case: [&'static str; 2],
    pub row_length: usize,
    pub between_values: &'static str,
    pub between_rows: &'static str,
    pub between_cases: &'static str,
    /// After every so many cases, this stands between cases instead.
    pub every: (usize, &'static str),
    pub end: &'static str,
    /// How 12, 3, 6 and 9 are spelled.
    pub hours: [&'static str; 4],
    /// What is written for [`EMPTY`].
    pub empty: &'static str,
    /// Which clock each value is.
    pub order: [usize; 16],
}

pub const LINES: Shape = Shape {
    name: "lines",
    start: "",
    case: ["", ""],
    row_length: 16,
    between_values: " ",
    between_rows: "\n",
    between_cases: "\n",
    every: (usize::MAX, ""),
    end: "\n",
    hours: ["12", "3", "6", "9"],
    empty: "",
    order: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
};
const COMMAS: Shape = Shape { name: "commas", between_values: ",", ..LINES };
const LISTS: Shape =
    Shape { name: "a list a line", case: ["[", "]"], between_values: ", ", ..LINES };
const GRIDS: Shape = Shape { name: "4x4 grids", row_length: 4, between_cases: "\n\n", ..LINES };
const JSON: Shape =
    Shape { name: "JSON on one line", start: "[", between_cases: ", ", end: "]", ..LISTS };
pub const LIST_COLUMN: Shape =
    Shape { name: "CSV of one list column", start: "board\n", case: ["\"[", "]\""], ..LISTS };
pub const JUDGE: Shape = Shape { name: "judge lines", start: "{n}\n", ..LINES };
pub const CSV: Shape = Shape {
    name: "CSV with a header and an index",
    start: ",c0,c1,c2,c3,c4,c5,c6,c7,c8,c9,c10,c11,c12,c13,c14,c15\n",
    case: ["{n},", ""],
    ..COMMAS
};

const CLOCK_NAMES: &str = "c0,c1,c2,c3,c4,c5,c6,c7,c8,c9,c10,c11,c12,c13,c14,c15\n";
const FLOATS: [&str; 4] = ["12.0", "3.0", "6.0", "9.0"];

/// The clocks when their names are sorted: c0, c1, c10, c11, ...
const BY_NAME: [usize; 16] = [0, 1, 10, 11, 12, 13, 14, 15, 2, 3, 4, 5, 6, 7, 8, 9];

pub const COMMENTED: Shape =
    Shape { name: "a comment on each row", case: ["", " # case ({n})"], ..LINES };

const LONG_NOTES: Shape = Shape {
    name: "CSV with notes of several lines",
    start: "c0,c1,c2,c3,c4,c5,c6,c7,c8,c9,c10,c11,c12,c13,c14,c15,note\n",
    case: ["", ",\"as \"\"case {n}\"\":\n3,3,3,3,3,3,3,3,3,3,3,3,3,3,3\n\""],
    ..COMMAS
};

/// The pattern kernel reads these, and the benchmark times them.
pub const COMMON: &[Shape] = &[
    JUDGE,
    Shape { name: "CRLF", between_cases: "\r\n", end: "\r\n", ..LINES },
    COMMAS,
    Shape { name: "semicolons", between_values: ";", ..LINES },
    Shape { name: "tabs", between_values: "\t", ..LINES },
    Shape { name: "0 for 12", hours: ["0", "3", "6", "9"], ..LINES },
    LISTS,
    GRIDS,
    JSON,
    LIST_COLUMN,
];

/// The cell kernel reads these, and the benchmark times them.
pub const TABLES: &[Shape] = &[
    Shape { name: "CSV with only clocks", start: CLOCK_NAMES, ..COMMAS },
    CSV,
    Shape { name: "R's `write.csv`", case: ["\"{n}\",", ""], ..CSV },
    Shape {
        name: "CSV with a 32-character id",
        case: ["0123456789abcdef012345678-{n},", ""],
        ..CSV
    },
    Shape {
        name: "CSV with ids, quoted notes and CRLF",
        start: "id,c0,c1,c2,c3,c4,c5,c6,c7,c8,c9,c10,c11,c12,c13,c14,c15,note\r\n",
        case: ["case-{n},", ",\"checked, twice\""],
        between_cases: "\r\n",
        end: "\r\n",
        ..COMMAS
    },
    Shape { name: "CSV with `12.0`", hours: FLOATS, ..CSV },
    Shape {
        name: "CSV with every cell quoted",
        case: ["\"{n}\",\"", "\""],
        between_values: "\",\"",
        ..CSV
    },
    Shape {
        name: "clock columns that are not side by side",
        start: "c0,c1,c2,c3,c4,c5,c6,c7,half,c8,c9,c10,c11,c12,c13,c14,c15\n",
        row_length: 8,
        between_rows: ",x,",
        ..COMMAS
    },
    Shape {
        name: "CSV with its columns sorted by name",
        start: "c0,c1,c10,c11,c12,c13,c14,c15,c2,c3,c4,c5,c6,c7,c8,c9\n",
        order: BY_NAME,
        ..COMMAS
    },
    Shape {
        name: "Markdown",
        start: "|c0|c1|c2|c3|c4|c5|c6|c7|c8|c9|c10|c11|c12|c13|c14|c15|\n|--|--|\n",
        case: ["| ", " |"],
        between_values: " | ",
        ..LINES
    },
    Shape {
        name: "R's `write.table`",
        start: "\"V1\" \"V2\" \"V3\" \"V4\" \"V5\" \"V6\" \"V7\" \"V8\" \
                \"V9\" \"V10\" \"V11\" \"V12\" \"V13\" \"V14\" \"V15\" \"V16\"\n",
        case: ["\"{n}\" ", ""],
        ..LINES
    },
    Shape {
        name: "quoted CSV with its columns sorted by name",
        start: "\"\";V1;V10;V11;V12;V13;V14;V15;V16;V2;V3;V4;V5;V6;V7;V8;V9;\"note\";\r\n",
        case: ["\"{n}\";\"", "\";\"3; or #6\";"],
        between_values: "\";\"",
        between_cases: "\r\n",
        order: [0, 9, 10, 11, 12, 13, 14, 15, 1, 2, 3, 4, 5, 6, 7, 8],
        ..LINES
    },
];

/// Rows with no header that no pattern fits. The cell kernel reads them, and the benchmark times them.
pub const RAGGED: &[Shape] = &[
    Shape { name: "random trailing spaces", case: ["", "~"], ..LINES },
    Shape { name: "ragged spacing", between_values: " ~", ..LINES },
    Shape { name: "`%02d`", hours: ["12", "03", "06", "09"], ..LINES },
    Shape { name: "`%4.1f`", hours: ["12.0", " 3.0", " 6.0", " 9.0"], ..LINES },
    Shape { name: "`%-2d`", hours: ["12", "3 ", "6 ", "9 "], ..LINES },
];

/// The kernels read these too.
pub const UNCOMMON: &[Shape] = &[
    Shape { name: "trailing spaces", case: ["", " "], ..LINES },
    Shape { name: "CR", between_cases: "\r", end: "\r", ..LINES },
    Shape { name: "no-break spaces", between_values: "\u{a0}", ..LINES },
    Shape { name: "floats", hours: FLOATS, ..COMMAS },
    Shape { name: "quoted tuples", case: ["('", "'),"], between_values: "', '", ..LINES },
    Shape { name: "aligned grids", hours: ["12", " 3", " 6", " 9"], ..GRIDS },
    Shape { name: "grids with no gap", between_cases: "\n", ..GRIDS },
    Shape { name: "double-spaced grids", between_rows: "\n\n", between_cases: "\n\n\n", ..GRIDS },
    Shape { name: "a column", row_length: 1, ..LINES },
    Shape { name: "JSON grids", case: ["[[", "]]"], row_length: 4, between_rows: "], [", ..JSON },
    Shape {
        name: "indented JSON",
        start: "[\n",
        case: ["    [\n        ", "\n    ]"],
        row_length: 1,
        between_rows: ",\n        ",
        between_cases: ",\n",
        end: "\n]\n",
        ..LINES
    },
    Shape { name: "CSV with CR CR LF", between_cases: "\r\r\n", end: "\r\r\n", ..CSV },
    Shape { name: "CSV with a delimiter in quotes", case: ["\"{n}, or \"\"so\"\"\",", ","], ..CSV },
    Shape { name: "aligned CSV", hours: ["   12", "    3", "    6", "    9"], ..CSV },
];

/// The kernel reads all but the odd lines of these. The benchmark times them.
pub const INTERRUPTED: &[Shape] = &[
    Shape { name: "a blank line every 30 cases", every: (30, "\n\n"), ..LINES },
    Shape { name: "a comment line every 30 cases", every: (30, "\n# after {n}\n"), ..LINES },
];

/// The lexer reads these, and the benchmark times them.
pub const IRREGULAR: &[Shape] = &[
    Shape {
        name: "`numpy.savetxt`'s default",
        hours: [
            "1.200000000000000000e+01",
            "3.000000000000000000e+00",
            "6.000000000000000000e+00",
            "9.000000000000000000e+00",
        ],
        ..LINES
    },
    COMMENTED,
    LONG_NOTES,
    Shape { name: "two cases a line", between_cases: " ", every: (2, "\n"), ..LINES },
    Shape { name: "4x4 grids with random trailing spaces", between_rows: "~\n", ..GRIDS },
];

pub const EXPONENTS: Shape =
    Shape { name: "exponents", hours: ["1.2e+01", "3.0e+00", "0.6E1", "90e-1"], ..LINES };

pub fn all() -> Vec<Shape> {
    [COMMON, TABLES, RAGGED, UNCOMMON, INTERRUPTED, IRREGULAR, &[EXPONENTS]].concat()
}

/// In place of an hour, for a value that is left empty.
pub const EMPTY: u8 = 255;

impl Shape {
    pub fn rows(&self, hours: [u8; 16]) -> Rows {
        self.order.map(|clock| hours[clock]).chunks(self.row_length).map(<[u8]>::to_vec).collect()
    }

    pub fn write(&self, cases: impl ExactSizeIterator<Item = Rows>) -> String {
        let mut text = self.start.replace("{n}", &cases.len().to_string());
        for (number, rows) in (1..).zip(cases) {
            let between = match number - 1 {
                0 => "",
                earlier if earlier % self.every.0 == 0 => self.every.1,
                _ => self.between_cases,
            };
            let fill = |part: &str, text: &mut String| match part.split_once("{n}") {
                Some((before, after)) => text.extend([before, &number.to_string(), after]),
                None => *text += part,
            };
            fill(between, &mut text);
            fill(self.case[0], &mut text);
            for (nth, row) in rows.iter().enumerate() {
                text += if nth > 0 { self.between_rows } else { "" };
                for (nth, &hour) in row.iter().enumerate() {
                    text += if nth > 0 { self.between_values } else { "" };
                    text += if hour == EMPTY {
                        self.empty
                    } else {
                        self.hours[usize::from(hour / 3 % 4)]
                    };
                }
            }
            fill(self.case[1], &mut text);
        }
        let mut random = fastrand::Rng::with_seed(1);
        let pieces = text.split('~').enumerate();
        let spaced =
            pieces.flat_map(|(nth, piece)| [&"  "[..nth.min(1) * random.usize(..3)], piece]);
        spaced.chain([self.end]).collect()
    }

    /// Whether anything but their number shows where cases end.
    pub fn marks_cases(&self) -> bool {
        self.between_cases != " "
            && (self.row_length == 16 || self.between_rows != self.between_cases)
    }
}
