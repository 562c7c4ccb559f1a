//! Enums whose variants are written by name in files, on the command line and in scripts.

/// Any enum that derives strum's `VariantArray` and `IntoStaticStr`.
pub(crate) trait Named: Copy + 'static {
    /// Every variant, in the order declared.
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    /// The variant of that name, in any letter case.
    fn named(name: &str) -> Option<Self> {
        let mut variants = Self::ALL.iter().copied();
        variants.find(|variant| variant.name().eq_ignore_ascii_case(name))
    }

    fn names() -> impl Iterator<Item = &'static str> + Clone {
        Self::ALL.iter().map(|variant| variant.name())
    }
}

impl<T: strum::VariantArray + Into<&'static str> + Copy + 'static> Named for T {
    const ALL: &'static [Self] = T::VARIANTS;

    fn name(self) -> &'static str {
        self.into()
    }
}

/// The text with its first letter in upper case.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
