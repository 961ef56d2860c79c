//! Cases that are read elsewhere, by a kernel or by another thread, and are then added to the stream.
//!
//! Straight after a case nothing waits, so all that a later part needs to know is the form and the
//! [`Edge`]. It can be read by a stream of its own, whose tally is then added to this one.

use super::Stream;
use crate::read::cursor::{Edge, Tally};
use crate::read::form::Form;
use crate::read::lexer::End;

impl Stream {
    /// How many cases may be added here with no step of its own. It must see the last counted case,
    /// as what may follow that depends on the length of its rows.
    pub fn room(&self) -> u64 {
        match &self.form {
            _ if self.waiting.is_any() => 0,
            Some(Form::Hours(hours)) => {
                hours.count.map_or(u64::MAX, |count| count.saturating_sub(self.tally.cases + 1))
            }
            _ => u64::MAX,
        }
    }

    /// Adds the counts of text that was read without this stream.
    pub fn add(&mut self, tally: Tally) {
        self.tally += tally;
    }

    /// A stream for a part that starts just after a case, where `end` says how that case ends.
    /// It is `None` until the layout is known.
    pub fn for_later_part(&self, end: End) -> Option<Self> {
        self.layout()?;
        let edge = Edge { end, depth: self.depth_after_case, is_list_empty: false };
        Some(Self {
            form: Some(self.form.clone()?),
            tally: Tally { edge, ..Tally::default() },
            section: self.section.for_later_part(),
            depth_after_case: edge.depth,
            ..Self::default()
        })
    }

    /// Adds a later part, which began as `start` and is now `part`. Returns false, and changes
    /// nothing, if this stream might have read it differently.
    pub fn join(&mut self, start: &Self, part: &Self) -> bool {
        let started_alike = start.tally.edge == self.tally.edge
            && start.section.is_printed == self.section.is_printed;
        let fits = self.room() > 0 && part.tally.cases <= self.room();
        if !(started_alike && fits) {
            return false;
        }
        self.section.join(part.section, &self.tally);
        // With room, nothing waits here, so only the part's last lines do.
        self.waiting = part.waiting.after(self.tally.lines, self.input());
        self.depth_after_case = part.depth_after_case;
        self.add(part.tally);
        true
    }
}
