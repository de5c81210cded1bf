//! The instruction sets that tests run on.

use fearless_simd::Level;

/// Every level that this processor has, from scalar code up to the one that a run would choose.
pub(crate) fn all_levels() -> Vec<Level> {
    let detected = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = [
        detected.as_sse2().map(Level::Sse2),
        detected.as_sse4_2().map(Level::Sse4_2),
        detected.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower: [Option<Level>; 0] = [];
    let mut levels = vec![Level::fallback()];
    levels.extend(lower.into_iter().flatten().chain([detected]));
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}
