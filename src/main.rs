//! The `foodweb` binary, with the assignment's species.

/// Births and deaths allocate and free a box each, which mimalloc does faster than most system
/// allocators.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    foodweb::main(foodweb::aphids::SPECIES)
}
