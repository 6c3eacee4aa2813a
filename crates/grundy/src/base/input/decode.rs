//! The one place where bytes become text. `chardetng` names the encoding, and `encoding_rs` decodes.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_16BE, UTF_16LE};

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::text::fault;
use crate::base::{Message, ToMessage};

/// Bytes that are read at a time, and that the encoding is told from.
const CHUNK: usize = 1 << 16;

/// Gives UTF-8 for text in UTF-8, UTF-16, GBK or another legacy encoding, a line at a time if that
/// is how it comes. Bytes that the encoding does not have are an [`io::ErrorKind::InvalidData`].
///
/// ```
/// let gbk: &[u8] = b"\xbc\xd7 \xd2\xd2\n";
/// assert_eq!(std::io::read_to_string(grundy::TextReader::new(gbk))?, "甲 乙\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct TextReader<R> {
    source: R,
    /// Whether the first line beyond ASCII must do to tell the encoding, since more may not come.
    is_live: bool,
    /// `None` while the text is ASCII, which is the same in every encoding that is guessed.
    decoder: Option<encoding_rs::Decoder>,
    undecoded: Vec<u8>,
    decoded: io::Cursor<Vec<u8>>,
    last_byte: Option<u8>,
    is_damaged: bool,
    has_ended: bool,
}

/// The encoding of text that starts with `bytes`, where they are not ASCII.
fn encoding(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    // With no evidence at all, the hint wins even over bytes that GBK does not have.
    let [chinese, any] =
        [Some(&b"cn"[..]), None].map(|hint| detector.guess(hint, Utf8Detection::Allow));
    let whole_characters = &bytes[..if is_whole {
        bytes.len()
    } else {
        bytes.iter().rposition(|&byte| byte < b'0').map_or(0, |last| last + 1)
    }];
    if chinese.decode_without_bom_handling(whole_characters).1 { any } else { chinese }
}

/// The encoding that the first bytes of a file declare. Stored files without a mark, or in UTF-32,
/// must keep opening; they are UTF-16 once the characters that are zero are dropped.
fn declared(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, ..] | [0, 0, 0 | 0xfe, 1..=0xff, ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(start).map(|(encoding, _)| encoding),
    }
}

impl<R: Read> TextReader<R> {
    /// Reads `source`, and never waits for more than the end of a line.
    pub fn new(source: R) -> Self {
        Self {
            source,
            is_live: true,
            decoder: None,
            undecoded: Vec::new(),
            decoded: io::Cursor::default(),
            last_byte: None,
            is_damaged: false,
            has_ended: false,
        }
    }

    fn read_more(&mut self) -> io::Result<()> {
        let start = self.undecoded.len();
        self.undecoded.resize(start + CHUNK, 0);
        let read = self.source.read(&mut self.undecoded[start..]);
        self.undecoded.truncate(start + *read.as_ref().unwrap_or(&0));
        self.has_ended = read? == 0;
        Ok(())
    }

    /// The bytes that tell the encoding, once they have all come.
    fn sample(&self) -> Option<&[u8]> {
        let bytes = &self.undecoded[..self.undecoded.len().min(CHUNK)];
        let line = memchr::memchr(b'\n', bytes).filter(|_| self.is_live).map(|end| &bytes[..=end]);
        line.or((self.has_ended || bytes.len() == CHUNK).then_some(bytes))
    }

    fn decode_more(&mut self) -> io::Result<()> {
        if self.last_byte.is_none() {
            while self.undecoded.len() < 4 && self.sample().is_none() {
                self.read_more()?;
            }
            self.decoder = declared(&self.undecoded).map(Encoding::new_decoder_with_bom_removal);
        } else if self.undecoded.is_empty() {
            self.read_more()?;
        }
        self.last_byte = self.undecoded.last().copied().or(self.last_byte);
        let ascii = Encoding::ascii_valid_up_to(&self.undecoded);
        if self.decoder.is_none() && (ascii > 0 || self.undecoded.is_empty()) {
            self.decoded = io::Cursor::new(self.undecoded.drain(..ascii).collect());
            return Ok(());
        }
        while self.decoder.is_none() {
            let Some(sample) = self.sample() else {
                self.read_more()?;
                continue;
            };
            let is_whole = self.has_ended && sample.len() == self.undecoded.len();
            self.decoder = Some(encoding(sample, is_whole).new_decoder_without_bom_handling());
        }
        self.decode();
        Ok(())
    }

