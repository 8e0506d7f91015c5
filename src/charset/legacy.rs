//! The legacy charsets of the Encoding Standard, as small numbers that sets and tables can hold.

use encoding_rs::{DecoderResult, Encoding};

macro_rules! legacy_charsets {
    ($($name:ident = $encoding:ident,)*) => {
        /// `IsoN` is ISO-8859-N. The common charsets come first, and so win ties.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Legacy {
            $($name,)*
        }

        impl Legacy {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn encoding(self) -> &'static Encoding {
                match self {
                    $(Self::$name => encoding_rs::$encoding,)*
                }
            }
        }
    };
}

legacy_charsets! {
    Windows1252 = WINDOWS_1252,
    Windows1251 = WINDOWS_1251,
    ShiftJis = SHIFT_JIS,
    Gbk = GBK,
    EucJp = EUC_JP,
    EucKr = EUC_KR,
    Big5 = BIG5,
    Windows1250 = WINDOWS_1250,
    Iso2 = ISO_8859_2,
    Koi8R = KOI8_R,
    Windows1254 = WINDOWS_1254,
    Windows1253 = WINDOWS_1253,
    Iso7 = ISO_8859_7,
    Windows1256 = WINDOWS_1256,
    Windows1255 = WINDOWS_1255,
    Windows874 = WINDOWS_874,
    Windows1257 = WINDOWS_1257,
    Windows1258 = WINDOWS_1258,
    Koi8U = KOI8_U,
    Ibm866 = IBM866,
    Iso5 = ISO_8859_5,
    Iso15 = ISO_8859_15,
    Iso13 = ISO_8859_13,
    Iso4 = ISO_8859_4,
    Iso6 = ISO_8859_6,
    Iso8 = ISO_8859_8,
    Iso3 = ISO_8859_3,
    Iso10 = ISO_8859_10,
    Iso14 = ISO_8859_14,
    Iso16 = ISO_8859_16,
    MacRoman = MACINTOSH,
    MacCyrillic = X_MAC_CYRILLIC,
    Gb18030 = GB18030,
    Iso8Logical = ISO_8859_8_I,
    Iso2022Jp = ISO_2022_JP,
}

impl Legacy {
    pub fn of(encoding: &'static Encoding) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|charset| charset.encoding() == encoding)
    }

    /// The charset under which languages list this one: two pairs share a decoder.
    pub fn listed_as(self) -> Self {
        match self {
            Self::Gb18030 => Self::Gbk,
            Self::Iso8Logical => Self::Iso8,
            other => other,
        }
    }

    /// Replaces `units` with `bytes` in UTF-16, as far as they are valid, and says if all are.
    pub fn decode(self, bytes: &[u8], units: &mut Vec<u16>) -> bool {
        let mut decoder = self.encoding().new_decoder_without_bom_handling();
        // No byte gives more than one unit, but a decoder wants room for a pair before each step.
        units.resize(bytes.len() + 2, 0);
        let (result, _, written) = decoder.decode_to_utf16_without_replacement(bytes, units, true);
        units.truncate(written);
        result == DecoderResult::InputEmpty
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoding_agrees_with_the_allocating_decoder() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut units = Vec::new();
        for _ in 0..3000 {
            let bytes: Vec<u8> = (0..random.usize(..7)).map(|_| random.u8(0x30..)).collect();
            for &charset in Legacy::ALL {
                let is_valid = charset.decode(&bytes, &mut units);
                let text = is_valid.then(|| String::from_utf16_lossy(&units));
                let expected = charset
                    .encoding()
                    .decode_without_bom_handling_and_without_replacement(&bytes);
                assert_eq!(
                    text.as_deref(),
                    expected.as_deref(),
                    "{charset:?} {bytes:X?}"
                );
            }
        }
    }
}
