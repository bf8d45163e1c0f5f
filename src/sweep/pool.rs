//! A worker pool that returns the results of indexed jobs in order, in bounded memory.
//!
//! A worker that claims a batch also enqueues the receiver for its result. Reading that queue
//! yields the results in order, and its capacity limits how far the workers can run ahead.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// Long enough to amortise the synchronisation of a batch, and short enough to balance the load.
const TARGET_BATCH_DURATION: Duration = Duration::from_millis(4);
const POLL_TIMEOUT: Duration = Duration::from_millis(100);
const MAX_BATCH_SIZE: u64 = 512;
const MAX_PENDING_BATCHES: u64 = 128;
/// The maximum memory of one thread's pending results, unless a single result is larger.
const MAX_PENDING_BYTES: u64 = 16_000_000;

/// Signals to running jobs that their results are no longer needed.
#[derive(Default)]
pub struct CancellationToken(AtomicBool);

impl CancellationToken {
    /// Returns `Error::Cancelled` once cancellation has been signalled.
    pub fn check(&self) -> Result<()> {
        if self.0.load(Ordering::Relaxed) {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }
}

/// The jobs with indices `0..job_count`.
pub struct Jobs {
    pub job_count: u64,
    /// The number of consecutive jobs in a group. No batch spans two groups.
    pub group_size: u64,
    /// The maximum memory of one batch's result.
    pub result_bytes: u64,
}

/// A claimed batch whose result has not been read.
struct PendingBatch<T> {
    /// The index of the first job after the batch.
    end: u64,
    receiver: Receiver<Result<T>>,
}

/// The unclaimed jobs, and the queue of pending batches.
struct JobQueue<T> {
    unclaimed: Range<u64>,
    group_size: u64,
    queue: SyncSender<PendingBatch<T>>,
}

impl<T> JobQueue<T> {
    /// Claims up to `batch_size` jobs, and returns them with the sender for their result.
    fn claim_batch(&mut self, batch_size: u64) -> Option<(Range<u64>, SyncSender<Result<T>>)> {
        let start = self.unclaimed.next()?;
        let group_end = (start + 1).next_multiple_of(self.group_size);
        let end = group_end.min(start + batch_size);
        self.unclaimed.start = end;
        let (sender, receiver) = sync_channel(1);
        self.queue.send(PendingBatch { end, receiver }).ok()?;
        Some((start..end, sender))
    }
}

/// Calls `run_batch` for all `jobs` on `thread_count` threads, and passes each result to
/// `on_result` in order. While it waits, it passes `None` every `POLL_TIMEOUT`.
pub fn run_ordered<T: Send>(
    jobs: Jobs,
    thread_count: usize,
    run_batch: impl Fn(Range<u64>, &CancellationToken) -> Result<T> + Sync,
    on_result: impl FnMut(Option<T>) -> Result<()>,
) -> Result<()> {
    let pending_per_thread =
        (MAX_PENDING_BYTES / jobs.result_bytes.max(1)).clamp(1, MAX_PENDING_BATCHES);
    let (queue, pending_batches) = sync_channel(pending_per_thread as usize * thread_count);
    let job_queue = Mutex::new(JobQueue {
        unclaimed: 0..jobs.job_count,
        group_size: jobs.group_size,
        queue,
    });
    let cancellation = CancellationToken::default();
    let claim = |batch_size| job_queue.lock().ok()?.claim_batch(batch_size);
    let worker = || {
        let mut batch_size = 1;
        while let Some((batch, sender)) = claim(batch_size) {
            let start_time = Instant::now();
            let count = batch.end - batch.start;
            // If the receiver has been dropped, the next claim fails too and ends the loop.
            let _ = sender.send(run_batch(batch, &cancellation));
            let ideal_size =
                TARGET_BATCH_DURATION.div_duration_f64(start_time.elapsed()) * count as f64;
            batch_size = (ideal_size as u64).clamp(1, MAX_BATCH_SIZE.min(2 * batch_size));
        }
    };
    thread::scope(|scope| {
        let supervise = move || {
            for _ in 0..jobs.job_count.min(thread_count as u64) {
                thread::Builder::new()
                    .spawn_scoped(scope, worker)
                    .map_err(Error::Thread)?;
            }
            collect_results(pending_batches, jobs.job_count, on_result)
        };
        let result = supervise();
        cancellation.0.store(true, Ordering::Relaxed);
        result
    })
}

/// Passes the results to `on_result`. Returning drops `pending_batches`, which stops the workers.
fn collect_results<T>(
    pending_batches: Receiver<PendingBatch<T>>,
    job_count: u64,
    mut on_result: impl FnMut(Option<T>) -> Result<()>,
) -> Result<()> {
    for pending in pending_batches {
        let result = loop {
            match pending.receiver.recv_timeout(POLL_TIMEOUT) {
                Ok(result) => break result?,
                Err(RecvTimeoutError::Timeout) => on_result(None)?,
                // A worker has panicked, and `thread::scope` propagates the panic.
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        };
        on_result(Some(result))?;
        if pending.end == job_count {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
