//! A scene's film as an animated GIF.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::canvas::Canvas;
use crate::error::Result;
use crate::ink::Ink;
use crate::overlay::Sheet;
use crate::raster::Raster;
use crate::scene::Scene;

const MOST_PIXELS: usize = 1024;
const MOST_FRAMES: usize = 160;
/// In hundredths of a second, as are the next two.
const FILM_LENGTH: usize = 700;
const SLOWEST_FRAME: usize = 25;
const LAST_FRAME: u16 = 250;

impl Scene<'_> {
    /// Writes the whole film as a GIF that loops, of at most 1024 pixels a side and 160 frames.
    pub fn write_gif(&self, out: impl Write) -> Result<()> {
        // A scene that cannot be drawn is refused before it is sampled.
        self.now()?;
        let sheet = Sheet::new(self, MOST_PIXELS)?;
        let raster = Raster::new(self, sheet.window);
        let (width, height) = (sheet.width() as u16, sheet.height() as u16);
        let mut encoder =
            Encoder::new(out, width, height, Ink::palette().as_flattened()).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;

        let (moments, frames) = (self.moments(), self.moments().min(MOST_FRAMES));
        let delay = (FILM_LENGTH / frames).min(SLOWEST_FRAME) as u16;
        let (mut shown, mut next) = (Canvas::new(sheet), Canvas::new(sheet));
        for frame in 0..frames {
            let scene = self.at(frame * (moments - 1) / (frames - 1).max(1));
            sheet.draw(&scene, &raster, &scene.now()?, &mut next);
            let delay = if frame + 1 == frames { LAST_FRAME } else { delay };
            let change = change(&shown.pixels, &next.pixels, sheet.width());
            encoder.write_frame(&Frame { delay, ..change }).map_err(to_io)?;
            std::mem::swap(&mut shown, &mut next);
        }
        encoder.into_inner().map_err(to_io)?;
        Ok(())
    }
}

/// The rows from the first that changed to the last, transparent where they did not.
fn change(before: &[u8], after: &[u8], width: usize) -> Frame<'static> {
    let same = || before.chunks(width).zip(after.chunks(width)).map(|(old, new)| old == new);
    let top = same().position(|same| !same).unwrap_or(0);
    let bottom = same().rposition(|same| !same).unwrap_or(0);
    let pixels = top * width..(bottom + 1) * width;
    let buffer = (before[pixels.clone()].iter().zip(&after[pixels]))
        .map(|(old, &new)| if *old == new { Ink::UNUSED.0 } else { new })
        .collect();
    Frame {
        top: top as u16,
        width: width as u16,
        height: (bottom + 1 - top) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(Ink::UNUSED.0),
        buffer,
        ..Frame::default()
    }
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
