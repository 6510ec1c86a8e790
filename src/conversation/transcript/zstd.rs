//! A log that is compressed a frame at a time, as it grows.

use std::borrow::Cow;
use std::error::Error;
use std::io::Read;

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::{MAX_TRANSCRIPT_BYTES, TranscriptError};

/// The bytes, decompressed if they need it, and a warning if they broke off.
pub(super) fn unpack(mut bytes: &[u8]) -> Result<(Cow<'_, [u8]>, Option<String>), TranscriptError> {
    if bytes.len() > MAX_TRANSCRIPT_BYTES {
        return Err(TranscriptError::TooLarge);
    }
    // The magic number of a frame, or of a skippable one.
    if !matches!(bytes, [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..]) {
        return Ok((bytes.into(), None));
    }
    let (mut decoder, mut text, mut frames) = (FrameDecoder::new(), Vec::new(), 0);
    while !bytes.is_empty() {
        frames += 1;
        let outcome = frame(&mut bytes, &mut decoder, &mut text);
        if text.len() > MAX_TRANSCRIPT_BYTES {
            return Err(TranscriptError::TooLarge);
        }
        if outcome.is_err() {
            return Ok((
                text.into(),
                Some(format!("zstd frame {frames} is cut off or damaged, and reading stops there")),
            ));
        }
    }
    Ok((text.into(), None))
}

fn frame(bytes: &mut &[u8], decoder: &mut FrameDecoder, text: &mut Vec<u8>) -> Result<(), Box<dyn Error>> {
    let room = (MAX_TRANSCRIPT_BYTES + 1 - text.len()) as u64;
    match StreamingDecoder::new_with_decoder(&mut *bytes, decoder) {
        Ok(frame) => _ = frame.take(room).read_to_end(text)?,
        Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
            *bytes = bytes.get(length as usize..).ok_or(FrameDecoderError::FailedToSkipFrame)?;
        }
        Err(error) => return Err(error.into()),
    }
    Ok(())
}
