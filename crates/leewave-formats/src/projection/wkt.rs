//! Coordinate systems as well-known text, such as `GEOGCS["WGS 84",UNIT["degree",0.01745]]`.

/// No real system nests half as deep.
const DEEPEST: usize = 32;

/// A keyword with its arguments, or a bare name or number.
#[derive(Debug)]
pub(crate) struct Node<'a> {
    pub word: &'a str,
    pub parts: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// The horizontal system that a text describes.
    pub fn system(mut text: &'a str) -> Option<Self> {
        let mut node = Self::parse(&mut text, 0).filter(|node| !node.parts.is_empty())?;
        while node.is(&["COMPD_CS", "COMPOUNDCRS", "BOUNDCRS", "SOURCECRS"]) {
            node = node.parts.into_iter().find(|part| !part.parts.is_empty())?;
        }
        Some(node)
    }

    fn parse(rest: &mut &'a str, depth: usize) -> Option<Self> {
        let text = rest.trim_start();
        let mut is_quoted = false;
        let end = text.find(|c| {
            is_quoted ^= c == '"';
            !is_quoted && ",[]()".contains(c)
        })?;
        let mut node = Self { word: text[..end].trim_end().trim_matches('"'), parts: Vec::new() };
        *rest = &text[end..];
        if rest.starts_with(['[', '(']) && depth < DEEPEST {
            while let Some(inner) = rest.strip_prefix(['[', '(', ',']) {
                *rest = inner;
                node.parts.push(Self::parse(rest, depth + 1)?);
            }
            *rest = rest.strip_prefix([']', ')'])?.trim_start();
        } else if depth == DEEPEST {
            return None;
        }
        Some(node)
    }

    pub fn is(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.word.eq_ignore_ascii_case(keyword))
    }

    pub fn is_geographic(&self) -> bool {
        self.is(&["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS"])
    }

    /// The numbers that define a system: its ellipsoid, its meridian and its parameters.
    pub fn numbers(&self) -> Vec<f64> {
        match self.is(&["SPHEROID", "ELLIPSOID", "PRIMEM", "PARAMETER"]) {
            true => self.parts.iter().skip(1).filter_map(|part| part.word.parse().ok()).collect(),
            false => self.parts.iter().flat_map(Self::numbers).collect(),
        }
    }

    pub fn part(&self, keywords: &[&str]) -> Option<&Self> {
        self.parts.iter().find(|part| !part.parts.is_empty() && part.is(keywords))
    }

    pub fn name(&self) -> &'a str {
        self.parts.first().map_or("", |part| part.word)
    }

    /// The number after the name.
    pub fn value(&self) -> Option<f64> {
        self.parts.get(1)?.word.parse().ok()
    }
}
