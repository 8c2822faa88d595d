"""The package's own exceptions and warnings."""


class StaleError(ValueError):
    """A field or an index was used after its grid had changed, or with another grid."""


class CostOverflowError(ValueError, OverflowError):
    """A total is too large to be exact: 2**53 for whole costs, float64's range for others."""


class MaskError(TypeError, ValueError):
    """An array has masked items, which could mean anything."""


class ReadingWarning(UserWarning):
    """A file was read, but with something to know, such as a skipped title."""
