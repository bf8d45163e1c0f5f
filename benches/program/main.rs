//! Benchmarks every feature through the binary. `cargo bench -- WORD` runs the cases whose name
//! contains WORD.

mod cases;
mod programs;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use cases::Case;
use foodweb::Dice;
use wait4::Wait4;

const REPEAT_COUNT: usize = 5;
/// The file that receives the standard output of each run.
const OUTPUT_FILE: &str = "out";

/// The time and peak memory of one run.
struct Measurement {
    cpu_time: Duration,
    wall_time: Duration,
    peak_bytes: u64,
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let filter = arguments
        .find(|argument| !argument.starts_with('-'))
        .unwrap_or_default();
    let directory = tempfile::tempdir().expect("a temporary directory");
    write_million_position_file(&directory.path().join("million"))
        .expect("a file of a million creatures");

    println!("| case | CPU ms | wall ms | million updates per CPU s | peak MB |");
    println!("|---|--:|--:|--:|--:|");
    for case in cases::list_cases() {
        if case.name.contains(&filter) {
            report_case(&case, directory.path());
        }
    }
}

fn report_case(case: &Case, directory: &Path) {
    // The first run is not timed. It triggers any build, and its CSV gives the update count.
    measure_case(case, "csv", directory);
    let updates = if case.is_sweep() {
        0
    } else {
        count_updates(&directory.join(OUTPUT_FILE))
    };

    let mut measurements: Vec<Measurement> = (0..REPEAT_COUNT)
        .map(|_| measure_case(case, case.format, directory))
        .collect();
    measurements.sort_by_key(|measurement| measurement.cpu_time);
    let median = &measurements[REPEAT_COUNT / 2];
    // In a short run, the rate would measure only the start-up time.
    let rate = if updates > 1_000_000 {
        format!(
            "{:.0}",
            updates as f64 / median.cpu_time.as_secs_f64() / 1e6
        )
    } else {
        String::new()
    };
    println!(
        "| {} | {:.1} | {:.1} | {rate} | {:.0} |",
        case.name,
        median.cpu_time.as_secs_f64() * 1e3,
        median.wall_time.as_secs_f64() * 1e3,
        median.peak_bytes as f64 / 1e6
    );
}

/// Runs `case` once with `--format format` in `directory`.
fn measure_case(case: &Case, format: &str, directory: &Path) -> Measurement {
    let mut command = case.program.build_command();
    command
        .args(case.arguments.split_whitespace())
        .args(["--seed", "1", "--format", format])
        .current_dir(directory)
        .stdin(Stdio::null())
        .stdout(File::create(directory.join(OUTPUT_FILE)).expect("a file for the output"))
        .stderr(Stdio::null());
    if !case.is_sweep() {
        command.args(["--delay", "0"]);
    }

    let start_time = Instant::now();
    let usage = command
        .spawn()
        .and_then(Wait4::wait4)
        .expect("the program runs");
    assert!(usage.status.success(), "{command:?} failed");
    Measurement {
        cpu_time: usage.rusage.utime + usage.rusage.stime,
        wall_time: start_time.elapsed(),
        peak_bytes: usage.rusage.maxrss,
    }
}

/// Sums the populations in `csv`. An update is one creature alive at the start of one step.
fn count_updates(csv: &Path) -> u64 {
    let file = File::open(csv).expect("the output");
    let mut updates = 0;
    let mut population = 0;
    for row in BufReader::new(file).lines().map_while(Result::ok) {
        updates += population;
        let counts = row.split(',').skip(1);
        population = counts.filter_map(|count| count.parse::<u64>().ok()).sum();
    }
    updates
}

fn write_million_position_file(directory: &Path) -> io::Result<()> {
    fs::create_dir(directory)?;
    let mut file = BufWriter::new(File::create(directory.join("manager.txt"))?);
    let mut rng = Dice::new(1);
    writeln!(file, "1000 1000")?;
    for _species in 0..2 {
        writeln!(file, "500000")?;
        for _ in 0..500_000 {
            writeln!(file, "{} {}", rng.below(1000), rng.below(1000))?;
        }
    }
    file.flush()
}
