//! How numpy and Arrow store a number.

/// The layout of an integer in memory.
#[derive(Clone, Copy)]
pub struct Integer {
    /// 1, 2, 4 or 8.
    pub bytes: usize,
    pub signed: bool,
    pub big_endian: bool,
}

impl Integer {
    /// In this machine's byte order.
    pub fn native(bytes: usize, signed: bool) -> Self {
        Self { bytes, signed, big_endian: cfg!(target_endian = "big") }
    }

    pub fn is_native(self) -> bool {
        self.bytes == 1 || self.big_endian == cfg!(target_endian = "big")
    }

    /// The bits of `item`, whatever its sign.
    #[inline(always)]
    pub fn bits(self, item: &[u8]) -> u64 {
        let append = |value: u64, &byte: &u8| value << 8 | u64::from(byte);
        if self.big_endian { item.iter().fold(0, append) } else { item.iter().rfold(0, append) }
    }

    /// The number that `bits` stand for.
    pub fn value(self, bits: u64) -> i128 {
        let (value, spare_bits) = (i128::from(bits), 128 - 8 * self.bytes);
        if self.signed { value << spare_bits >> spare_bits } else { value }
    }
}
