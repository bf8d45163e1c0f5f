//! Tests that a failure in a species' code names its run and keeps all finished results.

use crate::csv::Table;
use crate::extending::{create_directory, run_with_one_moth};

/// Returns the `foodweb:` error in `stderr` and all that follows it.
fn extract_error(stderr: &str) -> &str {
    &stderr[stderr.find("foodweb: the run with").expect(stderr)..]
}

#[test]
fn failed_sweep_prints_earlier_rows_and_one_error_with_replay_command() {
    for (mode, cause, replay_status) in [
        ("rare-panic", "the moth failed", 101),
        ("rare-slip", "expected `place` to return", 2),
    ] {
        let run_single = |seed: u64| {
            let flags =
                format!("--moth-mode {mode} --ladybugs 0 --moths 1 --steps 1 --seed {seed}");
            create_directory().run(&format!("{flags} --format csv"))
        };
        let failed_seed = (1..)
            .find(|&seed| run_single(seed).status != Some(0))
            .unwrap();
        let run_sweep = |thread_count: u32| {
            run_with_one_moth(&format!(
                "sweep aphids --moth-mode rest,{mode} --steps 1 --runs 500 --format csv \
                 --threads {thread_count}"
            ))
        };

        let sweep = run_sweep(1);
        assert_eq!(sweep.status, Some(2));
        let expected_seeds = Vec::from_iter((1..=500).chain(1..failed_seed));
        assert_eq!(Table::parse(&sweep.stdout).column("seed"), expected_seeds);
        assert_eq!(sweep.stderr.matches(cause).count(), 1, "{}", sweep.stderr);
        let error = extract_error(&sweep.stderr);
        assert!(error.contains(&format!(
            "--moth-mode {mode} --seed {failed_seed} failed in step 1"
        )));
        for thread_count in [2, 7] {
            let other = run_sweep(thread_count);
            assert_eq!(
                (&other.stdout, &other.stderr),
                (&sweep.stdout, &sweep.stderr)
            );
        }

        let replay_flags = error.rsplit_once(" aphids ").unwrap().1;
        let replay = create_directory().run(replay_flags);
        assert_eq!(replay.status, Some(replay_status), "{replay_flags}");
        assert!(replay.stderr.contains(cause));
    }
}

#[test]
fn failure_after_end_of_curve_is_ignored_only_if_an_earlier_run_ended_it() {
    let world = "--moth-mode grow-or-panic --ladybugs 0 --moths 1 --max-population 1";
    let mut outcomes = Vec::new();
    for seed in 1..=8 {
        let first_run = create_directory().run(&format!("{world} --seed {seed} --format csv"));
        let ends_curve = first_run.status == Some(0);
        for thread_count in [1, 2, 7] {
            let sweep = create_directory().run(&format!(
                "sweep aphids {world} --seed {seed} --runs 300 --format curves --threads {thread_count}"
            ));
            if ends_curve {
                assert_eq!(sweep.parse_table().column("runs"), [300, 300]);
            } else {
                assert!(
                    extract_error(&sweep.stderr)
                        .contains(&format!("--seed {seed} failed in step 9"))
                );
            }
        }
        outcomes.push(ends_curve);
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn panic_in_single_run_keeps_earlier_rows() {
    let result = run_with_one_moth("--moth-mode grow-or-panic --format csv");
    assert_eq!(result.status, Some(101));
    assert_eq!(
        Table::parse(&result.stdout).column("step"),
        Vec::from_iter(0..9)
    );
}
