//! The bound's kernels have large frames, and rayon nests them. At 1024 x 1024 they outgrow the usual stack of 1 MiB.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
    }
}
