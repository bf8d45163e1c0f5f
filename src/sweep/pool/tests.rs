use std::assert_matches;
use std::sync::atomic::AtomicU64;

use super::*;

/// Reached only if the pool is broken, so that a test fails instead of hanging.
const TIMEOUT: Duration = Duration::from_secs(30);

fn create_jobs(job_count: u64, group_size: u64) -> Jobs {
    Jobs {
        job_count,
        group_size,
        result_bytes: 0,
    }
}

/// Returns whether `condition` became true within `TIMEOUT`.
fn wait_until(condition: impl Fn() -> bool) -> bool {
    let deadline = Instant::now() + TIMEOUT;
    while !condition() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(1));
    }
    condition()
}

#[test]
fn batches_cover_all_jobs_in_order_within_groups() {
    for thread_count in [1, 2, 7] {
        let mut batches = Vec::new();
        let on_result = |batch: Option<Range<u64>>| {
            batches.extend(batch);
            Ok(())
        };
        run_ordered(
            create_jobs(3000, 100),
            thread_count,
            |batch, _| Ok(batch),
            on_result,
        )
        .unwrap();
        assert!(
            batches
                .iter()
                .all(|batch| batch.start / 100 == (batch.end - 1) / 100)
        );
        assert!(batches.into_iter().flatten().eq(0..3000));
    }
}

#[test]
fn job_error_is_returned_after_all_earlier_results() {
    let run_batch = |batch: Range<u64>, _: &CancellationToken| match batch.start {
        40.. => Err(Error::OutOfMemory),
        index => Ok(index),
    };
    let mut received = Vec::new();
    let result = run_ordered(create_jobs(100, 1), 4, run_batch, |index| {
        received.extend(index);
        Ok(())
    });
    assert_matches!(result, Err(Error::OutOfMemory));
    assert_eq!(received, Vec::from_iter(0..40));
}

#[test]
fn error_cancels_running_jobs() {
    let is_running = AtomicBool::new(false);
    let was_cancelled = AtomicBool::new(false);
    let run_batch = |batch: Range<u64>, cancellation: &CancellationToken| {
        if batch.start == 0 {
            assert!(wait_until(|| is_running.load(Ordering::SeqCst)));
            return Err(Error::OutOfMemory);
        }
        is_running.store(true, Ordering::SeqCst);
        was_cancelled.store(
            wait_until(|| cancellation.check().is_err()),
            Ordering::SeqCst,
        );
        Ok(())
    };
    let result = run_ordered(create_jobs(2, 1), 2, run_batch, |_| Ok(()));
    assert_matches!(result, Err(Error::OutOfMemory));
    assert!(was_cancelled.into_inner());
}

#[test]
fn progress_is_reported_while_a_job_is_running() {
    let has_progress = AtomicBool::new(false);
    let run_batch =
        |_, _: &CancellationToken| Ok(wait_until(|| has_progress.load(Ordering::SeqCst)));
    let mut results = Vec::new();
    run_ordered(create_jobs(1, 1), 1, run_batch, |result| {
        has_progress.fetch_or(result.is_none(), Ordering::SeqCst);
        results.extend(result);
        Ok(())
    })
    .unwrap();
    assert_eq!(results, [true]);
}

#[test]
fn pending_results_stay_within_byte_limit() {
    const RESULTS_PER_THREAD: u64 = 4;
    const THREAD_COUNT: u64 = 2;
    let jobs = Jobs {
        result_bytes: MAX_PENDING_BYTES / RESULTS_PER_THREAD,
        ..create_jobs(100, 1)
    };
    let started_count = AtomicU64::new(0);
    let run_batch = |batch: Range<u64>, _: &CancellationToken| {
        started_count.fetch_add(1, Ordering::SeqCst);
        Ok(batch.start)
    };
    // The result being consumed has left the queue.
    let expected = RESULTS_PER_THREAD * THREAD_COUNT + 1;
    let mut observed = 0;
    run_ordered(jobs, THREAD_COUNT as usize, run_batch, |index| {
        if index == Some(0) {
            wait_until(|| started_count.load(Ordering::SeqCst) >= expected);
            // Give the workers time to exceed the limit.
            thread::sleep(Duration::from_millis(100));
            observed = started_count.load(Ordering::SeqCst);
        }
        Ok(())
    })
    .unwrap();
    assert_eq!(observed, expected);
}
