//! The cost of what stands between words. CLDR has too little punctuation to count, so these are
//! estimates, the same for all languages.

use super::{BIT, Cost};

/// For touching a letter on a side where the symbol is normally set off. A wrong charset puts
/// symbols in the middle of words.
const MISPLACED: Cost = 6 * BIT;

/// Where a symbol may touch a word.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Apart,
    Before,
    After,
    Around,
    /// After a word or within it, like an apostrophe.
    Behind,
    Within,
}

/// The cost of `unit`, given whether a letter stands right before it and right after it.
pub fn cost(unit: u16, follows_letter: bool, precedes_letter: bool) -> Cost {
    let (bits, place) = describe(char::from_u32(unit.into()).unwrap_or_default());
    let faults = match place {
        Place::Apart => Cost::from(follows_letter) + Cost::from(precedes_letter),
        Place::Before => follows_letter.into(),
        Place::After => precedes_letter.into(),
        Place::Around => (follows_letter && precedes_letter).into(),
        Place::Behind => (precedes_letter && !follows_letter).into(),
        Place::Within => 0,
    };
    bits * BIT + faults * MISPLACED
}

fn describe(symbol: char) -> (Cost, Place) {
    use Place::*;
    match symbol {
        ' ' => (0, Within),
        // These can also be the second byte of an East Asian character.
        '@' | '['..='`' | '{'..='~' => (8, Within),
        '!'..='?' | '\t' | '\n' | '\r' => (4, Within),
        '’' => (6, Behind),
        '\u{A0}' | '–' | '\u{200C}' => (8, Within),
        '—' | '·' | '´' | '־' | '׳' | '״' => (10, Within),
        '\u{AD}' | '\u{200D}'..='\u{200F}' => (13, Within),
        '“' | '”' => (8, Around),
        '«' | '»' | '‘' => (10, Around),
        '‹' | '›' => (14, Around),
        '„' | '¿' | '¡' => (9, Before),
        '‚' | 'µ' => (12, Before),
        '…' | '،' | '؟' => (8, After),
        '®' | '™' | '؛' | 'º' | 'ª' | '²' => (10, After),
        '³' => (13, After),
        '°' => (9, Around),
        '€' | '£' => (8, Apart),
        '©' | '§' | '№' | '•' | '×' | '₪' | '₫' | '฿' | '๐'..='๙' | '٠'..='٩' => {
            (10, Apart)
        }
        '±' | '½' | '¼' | '¾' | '¥' | '¢' | '÷' | '‰' | '―' => (12, Apart),
        '、' | '。' | '，' | '・' | '\u{3000}' => (6, Within),
        '〈'..='】' | '（' | '）' | '：' | '！' | '？' | '；' | '～' | '〜' | '‧' => {
            (8, Within)
        }
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => (9, Within),
        '！'..='･' | '￥' | '〇' | '〒' => (11, Within),
        '★'
        | '☆'
        | '○'
        | '●'
        | '◎'
        | '◆'
        | '◇'
        | '□'
        | '△'
        | '▲'
        | '※'
        | '♪'
        | '♡'
        | '♥'
        | '←'..='↓'
        | '①'..='⑳'
        | 'Ⅰ'..='Ⅹ'
        | '℃'
        | '㈱'
        | '㈜'
        | 'ㄱ'..='ㅣ' => (13, Apart),
        // Controls, private use, and the halves of a pair, for which NUL stands in.
        '\0'..='\x1F' | '\x7F'..='\u{9F}' | '\u{E000}'..='\u{F8FF}' => (26, Apart),
        _ => (18, Apart),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_some_symbols_belong_within_a_word() {
        let surcharge =
            |symbol: char| cost(symbol as u16, true, true) - cost(symbol as u16, false, false);
        assert_eq!(surcharge('’'), 0);
        assert_eq!(surcharge('»'), MISPLACED);
        assert_eq!(surcharge('±'), 2 * MISPLACED);
    }
}
