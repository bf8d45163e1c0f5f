//! Runs a subprocess with a timeout, so that a regression fails a test instead of hanging it.

use std::io::Read;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::csv::Table;

/// Long enough for a build of an example on a slow machine.
const TIMEOUT: Duration = Duration::from_secs(300);
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// A running subprocess, which is killed after `TIMEOUT`. That also unblocks reads of its pipes.
pub struct Process {
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
    watchdog: JoinHandle<ExitStatus>,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        // Wine fails to start about one process in a few thousand.
        let mut child = command.spawn().or_else(|_| command.spawn()).unwrap();
        let description = format!("{command:?}");
        let deadline = Instant::now() + TIMEOUT;
        Self {
            stdin: child.stdin.take(),
            stdout: child.stdout.take(),
            stderr: child.stderr.take(),
            watchdog: thread::spawn(move || {
                while child.try_wait().unwrap().is_none() {
                    if Instant::now() > deadline {
                        child.kill().unwrap();
                        panic!("timeout after {TIMEOUT:?}: {description}");
                    }
                    thread::sleep(POLL_INTERVAL);
                }
                child.wait().unwrap()
            }),
        }
    }

    /// Reads the pipes that have not been taken, and waits for the process to exit.
    pub fn wait_for_output(self) -> ProcessOutput {
        let stderr_reader = thread::spawn(|| read_pipe(self.stderr));
        ProcessOutput {
            stdout: read_pipe(self.stdout),
            stderr: stderr_reader.join().unwrap(),
            status: self.watchdog.join().expect("no timeout").code(),
        }
    }
}

fn read_pipe(pipe: Option<impl Read>) -> String {
    pipe.map_or_default(|pipe| std::io::read_to_string(pipe).unwrap())
}

pub struct ProcessOutput {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl ProcessOutput {
    pub fn from_command(command: &mut Command) -> Self {
        Process::spawn(command).wait_for_output()
    }

    /// Asserts exit status 0, and returns the standard output.
    #[track_caller]
    pub fn expect_success(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// Asserts exit status 0, and parses the standard output as CSV.
    #[track_caller]
    pub fn parse_table(self) -> Table {
        Table::parse(&self.expect_success())
    }

    /// Asserts exit status 2, no standard output, and all `fragments` in standard error.
    #[track_caller]
    pub fn assert_input_error(self, fragments: &[&str]) {
        let Self {
            status,
            stdout,
            stderr,
        } = self;
        assert_eq!(status, Some(2), "{fragments:?}: {stderr}");
        assert_eq!(stdout, "");
        for fragment in fragments {
            assert!(stderr.contains(fragment), "no {fragment:?} in: {stderr}");
        }
    }
}
