//! What the engine takes from an adapter.

/// A name or a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece<'a> {
    /// Its octets, without any escapes.
    pub octets: &'a [u8],
    /// How it is written, if that is with percent escapes. Only there can `%uXXXX` be told from
    /// `%25uXXXX`.
    pub escaped: Option<&'a [u8]>,
}

impl<'a> From<&'a [u8]> for Piece<'a> {
    fn from(octets: &'a [u8]) -> Self {
        Self {
            octets,
            escaped: None,
        }
    }
}

/// A parameter, or a value that stands by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    /// The name. No option that lists names applies to a value without one.
    pub name: Option<Piece<'a>>,
    /// The value.
    pub value: Option<Piece<'a>>,
    /// Some programs take this name for the rest of the value before it, as they do the `b` of
    /// `pw=a;b`. So whatever protects that value protects it too.
    pub continues_value: bool,
}

impl<'a> Field<'a> {
    /// The octets of the name and of the value, if it has both.
    #[inline]
    pub(super) fn pair(&self) -> Option<(&'a [u8], &'a [u8])> {
        Some((self.name?.octets, self.value?.octets))
    }
}
