//! From bytes to characters.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Place, ReadError};

/// The longest file that is read. The largest garden fits, even in UTF-16 with a space after each cell.
pub const MAX_FILE_BYTES: u64 = 65 << 20;

/// How [`decode`] reads some bytes.
#[derive(Clone, Copy)]
pub(crate) struct Coding {
    encoding: &'static Encoding,
    pub(crate) has_byte_order_mark: bool,
}

impl Coding {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        Self {
            encoding: marked.unwrap_or_else(|| guess_encoding(bytes)),
            has_byte_order_mark: marked.is_some(),
        }
    }

    pub(crate) fn is_utf16(self) -> bool {
        [UTF_16LE, UTF_16BE].contains(&self.encoding)
    }
}

/// Decodes UTF-8, UTF-16 or Windows-1252, and drops a byte order mark and a final Ctrl-Z.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::new(Place::START, format!("the file is over {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let text = Coding::of(bytes).encoding.decode(bytes).0;
    let length = text.trim_end_matches(|c: char| c.is_whitespace() || c == '\x1a' || c == '\0').len();
    if text[..length].contains('\0') {
        return Err(ReadError::new(Place::START, "this is not a text file"));
    }
    Ok(match text {
        Cow::Borrowed(text) => Cow::Borrowed(&text[..length]),
        Cow::Owned(mut text) => {
            text.truncate(length);
            Cow::Owned(text)
        }
    })
}

/// Only a guess: a byte order mark overrules it in [`Encoding::decode`].
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0, 1..=u8::MAX, ..] => UTF_16BE,
        [1..=u8::MAX, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
