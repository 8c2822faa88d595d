//! The tokens of nested lists, as JSON, Python, NumPy, C and MATLAB write them.

use std::borrow::Cow;

/// A string's text without its backslash escapes, such as the `\u2588` that JSON has for a block.
pub(super) fn unescape(written: &str) -> Cow<'_, str> {
    let read = written.contains('\\').then(|| serde_json::from_str(&format!("\"{written}\"")).ok());
    read.flatten().map_or(Cow::Borrowed(written), Cow::Owned)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    /// With the bracket that will close it.
    Open(u8),
    /// A name and its `(`, as in `array(` or `np.int64(`.
    Call,
    Close(u8),
    /// What stands before `:` or `=`.
    Key,
    /// Given without its quotes.
    Quoted,
    Bare,
}

pub(super) struct Tokens<'a> {
    pub rest: &'a str,
}

impl<'a> Tokens<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn skip_gaps(&mut self) {
        loop {
            self.rest =
                self.rest.trim_start_matches(|s: char| s.is_whitespace() || s == ',' || s == ';');
            let end = match self.rest.as_bytes() {
                [b'/', b'*', ..] => self.rest.find("*/").map(|at| at + 2),
                [b'/', b'/', ..] => self.rest.find('\n'),
                // A lone `#` is a wall.
                [b'#', b' ', first, second, ..]
                    if first.is_ascii_alphabetic() && second.is_ascii_alphabetic() =>
                {
                    self.rest.find('\n')
                }
                _ => return,
            };
            self.take(end.unwrap_or(self.rest.len()));
        }
    }

    /// The length of the string that the text starts with, if it is closed on its line.
    fn string_length(&self) -> Option<usize> {
        let (&quote, inside) =
            self.rest.as_bytes().split_first().filter(|(quote, _)| b"\"'".contains(quote))?;
        let mut is_escaped = false;
        let end = inside.iter().position(|&byte| {
            let is_end = byte == b'\n' || byte == quote && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            is_end
        })?;
        (inside[end] == quote).then_some(end + 2)
    }

    /// Passes over a `:` or `=` that follows on the same line.
    fn skip_key_sign(&mut self) -> bool {
        let rest = self.rest.trim_start_matches(' ').strip_prefix([':', '=']);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_gaps();
        let first = self.rest.chars().next()?;
        if let Some(length) = self.string_length() {
            let inside = &self.take(length)[1..length - 1];
            return Some((if self.skip_key_sign() { Token::Key } else { Token::Quoted }, inside));
        }
        let bracket = match first {
            '[' => Some(Token::Open(b']')),
            '{' => Some(Token::Open(b'}')),
            '(' => Some(Token::Open(b')')),
            ']' | '}' | ')' => Some(Token::Close(first as u8)),
            ':' | '=' => Some(Token::Key),
            _ => None,
        };
        if let Some(token) = bracket {
            return Some((token, self.take(1)));
        }
        let is_end = |s: char| {
            s.is_whitespace()
                || matches!(s, ',' | ';' | ':' | '=' | '[' | ']' | '{' | '}' | '(' | ')')
        };
        let word = self.take(self.rest.find(is_end).unwrap_or(self.rest.len()));
        Some(match first.is_alphabetic() {
            true if self.rest.starts_with('(') => (Token::Call, self.take(1)),
            true if self.skip_key_sign() => (Token::Key, word),
            // NumPy prints its booleans in a list as `np.True_`.
            true => (
                Token::Bare,
                word.strip_prefix("np.").map_or(word, |name| name.trim_end_matches('_')),
            ),
            false => (Token::Bare, word),
        })
    }
}
