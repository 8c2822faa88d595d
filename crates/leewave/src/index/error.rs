//! Why an index is refused.

/// Why an index cannot be built, read or used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum IndexError {
    /// Only plain maps can be indexed.
    #[error("an index needs a plain map, but this one has cell costs; search without an index")]
    HasCosts,
    /// The bytes do not start as a stored index does.
    #[error("this is not a leewave index; build one from the map")]
    NotAnIndex,
    /// The stored form ends early.
    #[error("the index is cut off after {found} of {expected} bytes; build it again")]
    CutOff { expected: u64, found: u64 },
    /// The checksum or the contents are wrong.
    #[error("the index is damaged; build it again")]
    Damaged,
    /// A later release wrote it.
    #[error(
        "the index is of a newer format (version {found}; this release reads up to {newest}); \
         upgrade leewave or build the index again"
    )]
    Newer { found: u32, newest: u32 },
    /// The map is another one, or has been edited since.
    #[error("the index was made for another map, or the map has been edited; build it again")]
    OtherMap,
    /// The moves, corner rule, diagonal cost or size of the walker differ.
    #[error(
        "the index was made for other movement rules ({built}), not for {asked}; \
         ask with the same rules or build it again"
    )]
    OtherRules { built: String, asked: String },
}
