//! Times whole processes against each other.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

#[derive(Clone)]
pub struct Contestant {
    pub name: String,
    /// Commands, each piped into the next. Spaces separate their arguments.
    pub pipeline: String,
    pub input: PathBuf,
    /// The CRC-32 of the right output.
    pub expected: u32,
}

impl Contestant {
    /// Runs the pipeline, with its output sent to `stdout`, and gives `watch` its last process.
    fn run(&self, stdout: Stdio, watch: impl FnOnce(&mut Child)) {
        let mut stdin = Stdio::from(File::open(&self.input).unwrap());
        let (mut stages, mut children) = (Vec::from_iter(self.pipeline.split('|')), Vec::new());
        let last = stages.pop().unwrap();
        for stage in stages {
            let mut child = command(stage).stdin(stdin).stdout(Stdio::piped()).spawn().unwrap();
            stdin = child.stdout.take().unwrap().into();
            children.push(child);
        }
        children.push(command(last).stdin(stdin).stdout(stdout).spawn().unwrap());
        watch(children.last_mut().unwrap());
        for mut child in children {
            assert!(child.wait().unwrap().success(), "{} failed", self.pipeline);
        }
    }

    pub fn is_right(&self) -> bool {
        let mut found = Checksum::default();
        self.run(Stdio::piped(), |last| {
            io::copy(last.stdout.as_mut().unwrap(), &mut found).unwrap();
        });
        found.0.finalize() == self.expected
    }

    fn seconds(&self) -> f64 {
        let start = Instant::now();
        self.run(Stdio::null(), |_| {});
        start.elapsed().as_secs_f64()
    }
}

/// A command whose standard error is no terminal, so that it draws no progress.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).stderr(Stdio::null());
    command
}

#[derive(Default)]
struct Checksum(crc32fast::Hasher);

impl io::Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A contestant's seconds in each round.
pub struct Times {
    pub name: String,
    rounds: Vec<f64>,
}

impl Times {
    pub fn median(&self) -> f64 {
        median(self.rounds.clone())
    }

    /// The median over the rounds of this time divided by the other's.
    pub fn over(&self, other: &Self) -> f64 {
        median(self.rounds.iter().zip(&other.rounds).map(|(mine, theirs)| mine / theirs).collect())
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Checks every output, then runs each contestant once a round, so that noise hits them alike.
pub fn race(rounds: usize, contestants: &[Contestant]) -> Vec<Times> {
    contestants.iter().for_each(|it| assert!(it.is_right(), "{} gave wrong output", it.pipeline));
    let rounds: Vec<Vec<f64>> =
        (0..rounds).map(|_| contestants.iter().map(Contestant::seconds).collect()).collect();
    let times = |(nth, contestant): (usize, &Contestant)| Times {
        name: contestant.name.clone(),
        rounds: rounds.iter().map(|round| round[nth]).collect(),
    };
    contestants.iter().enumerate().map(times).collect()
}
