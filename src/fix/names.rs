//! What the name of a parameter says about its value.

use memchr::memmem;

/// A name in which `*` stands for any text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<u8>);

impl Pattern {
    /// Letter case matters, and nothing but `*` is special.
    pub fn new(pattern: impl Into<Vec<u8>>) -> Self {
        Self(pattern.into())
    }

    /// Whether the pattern covers all of `name`.
    pub fn matches(&self, name: &[u8]) -> bool {
        let mut literals = self.0.split(|&byte| byte == b'*');
        let Some(rest) = literals.next().and_then(|first| name.strip_prefix(first)) else {
            return false;
        };
        let Some(last) = literals.next_back() else {
            return rest.is_empty();
        };
        let skip_past =
            |rest: &'_ [u8], literal: &[u8]| Some(memmem::find(rest, literal)? + literal.len());
        let middle = rest.strip_suffix(last).and_then(|middle| {
            literals.try_fold(middle, |rest, literal| {
                Some(&rest[skip_past(rest, literal)?..])
            })
        });
        middle.is_some()
    }
}

/// Words for a password that are part of no harmless word.
const PASSWORD_STEMS: &[&str] = &[
    "password",
    "passwd",
    "passphrase",
    "passcode",
    "pwd",
    "pswd",
    "passwort",
    "kennwort",
    "wachtwoord",
    "motdepasse",
    "contrase",
    "パスワード",
    "密码",
    "密碼",
    "비밀번호",
    "пароль",
    "Пароль",
];
/// Words for a password that are also part of others, such as `passenger`.
const PASSWORD_WORDS: &[&str] = &[
    "pass", "pw", "psw", "pin", "passe", "mdp", "senha", "haslo", "heslo", "parol", "parola",
];
/// What is joined to those words without a gap, as in `newpass`.
const PASSWORD_PREFIXES: &[&str] = &[
    "", "new", "old", "user", "usr", "login", "admin", "re", "confirm", "db",
];

/// Words for other secrets, which may end a longer one, as in `csrftoken`.
const SECRET_ENDINGS: &[&str] = &[
    "token",
    "tokens",
    "secret",
    "secrets",
    "apikey",
    "credential",
    "credentials",
    "nonce",
];
const SECRET_WORDS: &[&str] = &[
    "auth",
    "authorization",
    "csrf",
    "xsrf",
    "otp",
    "salt",
    "jwt",
];
/// A bare `key` is more often a search term.
const KINDS_OF_KEY: &[&str] = &[
    "api",
    "access",
    "private",
    "app",
    "license",
    "session",
    "encryption",
];

/// What ends the name of a signature, as in `api_sig`. `sign_in` is none.
const SIGNATURE_WORDS: &[&str] = &["sig", "sign", "mac", "hash", "digest"];
/// What may stand anywhere in one.
const SIGNATURE_STEMS: &[&str] = &["signature", "hmac", "checksum"];

const CHARSET_WORDS: &[&str] = &[
    "ie", "ei", "enc", "encode", "cs", "code", "codepage", "kcode", "charcode",
];
const CHARSET_ENDINGS: &[&str] = &["charset", "encoding"];
/// These name the charset of the response, which a fix does not change.
const OUTPUT_STEMS: &[&str] = &["out", "response", "export", "accept"];

/// Whether the value is a secret that people type.
pub fn is_password(name: &[u8]) -> bool {
    let is_password_word = |word: &[u8]| {
        PASSWORD_PREFIXES.iter().any(|prefix| {
            let split = word.split_at_checked(prefix.len());
            split.is_some_and(|(start, rest)| {
                is_one_of(start, &[prefix]) && is_one_of(rest, PASSWORD_WORDS)
            })
        })
    };
    holds_one_of(name, PASSWORD_STEMS) || words(name).any(is_password_word)
}

