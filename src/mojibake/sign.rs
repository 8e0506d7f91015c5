//! Where typography puts each punctuation mark and symbol.
//!
//! CLDR has no running text to count them in, so these costs are estimates.

use super::plausibility::Bits;

/// The signs beyond ASCII, grouped by how they are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    NoBreakSpace,
    SoftHyphen,
    /// Opens a quotation in one language and closes it in another.
    Quote,
    /// Only ever opens a quotation.
    LowQuote,
    /// Also closes a quotation.
    Apostrophe,
    /// Any of the quotes, where it ends a quotation that was opened.
    ClosingQuote,
    /// `´`, typed for an apostrophe.
    Accent,
    Ellipsis,
    Dash,
    /// `¿` and `¡`.
    Inverted,
    Trademark,
    /// Follows a word, a unit or a number: a footnote, a power, a degree.
    Raised,
    /// Stands between words or factors.
    Separator,
    /// Stands beside a number.
    Numeric,
    /// A sign of windows-1252 that is hardly ever typed.
    Obscure,
    /// Any other. These never stand in a sequence.
    Other,
}

/// What a sign costs after each kind of character, and what it adds to the one after it.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub after_space: Bits,
    pub after_letter: Bits,
    pub after_digit: Bits,
    pub after_sign: Bits,
    pub before_space: Bits,
    pub before_letter: Bits,
    pub before_digit: Bits,
}

impl Sign {
    /// The group of a sign that windows-1252 has.
    pub const fn of(character: char) -> Option<Self> {
        Some(match character {
            '\u{A0}' => Self::NoBreakSpace,
            '\u{AD}' => Self::SoftHyphen,
            '‘' | '“' | '”' | '«' | '»' | '‹' | '›' => Self::Quote,
            '‚' | '„' => Self::LowQuote,
            '’' => Self::Apostrophe,
            '´' => Self::Accent,
            '…' => Self::Ellipsis,
            '–' | '—' => Self::Dash,
            '¿' | '¡' => Self::Inverted,
            '®' | '™' => Self::Trademark,
            '¹' | '²' | '³' | '°' | 'ª' | 'º' | '†' | '©' => Self::Raised,
            '•' | '·' | '×' => Self::Separator,
            '€' | '£' | '¥' | '¢' | '§' | '±' | '÷' | 'µ' | '¼' | '½' | '¾' => {
                Self::Numeric
            }
            '¤' | '¦' | '¨' | '¬' | '¯' | '¶' | '¸' | 'ˆ' | '˜' | '‰' | '‡' | 'ƒ' => {
                Self::Obscure
            }
            _ => return None,
        })
    }

    pub const fn usage(self) -> Usage {
        #[rustfmt::skip]
        let (after, before) = match self {
            //                     space letter digit sign   space letter digit
            Self::NoBreakSpace => ([11,   8,     6,    7],   [5,    3,     0]),
            Self::SoftHyphen   => ([20,   14,    20,   20],  [8,    0,     8]),
            Self::Quote        => ([8,    14,    14,   12],  [0,    0,     0]),
            Self::LowQuote     => ([9,    20,    18,   15],  [4,    0,     0]),
            Self::Apostrophe   => ([11,   10,    12,   13],  [1,    1,     3]),
            Self::ClosingQuote => ([4,    3,     3,    3],   [0,    8,     8]),
            Self::Accent       => ([15,   15,    16,   16],  [2,    1,     4]),
            Self::Ellipsis     => ([10,   8,     11,   10],  [0,    7,     5]),
            Self::Dash         => ([8,    12,    9,    11],  [2,    3,     0]),
            Self::Inverted     => ([10,   21,    19,   16],  [4,    0,     2]),
            Self::Trademark    => ([13,   12,    14,   15],  [0,    8,     6]),
            Self::Raised       => ([12,   14,    9,    15],  [0,    6,     4]),
            Self::Separator    => ([10,   14,    10,   14],  [0,    3,     0]),
            Self::Numeric      => ([10,   19,    10,   14],  [0,    4,     0]),
            Self::Obscure      => ([15,   22,    16,   17],  [0,    4,     2]),
            Self::Other        => ([13,   15,    13,   11],  [0,    2,     0]),
        };
        Usage {
            after_space: after[0],
            after_letter: after[1],
            after_digit: after[2],
            after_sign: after[3],
            before_space: before[0],
            before_letter: before[1],
            before_digit: before[2],
        }
    }
}
