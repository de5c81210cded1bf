//! Memory for prices, straight from the system. It comes as zeros, in huge pages where there are any, and goes
//! back when it is dropped. With small pages the first round takes three times as long as the second.

use std::ops::{Deref, DerefMut};

use crate::diagonal::Edges;

#[cfg(not(target_family = "wasm"))]
type Memory = memmap2::MmapMut;
/// WebAssembly has no pages to ask for.
#[cfg(target_family = "wasm")]
type Memory = Vec<Edges>;

#[derive(Default)]
pub(crate) struct Store(Option<Memory>);

impl Store {
    #[cfg(target_family = "wasm")]
    pub(crate) fn zeroed(length: usize) -> Self {
        Self(Some(vec![bytemuck::Zeroable::zeroed(); length]))
    }

    /// The edges of `length` diagonals, all free of charge.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn zeroed(length: usize) -> Self {
        let layout = std::alloc::Layout::array::<Edges>(length).expect("a strip is small");
        let map = Memory::map_anon(layout.size()).unwrap_or_else(|_| std::alloc::handle_alloc_error(layout));
        // It is only a hint.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Self(Some(map))
    }
}

impl Deref for Store {
    type Target = [Edges];

    #[inline(always)]
    fn deref(&self) -> &[Edges] {
        self.0.as_deref().map_or(&[], bytemuck::cast_slice)
    }
}

impl DerefMut for Store {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Edges] {
        self.0.as_deref_mut().map_or(&mut [], bytemuck::cast_slice_mut)
    }
}
