//! Tests the output on a pseudoterminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Stdio;

use rustix::pty::{OpenptFlags, grantpt, ioctl_tiocgptpeer, openpt, unlockpt};

use crate::harness::TestDirectory;
use crate::process::Process;

const CURSOR_HOME: &str = "\x1b[H";
const SET_FOREGROUND: &str = "\x1b[38;5;";

/// The target of standard output. Standard input and standard error are always the terminal.
#[derive(Clone, Copy)]
enum StdoutTarget {
    Terminal,
    File,
    Pipe,
    Null,
}

/// Runs `arguments`, sends `keystrokes`, and returns everything written to the terminal.
fn capture_pty_output(arguments: &str, keystrokes: &str, output: StdoutTarget) -> String {
    capture_with_environment(arguments, keystrokes, output, &[])
}

/// Like `capture_pty_output`, with additional environment `variables`.
fn capture_with_environment(
    arguments: &str,
    keystrokes: &str,
    output: StdoutTarget,
    variables: &[(&str, &str)],
) -> String {
    let directory = TestDirectory::new();
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let mut pty = File::from(openpt(flags).unwrap());
    grantpt(&pty).and_then(|()| unlockpt(&pty)).unwrap();
    let terminal = || ioctl_tiocgptpeer(&pty, flags).unwrap();
    let stdout: Stdio = match output {
        StdoutTarget::Terminal => terminal().into(),
        StdoutTarget::File => tempfile::tempfile().unwrap().into(),
        StdoutTarget::Pipe => Stdio::piped(),
        StdoutTarget::Null => Stdio::null(),
    };
    let child = Process::spawn(
        directory
            .build_command(arguments)
            .env_clear()
            .env("TERM", "xterm")
            .envs(variables.iter().copied())
            .stdin(terminal())
            .stderr(terminal())
            .stdout(stdout),
    );
    pty.write_all(keystrokes.as_bytes()).unwrap();
    // After the child exits, the read fails with EIO instead of returning end of file.
    let mut bytes = Vec::new();
    let _ = pty.read_to_end(&mut bytes);
    child.wait_for_output().expect_success();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn progress_is_shown_with_file_output_but_not_with_pipe() {
    for (arguments, progress) in [
        ("--steps 1 --delay 0", "\rStep 0"),
        ("sweep aphids --runs 2 --steps 1", " of 2 runs"),
    ] {
        assert!(capture_pty_output(arguments, "", StdoutTarget::File).contains(progress));
        assert!(!capture_pty_output(arguments, "", StdoutTarget::Pipe).contains(progress));
    }
}

#[test]
fn delayed_frames_into_pipe_warn_once() {
    let warnings = |arguments, output| {
        capture_pty_output(arguments, "", output)
            .matches("--delay 0")
            .count()
    };
    assert_eq!(warnings("--steps 2 --delay 1", StdoutTarget::Pipe), 1);
    assert_eq!(warnings("--steps 2 --delay 0", StdoutTarget::Pipe), 0);
    assert_eq!(
        warnings("--steps 2 --delay 1 --format csv", StdoutTarget::Pipe),
        0
    );
    assert_eq!(
        warnings("wator --no-input --steps 2", StdoutTarget::Pipe),
        0
    );
    for output in [
        StdoutTarget::Terminal,
        StdoutTarget::File,
        StdoutTarget::Null,
    ] {
        assert_eq!(warnings("--steps 2 --delay 1", output), 0);
    }
    assert!(
        !TestDirectory::new()
            .run("--steps 2 --delay 1")
            .stderr
            .contains("--delay 0")
    );
}

#[test]
fn wator_prints_title_once_before_prompts() {
    for output in [
        StdoutTarget::Terminal,
        StdoutTarget::File,
        StdoutTarget::Pipe,
    ] {
        for options in ["", "--plain", "--format chart"] {
            let text = capture_pty_output(
                &format!("wator --steps 0 {options}"),
                &"\n".repeat(9),
                output,
            );
            assert!(
                text.trim_start().starts_with("Wa-Tor: sharks eat"),
                "{text}"
            );
            assert!(text.contains("Sharks at the start ["), "{text}");
            assert_eq!(text.matches("Wa-Tor: sharks eat").count(), 1, "{text}");
        }
    }
    let without_prompts = capture_pty_output(
        "wator --no-input --steps 0 --plain",
        "",
        StdoutTarget::Terminal,
    );
    assert_eq!(without_prompts.matches("Wa-Tor: sharks eat").count(), 1);
}

#[test]
fn terminal_gets_live_view_unless_plain_or_dumb() {
    let is_live = |flags: &str, term| {
        let arguments = format!("--steps 1 --delay 0 {flags}");
        capture_with_environment(&arguments, "", StdoutTarget::Terminal, &[("TERM", term)])
            .contains(CURSOR_HOME)
    };
    assert!(is_live("", "xterm"));
    assert!(!is_live("--plain", "xterm"));
    assert!(!is_live("", "dumb"));
}

#[test]
fn no_color_and_clicolor_0_disable_colours() {
    for (variable, expected) in [
        (("CLICOLOR", "1"), true),
        (("CLICOLOR", "0"), false),
        (("NO_COLOR", "1"), false),
    ] {
        let screen = capture_with_environment("--steps 0", "", StdoutTarget::Terminal, &[variable]);
        assert!(screen.contains(CURSOR_HOME));
        assert_eq!(screen.contains(SET_FOREGROUND), expected, "{variable:?}");
    }
}
