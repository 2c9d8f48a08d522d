//! The fuzz targets, as plain functions. `tests/fuzz` includes this file, which keeps them compiling.

mod project;
pub mod prompt;
pub mod results;
pub mod settings;

use std::fs;
use std::path::Path;

/// Makes a binary of one of the modules, each of which has `run` and `seeds`.
#[macro_export]
macro_rules! target {
    ($name:ident) => {
        #[global_allocator]
        static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

        libfuzzer_sys::fuzz_target!(
            init: $crate::plant(stringify!($name), $crate::$name::seeds()),
            |input: &[u8]| $crate::$name::run(input)
        );
    };
}

/// Adds the seeds to the folder that cargo-fuzz starts from.
pub fn plant(target: &str, seeds: Vec<Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(folder.join(format!("seed-{index}")), seed).unwrap();
    }
}
