//! From the bytes of a file to its characters, whatever program saved it.

use std::io::{self, Read};

use crate::{Error, Result};

const CHUNK: usize = 1 << 14;

/// Turns UTF-16 and UTF-32, with or without a byte order mark, into UTF-8, and passes other
/// bytes through. It never waits for more input than one character needs.
pub(crate) struct Decoder<R> {
    source: R,
    encoding: Option<Encoding>,
    undecoded: Vec<u8>,
    decoded: io::Cursor<Vec<u8>>,
    ended: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Bytes,
    Wide { unit: usize, big_endian: bool },
}

impl Encoding {
    /// Wide text shows itself by a byte order mark, or by the zero bytes of its first character.
    /// `None` asks for more bytes.
    fn of(start: &[u8], ended: bool) -> Option<Self> {
        let wide = |unit, big_endian| Some(Self::Wide { unit, big_endian });
        match start {
            [0xff, 0xfe, 0, 0, ..] | [1..=0x7f, 0, 0, 0, ..] => wide(4, false),
            [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0x7f, ..] => wide(4, true),
            [0xff, 0xfe, rest @ ..] | [1..=0x7f, 0, rest @ ..] if ended || rest.len() >= 2 => {
                wide(2, false)
            }
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => wide(2, true),
            _ if ended || start.len() >= 4 => Some(Self::Bytes),
            [] | [_] | [0xff, 0xfe, ..] | [_, 0, ..] => None,
            _ => Some(Self::Bytes),
        }
    }
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        let decoded = io::Cursor::default();
        Self { source, encoding: None, undecoded: Vec::new(), decoded, ended: false }
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let mut chunk = [0; CHUNK];
        let count = self.source.read(&mut chunk)?;
        self.ended = count == 0;
        self.undecoded.extend_from_slice(&chunk[..count]);
        self.encoding = self.encoding.or_else(|| Encoding::of(&self.undecoded, self.ended));
        self.decoded = io::Cursor::new(match self.encoding {
            None => Vec::new(),
            Some(Encoding::Bytes) => std::mem::take(&mut self.undecoded),
            Some(Encoding::Wide { unit, big_endian }) => self.take_wide(unit, big_endian).into(),
        });
        Ok(())
    }

    fn take_wide(&mut self, unit: usize, big_endian: bool) -> String {
        let push = |code: u32, byte: &u8| code << 8 | u32::from(*byte);
        let code = |bytes: &[u8]| match big_endian {
            true => bytes.iter().fold(0, push),
            false => bytes.iter().rev().fold(0, push),
        };
        let mut codes: Vec<u32> = self.undecoded.chunks_exact(unit).map(code).collect();
        // Half a surrogate pair waits for the other half.
        codes.pop_if(|last| !self.ended && (0xd800..0xdc00).contains(last));
        self.undecoded.drain(..codes.len() * unit);
        let or_damaged = |c: Option<char>| c.unwrap_or(char::REPLACEMENT_CHARACTER);
        let mut text: String = if unit == 2 {
            let units = codes.into_iter().map(|code| code as u16);
            char::decode_utf16(units).map(|c| or_damaged(c.ok())).collect()
        } else {
            codes.into_iter().map(|code| or_damaged(char::from_u32(code))).collect()
        };
        // Byte-minded tools append a lone Ctrl-Z or LF; any other half character is damage.
        if self.ended && !matches!(self.undecoded[..], [] | [0x1a] | [b'\n']) {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        text
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.decoded.read(buffer)?;
            if count > 0 || self.ended || buffer.is_empty() {
                return Ok(count);
            }
            if self.encoding == Some(Encoding::Bytes) {
                return self.source.read(buffer);
            }
            self.decode_more()?;
        }
    }
}

/// The first character of `bytes` and its length, or `None` if more bytes are needed to tell.
///
/// Besides UTF-8 it knows what a Windows "ANSI" file may hold among numbers: the full-width forms
/// of GBK, and the no-break space of Latin-1. None of those can start a UTF-8 character.
#[inline]
pub(crate) fn first_char(bytes: &[u8], ended: bool) -> Option<(char, usize)> {
    match *bytes {
        [] => None,
        [byte @ ..=0x7f, ..] => Some((char::from(byte), 1)),
        [0xa0, ..] => Some(('\u{a0}', 1)),
        [0xa1 | 0xa3] if !ended => None,
        [0xa1, 0xa1, ..] => Some(('\u{3000}', 2)),
        [0xa3, low @ 0xa1..=0xfe, ..] => Some((char::from(low - 0x80), 2)),
        _ => {
            let start = &bytes[..bytes.len().min(4)];
            let valid = start.utf8_chunks().next()?.valid();
            let cut_short = || str::from_utf8(start).is_err_and(|e| e.error_len().is_none());
            match valid.chars().next() {
                Some(c) => Some((c, c.len_utf8())),
                None if !ended && cut_short() => None,
                None => Some((char::REPLACEMENT_CHARACTER, 1)),
            }
        }
    }
}

/// Reads a whole text of at most `most` bytes.
pub(crate) fn read_to_string(source: impl Read, most: usize) -> Result<String> {
    let mut bytes = Vec::new();
    let read = Decoder::new(source).take(most as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| Error::io("cannot read the file", error))?;
    if bytes.len() > most {
        return Err(Error::input(format!("the file is longer than the limit of {most} bytes")));
    }
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| {
        let (mut rest, mut text) = (error.as_bytes(), String::new());
        while let Some((c, length)) = first_char(rest, true) {
            text.push(c);
            rest = &rest[length..];
        }
        text
    }))
}
