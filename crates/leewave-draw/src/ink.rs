//! The palette. An ink is one byte, so a large picture takes little memory and can be indexed.

pub(crate) type Rgb = [u8; 3];

/// A colour of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ink(pub u8);

/// A run of inks from one colour to another.
#[derive(Clone, Copy)]
pub(crate) struct Ramp {
    first: u8,
    last: u8,
}

impl Ramp {
    /// From floor to wall, for blocks that hold some of each.
    pub const WALLS: Self = Self { first: 0, last: 15 };
    /// From the cheapest terrain to the costliest.
    pub const TERRAIN: Self = Self { first: 16, last: 39 };
    /// From the lowest value of a field to the highest.
    pub const HEAT: Self = Self { first: 40, last: 219 };

    /// The ink at `share`, from 0 to 1, of the way along.
    pub fn ink(self, share: f64) -> Ink {
        Ink(self.first + (share.clamp(0.0, 1.0) * f64::from(self.last - self.first) + 0.5) as u8)
    }

    /// How far along `ink` is, if it is on this ramp.
    pub fn share(self, ink: Ink) -> Option<f64> {
        (self.first..=self.last)
            .contains(&ink.0)
            .then(|| f64::from(ink.0 - self.first) / f64::from(self.last - self.first))
    }
}

const PAPER: Rgb = [0xf6, 0xf3, 0xec];
const SLATE: Rgb = [0x2a, 0x2f, 0x3a];
const EARTH: Rgb = [0x8a, 0x6d, 0x3b];
const AGENTS: [Rgb; 10] = [
    [0xe0, 0x3c, 0x31],
    [0x1f, 0x6f, 0xd0],
    [0x1e, 0x9e, 0x4a],
    [0xf2, 0x9e, 0x1f],
    [0x8e, 0x44, 0xc9],
    [0x12, 0xb5, 0xc4],
    [0xf0, 0x6f, 0xb0],
    [0x8c, 0x5a, 0x2b],
    [0xa6, 0xc2, 0x2b],
    [0x0b, 0x66, 0x63],
];

impl Ink {
    pub const FLOOR: Self = Self(Ramp::WALLS.first);
    pub const WALL: Self = Self(Ramp::WALLS.last);
    pub const WATER: Self = Self(220);
    /// Water that the shark's wave has passed.
    pub const SEARCHED: Self = Self(221);
    /// The newest ring of that wave.
    pub const RING: Self = Self(222);
    pub const PREY: Self = Self(223);
    /// A fish of the shark's own size, which it passes but cannot eat.
    pub const PEER: Self = Self(224);
    /// A cell that the scene was asked to shade.
    pub const SHADE: Self = Self(225);
    pub const AVOIDED: Self = Self(226);
    pub const LINK: Self = Self(227);
    pub const PATH: Self = Self(228);
    /// A fish in the first ring that holds any.
    pub const TIE: Self = Self(229);
    pub const START: Self = Self(230);
    pub const GOAL: Self = Self(231);
    pub const SHARK: Self = Self(232);
    pub const CURSOR: Self = Self(233);
    /// The lines between cells.
    pub const LINE: Self = Self(234);
    pub const GREY: Self = Self(235);
    pub const BLACK: Self = Self(236);
    pub const WHITE: Self = Self(237);
    /// What lies round the board and between its layers.
    pub const MARGIN: Self = Self(238);
    pub const STOP: Self = Self(239);
    const FIRST_AGENT: u8 = 240;

    /// Agents take the colours of `AGENTS` in turn.
    pub fn agent(number: usize) -> Self {
        Self(Self::FIRST_AGENT + (number % AGENTS.len()) as u8)
    }

    pub fn rgb(self) -> Rgb {
        if let Some(share) = Ramp::WALLS.share(self) {
            return blend(PAPER, SLATE, share);
        }
        if let Some(share) = Ramp::TERRAIN.share(self) {
            return blend(PAPER, EARTH, share);
        }
        if let Some(share) = Ramp::HEAT.share(self) {
            // Viridis from its bright end, stopping short of the part that is as dark as a wall.
            return colorous::VIRIDIS.eval_continuous(1.0 - 0.86 * share).as_array();
        }
        if let Some(&rgb) = AGENTS.get(usize::from(self.0.wrapping_sub(Self::FIRST_AGENT))) {
            return rgb;
        }
        match self {
            Self::PATH => [0xf0, 0x4e, 0x30],
            Self::START => [0x0c, 0x8f, 0x4c],
            Self::GOAL => [0xb0, 0x1e, 0xa8],
            Self::CURSOR => [0x00, 0xd7, 0xff],
            Self::WATER => [0xd9, 0xee, 0xf7],
            Self::PREY => [0x6c, 0xcb, 0x7a],
            Self::PEER => [0xf2, 0xc9, 0x4c],
            Self::SHARK => [0xc9, 0x2a, 0x12],
            Self::SEARCHED => [0xb2, 0xd9, 0xf2],
            Self::RING => [0x6c, 0xb0, 0xec],
            Self::SHADE => [0xfb, 0xc4, 0xa8],
            Self::AVOIDED => [0x8b, 0x91, 0x9c],
            Self::LINK | Self::STOP => [0x15, 0x65, 0xd8],
            Self::TIE => [0x7b, 0x2f, 0xc4],
            Self::LINE => [0xa9, 0xad, 0xb3],
            Self::GREY => [0x55, 0x5c, 0x68],
            Self::WHITE | Self::MARGIN => [0xff; 3],
            _ => [0x10, 0x12, 0x16],
        }
    }

    /// The letter on a mark of this ink.
    pub fn letter(self) -> Option<char> {
        match self {
            Self::START => Some('S'),
            Self::GOAL => Some('E'),
            Self::STOP => Some('o'),
            Self::SHARK => Some('@'),
            _ => None,
        }
    }

    /// The ink for writing on this one.
    pub fn contrast(self) -> Self {
        let [red, green, blue] = self.rgb().map(u32::from);
        if 299 * red + 587 * green + 114 * blue > 135_000 { Self::BLACK } else { Self::WHITE }
    }

    /// The colour of every ink, in order.
    pub fn palette() -> [Rgb; 256] {
        std::array::from_fn(|ink| Self(ink as u8).rgb())
    }
}

pub(crate) fn blend(from: Rgb, to: Rgb, share: f64) -> Rgb {
    std::array::from_fn(|i| {
        (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share).round() as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heat_gets_steadily_darker_and_never_as_dark_as_a_wall() {
        let light = |ink: Ink| {
            let [red, green, blue] = ink.rgb().map(|part| (f64::from(part) / 255.0).powf(2.2));
            (0.2126 * red + 0.7152 * green + 0.0722 * blue).cbrt()
        };
        let tenths: Vec<f64> =
            (0..=10).map(|tenth| light(Ramp::HEAT.ink(f64::from(tenth) / 10.0))).collect();
        for pair in tenths.windows(2) {
            assert!((0.035..0.07).contains(&(pair[0] - pair[1])), "{tenths:?}");
        }
        assert!(tenths[10] > light(Ink::WALL) + 0.05);
    }
}
