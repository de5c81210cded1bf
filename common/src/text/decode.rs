//! From bytes to characters.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::{Place, ReadError};

/// The longest file that is read. The largest garden fits, even in UTF-16 with a space after each cell.
pub const MAX_FILE_BYTES: u64 = 65 << 20;

/// Decodes UTF-8, or UTF-16 with its byte order mark, and drops a final Ctrl-Z.
///
/// A byte of another encoding becomes U+FFFD. In a title that does no harm, and elsewhere it is a stray character.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::new(Place::START, format!("the file is over {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let text = UTF_8.decode(bytes).0;
    let length = text.trim_end_matches(|c: char| c.is_whitespace() || c == '\x1a' || c == '\0').len();
    if text[..length].contains('\0') {
        return Err(ReadError::new(
            Place::START,
            "this is not a text file; if it should be one, save it as UTF-8",
        ));
    }
    // Spaces at the end can be the cells of a drawing.
    let length = text[length..].find(['\x1a', '\0']).map_or(text.len(), |end| length + end);
    Ok(match text {
        Cow::Borrowed(text) => Cow::Borrowed(&text[..length]),
        Cow::Owned(mut text) => {
            text.truncate(length);
            Cow::Owned(text)
        }
    })
}