    fn decode(&mut self) {
        let (Some(decoder), bytes) = (&mut self.decoder, std::mem::take(&mut self.undecoded))
        else {
            return;
        };
        // Byte-minded tools append a lone Ctrl-Z or LF, which is half a character of UTF-16.
        let must_be_whole = self.has_ended && !matches!(self.last_byte, Some(0x1a | b'\n'));
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = String::with_capacity(room.unwrap_or(0));
        let (result, _) =
            decoder.decode_to_string_without_replacement(&bytes, &mut text, must_be_whole);
        self.is_damaged = result != DecoderResult::InputEmpty;
        if !decoder.encoding().is_ascii_compatible() {
            self.is_damaged |= text.contains("\0\0\0\0");
            text.retain(|c| c != '\0' && c != '\u{feff}');
        }
        self.decoded = io::Cursor::new(text.into());
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.decoded.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            if let Some(decoder) = self.decoder.as_ref().filter(|_| self.is_damaged) {
                let name = decoder.encoding().name();
                let cause = say!(mixed_encodings, name);
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            if self.has_ended && self.undecoded.is_empty() {
                return Ok(0);
            }
            if self.decoder.is_some() || self.last_byte.is_none() || !self.undecoded.is_empty() {
                self.decode_more()?;
                continue;
            }
            // ASCII goes straight to the caller.
            let count = self.source.read(buffer)?;
            let is_ascii = buffer[..count].iter().fold(0, |any, byte| any | byte) < 0x80;
            let ascii =
                if is_ascii { count } else { Encoding::ascii_valid_up_to(&buffer[..count]) };
            self.undecoded.extend_from_slice(&buffer[ascii..count]);
            self.has_ended = count == 0;
            if ascii > 0 {
                return Ok(ascii);
            }
        }
    }
}

/// The error of a failed read, in which `what` could not be read.
pub(crate) fn read_failed(what: Message, error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::InvalidData => Error::input(error.to_message()).with_hint(SAVE_AGAIN),
        _ => Error::failed(what, error),
    }
}

const SAVE_AGAIN: &Message = phrase!(save_again);

/// Reads a whole text of at most `most` bytes.
pub(crate) fn read_to_string(source: impl Read, most: usize, budget: &Budget) -> Result<String> {
    let (mut reader, mut bytes) =
        (TextReader { is_live: false, ..TextReader::new(source) }, Vec::new());
    let failure = loop {
        match reader.by_ref().take(1 << 20).read_to_end(&mut bytes) {
            Ok(1..) if bytes.len() > most => {
                let cause = say!(file_too_long, most);
                return Err(Error::input(cause));
            }
            Ok(1..) => budget.take_in(bytes.len(), phrase!(unit_bytes), bytes.len())?,
            read => break read.err(),
        }
    };
    let text = String::from_utf8(bytes).unwrap_or_default();
    match (failure, memchr::memchr(0, text.trim_end_matches('\0').as_bytes())) {
        (_, Some(_)) => {
            Err(Error::input(say!(not_text, kind = binary_kind(&text))).with_hint(SAVE_AGAIN))
        }
        (Some(error), _) if error.kind() == io::ErrorKind::InvalidData => {
            Err(fault(&text, &text[text.len()..], error.to_message()).with_hint(SAVE_AGAIN))
        }
        (Some(error), _) => Err(read_failed(say!(file_not_read), error)),
        (None, _) => Ok(text),
    }
}

fn binary_kind(text: &str) -> Message {
    match text.as_bytes() {
        [b'P', b'K', 3, 4, ..] => say!(a_zip),
        [0x1f, ..] => say!(a_gzip),
        _ => say!(a_binary_file),
    }
}
