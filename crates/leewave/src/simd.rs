//! Chooses the vector instructions, once, at run time.

use std::sync::OnceLock;

use fearless_simd::Level;

/// The levels that this CPU runs, best last.
fn available() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let mut levels = vec![("off", Level::fallback())];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_sse2().map(|simd| ("sse2", Level::Sse2(simd))));
        levels.extend(best.as_sse4_2().map(|simd| ("sse4.2", Level::Sse4_2(simd))));
        levels.extend(best.as_avx2().map(|simd| ("avx2", Level::Avx2(simd))));
        levels.extend(best.as_avx512().map(|simd| ("avx512", Level::Avx512(simd))));
    }
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    if !best.is_fallback() {
        levels.push((if cfg!(target_arch = "aarch64") { "neon" } else { "simd128" }, best));
    }
    levels
}

fn chosen() -> (&'static str, Level) {
    static CHOSEN: OnceLock<(&str, Level)> = OnceLock::new();
    *CHOSEN.get_or_init(|| {
        let levels = available();
        let wanted = std::env::var("LEEWAVE_SIMD").unwrap_or_default();
        let named = levels.iter().find(|(name, _)| name.eq_ignore_ascii_case(&wanted));
        *named.unwrap_or(&levels[levels.len() - 1])
    })
}

#[inline]
pub(crate) fn level() -> Level {
    chosen().1
}

/// The vector instructions in use: `avx512`, `avx2`, `sse4.2`, `sse2`, `neon`, `simd128` or `off`.
///
/// It is the best level that the CPU has, unless the environment variable `LEEWAVE_SIMD` names
/// another one that it has; `off` is the portable code. Answers are the same at every level.
pub fn simd_level() -> &'static str {
    chosen().0
}
