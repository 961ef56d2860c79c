//! What a stream held, and the warnings that it earned.

/// What a stream held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of cases.
    pub cases: u64,
    /// The line on which ignored text begins, if any follows the counted cases.
    pub ignored_from_line: Option<u64>,
    /// Whether the input has comments and nothing else.
    pub only_comments: bool,
    /// How many rows were skipped that may have been meant as cases, such as rows of empty cells.
    /// From the first on, answers are out of step with rows.
    pub skipped_rows: u64,
    /// The line of the first such row.
    pub first_skipped_line: Option<u64>,
    pub(super) doubts: Doubts,
    #[cfg(test)]
    pub(crate) routes: Routes,
}

/// How many cases took each shortcut, so that tests can tell without a clock.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Routes {
    pub by_kernel: u64,
    pub parsed_ahead: u64,
}

/// Why a line may not mean what it was taken to. Its warning says more.
#[derive(Clone, Copy)]
pub enum Doubt {
    UnusedNames,
    LostMarkColumn,
    SecondAnswerColumn,
    JoinedLines,
    ExtraCell,
}

impl Doubt {
    const ALL: [Self; 5] = [
        Self::UnusedNames,
        Self::LostMarkColumn,
        Self::SecondAnswerColumn,
        Self::JoinedLines,
        Self::ExtraCell,
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Doubts {
    pub tallies: [Tally; Doubt::ALL.len()],
    /// The name that spoils the first unused names, and then NULs: a `Summary` is `Copy`.
    pub odd_name: [char; 32],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub first_line: Option<u64>,
    pub count: u64,
}

impl Tally {
    pub fn add(&mut self, first_line: Option<u64>, count: u64) {
        self.first_line = self.first_line.into_iter().chain(first_line).min();
        self.count += count;
    }
}

impl Summary {
    /// A line of text for each reason to look at the input again, as the binary prints it. These
    /// cover the fields above, and lines that could be read in two ways. The wording may change.
    ///
    /// ```
    /// let text = format!("1\n{}\nThe answer is 0.\n", "12 ".repeat(16));
    /// let summary = clocksync::Solver::new().solve(text.as_bytes(), std::io::sink())?;
    /// assert_eq!(summary.warnings(), ["line 3: ignored the text after the counted cases"]);
    /// # Ok::<(), clocksync::StreamError>(())
    /// ```
    pub fn warnings(&self) -> Vec<String> {
        let doubts = Doubt::ALL.into_iter().zip(self.doubts.tallies);
        let doubts = doubts.filter_map(|(doubt, tally)| {
            Some(format!("line {}: {}", tally.first_line?, self.describe(doubt, tally.count)))
        });
        let ignored = self
            .ignored_from_line
            .map(|line| format!("line {line}: ignored the text after the counted cases"));
        let skipped = self.first_skipped_line.map(|line| {
            let rows = match self.skipped_rows {
                1 => "1 row that may have been meant as a case".to_owned(),
                count => format!("{count} rows, from here on, that may have been meant as cases"),
            };
            format!("line {line}: skipped {rows} (empty cells, or a comment or title in a table)")
        });
        let only_comments =
            self.only_comments.then(|| "found no cases, only comments, which start with #".into());
        doubts.chain([ignored, skipped, only_comments].into_iter().flatten()).collect()
    }

    fn describe(&self, doubt: Doubt, count: u64) -> String {
        let more = if count > 1 { format!(" (and {} more like it)", count - 1) } else { "".into() };
        match doubt {
            Doubt::UnusedNames => {
                let odd =
                    String::from_iter(self.doubts.odd_name.iter().take_while(|&&c| c != '\0'));
                let why = if odd.is_empty() { odd } else { format!(", as {odd:?} spoils the set") };
                format!("these names are out of order, and were not used as the header{why}")
            }
            Doubt::LostMarkColumn => {
                "the rows lack this header's first column, so its # was read as a comment".into()
            }
            Doubt::SecondAnswerColumn => "a column is called presses already, \
                 and most tools will take that one, not the new one, under that name"
                .into(),
            Doubt::JoinedLines => format!(
                "quotes make one record of several lines, \
                 of which the first and last would each be a case{more}"
            ),
            Doubt::ExtraCell => format!(
                "this record has an empty cell more than the header, \
                 and would also be a case with its clocks one column further right{more}"
            ),
        }
    }
}
