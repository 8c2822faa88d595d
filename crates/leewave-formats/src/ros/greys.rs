//! The greys that ROS's map savers write: 0 for occupied, 205 for unknown, and 254 or 255 for free.

use crate::pixels::{Pixel, Pixels};

pub(crate) const UNKNOWN: u8 = 205;
/// No other program is likely to write this for white.
const FREE: u8 = 254;

fn is_foreign([red, green, blue, alpha]: Pixel) -> bool {
    !matches!(red, 0 | UNKNOWN | FREE | 255) || [green, blue, alpha] != [red, red, 255]
}

/// Whether a ROS map's image is a saver's. It may have been touched up with a soft brush.
pub(super) fn are_the_savers(image: &Pixels<'_>) -> bool {
    image.pixels().filter(|&pixel| is_foreign(pixel)).nth(image.rows * image.cols / 100).is_none()
}

/// Whether a picture on its own is a saver's, and has unknown cells.
pub(crate) fn is_saved_map(image: &Pixels<'_>, is_pnm: bool) -> bool {
    let has = |grey: u8| image.may_have_level(grey) && image.pixels().any(|pixel| pixel[0] == grey);
    has(UNKNOWN) && (is_pnm || has(FREE)) && !image.pixels().any(is_foreign)
}
