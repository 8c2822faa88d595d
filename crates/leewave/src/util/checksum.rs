//! The CRC-32 of zlib and PNG.

#[cfg(not(target_family = "wasm"))]
pub(crate) use crc32fast::hash as crc32;

/// `crc32fast` would add 16 kB of tables to a page's download. These are computed.
#[cfg(target_family = "wasm")]
pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    let algorithm = std::hint::black_box(&crc::CRC_32_ISO_HDLC);
    crc::Crc::<u32, crc::Table<16>>::new(algorithm).checksum(bytes)
}
