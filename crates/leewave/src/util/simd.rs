//! Chooses the vector instructions, once, at run time.
//!
//! Each level is another copy of a kernel to compile, so there are few: the instructions that every
//! CPU of the family has, and on x86, AVX2. Only the sweep's hottest loops are built for AVX-512 too.

use std::sync::OnceLock;

use fearless_simd::Level;

/// The levels that this CPU runs, best last.
fn available() -> Vec<(&'static str, Level)> {
    let (baseline, best) = (Level::baseline(), Level::new());
    let mut levels = vec![("off", baseline)];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_sse2().map(|simd| ("sse2", Level::Sse2(simd))));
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

/// The vector instructions in use: `avx512`, `avx2`, `sse2`, `neon`, `simd128` or `off`.
///
/// It is the best level that the CPU has, unless the environment variable `LEEWAVE_SIMD` names
/// another one that it has; `off` uses nothing that the program was not compiled to expect. Answers
/// are the same at every level.
pub fn simd_level() -> &'static str {
    chosen().0
}

/// Whether one chain of 512-bit sums leaves most of the CPU idle. AMD's start two to four a cycle,
/// and Intel's one. Only AMD's have SSE4a.
#[inline]
pub(crate) fn has_spare_units() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("sse4a");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Asks the CPU to fetch what `at` points to, which need not be valid, ahead of its use.
#[inline(always)]
pub(crate) fn prefetch<T>(at: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn line(_sse2: Sse2, at: *const i8) {
                _mm_prefetch::<_MM_HINT_T1>(at);
            }
        );
        for offset in (0..size_of::<T>()).step_by(64) {
            line(sse2, at.cast::<i8>().wrapping_add(offset));
        }
    }
    let _ = at;
}

/// Evaluates `$body` with `$simd` as the token of the level in use.
#[cfg(target_arch = "x86_64")]
macro_rules! with_vectors {
    ($simd:ident => $body:expr) => {
        if let Some($simd) = $crate::util::simd::level().as_avx2() {
            $crate::util::simd::at_level!($simd, $body)
        } else {
            let $simd = $crate::util::simd::level().as_sse2().expect("x86-64 has SSE2");
            $crate::util::simd::at_level!($simd, $body)
        }
    };
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! with_vectors {
    ($simd:ident => $body:expr) => {
        fearless_simd::dispatch!($crate::util::simd::level(), $simd => $body)
    };
}

/// Like `with_vectors`, but may use AVX-512, whose wider vectors and masks help the hottest loops.
macro_rules! with_best_vectors {
    ($simd:ident => $body:expr) => {
        match $crate::util::simd::level() {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512($simd) => $crate::util::simd::at_level!($simd, $body),
            _ => $crate::util::simd::with_vectors!($simd => $body),
        }
    };
}

/// Runs scalar code compiled for AVX2 if the CPU has it, for faster bit operations (BMI, POPCNT)
/// and wider auto-vectorisation.
#[cfg(target_arch = "x86_64")]
macro_rules! with_avx2 {
    ($body:expr) => {
        match $crate::util::simd::level().as_avx2() {
            Some(avx2) => $crate::util::simd::at_level!(avx2, $body),
            None => $body,
        }
    };
}

#[cfg(not(target_arch = "x86_64"))]
macro_rules! with_avx2 {
    ($body:expr) => {
        $body
    };
}

/// Compiles `$body` with the token's CPU features. Only `#[inline(always)]` callees inherit them.
macro_rules! at_level {
    ($simd:expr, $body:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}

pub(crate) use {at_level, with_avx2, with_best_vectors, with_vectors};