/// Whether the value's octets matter more than its text.
pub fn is_secret(name: &[u8]) -> bool {
    let mut pairs = words(name).zip(words(name).skip(1));
    is_password(name)
        || words(name)
            .any(|word| is_one_of(word, SECRET_WORDS) || ends_in_one_of(word, SECRET_ENDINGS))
        || pairs.any(|(kind, key)| is_one_of(key, &["key"]) && is_one_of(kind, KINDS_OF_KEY))
}

/// Whether the value is a signature over the other values.
pub fn is_signature(name: &[u8]) -> bool {
    name.len() >= "sig".len()
        && (words(name)
            .last()
            .is_some_and(|last| is_one_of(last, SIGNATURE_WORDS))
            || holds_one_of(name, SIGNATURE_STEMS))
}

/// Whether the value may say what charset the request is in.
pub fn names_charset(name: &[u8]) -> bool {
    words(name).any(|word| is_one_of(word, CHARSET_WORDS) || ends_in_one_of(word, CHARSET_ENDINGS))
        && !holds_one_of(name, OUTPUT_STEMS)
}

/// The runs of ASCII letters, with `camelCase` and `APIKey` split in two.
fn words(mut name: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        name = &name[name.iter().position(u8::is_ascii_alphabetic)?..];
        let is_small = |at: usize| name.get(at).is_some_and(u8::is_ascii_lowercase);
        let starts_word =
            |at: usize| name[at].is_ascii_uppercase() && (is_small(at - 1) || is_small(at + 1));
        let len = (1..name.len()).find(|&at| !name[at].is_ascii_alphabetic() || starts_word(at));
        name.split_off(..len.unwrap_or(name.len()))
    })
}

/// Whether `word` is in `list`, in any letter case.
pub fn is_one_of(word: &[u8], list: &[&str]) -> bool {
    list.iter()
        .any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

fn ends_in_one_of(word: &[u8], list: &[&str]) -> bool {
    list.iter().any(|known| {
        let start = word.len().checked_sub(known.len());
        start.is_some_and(|start| is_one_of(&word[start..], &[known]))
    })
}

fn holds_one_of(name: &[u8], list: &[&str]) -> bool {
    list.iter().any(|known| {
        name.windows(known.len())
            .any(|part| is_one_of(part, &[known]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_tells(test: fn(&[u8]) -> bool, yes: &str, no: &str) {
        for (names, expected) in [(yes, true), (no, false)] {
            for name in names.split_whitespace() {
                assert_eq!(test(name.as_bytes()), expected, "{name}");
            }
        }
    }

    #[test]
    fn secrets_are_known_however_they_are_dressed() {
        assert_tells(
            is_secret,
            "password user[password] PASSWD txtPassword2 newpass pass1 j_pw wpLoginToken api_token \
             csrfmiddlewaretoken client_secret APIKey api-key accessKey mot_de_passe パスワード",
            "passenger compass bypass design secretary tokenizer key keyword author spin shipping q",
        );
    }

    #[test]
    fn signatures_are_known() {
        assert_tells(
            is_signature,
            "sig oauth_signature X-Amz-Signature SHASign api_sig SignatureValue hmac vnp_SecureHash",
            "design sign_in signup hashtag machine q",
        );
    }

    #[test]
    fn only_the_charset_of_the_request_is_named() {
        assert_tells(
            names_charset,
            "charset ie enc _input_charset inputEncoding inputencoding",
            "oe output_encoding outputCharset movie q",
        );
    }

    #[test]
    fn a_star_stands_for_any_text() {
        for (pattern, name, expected) in [
            ("pw", "pw", true),
            ("pw", "pw2", false),
            ("*_raw", "a_raw", true),
            ("*_raw", "a_raw_b", false),
            ("user[*]", "user[pin]", true),
            ("a*b*c", "abbc", true),
            ("a*b*c", "ac", false),
            ("ab*ba", "aba", false),
            ("*", "", true),
        ] {
            assert_eq!(
                Pattern::new(pattern).matches(name.as_bytes()),
                expected,
                "{pattern} {name}"
            );
        }
    }
}
