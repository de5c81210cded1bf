//! One table entry for each lane: the one operation of the beam that portable vectors lack.

use fearless_simd::prelude::*;

use super::lookahead::Table;

/// The entries at `indices`, which are taken modulo the table's length.
#[inline(always)]
pub(super) fn gather<S: Simd>(simd: S, table: &Table, indices: S::u32s) -> S::u32s {
    #[cfg(target_arch = "x86_64")]
    {
        use fearless_simd::{Level, u32x8, u32x16};
        match simd.level() {
            Level::Avx512(token) => {
                let found = x86::permute(token, table, u32x16::from_slice(token, indices.as_slice()));
                return S::u32s::from_slice(simd, found.as_slice());
            }
            Level::Avx2(token) => {
                let found = x86::load(token, table, u32x8::from_slice(token, indices.as_slice()));
                return S::u32s::from_slice(simd, found.as_slice());
            }
            _ => {}
        }
    }
    S::u32s::from_fn(simd, |lane| table.0[indices[lane] as usize % table.0.len()])
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_mm256_i32gather_epi32, _mm512_permutex2var_epi32};

    use fearless_simd::prelude::*;
    use fearless_simd::{kernel, u32x8, u32x16};

    use super::Table;

    kernel!(
        /// The table fits in eight registers, and permuting those is faster than a gather.
        #[inline(always)]
        pub(super) fn permute(
            token: Avx512,
            table: &Table,
            indices: u32x16<fearless_simd::Avx512>,
        ) -> u32x16<fearless_simd::Avx512> {
            let part = |part: usize| u32x16::from_slice(token, &table.0[16 * part..][..16]).into();
            let quarter = |quarter: usize| -> u32x16<_> {
                _mm512_permutex2var_epi32(part(2 * quarter), indices.into(), part(2 * quarter + 1))
                    .simd_into(token)
            };
            let (odd, late) = ((indices & 32).simd_ne(0), (indices & 64).simd_ne(0));
            late.select(odd.select(quarter(3), quarter(2)), odd.select(quarter(1), quarter(0)))
        }
    );

    kernel!(
        #[inline(always)]
        pub(super) fn load(
            token: Avx2,
            table: &Table,
            indices: u32x8<fearless_simd::Avx2>,
        ) -> u32x8<fearless_simd::Avx2> {
            let indices = indices & (table.0.len() as u32 - 1);
            #[allow(unsafe_code)]
            // SAFETY: the mask above keeps every index inside the table.
            let found = unsafe { _mm256_i32gather_epi32::<4>(table.0.as_ptr().cast(), indices.into()) };
            found.simd_into(token)
        }
    );
}
