//! The benchmark cases: a name, a program, arguments and an output format for each.

use crate::programs::Program;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub program: Program,
    pub arguments: String,
    pub format: &'static str,
}

impl Case {
    pub fn is_sweep(&self) -> bool {
        self.arguments.starts_with("sweep")
    }
}

/// Birth and kill probabilities that keep the population nearly constant.
const STABLE_POPULATION_FLAGS: &str = "--aphid-kill 0.002 --aphid-help 0.001 --aphid-birth 0.004 \
                    --ladybug-kill 0.004 --ladybug-birth 0.004";
const HALF_FULL_FLAGS: &str = "--aphids 50% --ladybugs 50%";
const HIGH_TURNOVER_FLAGS: &str =
    "--aphid-kill 0.02 --aphid-help 0 --aphid-birth 0.02 --ladybug-kill 0.02 --ladybug-birth 0.02";
const NO_KILLS_OR_BIRTHS: &str =
    "--aphid-kill 0 --aphid-help 0 --aphid-birth 0 --ladybug-kill 0 --ladybug-birth 0";
const CYCLING_FLAGS: &str =
    "--aphids 40% --ladybugs 13% --life 20 --food-growth 0.28 --aphid-kill 0 --aphid-help 0";

const DEV_PROFILE_CASES: [&str; 6] = [
    "aphids: Figure 2",
    "aphids: sparse 300x300",
    "aphids: large, every frame",
    "aphids: a file of a million",
    "wator: 1000x1000",
    "wator: 190x170, events",
];

const MIMALLOC_CASES: [&str; 4] = [
    "aphids: crowded 10x10",
    "aphids: exploding to 20 million",
    "aphids: life 1000x1000",
    "sweep: Figure 2",
];

pub fn list_cases() -> Vec<Case> {
    let mut cases = [
        list_aphid_cases(),
        list_wator_cases(),
        list_sweep_cases(),
        list_feature_cases("60x54", "19x17"),
        list_feature_cases("190x170", "60x54"),
    ]
    .concat();
    for (prefix, program, names) in [
        ("cargo run", Program::Dev, &DEV_PROFILE_CASES[..]),
        ("mimalloc", Program::Mimalloc, &MIMALLOC_CASES[..]),
    ] {
        for case in cases.clone() {
            if names.contains(&case.name.as_str()) {
                cases.push(Case {
                    name: format!("{prefix}, {}", case.name),
                    program,
                    ..case
                });
            }
        }
    }
    cases
}

fn create_case(name: &str, arguments: &str, format: &'static str) -> Case {
    Case {
        name: name.into(),
        program: Program::Release,
        arguments: arguments.into(),
        format,
    }
}

fn list_aphid_cases() -> Vec<Case> {
    let sparse = &format!("--size 300x300 {HALF_FULL_FLAGS} {STABLE_POPULATION_FLAGS} --steps 200");
    let large = &format!("--size 1000x1000 {HALF_FULL_FLAGS} {STABLE_POPULATION_FLAGS} --steps 20");
    let format_crowded_arguments = |size: &str, population: u32, steps: u32| {
        format!(
            "--size {size} --aphids {population} --ladybugs {population} {HIGH_TURNOVER_FLAGS} --steps {steps}"
        )
    };
    let long_run = &format!("{NO_KILLS_OR_BIRTHS} --steps 1000000");
    vec![
        create_case("start-up", "--steps 0", "frames"),
        create_case("aphids: Figure 2", "", "frames"),
        create_case("aphids: sparse 300x300", sparse, "csv"),
        create_case(
            "aphids: sparse, wrapped",
            &format!("{sparse} --edges wrap"),
            "csv",
        ),
        create_case(
            "aphids: sparse, hexagons",
            &format!("{sparse} --cells hex"),
            "csv",
        ),
        create_case(
            "aphids: sparse, octagons",
            &format!("{sparse} --cells octagon"),
            "csv",
        ),
        create_case(
            "aphids: sparse, life",
            &format!("{sparse} --life 1000"),
            "csv",
        ),
        create_case(
            "aphids: sparse, random order",
            &format!("{sparse} --order random"),
            "csv",
        ),
        create_case("aphids: large 1000x1000", large, "csv"),
        create_case("aphids: large, every frame", large, "frames"),
        create_case(
            "aphids: life 1000x1000",
            &format!("--size 1000x1000 {CYCLING_FLAGS} --steps 30"),
            "csv",
        ),
        create_case(
            "aphids: nine in 1000x1000, every frame",
            &format!("--size 1000x1000 {NO_KILLS_OR_BIRTHS} --steps 100"),
            "frames",
        ),
        create_case(
            "aphids: crowded 10x10",
            &format_crowded_arguments("10x10", 100_000, 70),
            "csv",
        ),
        create_case(
            "aphids: ten million in one cell",
            &format_crowded_arguments("1x1", 5_000_000, 2),
            "csv",
        ),
        create_case(
            "aphids: exploding to 20 million",
            "--size 150x150 --aphids 100% --ladybugs 0",
            "csv",
        ),
        create_case(
            "aphids: nine in 10000x10000",
            &format!("--size 10000x10000 {NO_KILLS_OR_BIRTHS} --steps 1000"),
            "csv",
        ),
        create_case("aphids: a million steps", long_run, "csv"),
        create_case("aphids: a million steps, chart", long_run, "chart"),
        create_case(
            "aphids: a file of a million",
            "--dir million --steps 0",
            "csv",
        ),
    ]
}

