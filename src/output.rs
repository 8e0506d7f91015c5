//! A writer over the caller's buffer.

/// Writes while there is room and counts on after that, as `snprintf` does, so one pass gives either
/// the result or the size that it needs.
pub struct Output<'a> {
    buffer: &'a mut [u8],
    len: usize,
}

impl<'a> Output<'a> {
    /// An empty output that fills `buffer`.
    #[inline]
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, len: 0 }
    }

    /// What `write` produces, as a vector. It runs a second time if `estimate` is too low.
    pub fn collect(estimate: usize, mut write: impl FnMut(&mut Output)) -> Vec<u8> {
        let mut buffer = vec![0; estimate];
        loop {
            let mut out = Output::new(&mut buffer);
            write(&mut out);
            let (len, complete) = (out.len(), out.is_complete());
            buffer.resize(len, 0);
            if complete {
                return buffer;
            }
        }
    }

    /// The length of the whole result so far, whether or not it fits.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether nothing has been written.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether all of the result is in the buffer.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.len <= self.buffer.len()
    }

    /// Appends one byte.
    #[inline]
    pub fn push(&mut self, byte: u8) {
        if let Some(slot) = self.buffer.get_mut(self.len) {
            *slot = byte;
        }
        self.len += 1;
    }

    /// Appends bytes.
    #[inline]
    pub fn extend(&mut self, bytes: &[u8]) {
        if let Some(room) = self.spare().get_mut(..bytes.len()) {
            room.copy_from_slice(bytes);
        }
        self.len += bytes.len();
    }

    /// The room after the result so far. What is put there counts once [`Self::advance`] says so.
    #[inline]
    pub fn spare(&mut self) -> &mut [u8] {
        self.buffer.get_mut(self.len..).unwrap_or_default()
    }

    /// Adds `count` bytes to the result, which the caller has put in [`Self::spare`] if they fit.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.len += count;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_past_the_end() {
        let mut buffer = [0; 3];
        let mut out = Output::new(&mut buffer);
        out.extend(b"abc");
        assert!(out.is_complete());
        out.push(b'd');
        out.extend(b"ef");
        assert_eq!((out.len(), out.is_complete()), (6, false));
        assert_eq!(&buffer, b"abc");
    }

    #[test]
    fn collects_whatever_the_estimate() {
        for estimate in 0..5 {
            assert_eq!(Output::collect(estimate, |out| out.extend(b"abc")), b"abc");
        }
    }
}
