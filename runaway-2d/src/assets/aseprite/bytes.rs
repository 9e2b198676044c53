//! Takes little-endian numbers and strings from the front of a slice, and never reads past its end.

pub(in crate::assets) struct Bytes<'a>(pub &'a [u8]);

/// The cause of an error. The caller adds the place.
pub(in crate::assets) type Read<T> = Result<T, &'static str>;

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Read<&'a [u8]> {
        let (taken, rest) = self.0.split_at_checked(count).ok_or("it ends too soon")?;
        self.0 = rest;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Read<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    /// A frame or a chunk, which starts with a length that counts its own four bytes too.
    pub fn block(&mut self) -> Read<Bytes<'a>> {
        let length = self.u32()?.checked_sub(4).ok_or("a length is too small")?;
        self.take(length as usize).map(Bytes)
    }

    pub fn u8(&mut self) -> Read<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Read<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Read<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Read<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn i32(&mut self) -> Read<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn string(&mut self) -> Read<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }
}