fn format_wator_arguments(size: &str, steps: u32) -> String {
    format!("wator --size {size} --steps {steps} --every 1")
}

fn list_wator_cases() -> Vec<Case> {
    vec![
        create_case("wator: defaults", "wator", "frames"),
        create_case(
            "wator: 1000x1000",
            &format_wator_arguments("1000x1000", 80),
            "csv",
        ),
        create_case(
            "wator: 1000x1000, every frame",
            &format_wator_arguments("1000x1000", 80),
            "frames",
        ),
        create_case(
            "wator: 10000x10000",
            &format_wator_arguments("10000x10000", 3),
            "csv",
        ),
        create_case(
            "wator: a million steps of 20x20",
            &format_wator_arguments("20x20", 1_000_000),
            "chart",
        ),
    ]
}

fn list_sweep_cases() -> Vec<Case> {
    let sweep = |name: &str, arguments: &str, format| {
        create_case(
            &format!("sweep: {name}"),
            &format!("sweep {arguments} --threads 1"),
            format,
        )
    };
    vec![
        sweep("Figure 2", "aphids --runs 5000", "summary"),
        create_case(
            "sweep: Figure 2, two threads",
            "sweep aphids --runs 5000 --threads 2",
            "summary",
        ),
        sweep("Figure 2, curves", "aphids --runs 5000", "curves"),
        sweep("Wa-Tor's defaults", "wator --runs 500", "summary"),
        sweep(
            "200,000 tiny aphid runs",
            "aphids --runs 200000 --steps 5",
            "csv",
        ),
        sweep(
            "200,000 tiny oceans",
            "wator --runs 200000 --size 5x5 --steps 5",
            "csv",
        ),
        sweep(
            "10,000 combinations",
            "wator --runs 1 --size 8x8 --shark-breed 1:100 --tuna-breed 1:100",
            "summary",
        ),
    ]
}

/// Returns a case for each feature and for its baseline run, in a world of `size`.
fn list_feature_cases(size: &str, size_in_sweeps: &str) -> Vec<Case> {
    let aphid_arguments = format!("--size {size} {CYCLING_FLAGS} --steps 1000");
    let wator_arguments = format_wator_arguments(size, 2000);
    let mut cases = Vec::new();
    for (model, arguments) in [("aphids", &aphid_arguments), ("wator", &wator_arguments)] {
        let name = |format| format!("{model}: {size}, {format}");
        cases.extend(
            ["csv", "causes", "events", "creatures"]
                .map(|format| create_case(&name(format), arguments, format)),
        );
    }
    cases.push(create_case(
        &format!("wator: {size}, fishing"),
        &format!("{wator_arguments} --fishing 0.02"),
        "csv",
    ));
    cases.push(Case {
        program: Program::Edited,
        ..create_case(
            &format!("wator: {size}, plain scan"),
            &wator_arguments,
            "csv",
        )
    });
    let spider_arguments = format!("{aphid_arguments} --spiders 2% --stop empty");
    cases.push(Case {
        program: Program::Spider,
        ..create_case(&format!("spider: {size}"), &spider_arguments, "csv")
    });
    for (model, flags, runs) in [("aphids", CYCLING_FLAGS, 10), ("wator", "", 100)] {
        let arguments =
            format!("sweep {model} --size {size_in_sweeps} {flags} --runs {runs} --threads 1");
        let name = |format| format!("sweep: {model} {size_in_sweeps}, {format}");
        cases.extend(
            ["summary", "causes", "curves", "chart"]
                .map(|format| create_case(&name(format), &arguments, format)),
        );
    }
    cases
}
